"""What the server says of itself to anyone who asks. It holds no address and no key."""

import logging
from datetime import UTC, datetime

import msgspec

from overtick.sim.kinds import Team
from overtick.sim.units import DT
from overtick.sim.world import World
from overtick.text import plain
from overtick.version import describe
from overtick_server.config import Config
from overtick_server.core.host import Host
from overtick_server.core.lineup import capacity

results = logging.getLogger("overtick_server.results")

VERSION = describe()
TEXT_LENGTH_MAX = 64


class PlayerStatus(msgspec.Struct, frozen=True):
    name: str
    bot: bool
    team: str
    score: int
    kills: int
    deaths: int
    ping_ms: int
    connected_s: int


class Status(msgspec.Struct, frozen=True):
    name: str
    version: str
    fingerprint: str
    map: str
    mode: str
    phase: str
    score_limit: int
    time_limit_s: int
    instagib: bool
    locked: bool
    sleeping: bool
    max_players: int
    players: list[PlayerStatus]

    @property
    def bots(self) -> int:
        return sum(player.bot for player in self.players)


def status_of(host: Host, config: Config, fingerprint: str, connected_s: dict[int, float]) -> Status:
    world = host.instance.world
    match_s = (world.tick - host.first_tick) * DT
    return Status(
        name=plain(config.name, TEXT_LENGTH_MAX),
        version=VERSION,
        fingerprint=fingerprint,
        map=plain(world.level.name, TEXT_LENGTH_MAX),
        mode=world.rules.mode,
        phase=world.match.stage.name.lower(),
        score_limit=world.score_to_win,
        time_limit_s=world.rules.time_limit_s,
        instagib=world.rules.instagib,
        locked=bool(config.password),
        sleeping=not host.slots,
        max_players=capacity(host.instance, host.slot_config),
        players=[_player(world, actor, connected_s.get(actor, match_s)) for actor in world.players],
    )


def log_results(status: Status, world: World) -> None:
    match = world.match
    winner = world.players.get(match.winner)
    line = {
        "event": "match_result",
        "time": datetime.now(UTC).isoformat(timespec="seconds"),
        "server": status.name,
        "map": status.map,
        "mode": status.mode,
        "duration_s": round((match.ends_tick - match.started_tick) * DT, 1),
        "winner": winner.name if winner else _team(match.winning_team),
        "teams": {"red": match.red, "blue": match.blue} if world.traits.teams else {},
        "players": sorted(status.players, key=lambda player: -player.score),
    }
    results.info("%s", msgspec.json.encode(line).decode())


def _player(world: World, actor: int, connected_s: float) -> PlayerStatus:
    player, score = world.players[actor], world.scores[actor]
    figures = (score.points, score.kills, score.deaths, score.ping_ms, int(connected_s))
    return PlayerStatus(player.name, player.bot, _team(player.team), *figures)


def _team(team: Team) -> str:
    return "" if team is Team.NONE else team.name.lower()

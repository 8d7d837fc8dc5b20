"""Server status and the result line. Both are public, so they hold no player's address or key."""

import logging
from datetime import UTC, datetime

import msgspec

from overtick.sim.kinds import Team
from overtick.sim.replicated import PlayerInfo, Score
from overtick.sim.units import DT
from overtick.text import plain
from overtick.version import describe
from overtick_server.config import Config
from overtick_server.core.events import MatchEnded
from overtick_server.core.host import Host
from overtick_server.core.roster import capacity
from overtick_server.core.slot import ClientSlot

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


class ServerStatus(msgspec.Struct, frozen=True):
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


def status_of(host: Host, config: Config, fingerprint: str, now_s: float) -> ServerStatus:
    world = host.instance.world
    return ServerStatus(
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
        players=_players(host, world.players, world.scores, host.players(), now_s),
    )


def log_result(ended: MatchEnded, host: Host, status: ServerStatus, now_s: float) -> None:
    """Writes the result line of a match to standard output."""
    match, world = ended.match, host.instance.world
    winner = ended.players.get(match.winner)
    players = _players(host, ended.players, ended.scores, ended.slots, now_s)
    line = {
        "event": "match_result",
        "time": datetime.now(UTC).isoformat(timespec="seconds"),
        "server": status.name,
        "map": status.map,
        "mode": status.mode,
        "duration_s": round((match.ends_tick - match.started_tick) * DT, 1),
        "winner": winner.name if winner else _team(match.winning_team),
        "teams": {"red": match.red, "blue": match.blue} if world.traits.teams else {},
        "players": sorted(players, key=lambda player: -player.score),
    }
    results.info("%s", msgspec.json.encode(line).decode())


def _players(
    host: Host, infos: dict[int, PlayerInfo], scores: dict[int, Score], slots: list[ClientSlot], now_s: float
) -> list[PlayerStatus]:
    """A player with no slot, such as a bot, counts as connected since the match's first tick."""
    match_s = (host.instance.world.tick - host.instance.first_tick) * DT
    connected_s = {slot.actor: now_s - slot.joined_s for slot in slots}
    statuses = []
    for actor, player in infos.items():
        score, seconds = scores[actor], int(connected_s.get(actor, match_s))
        numbers = (score.points, score.kills, score.deaths, score.ping_ms, seconds)
        statuses.append(PlayerStatus(player.name, player.bot, _team(player.team), *numbers))
    return statuses


def _team(team: Team) -> str:
    return "" if team is Team.NONE else team.name.lower()

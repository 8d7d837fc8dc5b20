"""What a recording says without its map: who played and how they scored, and what happened."""

from collections.abc import Iterator
from enum import Enum
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from overtick.geom.vec import Vec3
from overtick.protocol.payloads import ComponentUpdate
from overtick.replay.segments import Segments
from overtick.sim.events import Event
from overtick.sim.kinds import MatchStage, Team
from overtick.sim.replicated import MatchState, PlayerInfo, Score
from overtick.sim.units import TICK_RATE
from overtick.sim.weapons import WEAPONS

PLAYERS_MAX = 4096  # Counting everyone who came and went.
_ACTOR_FIELDS = ("actor", "attacker", "killer", "victim")


class Standing(Struct):
    name: str
    team: str = ""
    bot: bool = False
    score: int = 0
    kills: int = 0
    deaths: int = 0
    joined_s: float = 0.0


class Outcome(Struct):
    players: list[Standing]  # The best first. Those who left have the figures with which they did.
    match: MatchState
    winner: str


def read_outcome(segments: Segments) -> Outcome:
    """Reads the whole file. Players who only watched are left out."""
    recording, match = segments.recording, MatchState()
    by_name: dict[str, Standing] = {}
    by_actor: dict[int, Standing] = {}
    for segment in segments.between(recording.first_tick, recording.last_tick):
        for tick, update in segment.updates:
            match update.component if tick <= recording.last_tick else None:
                case PlayerInfo(name, team, bot):
                    joined_s = max(0, tick - recording.first_tick) / TICK_RATE
                    standing = by_actor[update.entity] = by_name.get(name) or Standing(
                        name, joined_s=joined_s
                    )
                    if team is not Team.SPECTATOR and len(by_name) < PLAYERS_MAX:
                        standing.team, standing.bot = "" if team is Team.NONE else team.name.lower(), bot
                        by_name[name] = standing
                case Score(points, kills, deaths) if update.entity in by_actor:
                    standing = by_actor[update.entity]
                    standing.score, standing.kills, standing.deaths = points, kills, deaths
                case MatchState() as match:
                    pass
    winner = by_actor[match.winner].name if match.winner in by_actor else ""
    winner = winner if match.winning_team is Team.NONE else match.winning_team.name.lower()
    players = sorted(by_name.values(), key=lambda each: (-each.score, each.deaths))
    return Outcome(players, match, winner if match.stage is MatchStage.OVER else "")


def read_events(segments: Segments) -> Iterator[dict[str, Any]]:
    """Yields each event as plain data, with names in place of actors."""
    recording = segments.recording
    names: dict[int, str] = {}
    for segment in segments.between(recording.first_tick, recording.last_tick):
        # In each tick the names come first.
        items: list[tuple[int, ComponentUpdate | Event]] = [*segment.updates, *segment.events]
        for tick, item in sorted(items, key=lambda pair: pair[0]):
            if isinstance(item, ComponentUpdate):
                if isinstance(item.component, PlayerInfo):
                    names[item.entity] = item.component.name
            elif recording.first_tick <= tick <= recording.last_tick:
                fields = {
                    key: _plain(key, value, names) for key, value in asdict(item).items() if key != "tick"
                }
                yield {"t": (tick - recording.first_tick) / TICK_RATE, "event": type(item).__name__} | fields


def _plain(key: str, value: Any, names: dict[int, str]) -> Any:
    if key in _ACTOR_FIELDS:
        return names.get(value, f"#{value}") if value else None
    if key == "weapon":
        return WEAPONS[value].name
    if isinstance(value, Enum):
        return value.name.lower()
    return value.xyz() if isinstance(value, Vec3) else value

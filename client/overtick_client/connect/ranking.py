"""Choosing among servers: the server browser's filters, its orders, and the best one to join."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from overtick.net.a2s import InfoReply

PING_MS_PER_PERSON = 20  # One more person to play with is worth this much ping,
PEOPLE_WANTED = 8  # up to this many people.


class ServerRow(NamedTuple):
    address: str
    info: InfoReply | None = None
    ping_ms: int | None = None  # None until the server itself has answered.
    is_silent: bool = False  # It was asked, and the time for an answer is over.


def people(info: InfoReply) -> int:
    return max(info.players - info.bots, 0)


def is_full(info: InfoReply) -> bool:
    """Bots give way to people, so they do not fill a server."""
    return people(info) >= info.max_players


@dataclass(frozen=True)
class ServerFilter:
    text: str = ""  # In the name or the map.
    mode: str = ""
    hides_empty: bool = False
    hides_full: bool = False
    hides_locked: bool = False

    def passes(self, info: InfoReply) -> bool:
        return not (
            (self.mode and info.mode != self.mode)
            or (self.hides_empty and not people(info))
            or (self.hides_full and is_full(info))
            or (self.hides_locked and info.locked)
            or (self.text and self.text.strip().casefold() not in f"{info.name} {info.map}".casefold())
        )


# Each order starts with what a player most likely wants.
ORDERS: dict[str, Callable[[InfoReply, int | None], Any]] = {
    "Server": lambda info, _: info.name.casefold(),
    "Map": lambda info, _: info.map.casefold(),
    "Mode": lambda info, _: info.mode,
    "People": lambda info, _: -people(info),
    "Bots": lambda info, _: info.bots,
    "Ping": lambda _, ping_ms: float("inf") if ping_ms is None else ping_ms,
}


def best_of(rows: Iterable[ServerRow]) -> ServerRow | None:
    """Returns the open server with the best mix of company and ping, among those that have answered."""
    costs = {
        row: row.ping_ms - PING_MS_PER_PERSON * min(people(row.info), PEOPLE_WANTED)
        for row in rows
        if row.ping_ms is not None and row.info and not (row.info.locked or is_full(row.info))
    }
    return min(costs, key=costs.__getitem__, default=None)

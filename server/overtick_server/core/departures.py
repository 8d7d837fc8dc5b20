"""Reconnection: the saved state of players who have left, which they get back if they return."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from overtick.sim.modes.saved_player import SavedPlayer

DEPARTED_MAX = 512  # Past this, the oldest is forgotten.
BOT_SOURCE = "bot"


class _Departure(NamedTuple):
    key: bytes | None
    source: str
    saved: SavedPlayer


class Departures:
    """A person is known by a key and a source address. Bots have no key, and share one source."""

    def __init__(self, lives: int) -> None:
        self._lives = lives  # The lives that a new player gets in an expedition.
        self._departures: deque[_Departure] = deque(maxlen=DEPARTED_MAX)

    def add(self, key: bytes | None, source: str, saved: SavedPlayer) -> None:
        self._departures.append(_Departure(key, source, saved))

    def recall(self, key: bytes | None, source: str) -> SavedPlayer:
        """Returns the state that a joining player starts with.

        Anyone can make a new key, so a player with an unknown key gets the longest respawn wait and the
        fewest lives that anyone from the same source left with.
        """
        for departure in self._departures:
            if key is not None and departure.key == key:
                self._departures.remove(departure)
                return departure.saved
        newcomer, lives, spawn_tick = SavedPlayer(), self._lives, 0
        for left in (each.saved for each in self._departures if each.source == source):
            spawn_tick = max(spawn_tick, left.spawn_tick)
            if left.explorer is not None and left.explorer.lives < lives:
                newcomer, lives = SavedPlayer(left.left_tick, explorer=left.explorer), left.explorer.lives
        return replace(newcomer, spawn_tick=spawn_tick)

    def carry_over(self, earlier: "Departures", carry_over: Callable[[SavedPlayer], SavedPlayer]) -> None:
        """Copies the people who left the previous match, with the state that `carry_over` lets them keep."""
        for key, source, saved in earlier._departures:
            if key is not None and (kept := carry_over(saved)) != SavedPlayer():
                self.add(key, source, kept)

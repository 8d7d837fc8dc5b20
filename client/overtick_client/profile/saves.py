"""Saved games: a profile's progress in the expedition, and its servers and server lists."""

from typing import Annotated

from msgspec import Meta, Struct

from overtick.errors import UserError
from overtick.net.listing import LISTS_MAX, parse_list_url
from overtick.sim.modes.savepoint import Savepoint

SAVE_VERSION = 1
SERVERS_VERSION = 1
WORLDS = ("world1", "world2", "world3", "world4", "world5")
STARTING_LIVES = 3
RECENT_SERVERS_MAX = 8
FAVOURITE_SERVERS_MAX = 64

Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class WorldRecord(Struct):
    """The best time and the most treasure in one world, perhaps from different runs."""

    time_s: Annotated[float, Meta(ge=0, le=1e9)]
    treasure: Count
    treasure_total: Count


class SavedRun(Struct):
    """An unfinished run through a world, as of its last checkpoint."""

    savepoint: Savepoint
    time_s: Annotated[float, Meta(ge=0, le=1e9)]


class Progress(Struct):
    version: int = SAVE_VERSION
    world: Annotated[int, Meta(ge=1, le=len(WORLDS))] = 1  # the furthest that is open
    lives: Annotated[int, Meta(ge=1, le=9)] = STARTING_LIVES
    records: dict[str, WorldRecord] = {}
    runs: dict[str, SavedRun] = {}

    def finish(self, map_name: str, run: WorldRecord, lives: int) -> None:
        """Records a won world. Playing a world again can improve its record, but never loses progress."""
        self.runs.pop(map_name, None)
        best = self.records.get(map_name, run)
        time_s, treasure = min(best.time_s, run.time_s), max(best.treasure, run.treasure)
        self.records[map_name] = WorldRecord(time_s, treasure, run.treasure_total)
        if map_name == WORLDS[self.world - 1]:
            self.world = min(self.world + 1, len(WORLDS))
            self.lives = max(lives, 1)

    def note_lives(self, map_name: str, lives: int) -> None:
        """Records the lives left, which count only in the furthest world. Losing them all resets them."""
        if map_name == WORLDS[self.world - 1]:
            self.lives = lives or STARTING_LIVES


class Servers(Struct):
    """Addresses as the player typed them, the most recent first."""

    version: int = SERVERS_VERSION
    recent: list[str] = []
    favourites: list[str] = []
    lists: list[str] = []  # The URLs of server lists.

    def note_joined(self, address: str) -> None:
        self.recent = list(dict.fromkeys([address, *self.recent]))[:RECENT_SERVERS_MAX]

    def toggle_favourite(self, address: str) -> None:
        if address in self.favourites:
            self.favourites.remove(address)
        elif len(self.favourites) < FAVOURITE_SERVERS_MAX:
            self.favourites.append(address)

    def add_list(self, text: str) -> None:
        """Raises UserError."""
        url = parse_list_url(text)
        if url not in self.lists:
            if len(self.lists) >= LISTS_MAX:
                raise UserError(f"You can have {LISTS_MAX} lists at most. Remove one first.")
            self.lists.append(url)

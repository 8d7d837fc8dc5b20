"""The terms of a match, which the server tells each client with the map."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

ModeName = Literal["dm", "tdm", "duel", "ctf", "elimination", "expedition"]
Limit = Annotated[int, Meta(ge=0, le=100_000)]


class Traits(NamedTuple):
    """What prediction and menus must know of a mode. Its rules proper are a class in `modes`."""

    title: str
    score_limit: int
    teams: bool = False
    items: bool = True
    self_damage: bool = True
    one_hit: bool = False  # Any harm kills a player.


MODES: dict[ModeName, Traits] = {
    "dm": Traits("Deathmatch", 20),
    "tdm": Traits("Team deathmatch", 50, teams=True),
    "duel": Traits("Duel", 15),
    "ctf": Traits("Capture the flag", 5, teams=True),
    "elimination": Traits("Elimination", 6, teams=True, items=False, self_damage=False),
    "expedition": Traits("Expedition", 0, self_damage=False, one_hit=True),
}


class Rules(Struct, frozen=True):
    """A limit of 0 is no limit; a score limit of None is the mode's own."""

    mode: ModeName = "dm"
    instagib: bool = False
    score_limit: Limit | None = None
    time_limit_s: Limit = 600
    warmup_s: Limit = 15  # The longest wait for players to be ready; 0 starts at once.
    lives: Annotated[int, Meta(ge=1, le=9)] = 3  # What an expedition starts with.

    @property
    def traits(self) -> Traits:
        return MODES[self.mode]

    @property
    def score_to_win(self) -> int:
        return self.traits.score_limit if self.score_limit is None else self.score_limit

"""A match's settings: its mode and limits, which the server sends to each client with the map."""

from typing import Annotated

from msgspec import Meta, Struct

from overtick.sim.traits import Limit, Traits

ModeName = Annotated[str, Meta(max_length=64)]
DEFAULT_MODE = "dm"


class Rules(Struct, frozen=True):
    """A limit of 0 is no limit. A score limit of None means the mode's own."""

    mode: ModeName = DEFAULT_MODE
    instagib: bool = False
    score_limit: Limit | None = None
    time_limit_s: Limit = 600
    warmup_s: Limit = 15  # The longest wait for players to be ready; 0 also skips the countdown.
    lives: Annotated[int, Meta(ge=1, le=9)] = 3  # The lives that each player starts an expedition with.
    traits: Traits | None = None  # Given where the reader may not know the mode by its name.

"""Fair play: the host's settings for lag compensation and the fog of war."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FairPlay:
    """A change applies from the next match on."""

    rewind_limit_ms: int = 400
    fog_of_war: bool = True
    fog_for_spectators: bool = False

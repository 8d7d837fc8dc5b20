"""Fair play: the host's settings for lag compensation."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FairPlay:
    """A change applies from the next match on."""

    rewind_limit_ms: int = 400

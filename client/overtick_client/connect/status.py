"""Connection status, as the screens show it: the progress, or why joining failed."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Waiting:
    """A step of connecting. `share` is the fraction that is done, where that is known."""

    text: str
    share: float | None = None


@dataclass(frozen=True)
class JoinFailed:
    reason: str


@dataclass(frozen=True)
class NeedsPassword:
    was_wrong: bool


@dataclass(frozen=True)
class KeyMismatch:
    known_fingerprint: str
    new_fingerprint: str


ConnectStatus = Waiting | JoinFailed | NeedsPassword | KeyMismatch

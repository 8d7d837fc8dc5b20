"""What the application tells the screens about itself."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Waiting:
    """A step of connecting, with its share done where that is known."""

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


@dataclass(frozen=True)
class Invitation:
    """How friends reach a match that is hosted here."""

    local_address: str
    port: int

    @property
    def command(self) -> str:
        return f"overtick --connect {self.local_address}:{self.port}"


@dataclass
class FrameReport:
    """What one `iterate` call did, for the overlay, the lab and `--trace`."""

    start_s: float = 0.0
    frame_s: float = 0.0  # since the call before
    ticks: int = 0
    alpha: float = 0.0
    keys_sampled: bool = False
    rendered: bool = False
    input_delay_s: float = 0.0  # from sampling the keys that the last tick used to the last flip


@dataclass
class InjectedFaults:
    """The trouble that the lab adds on purpose. Its sliders change this in place."""

    latency_ms: float = 0.0  # added to the round trip
    jitter_ms: float = 0.0
    loss_ratio: float = 0.0  # each way
    slow_frame_ms: float = 0.0

"""Fault injection: the latency, loss and slow frames that the F2 panel adds on purpose."""

from dataclasses import dataclass


@dataclass
class InjectedFaults:
    """The panel's sliders change these fields in place."""

    latency_ms: float = 0.0  # added to the round trip
    jitter_ms: float = 0.0
    loss_ratio: float = 0.0  # each way
    slow_frame_ms: float = 0.0

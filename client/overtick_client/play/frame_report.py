"""Frame statistics: what one call of the game loop did."""

from dataclasses import dataclass


@dataclass
class FrameReport:
    """What one `iterate` call did, for the overlay, the lab and `--trace`."""

    start_s: float = 0.0
    frame_s: float = 0.0  # since the previous call
    ticks: int = 0
    alpha: float = 0.0
    keys_sampled: bool = False
    rendered: bool = False
    shown_s: float = 0.0  # when the frame was handed to the display
    input_delay_s: float = 0.0  # from sampling the keys that the last tick used to the last flip

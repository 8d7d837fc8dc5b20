"""Figures, ranks and modes, as the screens write them."""

from overtick.sim.modes.catalogue import MODES, traits_of


def mode_title(name: str) -> str:
    """A server's word for a mode stands for itself if it is not one of ours."""
    return traits_of(name).title if name in MODES else name


def clock(seconds: float) -> str:
    minutes, rest = divmod(max(int(seconds), 0), 60)
    return f"{minutes}:{rest:02}"


def stopwatch(seconds: float) -> str:
    return f"{clock(seconds)}.{int(seconds * 100) % 100:02}"


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"

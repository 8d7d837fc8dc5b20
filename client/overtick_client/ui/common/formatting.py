"""Text formatting: times, ranks, and the titles of modes and maps."""

from overtick.files.listings import listings
from overtick.sim.modes.catalogue import MODES, traits_of
from overtick.sim.traits import Traits


def mode_title(name: str) -> str:
    """A mode's title. A mode that this client does not know is shown by the server's name for it."""
    return traits_of(name).title if name in MODES else name


def map_titles(traits: Traits) -> dict[str, str]:
    """The titles of the shipped maps on which a mode can be played, by the maps' names."""
    return {name: each.title for name, each in listings().items() if traits.map_mode in each.modes}


def clock(seconds: float) -> str:
    minutes, rest = divmod(max(int(seconds), 0), 60)
    return f"{minutes}:{rest:02}"


def stopwatch(seconds: float) -> str:
    return f"{clock(seconds)}.{int(seconds * 100) % 100:02}"


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

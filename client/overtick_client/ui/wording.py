"""Figures and ranks, as the screens write them."""


def clock(seconds: float) -> str:
    minutes, rest = divmod(max(int(seconds), 0), 60)
    return f"{minutes}:{rest:02}"


def stopwatch(seconds: float) -> str:
    return f"{clock(seconds)}.{int(seconds * 100) % 100:02}"


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"

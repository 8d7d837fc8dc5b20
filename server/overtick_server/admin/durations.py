"""Durations: parses and formats lengths of time such as 30m or 7d."""

import math
import re

from overtick.errors import UserError

UNITS_S = {"w": 604_800, "d": 86_400, "h": 3600, "m": 60, "s": 1}


def parse_duration(word: str) -> int:
    """Returns seconds."""
    found = re.fullmatch(r"([1-9][0-9]{0,5})([wdhms])", word.lower())
    if found is None:
        raise UserError(f"'{word}' is not a length of time. Write one such as 90s, 30m, 12h, 7d or 2w.")
    return int(found[1]) * UNITS_S[found[2]]


def describe_duration(seconds: float) -> str:
    unit = next((unit for unit in "dhm" if seconds > UNITS_S[unit] * 2 - 1), "s")
    return f"{math.ceil(seconds / UNITS_S[unit])}{unit}"

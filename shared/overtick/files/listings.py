"""Map listings: the title, modes and player count of each shipped map, read without loading it."""

import re
from functools import cache
from typing import NamedTuple

from overtick.files.maps import SHIPPED_FOLDER, shipped_maps


class Listing(NamedTuple):
    title: str
    modes: list[str]
    players: int


@cache
def listings() -> dict[str, Listing]:
    """Reads each map's first keys alone: loading them all would take seconds."""
    found = {}
    for name in shipped_maps():
        with (SHIPPED_FOLDER / f"{name}.map").open(encoding="utf-8") as file:
            keys = dict(reversed(re.findall(r'"(\w+)" "(.*)"', file.read(2048))))
        modes, players = keys.get("_modes", "").split(), int(keys.get("_players", 4))
        found[name] = Listing(keys.get("message", name), modes, players)
    return found

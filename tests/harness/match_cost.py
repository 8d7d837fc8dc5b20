"""Prints how many lines of Python it takes to make a match, on maps of two sizes. Run it interpreted."""

import json
import sys

from harness.maps import box, entity, level_of, room, spawn
from overtick.sim.rules import Rules
from overtick_server.core.instance import MatchInstance

SIZES = (70, 280)


def corner_of(number, spacing=64):
    return number % 20 * spacing, number // 20 * spacing


def block(number, spacing=64):
    x, y = corner_of(number, spacing)
    return box((x, y, 0), (x + 32, y + 32, 64))


def point(classname, number, **keys):
    x, y = corner_of(number)
    return entity(classname, origin=(x + 16, y + 16, 100), **keys)


# What each kind of map has `count` of.
PARTS = {
    "doors apart": lambda n, count: entity("func_door", block(n)),
    "doors that touch": lambda n, count: entity("func_door", block(n, spacing=32)),
    "relays that all fire each other": lambda n, count: point(
        "trigger_relay", n, targetname="all", target="all", killtarget="all"
    ),
    "teleporters with the same exits": lambda n, count: (
        entity("trigger_teleport", block(n), target="out")
        + point("info_teleport_destination", n, targetname="out")
    ),
    "items among doors": lambda n, count: entity("func_door", block(n), team="a") + point("item_health", n),
    "hazards as wide as the map": lambda n, count: entity(
        "trigger_hurt", box((0, 0, -900), (count * 64, 4096, -800))
    ),
    "enemies on routes": lambda n, count: (
        (point("enemy_patroller", n, target=f"c{n}") if n % 2 else "")
        + point("path_corner", n, targetname=f"c{n}", target=f"c{n}")
    ),
}


def lines_to_make_a_match(kind, count):
    parts = [PARTS[kind](number, count) for number in range(count)]
    start = spawn(-200, -200, classname="info_player_start")
    level = level_of(room((-512, -512, 0), (2048, 2048, 256)), start, *parts)
    lines = 0

    def count_line(*_):
        nonlocal lines
        lines += 1
        return count_line

    sys.settrace(count_line)
    instance = MatchInstance(level, Rules(mode="expedition" if "enemies" in kind else "dm"))
    instance.controller.mode.begin()
    sys.settrace(None)
    return lines


if __name__ == "__main__":
    print(json.dumps({kind: [lines_to_make_a_match(kind, count) for count in SIZES] for kind in PARTS}))

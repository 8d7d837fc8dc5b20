"""Plays a seeded match in each mode, and prints a hash of every tick's exact state, in its wire form.

In the tests folder: python -m harness.seeded_match SECONDS. It prints one JSON object.
"""

import json
import sys
from hashlib import sha256
from random import Random

from overtick.files.maps import find_map, read_level
from overtick.maps.load import load_level
from overtick.protocol.codec import EXACT
from overtick.protocol.payloads import encode_update
from overtick.protocol.player_state import read_state
from overtick.sim.command import FULL, Command
from overtick.sim.events import Died
from overtick.sim.kinds import MatchStage
from overtick.sim.modes.catalogue import MODES
from overtick.sim.rules import Rules
from overtick.sim.units import ticks
from overtick.sim.weapons import give
from overtick.version import is_compiled
from overtick_server.bots.navigation.build import build_navigation
from overtick_server.bots.navigation.encoding import decode, encode
from overtick_server.core.instance import MatchInstance
from simulator.maps import NAMES, source_of

CELL = 64
# Navigation is slow to build interpreted, so modes that start from the same points share one.
ROUTES_OF = {"tdm": "dm", "duel": "dm", "elimination": "ctf"}


def line_up(level, mode, navigation, seed):
    """Returns the match and its people. Where places are few, the bots get them."""
    instance = MatchInstance(level, Rules(mode, score_limit=0, warmup_s=0), seed)
    if navigation is not None:
        instance.bot_manager.set_navigation(navigation)
    people = [instance.add_player(f"player {n}") for n in range({"duel": 1, "expedition": 0}.get(mode, 2))]
    for actor in people:
        instance.controller.on_map_loaded(actor)
    for skill in (5, 3, 4, 2):
        instance.add_bot(skill)
    return instance, dict.fromkeys(people, Command())


def flail(world, commands, chance):
    for actor in commands:
        if chance.random() < 0.03:
            weapon, side, buttons = chance.randrange(8), chance.randint(-FULL, FULL), chance.randrange(8)
            give(world.inventories[actor], weapon, 5)
            yaw, pitch = chance.randrange(65536), chance.randint(-9000, 3000)
            commands[actor] = Command(FULL, side, buttons, yaw, pitch, weapon)


def wire_form(instance):
    world = instance.world
    states = [read_state(pawn) for pawn in world.pawns]
    updates = [encode_update(key, world.registry.store(key[1]).get(key[0])) for key in instance.changed]
    return EXACT.encode([states, updates, instance.events])


def play(level, mode, routes, seconds):
    navigation, chance, digest = decode(routes, lambda: None) if routes else None, Random(4), sha256(routes)
    instance, commands = line_up(level, mode, navigation, 3)
    deaths, cells = 0, set()
    for tick in range(ticks(seconds)):
        if instance.world.match.stage is MatchStage.OVER:
            instance, commands = line_up(level, mode, navigation, tick)
        flail(instance.world, commands, chance)
        instance.step(commands)
        digest.update(wire_form(instance))
        deaths += sum(isinstance(event, Died) for event in instance.events)
        for actor, command in instance.bot_manager.commands.items():
            # A bot with no navigation is pushed about, but never walks.
            if (command.forward or command.side) and instance.world.vitals[actor].alive():
                at = instance.world.bodies[actor].position
                cells.add((at.x // CELL, at.y // CELL))
    return {"deaths": deaths, "cells_walked": len(cells), "hash": digest.hexdigest()}


def main(seconds):
    level = load_level(NAMES[1], source_of(NAMES[1]).encode())
    # Never from the cache, where one build would read what the other made.
    routes = {
        mode: encode(build_navigation(level, mode, lambda _: None)) for mode in MODES if mode not in ROUTES_OF
    }
    matches = {mode: play(level, mode, routes[ROUTES_OF.get(mode, mode)], seconds) for mode in MODES}
    # A shipped map has planes at every angle. Its navigation would take minutes, so there the bots stand.
    matches["foundry"] = play(read_level(find_map("foundry")), "dm", b"", seconds)
    print(json.dumps({"compiled": is_compiled(), "matches": matches}, indent=1))


if __name__ == "__main__":
    main(float(sys.argv[1]))

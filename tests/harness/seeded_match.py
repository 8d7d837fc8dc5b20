"""Plays a long seeded match and prints a hash of every tick's exact state. Run as a script."""

import random
import sys
from hashlib import sha256

from overtick.files.maps import find_map, read_level
from overtick.protocol.own_state import read_state
from overtick.protocol.payloads import encode_change
from overtick.sim.command import FULL, Command
from overtick.sim.events import Died
from overtick.sim.rules import Rules
from overtick.sim.weapons import give
from overtick.version import describe
from overtick_server.core.arena import Arena

arena = Arena(read_level(find_map("foundry")), Rules(score_limit=0, warmup_s=0), seed=3)
world, chance, digest, deaths = arena.world, random.Random(4), sha256(), 0
commands = {arena.add_player(f"player {number}"): Command() for number in range(4)}
for actor in commands:
    arena.referee.arrive(actor)
for _ in range(2):
    arena.add_bot(5)
for _ in range(int(sys.argv[1])):
    for actor in commands:
        if chance.random() < 0.03:
            weapon, side, buttons = chance.randrange(8), chance.randint(-FULL, FULL), chance.randrange(8)
            give(world.arsenals[actor], weapon, 5)
            yaw, pitch = chance.randrange(65536), chance.randint(-9000, 3000)
            commands[actor] = Command(FULL, side, buttons, yaw, pitch, weapon)
    arena.step(commands)
    deaths += sum(isinstance(event, Died) for event in arena.events)
    digest.update(repr([read_state(world, actor) for actor in world.bodies]).encode())
    for key in arena.changed:
        digest.update(encode_change(key, world.registry.store(key[1]).get(key[0])))
print(describe(), deaths, digest.hexdigest())

import random

import pytest

from harness.bare_simulation import BareSimulation
from harness.maps import box, entity, level_of, ramp, room
from overtick.sim.command import CROUCH, FULL, JUMP, Command

# A small room in which every kind of mover crosses the others' paths.
FUNFAIR = (
    room((-256, -256, 0), (256, 256, 200)),
    ramp((100, 100, 0), (256, 256, 80)),
    entity("func_plat", box((-200, -200, 140), (-72, -72, 156)), height=148, wait=0.5),
    entity("func_door", box((0, -256, 0), (16, -100, 128)), angle=90, speed=400, wait=0.3, target="slow"),
    entity("func_door", box((100, -256, 0), (256, -200, 60)), angle=-1, targetname="lid", spawnflags=32),
    entity("trigger_relay", targetname="slow", target="lid", delay=0.4),
    entity("func_button", box((-256, 0, 0), (-232, 200, 64)), angle=180, target="lid"),
    entity("func_train", ramp((0, 0, 0), (96, 96, 40)), target="a", speed=230),
    entity("path_corner", origin=(-250, -100, 0), targetname="a", target="b"),
    entity("path_corner", origin=(170, 170, 30), targetname="b", target="c", wait=0.2),
    entity("path_corner", origin=(150, -250, 150), targetname="c", target="a"),
    entity("func_crusher", box((-160, 100, 100), (-40, 220, 200)), angle=-2, wait=0.3),
    entity("func_bobbing", box((60, -80, 0), (160, 20, 16)), height=60, speed=1.5, angles="-30 200 0"),
    entity("trigger_push", box((-40, 20, 0), (0, 60, 8)), speed=45),
    entity("trigger_teleport", box((230, -60, 0), (256, 60, 64)), target="out"),
    entity("info_teleport_destination", origin=(-130, -130, 10), targetname="out"),
)
BODY_FIELDS = ("position", "velocity", "crouched", "ground", "depth", "liquid", "skid_ticks", "teleports")


def whims(seed):
    rng = random.Random(seed)
    while True:
        buttons = rng.choice([0, 0, JUMP, CROUCH])
        command = Command(rng.choice([0, FULL, FULL]), 0, buttons, rng.randrange(65536))
        yield from [command] * rng.randrange(10, 90)


def immortal(sim, x, y):
    body = sim.add(x, y)
    sim.world.vitals[body.entity].shield_until = 1 << 40
    return body


def state(sim):
    body = sim.world.bodies[1]
    offsets = [mover.offset for mover in sim.world.space.movers]
    return [getattr(body, name) for name in BODY_FIELDS], offsets, sim.world.logic_states


@pytest.mark.parametrize("seed", range(2))
def test_a_crowd_that_cannot_die_is_never_inside_any_mover(seed):
    sim = BareSimulation(*FUNFAIR)
    crowd = {immortal(sim, x, 70).entity: whims(seed * 10 + x) for x in range(-200, 100, 60)}
    rides = 0
    for _ in range(20 * 128):
        sim.step({actor: next(commands) for actor, commands in crowd.items()})
        rides += any(body.ground > 255 for body in sim.world.bodies.values())

    assert rides > 100


def test_a_replay_from_the_replicated_state_alone_ends_in_the_same_state():
    level = level_of(*FUNFAIR)
    server, client = BareSimulation(level=level), BareSimulation(level=level)
    body = immortal(server, -100, 70)
    immortal(client, 0, 0)
    commands = whims(3)
    for _ in range(100):
        client.world.tick = server.world.tick
        client.world.logic_states.clear()
        client.world.logic_states.update(server.world.logic_states)
        kept = client.world.vitals[1], client.world.inventories[1]
        copy = client.world.add_actor(1, body.position)
        client.world.outfit(1, *kept)
        for name in BODY_FIELDS:
            setattr(copy, name, getattr(body, name))
        client.map_logic.place(client.world)
        assert state(client) == state(server)

        for _ in range(37):
            command = next(commands)
            server.step({1: command})
            client.step({1: command})
        assert state(client) == state(server)
    assert server.changes > 30

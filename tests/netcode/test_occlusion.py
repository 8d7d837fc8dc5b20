"""The fog's proofs against plain rays and real movement, on random maps."""

from math import cos, sin, tau
from random import Random

import pytest

from harness.maps import box, brush, face, level_of, ramp, spawn
from overtick.geom.contents import SOLID
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.command import CROUCH, JUMP, Command
from overtick.sim.components import MAXS
from overtick.sim.movement import move
from overtick.sim.rules import Rules
from overtick_server.core.fog.extraction import find_occluders
from overtick_server.core.fog.occluders import Occluders, Wall
from overtick_server.core.fog.reach import Reach
from overtick_server.core.fog.shaft import NO_COVER, Shaft, Volume
from overtick_server.core.instance import MatchInstance


def slanted_wall(x, y, yaw, length, bottom, top):
    along, across = (cos(yaw) * length, sin(yaw) * length), (-sin(yaw) * 12, cos(yaw) * 12)
    corners = [
        (x + along[0] * a + across[0] * b, y + along[1] * a + across[1] * b)
        for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))
    ]
    sides = [
        face((*a, bottom), (*a, top), (*b, top))
        for a, b in zip(corners, corners[1:] + corners[:1], strict=True)
    ]
    lids = [face(*[(*at, top) for at in corners[2::-1]]), face(*[(*at, bottom) for at in corners[:3]])]
    return brush(sides + lids)


def rubble(random):
    """An unsealed map of walls at any yaw, slabs, steps and ramps."""
    parts = [box((-900, -900, -16), (900, 900, 0)), spawn(850, 850)]
    for _ in range(9):
        x, y, z = (
            random.randrange(-600, 400, 8),
            random.randrange(-600, 400, 8),
            random.choice((0, 0, 0, 96)),
        )
        parts.append(
            slanted_wall(
                x, y, random.random() * tau, random.randrange(200, 700), z, z + random.choice((96, 400))
            )
        )
        x, y = random.randrange(-600, 400, 8), random.randrange(-600, 400, 8)
        parts.append(
            random.choice(
                [
                    box((x, y, 200), (x + 500, y + 500, 216)),
                    ramp((x, y, 0), (x + 200, y + 150, 160)),
                    "".join(
                        box((x + 16 * step, y, 0), (x + 200, y + 150, 16 * step + 16)) for step in range(6)
                    ),
                ]
            )
        )
    level = level_of(*parts)
    assert not [warning for warning in level.warnings if "brush" in warning]
    return level


def is_clear(level, start, end):
    trace = level.world.trace(start, end, ZERO, ZERO, SOLID)
    return trace.fraction == 1.0 and not trace.start_solid


def point_in(random, level, volume):
    """It is mostly on the rim, and never beyond a wall."""
    yaw, z = (
        random.random() * tau,
        random.choice((volume.bottom, volume.top, random.uniform(volume.bottom, volume.top))),
    )
    axis = Vec3(volume.x, volume.y, z)
    rim = level.world.trace(axis, axis.along(Vec3(cos(yaw), sin(yaw), 0.0), volume.radius), ZERO, ZERO, SOLID)
    return None if rim.start_solid else rim.end


@pytest.mark.parametrize("seed", range(3))
def test_no_ray_gets_through_a_shaft_that_is_proved_blocked(seed):
    random = Random(seed)
    level = rubble(random)
    shaft, covers = Shaft(find_occluders(level)), []

    def volume(radius):
        bottom = random.choice((1.0, 1.0, 1.0, 220.0))
        return Volume(
            random.uniform(-600, 600),
            random.uniform(-600, 600),
            radius,
            bottom,
            bottom + random.uniform(50, 120),
        )

    for _ in range(300):
        first, second = volume(random.uniform(40, 160)), volume(40.0)
        shaft.aim(first, second)
        cover = next((cover for cover in covers[-8:] if shaft.is_blocked_by(cover)), None) or shaft.search()
        if cover:
            covers.append(cover)
            assert shaft.is_blocked_by(cover)
            for _ in range(20):
                start, end = point_in(random, level, first), point_in(random, level, second)
                assert not (start and end and is_clear(level, start, end))
    assert len(covers) > 30
    assert any(cover >= 1 << 15 for cover in covers), "no chain of walls was tried"


@pytest.mark.parametrize("seed", range(3))
def test_a_camera_stays_in_its_volume_however_the_player_moves(seed):
    random = Random(seed)
    level = rubble(random)
    instance = MatchInstance(level, Rules())
    world, body = instance.world, instance.world.add_actor(1)
    world.vitals[1].health = 100
    reach, volumes = Reach(world, [], find_occluders(level)), []
    for tick in range(4000):
        while tick % 200 == 0 and (volumes or world.space.is_solid(body.position, MAXS)):
            volumes = []
            body.teleport(
                Vec3(random.uniform(-600, 600), random.uniform(-600, 600), random.choice((25.0, 250.0))),
                0,
                ZERO,
            )
        if tick % 10 == 0:
            buttons, yaw = (
                random.choice((0, 0, JUMP, CROUCH)),
                body.yaw + random.randint(-6000, 6000) & 0xFFFF,
            )
            command = Command(127, random.choice((-127, 0, 127)), buttons, yaw)
            volumes = [*volumes[-3:], *reach.camera_volumes(body, 40 / 128)]
        move(world.space, body, command)
        eye = body.eye()
        for volume in volumes:
            assert (eye - Vec3(volume.x, volume.y, 0.0)).flat_length() <= volume.radius
            assert volume.bottom <= eye.z <= volume.top


def test_two_walls_in_one_line_never_close_the_doorway_between_them():
    """Rounding puts the ends of each a hair to either side of the other's line."""
    random = Random(1)
    walls = [Wall(160.0, 0.4375, -400.0, 0.4375, 0.0, 256.0), Wall(1088.0, 0.4375, 256.0, 0.4375, 0.0, 256.0)]
    shaft = Shaft(Occluders(Vec3(-1100.0, -1100.0, 0.0), Vec3(1100.0, 1100.0, 256.0), walls, [], [], []))
    for _ in range(500):
        east, north = random.uniform(-200, 200), random.uniform(200, 400)
        shaft.aim(Volume(208 - east, -north, 90.0, 8.0, 100.0), Volume(208 + east, north, 60.0, 8.0, 70.0))
        assert shaft.search() == NO_COVER

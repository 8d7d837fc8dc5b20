import itertools
import random

import pytest

from harness.maps import box, box_faces, brush, face, level_of, ramp, room
from overtick.geom.angles import HALF_TURN, QUARTER_TURN, angles_of, direction, yaw_from_degrees
from overtick.geom.vec import Vec3
from overtick.sim.command import CROUCH, FULL, JUMP, Command
from overtick.sim.components import AIR, SUBMERGED, Body
from overtick.sim.movement import move
from overtick.sim.space import Space
from overtick.sim.units import snapped

HALL = room((-4096, -4096, 0), (4096, 4096, 512))
RUN = Command(forward=FULL)


class Mover:
    def __init__(self, *brushes, at=(0, 0, 24.03125)):
        level = level_of(HALL, *brushes)
        assert not [warning for warning in level.warnings if "brush" in warning]
        self.space = Space(level.world)
        self.body = Body(1, Vec3(*map(float, at)))
        self.others = []
        self.do(Command(), 1)

    def do(self, command, ticks):
        """Returns the path, having checked that no point of it is inside solid or off the grid."""
        path = []
        for _ in range(ticks):
            move(self.space, self.body, command, self.others)
            assert not self.space.is_solid(self.body.position, self.body.maxs())
            assert self.body.position == snapped(self.body.position)
            path.append(self.body.position)
        return path

    @property
    def speed(self):
        return self.body.velocity.flat_length()

    @property
    def feet(self):
        return self.body.position.z - 24


def wedge_wall(a, b, far):
    """A prism over the triangle of three points, which run clockwise seen from above."""
    sides = [face((*q, 0), (*q, 256), (*p, 0)) for p, q in ((a, b), (b, far), (far, a))]
    caps = box_faces((-1, -1, 0), (1, 1, 256))
    return brush([*sides, caps[2], caps[5]])


@pytest.mark.parametrize("side", [0, FULL])
def test_running_reaches_the_same_top_speed_straight_or_diagonally_and_friction_stops_it(side):
    mover = Mover()
    mover.do(Command(forward=FULL, side=side), 64)
    assert mover.speed == pytest.approx(320, abs=0.01)
    mover.do(Command(), 64)
    assert mover.speed == 0


def test_a_jump_follows_the_parabola_of_its_speed_and_gravity():
    mover = Mover()
    path = mover.do(Command(buttons=JUMP), 1) + mover.do(Command(), 100)
    assert max(point.z for point in path) - path[-1].z == pytest.approx(270**2 / 1600, abs=0.05)
    assert mover.body.ground == 0


def test_strafe_jumping_gains_speed_and_plain_hopping_does_not():
    hopper, strafer = Mover(), Mover()
    for mover in (hopper, strafer):
        mover.do(RUN, 64)
    hopper.do(Command(forward=FULL, buttons=JUMP), 256)
    for _ in range(256):
        yaw = angles_of(strafer.body.velocity)[0] + yaw_from_degrees(min(60, 20 + (strafer.speed - 320) / 4))
        strafer.do(Command(forward=FULL, buttons=JUMP, yaw=yaw % 65536), 1)
    assert hopper.speed == pytest.approx(320, abs=0.01)
    assert strafer.speed > 500


def test_the_air_allows_a_tenth_of_the_control_of_the_ground():
    mover = Mover(at=(0, 0, 400))
    mover.do(RUN, 64)
    assert mover.speed == pytest.approx(160, abs=0.1)


@pytest.mark.parametrize(("height", "climbs"), [(18, True), (19, False)])
def test_a_step_is_climbed_at_full_speed_and_a_higher_one_is_a_wall(height, climbs):
    mover = Mover(box((200, -64, 0), (1000, 64, height)))
    mover.do(RUN, 128)
    assert (round(mover.feet), round(mover.speed)) == ((height, 320) if climbs else (0, 0))


@pytest.mark.parametrize("buttons", [0, JUMP], ids=["running", "hopping"])
@pytest.mark.parametrize(("rise", "tread", "degrees"), [(16, 32, 0), (16, 32, 30), (8, 16, 0), (12, 48, 0)])
def test_stairs_never_stop_a_runner_wherever_in_a_tick_they_are_met(rise, tread, degrees, buttons):
    steps = [box((tread * step, -999, 0), (999, 999, rise * (step + 1))) for step in range(12)]
    mover = Mover(*steps, at=(-99, 0, 24.03125))
    command = Command(forward=FULL, buttons=buttons, yaw=yaw_from_degrees(degrees))
    for start in range(80):
        place = snapped(Vec3(-20 - start * 0.906, 0.0, 24.03125))
        mover.body.teleport(place, 0, snapped(direction(command.yaw, 0) * 320.0))
        mover.body.ground = 0
        while mover.body.position.x < tread * 11:
            move(mover.space, mover.body, command)
            assert mover.speed > 300, f"from {place.x}"


def test_the_feet_stay_on_stairs_up_and_down():
    mover = Mover(*(box((100 + 16 * step, -64, 0), (600, 64, 16 + 16 * step)) for step in range(12)))
    for command in (RUN, Command(forward=FULL, yaw=HALF_TURN)):
        for _ in range(180):
            mover.do(command, 1)
            assert mover.body.ground != AIR
        assert round(mover.feet) == (192 if command is RUN else 0)


@pytest.mark.parametrize(("height", "climbs"), [(200, True), (400, False)])
def test_a_slope_is_walked_up_unless_it_is_too_steep(height, climbs):
    mover = Mover(ramp((100, -256, 0), (356, 256, height)), box((356, -256, 0), (2000, 256, height)))
    mover.do(RUN, 256)
    assert mover.feet == pytest.approx(height, abs=0.1) if climbs else mover.feet < 40


def test_a_wall_of_many_brushes_is_slid_along_with_no_catch_at_the_seams():
    mover = Mover(*(box((x, 20, 0), (x + 32, 52, 128)) for x in range(-64, 2000, 32)))
    command = Command(forward=FULL, yaw=yaw_from_degrees(30))
    mover.do(command, 128)
    path = mover.do(command, 256)
    strides = [after.x - before.x for before, after in itertools.pairwise(path)]
    assert min(strides) > 0.99 * max(strides) > 2


def test_a_sharp_corner_holds_a_player_and_lets_them_out_again():
    mover = Mover(wedge_wall((0, 60), (600, 200), (600, 0)), wedge_wall((0, -60), (600, 0), (600, -200)))
    mover.do(Command(forward=FULL, buttons=JUMP), 400)
    assert 100 < mover.body.position.x < 600
    mover.do(Command(forward=FULL, yaw=HALF_TURN), 400)
    assert mover.body.position.x < 0


def test_a_crouching_player_fits_under_a_low_roof_and_stands_only_past_it():
    mover = Mover(box((64, -64, 44), (256, 64, 128)))
    assert mover.do(RUN, 128)[-1].x < 64
    mover.do(Command(forward=FULL, buttons=CROUCH), 128)
    mover.do(Command(buttons=JUMP), 32)
    assert mover.body.crouched
    mover.do(RUN, 200)
    assert not mover.body.crouched


def test_players_block_each_other_and_can_stand_on_each_other():
    mover = Mover()
    mover.others = [Body(2, Vec3(200.0, 0.0, 24.03125))]
    assert mover.do(RUN, 200)[-1].x == pytest.approx(168, abs=0.1)
    mover.body.position = Vec3(200.0, 0.0, 200.0)
    mover.do(Command(), 128)
    assert mover.body.ground == 2


def test_a_swimmer_sinks_slowly_rises_on_jump_and_climbs_out_at_a_bank():
    pool, bank = box((-256, -256, 0), (256, 256, 200), "*water"), box((256, -256, 0), (900, 256, 216))
    mover = Mover(pool, bank, at=(0, 0, 100))
    mover.do(Command(), 64)
    assert mover.body.depth == SUBMERGED
    assert -45 < mover.body.velocity.z < 0
    mover.do(Command(buttons=JUMP), 200)
    mover.do(Command(forward=FULL, buttons=JUMP), 350)
    assert mover.body.position.x > 300


def test_no_way_of_moving_among_slanted_brushes_ends_inside_one_or_stuck():
    chance = random.Random(5)
    clutter = []
    for _ in range(14):
        x, y = chance.randint(-260, 200), chance.randint(60, 260) * chance.choice([-1, 1])
        clutter.append(ramp((x, y - 20, 0), (x + chance.randint(20, 90), y + 20, chance.randint(10, 150))))
        clutter.append(wedge_wall((x, y), (x + 7, y + 31), (x + chance.randint(30, 80), y + 3)))
    mover = Mover(room((-300, -300, 0), (300, 300, 200)), *clutter)
    visited = set()
    for _ in range(300):
        buttons = chance.choice([0, 0, JUMP, CROUCH, JUMP | CROUCH])
        mover.body.push(Vec3(chance.uniform(-300, 300), chance.uniform(-300, 300), 0.0), 0)
        command = Command(FULL, chance.randint(-1, 1) * FULL, buttons, chance.randrange(4 * QUARTER_TURN))
        end = mover.do(command, 40)[-1]
        assert max(abs(end.x), abs(end.y)) < 300
        visited.add((end.x // 32, end.y // 32))
    assert len(visited) > 80

import pytest

from harness.bare_simulation import BareSimulation, walking
from levels.kit.course import Stage, chain, train
from levels.kit.outlines import rect
from levels.kit.parts import Part
from levels.kit.play import jump_pad, spawn
from levels.kit.solids import block, box, prism, stairs
from levels.kit.walls import Facade, Gate, storey
from levels.kit.writer import Design, map_text
from overtick.maps.load import load_level

FLOOR = block(4096, 4096, -32, 0, "floor") + block(16, 16, 1024, 1040, "wall") + spawn(0, 0, 0, 0)


def works_of(part):
    return BareSimulation(level=load_level("kit", map_text(Design({}, {"All": FLOOR + part})).encode()))


@pytest.mark.parametrize("yaw", [0, 45, 200])
def test_a_gate_opens_the_wall_that_it_stands_in_and_no_other(yaw):
    room = storey(rect(-256, -256, 256, 256), 0, Facade(256, "wall"), [Gate(272, 0, 0, 0)])
    distances = []
    for heading in (yaw, yaw + 180):
        sim = works_of(room.turned(yaw))
        body = sim.add(0, 0)
        sim.run(2, walking(heading))
        distances.append(body.position.flat_length())

    assert distances[0] > 500
    assert distances[1] < 400


def test_mirrored_stairs_can_be_walked_up():
    sim = works_of((stairs(256, 128, 128).at(100, 0) + box(356, -64, 0, 1000, 64, 128, "wall")).both_ends())
    body = sim.add(0, 0)
    sim.run(2, walking(180))

    assert body.position.z == pytest.approx(128 + 24, abs=0.1)


def test_each_copy_of_a_pad_throws_to_its_own_landing():
    sim = works_of(jump_pad((200, 0, 0), (900, 300, 0), 160).around(4))
    body = sim.add(0, 200, floor=8)
    sim.run(1.25)

    assert (body.position.x, body.position.y) == pytest.approx((-300, 900), abs=48)


def test_a_turned_train_starts_where_it_is_built_and_keeps_its_route():
    sim = works_of(train(box(0, 0, 64, 200, 100, 80, "tread"), [(300, 0, 0)], 300).at(500, 0, 0, 90))
    start = sim.offset()
    sim.run(1.5)

    assert (start, sim.offset()) == ((0, 0, 0), (0, 300, 0))


def test_stages_follow_on_through_their_turns():
    whole = chain(Stage(Part(), (100, 0, 0), 90), Stage(Part(), (50, 10, 8), 90))

    assert whole.end == pytest.approx((90, 50, 8))
    assert whole.turn == 180


def test_a_brush_that_is_not_convex_is_refused():
    arrow = prism([(0, 0), (64, 32), (0, 64), (16, 32)], 0, 16, "wall")

    with pytest.raises(ValueError, match="not convex"):
        map_text(Design({}, {"All": arrow}))

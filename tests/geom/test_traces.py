import random

import pytest

from harness.maps import box, brush, face, level_of, ramp
from overtick.geom.brush import box_brush, make_brush
from overtick.geom.contents import LAVA, MASK_LIQUID, MASK_PLAYER, SOLID, WATER
from overtick.geom.polygon import Plane
from overtick.geom.solid import Solid
from overtick.geom.trace import GAP, trace_box
from overtick.geom.vec import UP, ZERO, Vec3

MINS, MAXS = Vec3(-16.0, -16.0, -24.0), Vec3(16.0, 16.0, 32.0)
AXES = [Vec3(1.0, 0.0, 0.0), Vec3(0.0, 1.0, 0.0), UP]


def walk(solid, start, end):
    return solid.trace(Vec3(*start), Vec3(*end), MINS, MAXS, MASK_PLAYER)


def floor():
    return level_of(box((-256, -256, -16), (0, 256, 0)), box((0, -256, -16), (256, 256, 0))).world


def somewhere(rng, reach):
    return Vec3(*(rng.uniform(-reach, reach) for _ in range(3)))


def boulder(rng, centre):
    """A box with its corners cut off at random."""
    size = Vec3(48.0, 48.0, 48.0)
    normals = [somewhere(rng, 1).unit() for _ in range(5)]
    cuts = [Plane(normal, normal.dot(centre) + rng.uniform(4, 30)) for normal in normals]
    return make_brush(box_brush(centre - size, centre + size, SOLID).sides + cuts, SOLID)


def test_a_falling_box_stops_just_short_of_the_floor():
    trace = walk(floor(), (40, 0, 124), (40, 0, -76))

    assert trace.end.z == pytest.approx(24 + GAP)
    assert (trace.normal, trace.contents, trace.start_solid) == (UP, SOLID, False)


@pytest.mark.parametrize("height", [0, 1 / 1024, GAP])
def test_a_resting_box_slides_over_a_seam_and_leaves_but_cannot_sink(height):
    start = (-100, 0, 24 + height)

    assert walk(floor(), start, (100, 0, 24 + height)).fraction == 1
    assert walk(floor(), start, (-100, 0, 60)).fraction == 1
    assert walk(floor(), start, (-100, 0, 23)).fraction == 0
    assert not floor().overlaps(Vec3(*start), MINS, MAXS, MASK_PLAYER)


def test_a_ray_cannot_slip_through_a_seam():
    assert floor().trace(Vec3(0.0, 0.0, 50.0), Vec3(0.0, 0.0, -50.0), ZERO, ZERO, SOLID).normal == UP


def test_a_box_that_starts_inside_says_so_and_is_stopped_only_by_other_brushes():
    world = level_of(box((-8, -8, 0), (8, 8, 64)), box((100, -64, 0), (116, 64, 64))).world

    trace = walk(world, (0, 0, 30), (200, 0, 30))

    assert trace.start_solid
    assert trace.end.x == pytest.approx(84 - GAP)


def test_motion_clipped_to_a_slope_runs_along_it():
    world = level_of(ramp((0, -64, 0), (300, 64, 100))).world
    landing = walk(world, (50, 0, 200), (50, 0, 0))
    push = Vec3(100.0, 0.0, 0.0)
    along = push - landing.normal * push.dot(landing.normal)

    assert world.trace(landing.end, landing.end + along, MINS, MAXS, MASK_PLAYER).fraction == 1


def test_a_box_does_not_hit_the_air_beside_a_sharp_tip():
    a, b, c = (0, -8, 0), (0, 8, 0), (256, 0, 0)
    sides = [face(p, q, (q[0], q[1], -1)) for p, q in ((b, a), (c, b), (a, c))]
    lids = [face((0, 0, 0), (1, 0, 0), (0, 1, 0)), face((0, 0, 64), (0, 1, 64), (1, 0, 64))]
    world = level_of(brush(sides + lids)).world

    assert walk(world, (273, -100, 30), (273, 100, 30)).fraction == 1
    assert walk(world, (271, -100, 30), (271, 100, 30)).fraction < 1


def separated(rock, position):
    """The separating axis theorem in full: every face, every axis, and every edge crossed with an axis."""
    corners = [corner for polygon in rock.polygons for corner in polygon]
    edges = [corner - polygon[at - 1] for polygon in rock.polygons for at, corner in enumerate(polygon)]
    edge_axes = [edge.cross(axis).unit() for edge in edges for axis in AXES]
    axes = AXES + [side.normal for side in rock.sides] + edge_axes
    centre, half = position + MINS.lerp(MAXS, 0.5), (MAXS - MINS) * 0.5
    for axis in axes:
        reach = sum(abs(a) * h for a, h in zip(axis.xyz(), half.xyz(), strict=True))
        spread = [axis.dot(corner - centre) for corner in corners]
        if min(spread) > reach or max(spread) < -reach:
            return True
    return False


def test_bevels_make_overlap_exact_for_any_brush():
    rng = random.Random(1)
    for _ in range(15):
        rock = boulder(rng, ZERO)
        solid = Solid([rock])
        for _ in range(30):
            position = somewhere(rng, 70)
            assert solid.overlaps(position, MINS, MAXS, SOLID) != separated(rock, position)


def test_the_index_finds_the_nearest_hit_and_no_trace_ends_inside():
    rng = random.Random(2)
    rocks = [boulder(rng, somewhere(rng, 250)) for _ in range(40)]
    solid, singles = Solid(rocks), [Solid([rock]) for rock in rocks]
    hits = 0
    for _ in range(300):
        start = somewhere(rng, 300)
        end = start + somewhere(rng, rng.choice([5, 80, 900]))
        size = rng.choice([(MINS, MAXS), (ZERO, ZERO)])
        trace = solid.trace(start, end, *size, SOLID)
        hits += trace.fraction < 1
        assert trace.fraction == min(single.trace(start, end, *size, SOLID).fraction for single in singles)
        assert trace.start_solid or not solid.overlaps(trace.end, *size, SOLID)
    assert hits > 30


def test_thousands_of_identical_brushes_do_not_overflow_the_index():
    block = box_brush(ZERO, Vec3(8.0, 8.0, 8.0), SOLID)

    assert Solid([block] * 1500).contents(Vec3(4.0, 4.0, 4.0)) == SOLID


def test_contents_are_those_of_every_brush_at_the_point():
    world = level_of(box((0, 0, 0), (64, 64, 64), "*water"), ramp((0, 0, 0), (64, 64, 64), "*lava")).world

    assert world.contents(Vec3(48.0, 8.0, 8.0)) == WATER | LAVA
    assert world.contents(Vec3(8.0, 8.0, 48.0), MASK_LIQUID) == WATER
    assert world.contents(Vec3(8.0, 8.0, 65.0)) == 0


def test_a_nudge_frees_a_box_by_the_least_move_or_gives_up():
    world = level_of(box((-256, -256, -200), (256, 256, 0))).world

    assert world.nudge(Vec3(0.0, 0.0, 30.0), MINS, MAXS, SOLID) == Vec3(0.0, 0.0, 30.0)
    assert world.nudge(Vec3(0.0, 0.0, 22.5), MINS, MAXS, SOLID) == Vec3(0.0, 0.0, 24.5)
    assert world.nudge(Vec3(0.0, 0.0, -100.0), MINS, MAXS, SOLID) is None


def test_one_box_stops_against_another():
    other = Vec3(100.0, 0.0, 0.0)

    trace = trace_box(ZERO, other, MINS, MAXS, other + MINS, other + MAXS)

    assert trace.end.x == pytest.approx(68 - GAP)
    assert trace.normal == Vec3(-1.0, 0.0, 0.0)

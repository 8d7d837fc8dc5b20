import sys

import pytest

from harness.maps import box, box_faces, brush, entity, level_of
from overtick.geom.contents import MASK_PLAYER
from overtick.geom.polygon import area, plane_through
from overtick.geom.vec import UP, ZERO, Vec3
from overtick.maps.surfaces import surfaces

CUBE = ((0, 0, 0), (64, 64, 64))
ARCH = """{
patchDef2
{
overtick/wall
( 3 3 0 0 0 )
(
( ( 0 0 0 0 0 ) ( 0 64 0 0 1 ) ( 0 128 0 0 2 ) )
( ( 128 0 128 1 0 ) ( 128 64 128 1 1 ) ( 128 128 128 1 2 ) )
( ( 256 0 0 2 0 ) ( 256 64 0 2 1 ) ( 256 128 0 2 2 ) )
)
}
}
"""


def drawn(*parts, **wanted):
    found = surfaces(level_of(*parts))
    return sum(
        area(s.points) for s in found if all(getattr(s, key) == value for key, value in wanted.items())
    )


def uv_at(cube, normal, point):
    (surface,) = [s for s in surfaces(level_of(cube)) if s.normal == Vec3(*normal)]
    return surface.uvs[surface.points.index(Vec3(*point))], surface.uvs_in_texels


def test_polygons_run_anticlockwise_seen_from_outside():
    for surface in surfaces(level_of(box(*CUBE), ARCH)):
        assert plane_through(*surface.points[:3]).normal.dot(surface.normal) == pytest.approx(1)


def test_faces_that_meet_or_lie_inside_are_not_drawn():
    assert drawn(box(*CUBE), box((64, 0, 0), (128, 64, 64))) == 10 * 64 * 64
    assert drawn(box(*CUBE), box((8, 8, 8), (16, 16, 16))) == 6 * 64 * 64


def test_a_face_buried_by_several_brushes_together_is_not_drawn():
    strips = [box((x, -8, 64), (x + 16, 72, 80), "lid") for x in (16, 48, 0, 32)]

    assert drawn(box(*CUBE, "base"), *strips, texture="base", normal=UP) == 0


def test_of_overlapping_faces_in_one_plane_only_the_later_is_drawn():
    parts = box(*CUBE, "floor"), box((16, 16, 60), (48, 48, 64), "inlay")

    assert drawn(*parts, normal=UP, texture="inlay") == 32 * 32
    assert drawn(*parts, normal=UP) == 64 * 64
    assert drawn(box(*CUBE), box(*CUBE)) == 6 * 64 * 64


@pytest.mark.parametrize(
    "over",
    [
        *(box((-8, -8, -8), (72, 72, 72), name) for name in ("clip", "skip", "*water", "{fence")),
        entity("func_door", box((-8, -8, -8), (72, 72, 72))),
    ],
    ids=range(5),
)
def test_what_is_unseen_see_through_or_moving_hides_nothing(over):
    assert drawn(box(*CUBE, "stone"), over, texture="stone") == 6 * 64 * 64


def test_a_pool_of_two_brushes_has_no_wall_inside_it():
    pool = box(*CUBE, "*water"), box((64, 16, 16), (96, 48, 48), "*water")

    assert drawn(*pool) == 6 * 64 * 64 + 4 * 32 * 32


def test_a_movers_surfaces_name_it():
    level = level_of(box(*CUBE), entity("func_door", box((100, 0, 0), (108, 64, 64))))

    assert {(s.entity, s.points[0].x >= 100) for s in surfaces(level)} == {(0, False), (1, True)}


@pytest.mark.parametrize(
    ("mapping", "normal", "uv"),
    [
        ("0 0 0 1 1", (0, 0, 1), (10, -20)),
        ("0 0 0 1 1", (1, 0, 0), (20, -30)),
        ("0 0 0 0 0", (0, 1, 0), (10, -30)),
        ("3 4 0 2 -0.5", (0, 0, 1), (8, 44)),
        ("0 0 90 1 1", (0, 0, 1), (20, 10)),
        ("[ 0 1 0 5 ] [ 1 0 0 6 ] 45 2 -1", (0, 0, 1), (15, -4)),
    ],
)
def test_texture_coordinates_follow_the_face(mapping, normal, uv):
    cube = brush(box_faces((0, 0, 0), (10, 20, 30), "a", mapping))

    assert uv_at(cube, normal, (10, 20, 30)) == (uv, True)


@pytest.mark.parametrize(("normal", "uv"), [((0, 0, 1), (11, 4.5)), ((1, 0, 0), (11, -5.5))])
def test_a_brush_primitives_matrix_gives_repeats(normal, uv):
    faces = box_faces((0, 0, 0), (10, 20, 30), "( ( 0.5 0 1 ) ( 0 0.25 2 ) ) a", "0 0 0")

    assert uv_at("{\nbrushDef\n" + brush(faces) + "}\n", normal, (10, 20, 30)) == (uv, False)


def test_a_patch_is_drawn_as_a_smooth_curve():
    points = [
        (point, normal, uv)
        for s in surfaces(level_of(ARCH))
        for point, normal, uv in zip(s.points, s.normals, s.uvs, strict=True)
    ]

    assert len({point.x for point, _, _ in points}) == 9
    for point, normal, uv in points:
        assert point.z == pytest.approx(point.x * (256 - point.x) / 256)
        assert normal.dot(Vec3(point.x / 128 - 1, 0.0, 1.0).unit()) == pytest.approx(1, abs=1e-4)
        assert uv == pytest.approx((point.x / 128, point.y / 64))


@pytest.mark.parametrize("x", [10.0, 64.0, 100.0, 128.0, 250.0])
def test_a_patch_stops_things_from_both_sides(x):
    world = level_of(ARCH).world
    above, below = Vec3(x, 64.0, 200.0), Vec3(x, 64.0, -200.0)

    for start, end in ((above, below), (below, above)):
        assert world.trace(start, end, ZERO, ZERO, MASK_PLAYER).end.z == pytest.approx(
            x * (256 - x) / 256, abs=2
        )


def test_another_thread_gets_turns_all_through_the_finding_of_surfaces():
    """A client's keep-alives come from a thread meanwhile, which compiled code would starve."""
    doors = [entity("func_door", box((x, 0, 0), (x + 8, 8, 8))) for x in range(0, 800, 8)]
    level, calls = level_of(box((0, 99, 0), (8, 108, 8)), *doors), []

    sys.setprofile(lambda frame, event, _: calls.append((event, frame.f_code.co_name)))
    try:
        surfaces(level)
    finally:
        sys.setprofile(None)

    assert calls.count(("call", "let_others_run")) >= 100

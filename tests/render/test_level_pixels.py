"""What the real renderer makes of a baked level: a yard with a canopy, a lamp under it, a pool and a door."""

import numpy as np
import pytest

from harness.maps import box, entity, level_of, spawn
from harness.pictures import HEIGHT, WIDTH, pixels
from overtick.geom.contents import WATER
from overtick.geom.vec import Vec3
from overtick_client.platform.desktop.system import DESKTOP
from overtick_client.platform.interface import already_there
from overtick_client.render.bake.job import BakeJob
from overtick_client.view.scene import Camera, Light, Line, Scene, Tint
from overtick_client.view.transform import Transform

YARD = level_of(
    box((-384, -384, -16), (384, 384, 0), "overtick/concrete"),
    box((-384, -384, 128), (0, 384, 144), "overtick/concrete"),
    box((368, -384, 0), (384, -128, 128), "overtick/concrete"),
    box((368, 128, 0), (384, 256, 128), "overtick/glow_green"),
    box((128, 256, 0), (256, 384, 8), "overtick/lava"),
    box((128, 500, 0), (256, 516, 128), "overtick/sky"),
    box((128, 600, 0), (256, 616, 128), "overtick/glow_green"),
    entity("func_door", box((-128, -384, 0), (-64, -368, 64), "overtick/glow_green")),
    entity("light", origin=(-192, 256, 64), light=200, _color=(1, 0, 0)),
    spawn(-192, 0),
    spawn(192, 0),
    _sky="day",
    _sunlight_mangle=(0, -90, 0),
)
DOOR = next(entity.index for entity in YARD.entities if entity.kind == "func_door")
SUNLIT, SHADED, BY_THE_LAMP = (192, -64), (-192, -64), (-192, 256)


@pytest.fixture(scope="module")
def baked(renderer):
    renderer.set_level(YARD)
    renderer.wait_for_light()


@pytest.fixture
def yard(renderer, baked):
    renderer.configure("low", 1.0)
    return renderer


def looking_down(x, y, time_s=0.0):
    return Scene(Camera(Vec3(float(x), float(y), 100.0), 0.0, -89.0, 20.0), time_s)


def looking_along(yaw, x, y, z=32.0):
    return Scene(Camera(Vec3(float(x), float(y), z), float(yaw), 0.0, 40.0))


def middle(renderer, scene):
    """The mean red, green and blue round the middle of the picture."""
    picture = pixels(renderer, scene)
    return picture[HEIGHT // 2 - 8 : HEIGHT // 2 + 8, WIDTH // 2 - 8 : WIDTH // 2 + 8].mean(axis=(0, 1))


def is_green(colour):
    return colour[1] > 200 and colour[1] > max(colour[0], colour[2]) + 50


def test_a_software_renderer_starts_on_the_low_preset(renderer):
    renderer.configure("auto", 1.0)
    assert renderer.quality == "low"


@pytest.mark.parametrize("quality", ["low", "medium", "high"])
def test_a_shadow_is_darker_and_a_lamp_lends_its_colour(yard, quality):
    yard.configure(quality, 1.0)
    sunlit, shaded, lamplit = (middle(yard, looking_down(*at)) for at in (SUNLIT, SHADED, BY_THE_LAMP))

    assert 30 < shaded.mean() < 0.7 * sunlit.mean()
    assert lamplit[0] > shaded[0] + 30
    assert abs(lamplit[2] - shaded[2]) < 15


def test_the_foot_of_a_wall_is_darker_than_its_middle(yard):
    foot, higher = (middle(yard, looking_along(0, 330, -256, z)).mean() for z in (3.0, 64.0))
    assert foot < 0.95 * higher


def test_a_model_takes_the_light_of_where_it_stands(yard):
    def colour_at(x, y):
        scene = looking_down(x, y)
        scene.near.add("chest", Transform(Vec3(float(x), float(y), 10.0)), Tint((1.0, 1.0, 1.0), glow=0.0))
        return middle(yard, scene)

    sunlit, shaded, lamplit = (colour_at(*at) for at in (SUNLIT, SHADED, BY_THE_LAMP))
    assert shaded.mean() < 0.85 * sunlit.mean()
    assert lamplit[0] - lamplit[2] > shaded[0] - shaded[2] + 10


@pytest.mark.parametrize("quality", ["low", "high"])
def test_a_passing_light_reaches_as_far_as_its_radius(yard, quality):
    yard.configure(quality, 1.0)
    scene = looking_down(*SHADED)
    unlit = middle(yard, scene)
    scene.lights = [Light(Vec3(-192.0, -64.0, 40.0), 120.0, (0.0, 4.0, 0.0))]
    assert middle(yard, scene) - unlit == pytest.approx([0, 150, 0], abs=60)
    scene.lights = [Light(Vec3(-192.0, -200.0, 40.0), 120.0, (0.0, 4.0, 0.0))]
    assert middle(yard, scene) == pytest.approx(unlit, abs=1)


def test_the_sky_fills_the_void_and_a_sky_face_hides_what_is_behind_it(yard):
    red, _, blue = middle(yard, Scene(Camera(Vec3(192.0, 0.0, 32.0), 0.0, 35.0)))
    assert blue > red + 30
    assert is_green(middle(yard, looking_along(90, 192, 540)))
    expected = middle(yard, looking_along(90, 192, 640))
    assert middle(yard, looking_along(90, 192, 440)) == pytest.approx(expected, abs=1)


def test_lava_flows_and_water_tints_the_view(yard):
    change = pixels(yard, looking_down(192, 320, time_s=3.0)) - pixels(yard, looking_down(192, 320))
    assert np.abs(change).mean() > 5

    scene = looking_along(0, -300, -256)
    dry = middle(yard, scene)
    scene.liquid = WATER
    wet = middle(yard, scene)
    assert wet[2] - wet[0] > dry[2] - dry[0] + 30


def test_a_door_is_drawn_where_it_has_moved_to_and_not_when_it_is_hidden(yard):
    here, there = looking_along(-90, -96, -200), looking_along(-90, 200, -200)
    assert is_green(middle(yard, here))
    here.mover_offsets[DOOR] = there.mover_offsets[DOOR] = Vec3(296.0, 0.0, 0.0)
    assert not is_green(middle(yard, here))
    assert is_green(middle(yard, there))
    there.hidden_entities.add(DOOR)
    assert not is_green(middle(yard, there))


def test_the_high_preset_smooths_edges_and_lets_a_glow_bleed(yard):
    def greenness(quality):
        yard.configure(quality, 1.0)
        picture = pixels(yard, Scene(Camera(Vec3(192.0, 192.0, 140.0), 20.0, 0.0, 60.0)))
        return picture[..., 1] - picture[..., 2]

    low, high = greenness("low"), greenness("high")
    wall = low > 60
    just_above, further_above = (np.roll(wall, -rows, axis=0) & ~wall for rows in (1, 3))
    further_above &= ~just_above
    edge = just_above | np.roll(just_above, 1, axis=0)
    assert high[further_above].mean() > low[further_above].mean() + 5
    blended = [((picture[edge] > 30) & (picture[edge] < 60)).sum() for picture in (low, high)]
    assert blended[1] > blended[0] + 10


def test_a_lower_render_scale_fills_the_window_with_the_same_view(yard):
    scene = looking_along(20, -100, 0)
    full = pixels(yard, scene)
    yard.configure("low", 0.5)
    assert 0.1 < np.abs(pixels(yard, scene) - full).mean() < 5


def test_debug_lines_and_the_collision_wireframe_show(yard):
    scene = looking_along(0, -100, 0)
    plain = pixels(yard, scene)
    scene.lines.append(Line(Vec3(0.0, -50.0, 40.0), Vec3(0.0, 50.0, 40.0), (1.0, 0.0, 1.0)))
    lined = pixels(yard, scene)
    scene.show_collision = True
    assert 100 < (lined != plain).any(axis=2).sum() < (pixels(yard, scene) != plain).any(axis=2).sum() - 100


def test_a_finished_bake_is_cached_for_that_map_alone(yard):
    slab = level_of(box((0, 0, 0), (64, 64, 16)), spawn(32, 32, 16))
    again, other = (BakeJob(each, DESKTOP.start_subprogram, already_there) for each in (YARD, slab))
    assert (again.is_running(), again.newest is None) == (False, False)
    assert other.is_running()
    other.cancel()
    assert not other.is_running()


def test_a_stored_sky_looks_like_the_painted_one_and_is_not_painted_again(yard, monkeypatch):
    upwards = Scene(Camera(Vec3(192.0, 0.0, 64.0), 0.0, 60.0))
    painted = pixels(yard, upwards)
    yard.store_sky()
    monkeypatch.setattr("overtick_client.render.sky.asdict", None)
    monkeypatch.setattr(yard, "_is_software", True)

    yard.set_level(YARD)

    assert np.abs(pixels(yard, upwards) - painted.astype(float)).mean() < 0.01 * painted.mean()


def test_a_warm_up_leaves_the_next_frame_as_it_would_have_been(yard):
    scene = Scene(Camera(Vec3(192.0, 0.0, 64.0)))
    before = pixels(yard, scene)
    pixels(yard, Scene(Camera(Vec3(192.0, 0.0, 64.0), 180.0)))

    yard.warm_up(Vec3(-192.0, 0.0, 24.0))

    assert (pixels(yard, scene) == before).all()

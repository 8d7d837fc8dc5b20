"""What the real renderer makes of the view's scenes."""

import moderngl
import numpy as np
import pytest

from harness.maps import box
from harness.watcher import Watcher
from overtick.sim.weapons import LANCE
from overtick_client.render.renderer import Renderer

WIDTH, HEIGHT = 320, 180
PURE_GREEN = (0.0, 1.0, 0.0)


@pytest.fixture(scope="module")
def renderer():
    ctx = moderngl.create_context(standalone=True, backend="egl")
    target = ctx.simple_framebuffer((WIDTH, HEIGHT))
    target.use()
    yield Renderer((WIDTH, HEIGHT), "low", ctx=ctx)
    ctx.release()


@pytest.fixture
def watch(renderer):
    def start(*parts):
        watcher = Watcher(*parts)
        watcher.options.enemy_colour = PURE_GREEN
        renderer.set_level(watcher.match.world.level)
        return watcher

    yield start
    renderer.release()


def pixels(renderer, scene):
    renderer.draw(scene)
    return np.asarray(renderer.picture(), dtype=int)


def count_green(picture):
    return int((picture[..., 1] > picture[..., 0] + picture[..., 2] + 40).sum())


def test_a_wall_hides_a_player_with_their_shield_and_the_labs_overlay(renderer, watch):
    watcher = watch(box((100, -10, 0), (110, 200, 200)))
    other = watcher.add((200, -90, 24.1))
    assert count_green(pixels(renderer, watcher.scene)) > 100

    watcher.match.put(other, (200, 90, 24.1))
    other.vitals.shield_until = 10**6
    watcher.options.show_collision = True
    scene = watcher.run(0.2)
    shown = pixels(renderer, scene)
    assert "head" in scene.near.floats
    scene.near.floats.clear()
    scene.sprites.begin_frame(scene.time_s)
    assert np.array_equal(shown, pixels(renderer, scene))


def test_a_player_darkens_the_floor_beneath(renderer, watch):
    watcher = watch()
    watcher.add((120, 0, 24.1))
    scene = watcher.run(1.0)
    shadowed = pixels(renderer, scene)
    scene.sprites.begin_frame(scene.time_s)
    darkening = (pixels(renderer, scene) - shadowed).sum(axis=2)

    assert (darkening > 40).sum() > 100
    assert not darkening[: HEIGHT // 2].any()


def test_the_longest_weapon_is_whole_when_its_holder_stands_against_a_wall(renderer, watch):
    def weapon_pixels(x):
        watcher.match.put(watcher.me, (x, 0, 24.1))
        scene = watcher.run(0.6)
        armed = pixels(renderer, scene)
        scene.held.floats.clear()
        return int((armed != pixels(renderer, scene)).any(axis=2).sum())

    watcher = watch()
    watcher.arm(watcher.me, LANCE)

    assert weapon_pixels(495.9) == pytest.approx(weapon_pixels(0), rel=0.02)
    assert weapon_pixels(0) > 1000

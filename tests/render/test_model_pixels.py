"""What the real renderer makes of the view's scenes."""

import numpy as np
import pytest

from harness.maps import box
from harness.pictures import HEIGHT, count_green, pixels
from harness.watcher import Watcher
from overtick.sim.weapons import LANCE

PURE_GREEN = (0.0, 1.0, 0.0)


@pytest.fixture
def watch(renderer, no_bake):
    def start(*parts):
        watcher = Watcher(*parts)
        watcher.options.enemy_colour = PURE_GREEN
        renderer.set_level(watcher.match.world.level)
        return watcher

    return start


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
        scene.viewmodel.floats.clear()
        return int((armed != pixels(renderer, scene)).any(axis=2).sum())

    watcher = watch()
    watcher.arm(watcher.me, LANCE)

    assert weapon_pixels(495.9) == pytest.approx(weapon_pixels(0), rel=0.02)
    assert weapon_pixels(0) > 1000


def test_a_near_player_has_a_dark_edge_and_a_far_one_still_shows_their_colour(renderer, watch):
    watcher = watch()
    other = watcher.add((110, 0, 24.1))
    scene = watcher.run(0.5)
    scene.sprites.begin_frame(scene.time_s)
    shown = pixels(renderer, scene)
    scene.near.floats.clear()
    covered = (shown != pixels(renderer, scene)).any(axis=2)
    edge = covered & ~(np.roll(covered, 1, axis=1) & np.roll(covered, -1, axis=1))
    assert (shown[edge].sum(axis=1) < 100).mean() > 0.25

    watcher.match.put(watcher.me, (-480, 0, 24.1))
    watcher.match.put(other, (480, 0, 24.1))
    assert count_green(pixels(renderer, watcher.run(0.5))) >= 6

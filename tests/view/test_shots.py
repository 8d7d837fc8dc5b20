import pytest

from harness.stepper import ROUGH
from harness.watcher import Watcher, placed, sprites
from overtick.geom.vec import UP, ZERO
from overtick.sim.weapons import ARC, LANCE, MORTAR, PULSE, ROCKET, SCATTER, STINGER
from overtick_client.view.effects import Effects
from overtick_client.view.scene import WHITE
from overtick_client.view.sprites import BEAM, DECALS_MAX, FIRE, PARTICLES_MAX, SCORCH, SMOKE, TRACER, Sprites

WALL_X = 512


def viewmodel(scene, model):
    return placed(scene, model, ["viewmodel"])


@pytest.mark.parametrize(
    ("weapon", "decals"), [(STINGER, 1), (SCATTER, 11), (ROCKET, 1), (ARC, 1), (LANCE, 1), (PULSE, 1)]
)
def test_a_shot_marks_the_wall_once_on_a_bad_link(weapon, decals):
    watcher = Watcher(conditions=ROUGH)
    watcher.match.put(watcher.me, (200, 0, 24.1))
    watcher.arm(watcher.me, weapon)
    watcher.run(0.2)
    watcher.shoot(watcher.me)
    scorches = sprites(watcher.run(0.9).sprites.decals, SCORCH)

    assert [(round(position.x), normal.x) for position, normal in scorches] == [(WALL_X, -1)] * decals


@pytest.mark.parametrize(
    ("weapon", "pool", "shape"),
    [(STINGER, "particles", TRACER), (LANCE, "particles", BEAM), (ARC, "immediate", BEAM)],
)
def test_the_players_own_shot_shows_at_once_from_muzzle_to_wall(weapon, pool, shape):
    watcher = Watcher(conditions=ROUGH)
    watcher.arm(watcher.me, weapon)
    watcher.run(0.2)
    watcher.shoot(watcher.me)
    scene = watcher.run(0)
    start, line = sprites(getattr(scene.sprites, pool), shape)[0]

    assert 0 < start.x < 16
    assert start.y < 0
    assert (start + line).x == pytest.approx(WALL_X, abs=1)
    assert scene.lights
    assert scene.sprites.viewmodel.count()


def test_a_rocket_lights_its_way_and_its_blast_fades():
    watcher = Watcher()
    watcher.arm(watcher.me, ROCKET)
    watcher.shoot(watcher.me)
    flying = watcher.run(0.3)
    assert flying.lights[0].position.distance(placed(flying, "missile")[0].origin) < 1

    burst = watcher.run(0.45)
    assert not placed(burst, "missile")
    assert any(position.x > WALL_X - 30 for position, _ in sprites(burst.sprites.particles, FIRE))
    assert burst.lights

    after = watcher.run(1.5)
    assert not after.lights
    assert not sprites(after.sprites.particles, FIRE)


def test_a_trail_is_as_thick_at_every_frame_rate():
    def puffs(frame_ticks):
        watcher = Watcher(frame_ticks=frame_ticks)
        watcher.arm(watcher.me, MORTAR)
        watcher.shoot(watcher.me)
        return len(sprites(watcher.run(0.5).sprites.particles, SMOKE))

    assert puffs(1) == pytest.approx(puffs(4), abs=1)
    assert puffs(1) > 8


def test_the_pools_keep_the_newest_and_never_grow():
    pools = Sprites()
    effects, size = Effects(pools), len(pools.particles.floats)
    for index in range(300):
        effects.explosion(UP * float(index), ZERO, 120.0)
        effects.decal(UP * float(index), UP, WHITE, 8.0)

    assert (pools.particles.count(), len(pools.particles.floats)) == (PARTICLES_MAX, size)
    heights = sorted(position.z for position, _ in sprites(pools.decals, SCORCH))
    assert heights == list(range(300 - DECALS_MAX, 300))


def test_switching_lowers_one_weapon_and_raises_the_next():
    watcher = Watcher()
    rest = viewmodel(watcher.scene, "stinger")[0].origin.z
    watcher.arm(watcher.me, ROCKET)
    watcher.me.intent.select = STINGER
    shown = [(next(iter(scene.viewmodel.floats)), scene) for scene in watcher.frames(0.3)]
    heights = [viewmodel(scene, model)[0].origin.z for model, scene in shown]

    assert list(dict.fromkeys(model for model, _ in shown)) == ["rocket", "stinger"]
    assert min(heights) < rest - 6
    assert heights[-1] == pytest.approx(rest, abs=0.1)


def test_the_weapon_kicks_back_and_trails_a_turn_then_settles():
    watcher = Watcher()
    watcher.arm(watcher.me, SCATTER)
    [rest] = viewmodel(watcher.scene, "scatter")
    watcher.shoot(watcher.me)
    watcher.me.intent.yaw = 30.0
    [jolted] = viewmodel(watcher.run(0.04), "scatter")
    [settled] = viewmodel(watcher.run(1.0), "scatter")

    assert jolted.origin.x < rest.origin.x - 3
    assert jolted.forward.y < rest.forward.y - 0.02
    assert settled.origin.distance(rest.origin) + settled.forward.distance(rest.forward) < 0.02


@pytest.mark.parametrize("view_bob", [True, False])
def test_the_weapon_bobs_on_the_run_unless_bob_is_off(view_bob):
    watcher = Watcher()
    watcher.options.view_bob, watcher.me.intent.forward = view_bob, 1.0
    sideways = [viewmodel(scene, "stinger")[0].origin.y for scene in watcher.frames(1.0)]

    assert (max(sideways) - min(sideways) > 0.3) == view_bob

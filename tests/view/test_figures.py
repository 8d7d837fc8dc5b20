import numpy as np
import pytest

from harness.maps import box
from harness.watcher import Watcher, placed, sprites
from overtick.geom.angles import direction, pitch_from_degrees, yaw_from_degrees
from overtick.geom.vec import ZERO, Vec3
from overtick.protocol.messages import ChooseTeam
from overtick.sim.components import MAXS, MAXS_CROUCHED, MINS
from overtick.sim.kinds import Species, Team
from overtick.sim.rules import Rules
from overtick.sim.weapons import LANCE, WEAPONS
from overtick_client.view.actor import Actor
from overtick_client.view.animation import AnimState, Renderable
from overtick_client.view.creatures import draw_creature
from overtick_client.view.models.catalogue import catalogue
from overtick_client.view.rig import draw_player
from overtick_client.view.scene import WHITE, Camera, Scene, Tint
from overtick_client.view.sprites import BUBBLE

AHEAD = (200, 0, 24.1)


def posed(seconds=1.0, fps=100, species=None, yaw=0.0, pitch=0.0, **doing):
    actor, look, scene = Actor(1, ZERO, yaw, pitch), Renderable(), Scene(Camera())
    for name, value in doing.items():
        setattr(actor, name, value)
    for _ in range(round(seconds * fps)):
        look.advance(actor, 1 / fps)
    if species is None:
        draw_player(scene.near, actor, look, Tint(WHITE), seconds)
    else:
        draw_creature(scene.near, species, actor, look, Tint(WHITE), seconds)
    return scene


def vertices(scene):
    def corners(model, part):
        axes = [part.forward.xyz(), part.left.xyz(), part.up.xyz()]
        return catalogue()[model].fine.vertices[:, :3] @ axes + part.origin.xyz()

    parts = [corners(model, part) for model in scene.near.floats for part in placed(scene, model)]
    return np.concatenate(parts)


def states(watcher, client, seconds):
    return [watcher.renderable(client).state for _ in watcher.frames(seconds)]


@pytest.mark.parametrize(
    ("keys", "state"),
    [
        ({}, AnimState.IDLE),
        ({"forward": 1.0}, AnimState.RUN),
        ({"forward": -1.0}, AnimState.RUN),
        ({"side": 1.0}, AnimState.STRAFE),
        ({"crouch": True}, AnimState.CROUCH),
        ({"fire": True}, AnimState.FIRE),
    ],
)
def test_another_player_is_animated_by_what_they_do(keys, state):
    watcher = Watcher()
    other = watcher.add(AHEAD)
    for key, value in keys.items():
        setattr(other.intent, key, value)

    assert states(watcher, other, 0.5)[-1] is state


def test_a_jump_rises_falls_and_lands():
    watcher = Watcher()
    other = watcher.add(AHEAD)
    watcher.run(0.3)
    other.intent.jump = True
    seen = states(watcher, other, 0.2)
    other.intent.jump = False
    seen += states(watcher, other, 1.0)

    assert list(dict.fromkeys(seen)) == [AnimState.IDLE, AnimState.JUMP, AnimState.FALL, AnimState.LAND]
    assert seen[-1] is AnimState.IDLE


def test_a_player_in_deep_water_swims():
    watcher = Watcher(box((100, -100, 0), (300, 100, 240), "*water1"))
    other = watcher.add((200, 0, 160))

    assert watcher.renderable(other).state is AnimState.SWIM


def test_the_dead_fall_over_drop_their_weapon_and_then_vanish():
    watcher = Watcher()
    other = watcher.add(AHEAD)
    watcher.arm(watcher.me, LANCE)
    other.vitals.health, other.vitals.armor = 1, 0
    watcher.shoot(watcher.me)
    scene = watcher.run(1.0)

    assert watcher.renderable(other).state is AnimState.DEATH
    assert placed(scene, "head")[0].origin.z < 12
    assert not placed(scene, "stinger")
    assert not placed(watcher.run(0.8), "head")


@pytest.mark.parametrize(("weapon", "kind"), list(enumerate(WEAPONS)), ids=[kind.name for kind in WEAPONS])
def test_a_player_points_the_right_weapon_where_they_aim(weapon, kind):
    yaw, pitch = 45.0 * weapon, 20.0 * weapon - 70.0
    [gun] = placed(posed(yaw=yaw, pitch=pitch, weapon=weapon, velocity=Vec3(0.0, 300.0, 0.0)), kind.name)

    assert gun.forward.unit().dot(direction(yaw_from_degrees(yaw), pitch_from_degrees(pitch))) > 0.9999


@pytest.mark.parametrize(("crouched", "top"), [(False, MAXS.z), (True, MAXS_CROUCHED.z)])
def test_the_model_fills_the_height_of_its_hit_box(crouched, top):
    heights = vertices(posed(crouched=crouched))[:, 2]

    assert heights.min() == pytest.approx(MINS.z, abs=1)
    assert heights.max() == pytest.approx(top, abs=2.5)


@pytest.mark.parametrize("fps", [30, 144, 1000])
def test_a_stride_takes_as_long_at_every_frame_rate(fps):
    running = Vec3(320.0, 0.0, 0.0)
    feet = [placed(posed(1.0, rate, velocity=running), "foot")[0].origin for rate in (fps, 60)]

    assert feet[0].distance(feet[1]) < 3
    assert feet[0].distance(placed(posed(1.25, 60, velocity=running), "foot")[0].origin) > 10


@pytest.mark.parametrize("species", list(Species))
def test_each_enemy_stands_on_the_floor_moves_and_is_squashed_by_death(species):
    walking = Vec3(100.0, 0.0, 0.0)
    now, later = (vertices(posed(seconds, species=species, velocity=walking)) for seconds in (1.0, 1.3))
    dead = vertices(posed(species=species, alive=False))

    assert now[:, 2].min() == pytest.approx(MINS.z, abs=2)
    assert np.abs(now - later).max() > 0.5
    assert np.ptp(dead[:, 2]) < 0.6 * np.ptp(now[:, 2])


def test_renderables_come_and_go_with_the_players():
    watcher = Watcher()
    renderables = watcher.me.match.world.registry.store(Renderable)
    other = watcher.add(AHEAD)
    assert list(renderables) == [other.actor]

    other.session.close()
    assert not placed(watcher.run(0.3), "head")
    assert not renderables


def test_teams_wear_their_true_colours_whichever_the_viewer_is_on():
    watcher = Watcher(rules=Rules("tdm", warmup_s=600))
    watcher.options.blue_colour, watcher.options.red_colour = (0.0, 1.0, 0.0), (1.0, 0.0, 1.0)
    foe, friend = watcher.add((200, 60, 24.1)), watcher.match.join("friend")
    friend.session.send(ChooseTeam(watcher.match.world.team_of(watcher.me.actor)))
    watcher.run(0.2)
    watcher.match.put(friend, (200, -60, 24.1))
    assert watcher.match.world.team_of(foe.actor) is Team.BLUE

    heads = sorted(placed(watcher.run(0.1), "head"), key=lambda head: head.origin.y)
    assert [head.accent for head in heads] == [(1.0, 0.0, 1.0), (0.0, 1.0, 0.0)]


def test_protection_flashes_and_a_shield_shows_as_a_bubble():
    watcher = Watcher()
    other = watcher.add(AHEAD)
    assert all(placed(scene, "head")[0].flash == 0 for scene in watcher.frames(0.4))
    assert not sprites(watcher.scene.sprites.immediate, BUBBLE)

    other.vitals.protected_until = other.vitals.shield_until = 10**6
    watcher.run(0.1)
    flashes = [placed(scene, "head")[0].flash for scene in watcher.frames(0.4)]
    assert min(flashes) == 0
    assert max(flashes) > 0.5
    assert len(sprites(watcher.scene.sprites.immediate, BUBBLE)) == 1

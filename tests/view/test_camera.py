from itertools import pairwise

import pytest

from harness.maps import box
from harness.watcher import Watcher, placed
from overtick.geom.vec import Vec3
from overtick.protocol.messages import ChooseTeam
from overtick.sim.kinds import Team
from overtick.sim.weapons import LANCE, ROCKET, STINGER

STANDING_EYE_Z = 46


def test_the_look_is_never_eased_even_on_stairs():
    watcher = Watcher(box((40, -200, 0), (300, 200, 16)))
    watcher.me.intent.forward = 1.0
    for yaw, pitch in [(20.5, -80.0), (-30.25, 45.0), (0.125, 0.0)] * 12:
        watcher.me.intent.yaw, watcher.me.intent.pitch = yaw, pitch
        camera = watcher.run(0).camera
        assert (camera.yaw, camera.pitch) == (yaw, pitch)


@pytest.mark.parametrize("frame_ticks", [1, 4])
def test_the_eye_climbs_a_stair_gradually_and_arrives(frame_ticks):
    watcher = Watcher(box((40, -200, 0), (500, 200, 16)), frame_ticks=frame_ticks)
    watcher.me.intent.forward = 1.0
    heights = [scene.camera.eye.z for scene in watcher.frames(0.8)]

    assert max(after - before for before, after in pairwise(heights)) < 8
    assert heights[-1] == pytest.approx(STANDING_EYE_Z + 16, abs=0.1)


@pytest.mark.parametrize("view_bob", [True, False])
def test_the_eye_dips_on_landing_unless_bob_is_off(view_bob):
    watcher = Watcher()
    watcher.options.view_bob = view_bob
    watcher.match.put(watcher.me, (0, 0, 150))
    heights = [scene.camera.eye.z for scene in watcher.frames(1.2)]

    assert (min(heights) < STANDING_EYE_Z - 3) == view_bob
    assert heights[-1] == pytest.approx(STANDING_EYE_Z, abs=0.1)


def test_a_teleport_up_a_step_is_not_eased():
    watcher = Watcher(box((100, -200, 0), (500, 200, 16)))
    watcher.match.put(watcher.me, (200, 0, 40.1))

    assert watcher.run(0).camera.eye.z == pytest.approx(STANDING_EYE_Z + 16, abs=0.2)


def test_the_dead_see_their_killer_from_in_front_of_the_wall_behind_them():
    watcher = Watcher(box((-100, -60, 0), (100, -40, 200)))
    killer = watcher.add((0, 400, 24.1), -90.0)
    watcher.arm(killer, LANCE)
    watcher.me.vitals.health, watcher.me.vitals.armor = 1, 0
    watcher.shoot(killer)
    scene = watcher.run(0.8)

    assert scene.camera.transform.forward.dot((killer.body.position - scene.camera.eye).unit()) > 0.98
    assert scene.camera.eye.y > -40
    assert not scene.viewmodel.floats

    watcher.match.until(lambda: watcher.shoot(watcher.me) or watcher.me.match.vitals.alive())
    assert watcher.run(0.1).camera.yaw == watcher.me.intent.yaw


@pytest.mark.parametrize(("weapon", "magnification"), [(LANCE, 3.0), (STINGER, 1.0)])
def test_only_the_lance_zooms(weapon, magnification):
    watcher = Watcher()
    watcher.arm(watcher.me, weapon)
    wide = watcher.scene.camera.fov_y
    watcher.options.zoom = True
    scene = watcher.run(0.5)

    assert watcher.view.magnification == pytest.approx(magnification, abs=0.01)
    assert (scene.camera.fov_y < wide / 2) == (weapon == LANCE)


def test_a_follower_sees_through_the_other_players_eyes_and_holds_their_weapon():
    watcher = Watcher()
    other = watcher.add((200, 100, 24.1), 90.0)
    watcher.arm(other, ROCKET)
    watcher.me.session.send(ChooseTeam(Team.SPECTATOR))
    assert not watcher.run(0.3).viewmodel.floats

    watcher.me.session.follow(other.actor)
    scene = watcher.run(0.4)
    assert scene.camera.eye.distance(Vec3(200.0, 100.0, 46.0)) < 0.5
    assert scene.camera.yaw == pytest.approx(90, abs=0.5)
    assert "rocket" in scene.viewmodel.floats
    assert not placed(scene, "head")


def test_a_wider_window_shows_a_player_further_to_the_side():
    watcher = Watcher()
    watcher.add((300, 460, 24.1))
    assert not placed(watcher.scene, "head")

    watcher.options.aspect = 21 / 9
    assert placed(watcher.run(0), "head")

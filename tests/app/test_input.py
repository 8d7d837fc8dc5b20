import math

import pygame
import pytest

from overtick.geom.vec import Vec3
from overtick.sim import weapons
from overtick.sim.events import Fired, Hit, Jumped
from overtick_client.profile.bindings import Action, bind


@pytest.fixture
def rig(start):
    return start().enter()


def speed(rig):
    return rig.body.velocity.flat_length()


@pytest.mark.parametrize(
    ("key", "heading"),
    [("w", (1, 0)), ("up", (1, 0)), ("s", (-1, 0)), ("a", (0, 1)), ("d", (0, -1)), ("right", (0, -1))],
)
def test_each_movement_key_moves_its_way(rig, key, heading):
    rig.key(key, True)
    rig.run(0.3)

    assert rig.body.velocity.unit().xyz()[:2] == pytest.approx(heading)


@pytest.mark.parametrize(
    ("keycode", "mod"),
    [(pygame.K_z, 0), (ord("ц"), 0), (pygame.K_w, pygame.KMOD_CAPS)],
    ids=["azerty", "cyrillic", "caps lock"],
)
def test_forward_stays_under_the_same_finger_on_any_layout(rig, keycode, mod):
    rig.key("w", True, keycode, mod)
    rig.run(0.3)

    assert rig.body.velocity.x > 200


def test_of_two_keys_for_one_action_letting_one_go_leaves_it_on(rig):
    rig.key("lctrl", True)
    rig.key("c", True)
    rig.key("lctrl", False)
    rig.run(0.2)

    assert rig.body.crouched


def test_a_rebound_key_works_at_once_and_the_old_one_does_not(rig):
    bind(rig.game.settings.keys, Action.JUMP, "j", replacing="space")

    rig.tap("space")
    rig.run(0.2)
    assert not rig.match.saw(Jumped)

    rig.tap("j")
    rig.run(0.2)
    assert len(rig.match.saw(Jumped)) == 1


@pytest.mark.parametrize("frame_s", [1 / 32, 1 / 256])
def test_q_turns_left_at_the_same_speed_at_any_frame_rate(rig, frame_s):
    rig.key("q", True)
    rig.run(0.5, frame_s)

    assert rig.camera.yaw == pytest.approx(70)


def test_pitch_stops_short_of_straight_up_and_can_be_inverted(rig):
    rig.move_mouse(0, -100_000)
    rig.frame()
    assert rig.camera.pitch == 89

    rig.game.settings.look.invert = True
    rig.move_mouse(0, -1000)
    rig.frame()
    assert rig.camera.pitch == pytest.approx(89 - 55)


@pytest.mark.parametrize(
    ("interrupt", "come_back"),
    [
        (lambda rig: rig.send(pygame.WINDOWFOCUSLOST), lambda rig: rig.send(pygame.WINDOWFOCUSGAINED)),
        (lambda rig: rig.tap("t"), lambda rig: rig.tap("escape")),
        (lambda rig: rig.tap("escape"), lambda rig: rig.tap("escape")),
        (lambda rig: rig.tap("f2"), lambda rig: rig.tap("f2")),
    ],
    ids=["focus", "chat", "menu", "panel"],
)
def test_an_interruption_releases_keys_and_mouse_and_the_view_does_not_jump(rig, interrupt, come_back):
    rig.key("w", True)
    rig.run(0.3)
    assert rig.game.window.mouse_captured

    interrupt(rig)
    rig.move_mouse(500, 200)
    rig.run(0.8)
    assert (speed(rig), rig.game.window.mouse_captured) == (0, False)

    come_back(rig)
    rig.run(0.2)
    assert (rig.phase, speed(rig), rig.game.window.mouse_captured) == ("play", 0, True)
    assert (rig.camera.yaw, rig.camera.pitch) == (0, 0)


def test_what_is_typed_in_chat_goes_to_the_server_and_no_further_but_f1_and_f2_do(rig):
    rig.tap("t", "w", "space", "f1")
    rig.send(pygame.TEXTINPUT, text="привет, zoë")
    rig.run(0.1)
    rig.tap("return")
    rig.run(0.2)

    assert rig.game.network.session.chat[-1].text == "привет, zoë"
    assert rig.body.position.xyz()[0] == 0
    assert not rig.match.saw(Jumped)
    assert rig.game.shows_overlay

    rig.tap("t", "f2")
    assert rig.game.shows_panel


def test_play_goes_on_under_the_panel_and_a_click_on_it_fires_nothing(rig):
    rig.tap("f2")
    rig.send(pygame.MOUSEMOTION, rel=(0, 0), pos=(200, 20))
    rig.run(0.1)
    rig.click(pos=(200, 20))
    rig.key("w", True)
    rig.run(0.3)

    assert speed(rig) > 200
    assert not rig.match.saw(Fired)


def test_a_flick_shot_hits_what_was_under_the_crosshair_at_the_click(rig):
    target = rig.match.connect("target")
    rig.until(lambda: target.match)
    rig.run(0.3)
    rig.match.put(target, (0, rig.body.position.y + 300, 24.125))
    rig.clock.sleep_until(rig.match.now_s)
    rig.run(0.5)

    rig.move_mouse(round(-90 / 0.055))
    rig.click()
    rig.move_mouse(-800)
    rig.run(0.3)

    assert [hit.actor for hit in rig.match.saw(Hit)] == [target.actor]
    assert rig.camera.yaw == pytest.approx(134, abs=0.1)


@pytest.mark.parametrize("synced", [True, False])
def test_at_1000_fps_a_click_on_a_runners_trailing_edge_hits_though_both_move_on_before_the_tick(
    start, synced
):
    rig = start(screens=False, overrides=(f"loop.input_synced_with_physics={synced}",)).enter()
    target, match = rig.match.connect("target"), rig.match
    rig.until(lambda: target.match)
    rig.run(0.3)
    match.put(target, (300, rig.body.position.y - 250, 24.125), yaw=90.0)
    rig.clock.sleep_until(match.now_s)
    target.intent.forward = 1.0
    rig.key("d", True)
    rig.run(0.4)
    rig.until(lambda: rig.game.report.ticks and rig.game.report.alpha < 0.13, frame_s=0.001)
    rig.frame(0.001)
    eye, alpha, view_tick = rig.camera.eye, rig.live_match.alpha, rig.live_match.view_tick()
    corner = rig.live_match.remote_poses[target.actor].position + Vec3(-15.5, -15.5, 0.0)
    rig.game.input.yaw = math.degrees(math.atan2(corner.y - eye.y, corner.x - eye.x)) % 360

    rig.click()
    rig.until(lambda: rig.game.report.ticks, frame_s=0.001)
    aim_sample = rig.game._intent.aim_sample
    rig.run(0.2)

    assert [event.victim for event in rig.match.saw(Fired)] == [target.actor]
    assert (aim_sample.eye, aim_sample.alpha, aim_sample.view_tick) == (eye, alpha, view_tick)


def test_numbers_choose_a_weapon_and_each_notch_of_the_wheel_goes_to_the_next_that_can_fire(rig):
    inventory = rig.match.world.inventories[rig.live_match.actor]
    weapons.give(inventory, weapons.ROCKET, 5)
    weapons.give(inventory, weapons.ARC, 0)
    weapons.give(inventory, weapons.LANCE, 5)
    rig.run(0.2)

    rig.click(pygame.BUTTON_WHEELUP)
    rig.click(pygame.BUTTON_WHEELUP)
    rig.run(0.2)
    assert inventory.weapon == weapons.LANCE

    rig.tap("1")
    rig.run(0.2)
    assert inventory.weapon == weapons.MAUL


def test_a_choice_of_weapon_outlasts_commands_that_come_too_late(rig):
    link = rig.match.clients[0].conditions
    link.loss_ratio = 1.0
    rig.tap("1")
    rig.run(0.1)
    link.loss_ratio = 0.0
    rig.run(1)

    assert rig.match.world.inventories[rig.live_match.actor].weapon == weapons.MAUL


def push(rig, axis, share):
    rig.send(pygame.CONTROLLERAXISMOTION, axis=axis, value=round(share * 32767), instance_id=0)


def press(rig, button):
    for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
        rig.send(kind, button=button, instance_id=0)
        rig.run(0.05)


def test_a_gamepad_starts_a_match_plays_it_and_pauses_it(start):
    rig = start(None)
    rig.run(0.1)
    for button in ("A", "DPAD_DOWN", "A"):  # Quick match, past the name, and a level.
        press(rig, getattr(pygame, f"CONTROLLER_BUTTON_{button}"))
    rig.enter()

    push(rig, pygame.CONTROLLER_AXIS_RIGHTY, 0.1)  # Inside the dead zone.
    push(rig, pygame.CONTROLLER_AXIS_LEFTY, -1)
    push(rig, pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 1)
    rig.run(0.5)
    assert (rig.body.velocity.x, rig.camera.pitch) == (pytest.approx(320, abs=1), 0)
    assert rig.match.saw(Fired)

    push(rig, pygame.CONTROLLER_AXIS_RIGHTY, 0)
    push(rig, pygame.CONTROLLER_AXIS_RIGHTX, -1)
    rig.run(0.25)
    assert rig.camera.yaw == pytest.approx(60, abs=4)

    press(rig, pygame.CONTROLLER_BUTTON_START)
    assert rig.phase == "pause"
    press(rig, pygame.CONTROLLER_BUTTON_B)
    assert rig.phase == "play"


def test_unplugging_a_gamepad_stops_the_player(rig):
    push(rig, pygame.CONTROLLER_AXIS_LEFTY, -1)
    rig.run(0.3)

    rig.send(pygame.CONTROLLERDEVICEREMOVED, instance_id=0)
    rig.run(0.8)

    assert (rig.body.position.x > 50, speed(rig)) == (True, 0)


@pytest.mark.parametrize(("points", "pixels"), [((1720, 720), (1720, 720)), ((1280, 720), (2560, 1440))])
def test_a_wide_or_hidpi_window_is_drawn_at_its_size_in_pixels_with_the_same_height_of_view(
    rig, points, pixels
):
    height_of_view = rig.camera.fov_y
    rig.game.window.size_points, rig.game.window.size_pixels = points, pixels

    rig.frame()

    assert rig.game.renderer.last["resize"] == (pixels,)
    assert rig.camera.fov_y == height_of_view

"""The browser's events, as the page reports them, become the game's."""

import json
from types import SimpleNamespace

from overtick_client.platform import events
from overtick_client.platform.web.window import CanvasWindow


def translated(*reported, captured=False):
    batches = iter(["[]", json.dumps(reported)])
    window = CanvasWindow(SimpleNamespace(poll=lambda: next(batches), capture=lambda _: None))
    window.set_mouse_captured(captured)
    return window, window.poll_events()


def key(code, meaning, *modifiers, repeat=False):
    return {
        "type": "key",
        "code": code,
        "key": meaning,
        "down": True,
        "repeat": repeat,
        "modifiers": modifiers,
    }


def pad(buttons, axes):
    return {"type": "pad", "index": 0, "buttons": buttons, "axes": axes}


def test_on_azerty_a_key_is_bound_by_its_position_and_types_and_is_labelled_by_its_letter():
    window, (pressed, typed, repeated) = translated(key("KeyW", "z"), key("KeyW", "z", repeat=True))
    assert (pressed.control, typed, repeated) == ("w", events.TextEvent("z"), events.TextEvent("z"))
    assert window.keyboard.key_character("w") == "z"


def test_a_shortcut_types_nothing():
    _, found = translated(key("KeyV", "v", "ctrl"))
    assert [type(event) for event in found] == [events.KeyEvent]


def test_losing_the_pointer_lock_is_the_escape_key_only_in_play():
    assert [event.control for event in translated({"type": "unlock"}, captured=True)[1]] == ["escape"] * 2
    assert translated({"type": "unlock"})[1] == []


def test_the_view_does_not_turn_until_the_browser_grants_the_lock():
    motions = [{"type": "motion", "x": 0, "y": 0, "right": n, "down": 0, "locked": n == 2} for n in (1, 2)]
    assert translated(*motions, captured=True)[1] == [events.MouseMotionEvent((0, 0), (2, 0))]


def test_a_touchpads_small_scrolls_add_up_to_one_change_of_weapon():
    _, found = translated(*[{"type": "wheel", "right": 0, "down": 0.2}] * 4)
    presses = [event for event in found if isinstance(event, events.ButtonEvent)]
    assert presses == [events.ButtonEvent("wheel_down", True), events.ButtonEvent("wheel_down", False)]


def test_a_gamepad_reports_its_changes_and_lets_go_of_everything_when_it_is_unplugged():
    _, found = translated(pad([1, 0], [0.5, 0]), pad([1, 0], [0.5, -1]), pad([], []))
    assert found == [
        events.PadButtonEvent("pad_a", True),
        events.StickEvent("left_x", 0.5),
        events.StickEvent("left_y", -1),
        events.PadRemovedEvent(),
        events.PadButtonEvent("pad_a", False),
        events.StickEvent("left_x", 0),
        events.StickEvent("left_y", 0),
    ]

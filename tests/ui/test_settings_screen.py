import msgspec
import pygame
import pytest

from overtick_client.profile.bindings import Action, default_bindings
from overtick_client.profile.settings import COLOUR_PRESETS, Settings


@pytest.fixture
def settings(screen):
    screen.open(lambda: screen.gui.settings.draw(screen.settings, False))
    return screen.settings


def test_looking_at_every_tab_changes_nothing_even_a_value_set_by_hand(screen, settings):
    settings.video.frame_cap, settings.look.sensitivity, settings.colours.enemy = 77, 25.123, "#123456"
    before = msgspec.to_builtins(settings)
    screen.press(*["tab"] * 5)
    assert msgspec.to_builtins(settings) == before


@pytest.mark.parametrize("tab", ["PLAYER", "AIM", "VIDEO", "SOUND"])
def test_no_row_can_be_pushed_to_a_value_that_would_not_load(screen, settings, tab):
    screen.click(tab)
    for y in range(218, 570, 48):
        for x in (400, 715):  # Just past each end of a slider.
            screen.click((x, y))
            assert msgspec.convert(msgspec.to_builtins(settings), Settings) == settings
    assert settings != Settings()


def test_sensitivity_shows_its_cm_per_360(screen, settings):
    screen.click("AIM")
    assert "20.8" in screen.words
    screen.press("down", "right", "right")
    assert settings.look.sensitivity == 2.6
    assert "20.0" in screen.words


def test_a_slider_follows_a_drag_that_leaves_its_row(screen, settings):
    screen.click("SOUND")
    screen.send(pygame.MOUSEBUTTONDOWN, pos=(600, screen.words["Effects"][1]), button=1)
    screen.frames()
    screen.send(pygame.MOUSEMOTION, rel=(0, 0), pos=(0, screen.words["Interface"][1]))
    screen.frames()
    assert (settings.sound.effects, settings.sound.interface) == (0, 1)


def test_vsync_is_the_loop_flag(screen, settings):
    screen.click("VIDEO")
    screen.click("Vsync")
    assert settings.loop.limit_fps_to_monitor


def test_a_colour_blind_preset_sets_both_colours(screen, settings):
    screen.click("Colour preset")
    screen.press("right")
    assert (settings.colours.enemy, settings.colours.team) == COLOUR_PRESETS["Deuteranopia"]


@pytest.mark.parametrize(
    ("typed", "kept"), [("Żo ë %s##", "Żo ë %s##"), ("x" * 500, "x" * 20), ("  ", "Player")]
)
def test_a_name_is_kept_as_plain_text(screen, settings, typed, kept):
    screen.click("Name")
    screen.type(typed)
    screen.press("return")
    assert settings.player.name == kept


def test_escape_gives_up_a_half_typed_name_and_stays_on_the_screen(screen, settings):
    screen.click("Name")
    screen.type("Ad")
    assert screen.press("escape")
    assert settings.player.name == "Player"


def test_a_binding_goes_by_the_place_of_the_key_and_leaves_its_old_action(screen, settings):
    screen.click("KEYS")
    screen.click("Space")
    assert screen.key_events("s", key=ord("ы"))
    assert settings.keys[Action.JUMP] == ["s", "pad_a"]
    assert settings.keys[Action.BACK] == ["down"]


@pytest.mark.parametrize(
    ("pressed", "bound"), [("return", "return"), ("pad_x", "pad_x"), ("escape", "q"), ("f1", "q")]
)
def test_one_press_ends_the_listening_and_reserved_keys_cancel_it(screen, settings, pressed, bound):
    screen.click("KEYS")
    screen.click("Q")
    assert screen.press(pressed)
    assert settings.keys[Action.TURN_LEFT] == [bound]
    assert not screen.press("z")


def test_bindings_can_be_cleared_and_reset(screen, settings):
    screen.click("KEYS")
    screen.click("Q")
    screen.press("escape", "delete")
    assert settings.keys[Action.TURN_LEFT] == []
    screen.click("RESET KEYS")
    assert settings.keys == default_bindings()

import pygame
import pytest

from harness.packs import picture, write_pack, yard
from overtick.files.listings import listings
from overtick.files.maps import own_maps_folder
from overtick_client.connect.query import ServerInfo, ServerQuery
from overtick_client.connect.status import JoinFailed, KeyMismatch, NeedsPassword, Waiting
from overtick_client.connect.targets import Join, LocalMatch
from overtick_client.platform.interface import OwnServer
from overtick_client.profile.profiles import Profiles
from overtick_client.profile.saves import WorldRecord
from overtick_client.ui.common.choices import ChooseSlot, MenuAction, Password


@pytest.fixture
def profiles(screen, home):
    profiles = Profiles()
    screen.open(lambda: screen.gui.main.draw(profiles))
    return profiles


@pytest.fixture
def asked(monkeypatch):
    """What the join page would have sent. Every server answers at once, and nothing leaves the machine."""
    asked = []

    def ask(query, address, now_s):
        asked.append(address)
        query.servers[address] = ServerInfo(f"%s ##{address[1]}", "spire", "duel", 3, 16, 1, True, "1", 42)

    monkeypatch.setattr(ServerQuery, "ask", ask)
    monkeypatch.setattr(ServerQuery, "search_lan", lambda query, now_s: ask(query, ("127.0.0.9", 7), now_s))
    return asked


def test_enter_starts_the_highlighted_entry(screen, profiles):
    profiles.current.career.value.quick_skill = 3
    screen.press("return")
    screen.press("up", "return")  # Up from the top wraps to the bottom.
    assert screen.choices == [LocalMatch(), MenuAction.QUIT]


def test_only_the_first_quick_match_asks_for_a_name_and_a_level(screen, profiles):
    screen.press("return", "return")
    screen.type("Ada")
    screen.press("return", "return")
    assert screen.choices == [LocalMatch(skill=0)]
    assert profiles.current.settings.value.player.name == "Ada"
    screen.press("return")
    assert screen.choices == [LocalMatch(skill=0)] * 2


@pytest.mark.parametrize(
    "screen",
    [{"open_query_socket": None, "can_quit": False, "own_server": OwnServer("Attic", "attic.example:7")}],
    indirect=True,
)
def test_a_web_page_offers_its_own_server_first_and_nothing_that_it_cannot_do(screen, profiles):
    assert not any(screen.shows(text) for text in ("host for friends", "join a server", "quit"))
    assert screen.shows("join attic")
    screen.press("return")
    assert screen.choices == [Join("attic.example:7")]


def test_the_phase_keeps_its_keys_but_escape_first_closes_a_page(screen, profiles):
    assert not any(screen.press(key) for key in ("escape", "s", "1", "f1", "f2"))
    screen.click("CUSTOM MATCH")
    assert screen.press("escape")
    assert screen.shows("quick match")
    assert not screen.press("escape")


def test_a_gamepad_sets_up_a_custom_match(screen, profiles):
    screen.press("pad_dpad_down", "pad_dpad_down", "pad_a")
    screen.press("pad_dpad_down", "pad_dpad_right", "pad_dpad_down", "pad_dpad_down", "pad_dpad_left")
    screen.press(*["pad_dpad_down"] * 5, "pad_dpad_right", "pad_a")
    assert screen.choices == [LocalMatch(mode="tdm", bots=4)]


def test_a_stick_moves_the_highlight_once_for_each_push(screen, profiles):
    for value in (9_000, 25_000, 30_000, 0):
        screen.send(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTY, value=value)
        screen.frames()
    assert screen.gui.context.focused == "Expedition"


def test_every_mode_is_offered_only_with_maps_that_play_it(screen, profiles):
    for _ in range(6):
        screen.click("HOST FOR FRIENDS")
        screen.click("Mode")
        screen.click("START")
    assert len({match.mode for match in screen.choices}) == 6
    assert all(match.mode in listings()[match.map].modes for match in screen.choices)


@pytest.mark.parametrize(
    ("size", "ratio"), [((640, 480), 1), ((2520, 1080), 1), ((1440, 900), 2), ((500, 900), 1)]
)
def test_everything_is_in_view_and_clickable_in_any_window(screen, profiles, size, ratio):
    screen.size, screen.pixel_ratio = size, ratio
    screen.frames()
    assert all(0 < x < size[0] and 0 < y < size[1] for x, y in screen.words.values())
    screen.click("PROFILE 3")
    screen.click("SETTINGS")
    assert screen.choices == [ChooseSlot(3), MenuAction.SETUP]


def test_a_window_with_no_size_comes_back(screen, profiles):
    screen.size = (0, 0)
    screen.frames()
    screen.size = (1280, 720)
    screen.press("return")
    assert screen.shows("Your name")


def test_hosting_takes_a_port_and_a_password_and_refuses_a_bad_port(screen, profiles):
    screen.click("HOST FOR FRIENDS")
    for label, text in (("UDP port", "99999"), ("Password", "s3cret")):
        screen.click(label)
        screen.type(text)
    screen.click("START")
    assert screen.shows("from 1 to 65535")
    assert not screen.choices
    screen.click("UDP port")
    screen.type("4000")
    screen.click("START")
    assert screen.choices == [LocalMatch(port=4000, password="s3cret", web=True)]


def test_finished_worlds_show_their_records_and_later_ones_are_locked(screen, profiles):
    profiles.current.progress.value.finish("world1", WorldRecord(93.5, 7, 12), 4)
    screen.click("EXPEDITION")
    assert {"1:33.50", "7/12"} <= set(screen.words)
    screen.click("WORLD 3")
    screen.click("WORLD 1")
    screen.click("EXPEDITION")
    screen.press("return")
    chosen = [(match.map, match.mode) for match in screen.choices]
    assert chosen == [("world1", "expedition"), ("world2", "expedition")]


def test_a_typed_address_is_checked_and_its_letters_reach_no_phase(screen, profiles):
    screen.click("JOIN A SERVER")
    assert screen.key_events("s")  # Typing opens the highlighted field.
    screen.type("host:99999")
    screen.frames()
    screen.press("return")
    assert screen.shows("Write HOST")
    screen.press("return")
    screen.type(" [::1]:5 ")
    screen.press("return")
    assert screen.choices == [Join("[::1]:5")]


def test_saved_servers_show_their_state_and_can_be_starred_and_joined(screen, profiles, asked):
    servers = profiles.current.servers.value
    servers.recent = ["127.0.0.1:5", "no address@"]
    screen.click("JOIN A SERVER")
    while not asked:
        screen.frames(1)
    assert {"%s ##5", "spire", "Duel", "2/16", "42 ms", "no address@"} <= set(screen.words)
    screen.click((1176, screen.words["spire"][1]))
    screen.click("spire")
    assert (servers.favourites, screen.choices) == (["127.0.0.1:5"], [Join("127.0.0.1:5")])


def test_the_network_is_searched_only_when_asked(screen, profiles, asked):
    screen.click("JOIN A SERVER")
    assert not asked
    screen.click("LOCAL NETWORK")
    screen.click("%s ##7")
    screen.click("JOIN A SERVER")
    assert (asked, screen.choices) == ([("127.0.0.9", 7)], [Join("127.0.0.9:7")])


def test_a_long_list_scrolls_with_the_highlight(screen, profiles, asked):
    profiles.current.servers.value.favourites = [f"127.0.0.1:{port}" for port in range(1, 21)]
    screen.click("JOIN A SERVER")
    screen.click("FAVOURITES")
    screen.press(*["down"] * 15, "return")
    assert screen.choices == [Join("127.0.0.1:15")]


def test_one_button_rejoins_after_a_drop_but_not_the_press_that_came_before(screen):
    screen.open(lambda: screen.gui.connecting.draw("host", Waiting("Downloading", 0.25)))
    assert screen.shows("25%")
    screen.key_events("return")
    screen.open(lambda: screen.gui.connecting.draw("host", JoinFailed("The server is full.")))
    assert screen.shows("is full")
    assert not screen.choices
    screen.press("return")
    assert screen.choices == [MenuAction.RETRY]


def test_a_changed_key_shows_both_fingerprints_and_is_not_trusted_by_default(screen):
    screen.open(lambda: screen.gui.connecting.draw("host", KeyMismatch("aaaa 1111", "bbbb 2222")))
    assert {"aaaa 1111", "bbbb 2222"} <= set(screen.words)
    screen.press("return", "right", "return")
    assert screen.choices == [MenuAction.BACK, MenuAction.TRUST]


def test_a_password_can_be_typed_at_once_and_is_never_shown(screen):
    screen.open(lambda: screen.gui.connecting.draw("host", NeedsPassword(False)))
    screen.type("пароль")
    screen.press("return")
    assert screen.choices == [Password("пароль")]
    assert "••••••" in screen.words


def test_a_gamepad_spells_a_password(screen):
    screen.press("pad_x")
    screen.open(lambda: screen.gui.connecting.draw("host", NeedsPassword(True)))
    screen.press(
        "pad_dpad_right", "pad_dpad_right", "pad_dpad_down", "pad_dpad_right", "pad_dpad_left", "pad_a"
    )
    screen.press("pad_dpad_down", "pad_dpad_right", "pad_a")
    assert screen.choices == [Password("ab")]


def test_a_problem_is_shown_for_a_while(screen):
    screen.open(lambda: screen.gui.draw_problems(["settings-1.toml, line 4"]))
    assert screen.shows("line 4")
    screen.frames(1, seconds=20)
    assert not screen.words


def test_a_path_that_is_not_valid_text_is_still_reported(screen):
    reason = "cannot read /home/caf\udce9/a.map"

    def show():
        screen.gui.connecting.draw("caf\udce9", JoinFailed(reason))
        screen.gui.draw_problems([reason])

    screen.open(show)
    assert "cannot read /home/caf/a.map" in screen.words


def test_a_custom_match_offers_the_maps_in_the_players_packs_with_their_pictures(screen, profiles):
    files = {"maps/yard.bsp": yard().bsp(), "levelshots/yard.tga": picture((255, 0, 0))}
    write_pack(own_maps_folder() / "p.pk3", files)
    screen.click("CUSTOM MATCH")
    screen.gui.context.focus("Map")
    screen.press("left", "left", "left")  # From Foundry back past the first map, to the last.
    screen.click("START")
    assert [choice.map for choice in screen.choices] == ["yard"]
    assert screen.gui.context.picture("yard", small=False).get_pixels_array()[:3].tolist() == [255, 0, 0]

from dataclasses import replace

import pygame
import pytest

from harness.maps import level_of, room, spawn
from harness.stepper import Stepper
from overtick.errors import UserError
from overtick.files.keys import known_key, remember_key
from overtick.net.address import invited_key, parse_address
from overtick.net.identity import Identity, fingerprint
from overtick.net.reachability import Reachability, RouterReport
from overtick_client.app.game import AppResult
from overtick_client.connect.invitation import Invitation
from overtick_client.connect.targets import Join, LocalMatch
from overtick_client.profile.profiles import Profiles
from overtick_client.ui.hud.host_hints import draw_host_hints
from overtick_server.core.events import JoinRequested

KEY = "0123-4567-89ab-cdef-0123-4567-89ab-cdef"
HOSTED = LocalMatch(port=4000, web=True, upnp=True)


@pytest.mark.parametrize(
    "text", [f"overtick://[::1]:7#{KEY}", f" OVERTICK://[::1]:7/#{KEY.upper().replace('-', '')}\r\n"]
)
def test_an_invitation_is_read_as_people_paste_it(text):
    assert (parse_address(text), invited_key(text)) == (("::1", 7), bytes.fromhex(KEY.replace("-", "")))


@pytest.mark.parametrize("damaged", ["", KEY[:-1], KEY[:4], f"{KEY}.", KEY.replace("a", "x")])
def test_a_damaged_fingerprint_is_refused_and_never_checked_in_part(damaged):
    with pytest.raises(UserError, match="cut short or mistyped"):
        parse_address(f"overtick://host#{damaged}")


def test_a_server_with_another_key_gets_no_password_and_cannot_be_trusted_by_a_click(start):
    hellos, answers = [], {JoinRequested: lambda host, request: hellos.append(request.hello)}
    rig = start(Join(f"overtick://arena.example#{KEY}", "secret"), host={"answers": answers})
    rig.run(0.5)
    rig.tap("right", "return")
    rig.run(0.5)
    assert rig.game.network.status().reason.startswith("This is not the server that you were invited to.")
    assert (hellos, known_key(parse_address("arena.example"))) == ([], None)


def test_an_invitation_replaces_an_older_key_and_is_remembered_by_its_address(start):
    server = parse_address("arena.example")
    rig = start(Join("first.example")).enter()
    key = rig.game.network.session.connection.peer_key
    remember_key(server, Identity.generate().public)

    rig.game.network.connect(Join(f"overtick://arena.example#{fingerprint(key)}"))
    rig.until(lambda: rig.live_match)
    rig.game.profiles.save()

    assert (known_key(server), Profiles().current.servers.value.recent[0]) == (key, "arena.example:28128")


@pytest.mark.parametrize("screen", [{"read_clipboard": lambda: f"overtick://host:7#{KEY}\n"}], indirect=True)
def test_an_invitation_is_pasted_into_the_menu(screen):
    profiles = Profiles()
    screen.open(lambda: screen.gui.main.draw(profiles))
    screen.click("JOIN A SERVER")
    screen.click("PASTE")
    screen.press("return")
    assert screen.choices == [Join(f"overtick://host:7#{KEY}")]


def test_the_router_is_asked_only_with_the_hosts_consent(screen):
    profiles = Profiles()
    screen.open(lambda: screen.gui.main.draw(profiles))
    for clicks in ((), ("Open the router",)):
        for text in ("HOST FOR FRIENDS", *clicks, "START"):
            screen.click(text)
    assert [(match.web, match.upnp) for match in screen.choices] == [(True, False), (True, True)]


@pytest.mark.parametrize(
    ("match", "flags"),
    [
        (HOSTED, {"--web=0.0.0.0:4052", "--upnp"}),
        (LocalMatch(port=4000), set()),
        (replace(HOSTED, port=None), set()),
    ],
)
def test_the_server_is_started_with_what_the_host_chose(start, match, flags):
    arguments = start(match, screens=False).servers[0].arguments
    assert {each for each in arguments if each.startswith(("--web", "--upnp"))} == flags


def open_pause_menu(screen, router, match=HOSTED):
    session = Stepper(level_of(room(), spawn(0, 0))).join("Ada").session
    invitation = Invitation(match, "192.168.1.5", Reachability(KEY, 4000, 4052, 4052, router=router))
    screen.open(lambda: screen.gui.pause.draw(session.match, invitation, False))


def copy_both(screen):
    for label in ("INVITATION, FOR THE GAME", "LINK, FOR A WEB BROWSER"):
        screen.click((1128, screen.words[label][1] + 19))
    return screen.copied[-2:]


def test_a_host_copies_the_public_or_the_local_invitation_and_link(screen):
    open_pause_menu(screen, RouterReport("11.0.0.1", web_is_open=True))
    assert screen.shows("Your public address is 11.0.0.1")
    assert copy_both(screen) == [f"overtick://11.0.0.1:4000#{KEY}", f"http://11.0.0.1:4052/#{KEY}"]
    screen.click("LOCAL NETWORK")
    assert copy_both(screen) == [f"overtick://192.168.1.5:4000#{KEY}", f"http://192.168.1.5:4052/#{KEY}"]


@pytest.mark.parametrize(
    ("router", "match", "text"),
    [
        (None, HOSTED, "Asking the router"),
        (RouterReport(problem="No router answered."), HOSTED, "No router answered."),
        (RouterReport("11.0.0.1", problem="Refused."), HOSTED, "has not opened the ports for browsers"),
        (None, replace(HOSTED, upnp=False), "forward UDP port 4000, TCP port 4052 and UDP port 4052"),
    ],
)
def test_a_host_is_told_how_things_stand_with_the_router(screen, router, match, text):
    open_pause_menu(screen, router, match)
    assert screen.shows(text)
    assert not screen.shows("http://11.0.0.1")


def test_in_the_warm_up_a_host_is_shown_how_to_invite_and_to_start(screen):
    session = Stepper(level_of(room(), spawn(0, 0))).join("Ada").session
    screen.open(lambda: draw_host_hints(screen.gui.context, session.match, screen.settings.keys))
    assert {"Esc", "Invite friends", "R", "Start the match"} <= set(screen.words)


@pytest.mark.parametrize(
    ("ups", "ending"), [(1, ("pause", AppResult.SUCCESS)), (2, ("init", AppResult.CONTINUE))]
)
def test_a_host_is_asked_before_quitting_or_leaving_and_the_safe_answer_comes_first(start, ups, ending):
    rig = start(HOSTED).enter()
    rig.tap("escape")
    for stay in ("return", "escape"):
        rig.tap(*["up"] * ups, "return", stay)
        assert (rig.phase, rig.result, "stop" in rig.servers[0].last) == ("pause", AppResult.CONTINUE, False)
    rig.tap(*["up"] * ups, "return", "right", "return")
    assert (rig.phase, rig.result) == ending


def test_a_host_is_asked_between_two_maps_too(start):
    rig = start(HOSTED).enter()
    rig.match.host.change_map(level_of(room(), spawn(100, 100)), rig.match.world.rules)
    rig.until(lambda: rig.phase == "connecting", frame_s=1 / 256)
    rig.match.frozen = True
    rig.tap("escape")
    assert rig.phase == "connecting"
    rig.tap("right", "return")
    assert rig.phase == "init"


@pytest.mark.parametrize("screen", [{"read_clipboard": lambda: f"overtick://host:7#{KEY}"}], indirect=True)
def test_ctrl_v_pastes_as_soon_as_the_page_opens(screen):
    profiles = Profiles()
    screen.open(lambda: screen.gui.main.draw(profiles))
    screen.click("JOIN A SERVER")
    screen.key_events("v", mod=pygame.KMOD_LCTRL)
    screen.frames(6)
    screen.press("return")
    assert screen.choices == [Join(f"overtick://host:7#{KEY}")]

"""Finding a match, played in real windows on a small internet of namespaces. It takes several minutes.

    scripts/test tests/finding/played.py -s --basetemp=FOLDER

It is left out of the ordinary tests. It needs root, and Debian's iproute2, nftables, miniupnpd-nftables,
xvfb, xdotool, xclip and chromium, and `scripts/build web`. Its screenshots stay in FOLDER.
"""

import contextlib
import json
import re
import subprocess
import time
from itertools import pairwise

import pytest
from PIL import ImageGrab

from harness.browser import Tab, chromium
from harness.desk import Desk
from harness.hosting import ServerProcess, wait_for
from harness.internet import HOME, OUTSIDE, ROUTER
from harness.lists import BAD_LISTS, ListProcess, fake_list
from overtick.files.home import data_dir

pytestmark = [pytest.mark.sockets, pytest.mark.window]

LIGHT = ("--set", "video.render_scale=0.25", "--set", "video.frame_cap=10")
# The middles of the widgets, in a window of 1280 by 720.
AT = {
    "Host for friends": (250, 430),
    "Join a server": (250, 484),
    "Fewer bots": (345, 268),
    "Open the router": (900, 556),
    "Go": (1080, 617),
    "Copy the invitation": (1128, 233),
    "Copy the link": (1128, 299),
    "Leave the match": (250, 356),
    "End the match": (810, 425),
    "Paste": (1018, 162),
    "Join": (1142, 162),
    "Internet": (766, 222),
    "A list's URL": (600, 272),
    "Lists": (685, 617),
    "First server": (300, 342),
}


@pytest.fixture(scope="session")
def shared_cache(request):
    """Kept between runs, as baking the light takes longer than all the rest."""
    return request.config.cache.mkdir("derived")


class Player(Desk):
    """A game on a display of its own, so that it has its own keyboard and clipboard."""

    def __init__(self, internet, machine, *arguments):
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"]
        xvfb = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        internet.stack.enter_context(xvfb)
        internet.stack.callback(xvfb.terminate)
        self.folder = machine.folder
        with machine:
            super().__init__(f":{xvfb.stdout.readline().strip()}", self.folder, *LIGHT, *arguments)
        internet.stack.enter_context(self)
        self.wait_frames()

    def click(self, *widgets):
        for widget in widgets:
            self.do("mousemove", *AT[widget])
            self.wait_frames(3)
            self.do("click", 1)
            self.wait_frames(4)

    def write(self, field, text):
        self.click(field)
        self.do("type", text)
        self.wait_frames(len(text) + 4)  # ImGui takes a key's press and release in separate frames.
        self.keys("Return")

    def copied(self, button):
        self.click(button)
        return self._run("xclip", "-o", "-selection", "clipboard", stdout=subprocess.PIPE).stdout

    def paste_and_join(self, text):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._run("xclip", "-selection", "clipboard", input=text, **quiet)  # It ends with the display.
        self.click("Join a server", "Paste")
        self.picture("pasted")
        self.click("Join")

    def picture(self, name):
        self.wait_frames(2)
        self._grab().save(self.folder / f"{name}.png", compress_level=1)

    def listed_rows(self):
        """Counts the Internet tab's rows, by their stars' boxes, which are lighter than the gap above."""
        screen = self._grab().convert("L")
        return sum(
            screen.getpixel((1158, y + 3)) > screen.getpixel((1158, y - 2)) + 6 for y in range(322, 560, 44)
        )

    def host(self):
        self.click("Host for friends", "Fewer bots")
        self.do("key", *["Left"] * 4)
        self.wait_frames(12)
        self.click("Open the router")
        self.picture("host-page")
        self.click("Go")
        self.phase("play")

    def _grab(self):
        return ImageGrab.grab(xdisplay=self._environment["DISPLAY"])

    def _run(self, *command, **options):
        return subprocess.run(command, env=self._environment, text=True, check=True, timeout=30, **options)


def test_a_host_behind_a_router_is_joined_by_invitation_and_leaves_no_mapping(internet):
    internet.start_upnp()
    host = Player(internet, internet.home, "--name", "Ada")
    host.host()
    wait_for(lambda: "udp 28128" in internet.mappings())
    host.picture("warm-up")
    host.keys("Escape")
    invitation = host.copied("Copy the invitation")
    host.picture("invitations")
    assert re.fullmatch(rf"overtick://{ROUTER}:28128#[0-9a-f-]{{39}}", invitation)

    friend = Player(internet, internet.outside, "--name", "Bo")
    friend.paste_and_join(invitation)
    friend.phase("play")
    friend.picture("joined")

    host.click("Leave the match")
    host.picture("leaving")
    assert (host.last["phase"], friend.last["phase"]) == ("pause", "play")
    host.click("End the match")
    host.phase("init")
    friend.phase("connecting")
    assert internet.mappings() == set()


def test_a_host_behind_a_router_is_joined_by_the_browsers_link(internet):
    internet.start_upnp()
    host = Player(internet, internet.home, "--name", "Ada")
    host.host()
    wait_for(lambda: internet.mappings() == {"udp 28128", "tcp 28180", "udp 28180"})
    host.keys("Escape")
    link = host.copied("Copy the link")
    host.picture("invitations")
    assert re.fullmatch(rf"http://{ROUTER}:28180/#[0-9a-f-]{{39}}", link)

    with internet.outside, chromium() as browser:
        tab = Tab(browser.new_context(viewport={"width": 320, "height": 200})).open(
            link.replace("#", "?name=Bo#")
        )
        tab.wait_for_phase("play")
        names = "match and {player.name for player in match.world.players.values()}"
        assert tab.value(f"({names}) == {{'Ada', 'Bo'}} or repr(game.network.status())") is True
        assert tab.value("match.world.match.ends_tick") == 0
        tab.page.screenshot(path=internet.outside.folder / "browser.png")
        host.keys("Escape", "r")
        tab.wait_until("match and match.world.match.ends_tick")

    host.keys("Escape")
    host.click("Leave the match", "End the match")
    host.phase("init")
    assert internet.mappings() == set()


def test_the_mappings_go_even_if_the_hosts_game_is_killed(internet):
    internet.start_upnp()
    host = Player(internet, internet.home)
    host.host()
    wait_for(internet.mappings)
    host.process.kill()
    wait_for(lambda: not internet.mappings())


def test_without_upnp_the_invitation_is_for_the_local_network(internet):
    host = Player(internet, internet.home)
    host.host()
    time.sleep(6)
    host.keys("Escape")
    assert host.copied("Copy the invitation").startswith(f"overtick://{HOME}:28128#")
    host.picture("no-upnp")


def test_a_server_with_another_key_never_gets_the_password(internet):
    with internet.outside, ServerProcess(environment={"OVERTICK_PASSWORD": "right"}) as server:
        key = server.wait_for_log(r"key (\S+)")[1]
        address = f"overtick://{OUTSIDE}:{server.port}"
        player = Player(internet, internet.home, "--connect", f"{address}#{'0' * 32}", "--password", "wrong")
        player.wait_frames(10)
        player.picture("wrong-key")
        status, log = player.finish()
        assert (status, "not the server that you were invited to" in log) == (1, True)
        assert "refused" not in server.log  # It logs each wrong password that reaches it, as below.
        Player(internet, internet.home, "--connect", f"{address}#{key}", "--password", "wrong")
        server.wait_for_log("refused")


def start_servers(internet, url, *more_flags):
    flags = (
        ("--name", "Attic <b>%s</b> ##1", "--map", "foundry", "--fill-to", "4", *more_flags),
        ("--name", "Duels all night", "--map", "spire", "--mode", "duel"),
        ("--name", "Клуб полуночников", "--map", "bastion", "--mode", "ctf", "--max-players", "24"),
    )
    passwords = ({}, {"OVERTICK_PASSWORD": "secret"}, {})
    return [
        internet.stack.enter_context(ServerProcess("--list", url, *each, environment=environment))
        for each, environment in zip(flags, passwords, strict=True)
    ]


def test_three_servers_appear_one_click_joins_and_a_killed_one_goes(internet):
    player = Player(internet, internet.home)
    player.click("Join a server", "Internet")
    player.picture("no-lists")
    with internet.outside, ListProcess(host=OUTSIDE) as listed:
        player.write("A list's URL", listed.url)
        servers = start_servers(internet, listed.url)
        started_s = time.monotonic()
        wait_for(lambda: player.listed_rows() == 3)
        print(f"\nall three are in the menu {time.monotonic() - started_s:.1f} s after the last one listens")
        player.wait_frames(10)
        player.picture("three-servers")

        servers[1].process.kill()
        killed_s = time.monotonic()
        wait_for(lambda: player.listed_rows() == 2)
        print(f"a killed server is gone from the menu after {time.monotonic() - killed_s:.1f} s")

        player.click("First server")
        player.phase("play")
        assert "Player joined" in servers[0].log


def test_the_lists_page_shows_names_as_text_and_its_play_link_joins(internet):
    with internet.outside, ListProcess(host=OUTSIDE) as listed, chromium() as browser:
        servers = start_servers(internet, listed.url, "--web", "0.0.0.0:28180")
        wait_for(lambda: sorted(bool(each["web"]) for each in listed.servers()) == [False, False, True])
        tab = Tab(browser.new_context(viewport={"width": 1100, "height": 600}))
        tab.page.goto(listed.url)
        tab.page.get_by_text("Attic <b>%s</b> ##1").wait_for()
        tab.page.screenshot(path=internet.outside.folder / "page.png")
        tab.page.get_by_text("Copy invitation").first.click()
        tab.page.get_by_role("searchbox").press("Control+v")
        assert (
            tab.page.get_by_role("searchbox")
            .input_value()
            .startswith(f"overtick://{OUTSIDE}:{servers[0].port}#")
        )
        tab.page.get_by_role("searchbox").fill("")
        tab.page.set_viewport_size({"width": 400, "height": 640})
        tab.page.screenshot(path=internet.outside.folder / "page-narrow.png")
        assert tab.errors == []

        tab.page.set_viewport_size({"width": 640, "height": 360})
        tab.page.get_by_role("link", name="Play").click()
        tab.page.get_by_label("Your name").fill("Cy")
        tab.page.get_by_role("button", name="Join").click()
        tab.wait_for_game()
        servers[0].wait_for_log("Cy joined")


def test_bad_lists_harm_neither_the_menu_nor_a_match(internet):
    with internet.outside, contextlib.ExitStack() as stack:
        good = stack.enter_context(ListProcess(host=OUTSIDE))
        kinds = ("slow", "huge", "bomb", "malformed", "nested", "not HTTP")
        bad = [stack.enter_context(fake_list(BAD_LISTS[kind], OUTSIDE)) for kind in kinds]
        urls = [good.url, f"http://{OUTSIDE}:9", *bad]
        server = stack.enter_context(ServerProcess("--bots", "2", *(f"--list={url}" for url in urls)))
        with internet.home:
            data_dir().mkdir()
            (data_dir() / "servers-1.json").write_text(json.dumps({"version": 1, "lists": urls}))
        player = Player(internet, internet.home)
        player.click("Join a server")

        def longest_frame_s(seconds):
            first = len(player.frames)
            time.sleep(seconds)
            player.wait_frames()
            times = [frame["t"] for frame in player.frames[first:]]
            return max(after - before for before, after in pairwise(times))

        quiet_s = longest_frame_s(12)
        player.click("Internet")
        print(f"\nlongest frame: {longest_frame_s(12):.3f} s with bad lists, and {quiet_s:.3f} s without")
        player.picture("bad-lists")
        player.click("Lists")
        player.picture("bad-lists-reasons")
        player.click("Go", "First server")
        player.phase("play")
        time.sleep(12)
        assert player.last["phase"] == "play"
        print(*(line for line in server.log.splitlines() if "listed on" in line), sep="\n")
        server.process.terminate()
        assert server.process.wait(2) == 0

"""A browser on a real server, through its gateway."""

import subprocess
import time

import pytest

from harness.browser import SITE, PlainChromium, Tab
from harness.desk import CHEAP, Desk
from harness.hosting import ServerProcess, write_map
from harness.maps import map_text, room, spawn
from harness.packs import picture, write_pack, yard
from harness.plugins import EXAMPLES
from overtick.files.maps import own_maps_folder

LINK = "http://127.0.0.1:8180/"
HIDDEN_S = 60


@pytest.fixture
def server(browser):
    """Its map is a corridor, at whose two ends players face each other. One hit kills."""
    corridor = map_text(room((-300, -64, 0), (300, 64, 128)), spawn(-250, 0), spawn(250, 0, angle=180))
    (path := write_map("corridor")).write_text(corridor, encoding="utf-8")
    flags = ("--web", "127.0.0.1:8180", "--web-files", SITE, "--map", path, "--instagib", "--warmup", "0")
    with ServerProcess(*flags, "--name", "<b>Ann's", stdin=subprocess.PIPE) as server:
        server.wait_for_log("web gateway at")
        yield server


@pytest.fixture
def plain(browser, tmp_path):
    with PlainChromium(browser, tmp_path / "profile") as plain:
        yield plain


def command(server, line):
    server.process.stdin.write(f"{line}\n".encode())
    server.process.stdin.flush()


def join(tab, name):
    tab.open(f"{LINK}?name={name}").skip_draws()
    tab.wait_for_phase("play")
    return tab


def kills_of(tab, name):
    players = "match.world.players.items()"
    return tab.value(f"sum(match.world.scores[actor].kills for actor, p in {players} if p.name == {name!r})")


def shoot_until(click, has_killed):
    for _ in range(40):
        click()
        time.sleep(1)
        if has_killed():
            return
    raise AssertionError("no shot hit")


def test_a_browser_and_a_desktop_see_and_kill_each_other_chat_and_change_map(server, tab, xvfb, tmp_path):
    tab.page.goto(LINK)
    tab.page.fill("#name", "Zoë")
    assert tab.page.inner_text("#server") == "<b>Ann's"
    tab.page.keyboard.press("Enter")
    tab.wait_for_game().skip_draws()
    tab.wait_for_phase("play")

    with Desk(xvfb, tmp_path, "--connect", f"127.0.0.1:{server.port}", "--name", "Desk", *CHEAP) as desk:
        desk.until(lambda frame: "Zoë" in frame["remotes"])
        tab.wait_until("match.remote_poses")
        shoot_until(lambda: desk.do("click", 1), lambda: kills_of(tab, "Desk"))
        shoot_until(lambda: tab.page.mouse.click(320, 180, delay=50), lambda: kills_of(tab, "Zoë"))

        tab.press("t")
        tab.page.keyboard.type("hello wasd")
        tab.page.keyboard.insert_text(" 你好")
        tab.frames(30)
        tab.press("Enter")
        server.wait_for_log("chat from Zoë: hello wasd 你好\n")
        desk.keys("t", "h", "i", "Return")
        tab.wait_until("('Desk', 'hi') in [(line.name, line.text) for line in game.network.session.chat]")

        write_map("fresh")
        command(server, "map fresh")
        tab.wait_until("match and match.world.level.name == 'fresh' and len(match.world.players) == 2")
        tab.wait_until("game.renderer._bake.newest and not game.renderer.is_baking")

    assert server.log.count("Zoë joined") == 1


def test_a_lone_browser_is_never_corrected_and_plays_at_normal_speed_after_a_minute_hidden(server, plain):
    tab = join(plain.attach(), "Ann")
    tab.frames(300)  # A start fills both cores of a small machine, and makes commands late.
    corrections = tab.value("match.prediction.corrections")
    for key in "wdsa" * 2:
        tab.page.keyboard.down(key)
        tab.press("Space")
        tab.page.wait_for_timeout(400)
        tab.page.keyboard.up(key)
    assert tab.value("match.prediction.corrections") == corrections

    tab.page.evaluate("changes = []; addEventListener('visibilitychange', () => changes.push(Date.now()))")
    tab = plain.hide_for(HIDDEN_S)
    hid_ms, showed_ms = tab.page.evaluate("changes")[:2]
    assert showed_ms - hid_ms > (HIDDEN_S - 2) * 1000
    tab.run("began_s, first_tick = game.report.start_s, game.network.match.world.tick")
    tab.page.wait_for_timeout(3000)

    rate = tab.value("(match.world.tick - first_tick) / (game.report.start_s - began_s)")
    assert rate == pytest.approx(128, rel=0.1)
    assert tab.value("[game.phase.name, game.window.minimised]") == ["play", False]
    assert "Ann is gone" not in server.log


def test_a_load_longer_than_the_servers_patience_does_not_drop_the_player(server, tab):
    join(tab, "Ann")
    slow = "lambda level: (draw(level), [None for _ in iter(lambda: time.monotonic() > end_s, True) if 0])"
    tab.run("import time; loader = game.network.loader; draw = loader.make_drawable")
    tab.run(f"end_s = time.monotonic() + 14; loader.make_drawable = {slow}")

    command(server, "map one")

    tab.wait_until("match and match.world.level.name == 'one' and time.monotonic() > end_s + 1")
    assert "Ann is gone" not in server.log


def test_a_second_tab_is_another_player_and_closing_it_says_goodbye(server, tab, context):
    join(tab, "Ann")

    second = join(Tab(context), "Bob")
    tab.wait_until("len(match.world.players) == 2")
    second.page.goto("about:blank")

    server.wait_for_log(r"Bob is gone \(left\)")
    assert "Ann is gone" not in server.log


def test_a_banned_address_is_refused_through_the_gateway(server, context):
    for address in ("127.0.0.1", "::1"):  # The browser may choose either.
        command(server, f"ban {address} 1h no reason")

    tab = Tab(context).open(f"{LINK}?name=Ann")

    tab.wait_until("'banned' in getattr(game.network.status(), 'reason', '')")
    assert "joined" not in server.log


def test_a_link_with_another_servers_fingerprint_does_not_join(server, context):
    tab = Tab(context).open(f"{LINK}?name=Ann#{'0' * 32}")

    tab.wait_until("game.network.session and game.network.session.end_reason")
    assert "joined" not in server.log


def test_a_browser_plays_a_plug_ins_mode_and_then_its_replay_from_a_link(browser, tab, tmp_path):
    flags = (
        "--web",
        "127.0.0.1:8180",
        "--web-files",
        SITE,
        "--warmup",
        "0",
        "--record",
        tmp_path / "replays",
    )
    mode = ("--plugin", EXAMPLES / "gun_game.py", "--mode", "gun_game", "--bots", "2")
    with ServerProcess(*flags, *mode, stdin=subprocess.PIPE) as server:
        server.wait_for_log("web gateway at")
        join(tab, "Wes")
        tab.wait_until(
            "match.world.hud_pieces and any(score.points for score in match.world.scores.values())"
        )
        assert tab.value("match.world.weapons[0].damage") == 125
        command(server, "restart")
        server.wait_for_log("recorded")

        tab.page.goto(f"{LINK}replays")
        tab.page.click("a")
        tab.wait_for_game().wait_until("game.phase.name == 'replay' and game.phase.context.playback")
        tab.press("x")
        tab.frames(5)
        assert tab.value("game.phase.context.match.world.traits.title") == "Gun game"


def test_a_browser_downloads_a_compiled_map_and_shows_its_picture_and_its_light(server, tab):
    files = {"maps/yard.bsp": yard().bsp(), "textures/mine/floor.tga": picture((255, 0, 0))}
    write_pack(own_maps_folder() / "yard.pk3", files)
    join(tab, "Ann")

    command(server, "map yard")

    tab.wait_until("match and match.world.level.bsp and match.body and match.body.ground == 0")
    tab.skip_draws(False)
    tab.frames()
    assert tab.value("list(game.renderer._baked.lightmap.shape)") == [128, 128, 4]
    first_texel = "next(game.renderer._level._textures.pixels(range(8)))[1][0, 0].tolist()"
    assert tab.value(first_texel) == [255, 0, 0, 0]

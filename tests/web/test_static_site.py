"""The site on a plain file server, with the server's core in a Web Worker."""

from pathlib import Path

import numpy as np
import pytest

from harness.browser import Tab

SETTINGS = "game.profiles.current.settings.value"
PROGRESS = "game.profiles.current.progress.value"


def test_a_bot_match_is_played_with_keys_and_mouse_and_pauses_when_the_browser_frees_the_mouse(
    tab, static_site
):
    tab.open(static_site).frames()
    tab.press("Enter", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Enter")  # A level.
    tab.wait_for_phase("play")
    tab.wait_until("match.world.match.stage.name == 'LIVE' and game.renderer._bake.newest")
    for quality in ("high", "low"):
        tab.run(f"{SETTINGS}.video.quality = {quality!r}")
        tab.frames()
        picture = np.asarray(tab.picture())
        assert picture.std() > 25
        assert len(np.unique(picture.reshape(-1, 3), axis=0)) > 5000
    tab.skip_draws()

    tab.page.mouse.click(300, 200)
    tab.page.wait_for_function("document.pointerLockElement")
    start, yaw = tab.value("[match.body.position.xyz(), game.input.yaw]")
    tab.page.mouse.move(400, 200, steps=4)
    tab.page.keyboard.down("w")
    tab.page.mouse.down()
    tab.wait_until(f"game.input.yaw != {yaw} and list(match.body.position.xyz()) != {start}")
    tab.wait_until("game._presenter._sound._mixer.voices")
    tab.wait_until("any(score.kills for score in match.world.scores.values())")

    tab.page.evaluate("document.exitPointerLock()")  # As the browser does for Esc.
    tab.wait_until("game.phase.name == 'pause' and game.network.session.paused")


def test_a_finished_world_and_a_setting_and_the_identity_survive_a_reload(tab, static_site):
    tab.open(static_site).skip_draws()
    tab.frames()
    tab.press("s", "s", "Escape", "ArrowDown", "Enter", "Enter")
    tab.wait_for_phase("play")
    tab.import_test_code()
    tab.run("from harness.in_page import fly_autopilot; fly_autopilot(game)")
    tab.wait_until("game.phase.name == 'win'", timeout_s=400)
    tab.run("from overtick.files.keys import own_keys")
    (key,) = tab.value("[key.hex() for key in own_keys()]")

    tab.page.reload()
    tab.wait_for_game().run("from overtick.files.keys import own_keys")

    assert tab.value(f"[{PROGRESS}.world, list({PROGRESS}.records)]") == [2, ["world1"]]
    assert tab.value(f"{SETTINGS}.sound.on") is False
    assert tab.value("[key.hex() for key in own_keys()]") == [key]
    assert tab.value(f"{SETTINGS}.keys['crouch']") == ["c", "pad_b"]


def test_a_phone_is_told_to_use_a_computer_before_anything_is_downloaded(browser, static_site):
    with browser.new_context(is_mobile=True, has_touch=True) as phone:
        page, asked = Tab(phone).page, []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(static_site)

        assert "keyboard and a mouse" in page.inner_text(".failed")
        assert not [url for url in asked if url.endswith(".bin")]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("HTMLCanvasElement.prototype.getContext = () => null", "needs WebGL2"),
        ("delete window.WebAssembly", "has WebAssembly turned off"),
        ("const get = fetch; fetch = (url) => get(url.replace('client-', 'gone-'))", "Could not download"),
    ],
)
def test_what_stops_the_game_is_said_on_the_page(context, static_site, fault, message):
    page = Tab(context).page
    page.add_init_script(fault)
    page.goto(static_site)

    assert message in page.inner_text(".failed")


def test_a_dropped_replay_plays_and_a_local_match_is_kept_as_one(tab, static_site):
    tab.open(static_site).skip_draws()
    drop = """bytes => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "kept.otr"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    tab.page.evaluate(drop, list((Path(__file__).parents[1] / "replay/version-1.otr").read_bytes()))
    tab.wait_until("game.phase.name == 'replay' and game.phase.context.playback.time_s > 1")

    tab.press("Escape", "Enter", "ArrowDown", "Enter")
    tab.wait_until("game.phase.name == 'play' and match.world.match.stage.name == 'LIVE'")
    tab.run("game.network.session.say('/restart')")
    tab.wait_until("game.network.last_replay and game.network.last_replay.stat().st_size")

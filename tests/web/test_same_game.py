"""The browser plays the desktop's game, to the bit."""

import pytest

from harness.browser import Tab
from harness.rig import Rig
from harness.run_and_jump import RunAndJump
from harness.seeded_match import find_map, play, read_level

# Once `step` has been called, the page's clock and its frames move only by further calls.
STEPPED_CLOCK = """
const [realNow, realRequest] = [performance.now.bind(performance), requestAnimationFrame];
let nowMs, callback;
performance.now = () => nowMs ?? realNow();
requestAnimationFrame = (wanted) => {
    callback = wanted;
    if (nowMs === undefined) realRequest(() => nowMs === undefined && wanted());
};
window.step = (frameMs, count = 1) => {
    for (let frame = 0; frame < count; frame++) {
        nowMs = performance.now() + frameMs;
        callback();
    }
};
"""


@pytest.fixture(scope="module")
def stepped(browser, static_site):
    with browser.new_context(viewport={"width": 640, "height": 360}) as context:
        context.add_init_script(STEPPED_CLOCK)
        tab = Tab(context).open(static_site)
        tab.skip_draws()
        tab.page.evaluate("step(1000)")
        tab.import_test_code()
        yield tab


def on_the_desktop():
    rig = Rig(screens=False).enter(1 / 24)
    measure = RunAndJump(rig.game)
    rig.key("w", True)
    while not measure.is_done():
        rig.frame(1 / 128)
        if measure.wants_jump():
            rig.key("space", True)
            rig.key("space", False)
    rig.game.quit()
    return measure.result()


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_the_run_and_the_jump_are_the_desktops_at_any_frame_rate(stepped, rate):
    keyboard = stepped.page.keyboard
    stepped.run("from harness import in_page, run_and_jump; in_page.SteppedHost(game)")
    stepped.page.evaluate(f"step({1000 / rate}, {3 * rate})")
    assert stepped.value("game.phase.name") == "play"

    stepped.run("measure = run_and_jump.RunAndJump(game)")
    keyboard.down("w")
    while not stepped.value("measure.is_done()"):
        stepped.page.evaluate(f"step({1000 / rate})")
        if stepped.value("measure.wants_jump()"):
            keyboard.press("Space")
    keyboard.up("w")
    result = stepped.value("measure.result()")
    stepped.run("del game._tick; from overtick.files import keys; keys.known_servers_path().unlink()")

    assert result == on_the_desktop()
    assert stepped.value("match.prediction.corrections") == 0


def test_a_seeded_match_has_the_desktops_hash(stepped):
    stepped.run("from harness.seeded_match import *")

    in_browser = stepped.value("play(read_level(find_map('foundry')), 'dm', b'', 30)")

    assert stepped.value("is_compiled()")
    assert in_browser == play(read_level(find_map("foundry")), "dm", b"", 30)

"""The browser's client in headless Chromium: its download, its cold start, and its frame with 16 players.

Run `scripts/build web` first. It needs Debian's chromium and iproute2, and makes a network namespace.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from findings import Finding, report
from processes import own_home, serving

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from harness.browser import SITE, Tab, chromium, file_server  # type: ignore[import-not-found]

LINK = "http://127.0.0.1:8180/?name=Bench"
SETTLE_S = 10  # For the bots to meet, and the browser to optimise its WebAssembly.
_TIME_FRAMES = """
window.costs = [];
const request = requestAnimationFrame;
requestAnimationFrame = (callback) => request(() => {
    const beganMs = performance.now();
    callback();
    costs.push([performance.now() - beganMs, window.rendererMs]);
});
"""
_TIME_RENDERER = """
import js, time
def timed(scene, draw=game.renderer.draw):
    began_s = time.perf_counter()
    draw(scene)
    js.rendererMs = (time.perf_counter() - began_s) * 1000
game.renderer.draw = timed
"""
_AIM = """
from overtick.geom.angles import angles_of, to_degrees
if (match := game.network.match) and match.remote_poses:
    lines = [pose.position - match.body.eye() for pose in match.remote_poses.values()]
    game.input.yaw, game.input.pitch = map(to_degrees, angles_of(min(lines, key=lambda line: line.length())))
"""


def first_match(context: Any, url: str, keys: tuple[str, ...]) -> tuple[Tab, float, float]:
    """Returns the tab, the seconds until the match is on its screen, and the megabytes with its light."""
    tab, requests = Tab(context), []
    context.on("requestfinished", lambda request: requests.append(request))
    tab.page.add_init_script(_TIME_FRAMES)
    began_s = time.monotonic()
    tab.open(url).press(*keys)
    tab.wait_for_phase("play")
    tab.frames(1)
    seconds = time.monotonic() - began_s
    tab.wait_until("game.renderer._bake.newest")
    sizes = [request.sizes() for request in requests if request.url.startswith("http")]
    return tab, seconds, sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) / 1e6


def frame_cost(tab: Tab, seconds: float) -> list[Finding]:
    """Drawing is `Renderer.draw`, as on the desktop. It runs here too, but WebGL's draw calls are dropped."""
    tab.skip_draws()
    tab.run(_TIME_RENDERER)
    tab.page.mouse.click(640, 360)
    tab.page.mouse.down()
    tab.page.keyboard.down("w")
    for stage_s in (SETTLE_S, seconds):
        tab.page.evaluate("costs = []")
        end_s = time.monotonic() + stage_s
        while time.monotonic() < end_s:
            tab.run(_AIM)
            tab.page.keyboard.press("Space", delay=250)
    costs, players = tab.page.evaluate("costs"), tab.value("len(match.world.players)")
    name = f"a frame, {players} players, {len(costs) / seconds:.0f} fps"
    aside, whole = [all_ms - renderer_ms for all_ms, renderer_ms in costs], [all_ms for all_ms, _ in costs]
    return [
        (f"{name}, drawing aside", _spread(aside), "8 ms", statistics.median(aside) <= 8),
        (f"{name}, with the renderer", _spread(whole), "", True),
    ]


def _spread(costs_ms: list[float]) -> str:
    return f"median {statistics.median(costs_ms):.1f}, p99 {statistics.quantiles(costs_ms, n=100)[-1]:.1f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=3, help="cold starts, each in a new browser")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--isolated", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if not arguments.isolated:
        os.execvp("unshare", ["unshare", "--map-root-user", "--net", *sys.orig_argv, "--isolated"])
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    size = {"width": 1280, "height": 720}
    with own_home(), serving("--web", "127.0.0.1:8180", "--web-files", str(SITE), "--bots", "15") as server:
        server.wait_for("(web gateway at)")
        for start in range(arguments.starts):
            with chromium() as browser:
                tab, seconds, megabytes = first_match(browser.new_context(viewport=size), LINK, ())
                report([("joining from a link, cold", f"{seconds:.1f} s", "12 s", seconds <= 12)])
                if start == arguments.starts - 1:
                    report([("downloaded", f"{megabytes:.1f} MB", "20 MB", megabytes <= 20)])
                    report(frame_cost(tab, arguments.seconds))
    with file_server() as url, chromium() as browser:
        _, seconds, megabytes = first_match(
            browser.new_context(viewport=size), url, ("Shift", "Enter", "ArrowDown", "Enter")
        )
        result = f"{megabytes:.1f} MB, {seconds:.1f} s"
        report([("a quick match from a plain file server", result, "20 MB", megabytes <= 20)])


if __name__ == "__main__":
    main()

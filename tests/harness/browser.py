"""Drives the site in Chromium. Only inside a network namespace, since a browser calls home."""

import json
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from PIL import Image
from playwright.sync_api import sync_playwright

TESTS = Path(__file__).parents[1]
SITE = TESTS.parent / "dist" / "web"
WAIT_S = 120
_FLAGS = (
    "--allow-loopback-in-peer-connection",
    "--disable-features=WebRtcHideLocalIpsWithMdns",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
)
# A software renderer draws a few frames a second, and takes the cores from everything else.
_SKIPPABLE_DRAWS = """
for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced", "clear"]) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...terms) {
        if (!window.skipsDraws) draw.apply(this, terms);
    };
}
"""
_UNPACK_SERVER = """async () => {
    const { url } = JSON.parse(manifest.textContent).server;
    overtick.python.globals.get("unpack")(new Uint8Array(await (await fetch(url)).arrayBuffer()));
}"""


def is_isolated():
    return [name for _, name in socket.if_nameindex()] == ["lo"]


@contextmanager
def chromium(headless=True, flags=()):
    with sync_playwright() as playwright:
        path = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path, headless=headless, args=[*_FLAGS, *flags])
        try:
            yield browser
        finally:
            browser.close()


class PlainChromium(subprocess.Popen):
    """A browser that Playwright can let go of. While it is attached, it keeps every page visible."""

    PORT = 9333

    def __init__(self, browser, folder):
        flags = ["--headless", "--no-sandbox", "--no-first-run", "--window-size=640,480"]
        flags += [f"--remote-debugging-port={self.PORT}", f"--user-data-dir={folder}"]
        super().__init__(
            [shutil.which("chromium"), *_FLAGS, *flags, "about:blank"], stderr=subprocess.DEVNULL
        )
        self._chromium, self._address = browser.browser_type, f"http://127.0.0.1:{self.PORT}"

    def __exit__(self, *_):
        self.terminate()
        self.wait()

    def attach(self):
        wait_for_port(self.PORT)
        self._attached = self._chromium.connect_over_cdp(self._address)
        return Tab(self._attached.contexts[0], self._attached.contexts[0].pages[0])

    def hide_for(self, seconds):
        """Puts another tab in front, and then returns the first one, attached again."""
        self._attached.close()
        other = json.loads(self._ask("new"))["id"]
        time.sleep(seconds)
        self._ask(f"close/{other}")
        time.sleep(0.2)
        return self.attach()

    def _ask(self, command):
        with build_opener(ProxyHandler({})).open(
            Request(f"{self._address}/json/{command}", method="PUT")
        ) as reply:
            return reply.read()


@contextmanager
def file_server(port=8000):
    """A plain one, which knows nothing of the game. It gives the site's address."""
    command = [
        sys.executable,
        "-m",
        "http.server",
        "--bind",
        "127.0.0.1",
        "--directory",
        SITE.parent,
        str(port),
    ]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            wait_for_port(port)
            yield f"http://127.0.0.1:{port}/{SITE.name}/"
        finally:
            server.terminate()


def wait_for_port(port):
    for _ in range(WAIT_S * 10):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise TimeoutError(f"nothing listens on port {port}")


class Tab:
    """One page. Its Python expressions see the page's `game`, and `match` for the match being played."""

    def __init__(self, context, page=None):
        self.page = page or context.new_page()
        self.page.set_default_timeout(WAIT_S * 1000)
        self.page.add_init_script(_SKIPPABLE_DRAWS)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note)
        self.page.on("dialog", lambda dialog: dialog.accept())

    def open(self, url):
        self.page.goto(url)
        return self.wait_for_game()

    def wait_for_game(self):
        self.page.wait_for_function("window.overtick || document.querySelector('.failed')", polling=50)
        assert self.page.evaluate("Boolean(window.overtick)"), self.errors
        self.page.evaluate("overtick.python.globals.set('app', overtick.app)")
        self.run("import json; game = app.game")
        return self

    def run(self, code):
        return self.page.evaluate("code => overtick.python.runPython(code)", code)

    def skip_draws(self, on=True):
        self.page.evaluate("on => { window.skipsDraws = on; }", on)

    def picture(self):
        return Image.open(BytesIO(self.page.screenshot())).convert("RGB")

    def import_test_code(self):
        """Puts the server, and the tests' own Python, where the page can import them."""
        self.page.evaluate(_UNPACK_SERVER)
        for folder in ("harness", "simulator"):
            for path in (TESTS / folder).glob("*.py"):
                text = path.read_text(encoding="utf-8")
                self.run(f"from pathlib import Path; Path({folder!r}).mkdir(exist_ok=True)")
                self.run(f"Path({folder!r}, {path.name!r}).write_text({text!r})")
        self.run("import importlib; importlib.invalidate_caches()")

    def value(self, expression):
        return json.loads(self.run(f"match = game.network.match\njson.dumps({expression})"))

    def wait_until(self, expression, timeout_s=WAIT_S):
        deadline_s = time.monotonic() + timeout_s
        while not self.value(f"bool({expression})"):
            assert time.monotonic() < deadline_s, (expression, self.value("game.phase.name"), self.errors)
            assert self.page.evaluate("!document.querySelector('.failed')"), self.errors
            self.page.wait_for_timeout(50)

    def wait_for_phase(self, name):
        self.wait_until(f"game.phase.name == {name!r}")

    def frames(self, count=2):
        for _ in range(count):
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.frames()

    def _note(self, message):
        is_expected = "server.json" in message.location["url"] or "GPU stall" in message.text
        if message.type in ("error", "warning") and not is_expected:
            self.errors.append(message.text)

"""The gateway's CPU for each player, with the swarm's datagrams passed through Chromium's data channels.

It needs Debian's chromium and iproute2, and runs in a network namespace of its own.
"""

import argparse
import asyncio
import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from aiohttp import web
from playwright.async_api import Browser, async_playwright

from findings import report
from overtick.net.wire import Address
from processes import ServerProcess, own_home, serving, swarming
from relay import LOOPBACK, ROUGH, Relay

PERCENT_MAX = 8
SETTLE_S = 2
CONNECT_WAIT_S = 60
BRIDGE_PORT = 28200
CHROMIUM_FLAGS = [
    "--disable-features=WebRtcHideLocalIpsWithMdns",
    "--allow-loopback-in-peer-connection",
    "--disable-background-networking",
    "--disable-gpu",
]


class Bridge(asyncio.DatagramProtocol):
    """To the swarm this is a server. It passes each client's datagrams to the page, and back."""

    def __init__(self) -> None:
        self.waiting: asyncio.Queue[bytes] = asyncio.Queue()
        self.clients: list[Address] = []

    def datagram_received(self, data: bytes, addr: Address) -> None:
        if addr not in self.clients:
            self.clients.append(addr)
        self.waiting.put_nowait(bytes([self.clients.index(addr)]) + data)


async def bridge(request: web.Request) -> web.WebSocketResponse:
    async def to_page() -> None:
        while True:
            await page.send_bytes(await swarm.waiting.get())

    port, swarm = await asyncio.get_running_loop().create_datagram_endpoint(Bridge, (LOOPBACK, BRIDGE_PORT))
    page = web.WebSocketResponse(timeout=1, compress=False)
    await page.prepare(request)
    sending = asyncio.create_task(to_page())
    with contextlib.closing(port):
        async for message in page:
            port.sendto(message.data[1:], swarm.clients[message.data[0]])
    sending.cancel()
    return page


def play(server: ServerProcess, players: int, seconds: float) -> list[float]:
    """Gives the gateway's percent of a core and its MB, and a player's ticks and snapshots a second."""
    (gateway,) = psutil.Process(server.process.pid).children()
    with swarming(BRIDGE_PORT, players, seconds + 2 * SETTLE_S) as swarm:
        time.sleep(SETTLE_S)
        percent = gateway.cpu_percent(seconds)
        totals = swarm.totals()
    if totals["dropped"]:
        raise RuntimeError(f"players were dropped: {totals}")
    rates = [totals[name] / players / (seconds + 2 * SETTLE_S) for name in ("ticks", "snapshots")]
    return [percent / players, gateway.memory_info().rss / 1e6, *rates]


async def measure(browser: Browser, site: str, players: int, is_rough: bool, seconds: float) -> list[float]:
    flags = ["--web", f"{LOOPBACK}:0", "--web-files", site, "--max-players", str(players)]
    with serving(*flags) as server, contextlib.ExitStack() as stack:
        url, _, _, udp_port = server.wait_for(r"web gateway at (.*)").replace(",", "").split()
        port = stack.enter_context(Relay(int(udp_port), ROUGH)).port if is_rough else udp_port
        async with await browser.new_page() as page:
            await page.goto(url)
            start = f"start({players}, 'ws://{LOOPBACK}:{BRIDGE_PORT}/', {port})"
            await asyncio.wait_for(page.evaluate(start), CONNECT_WAIT_S)
            return await asyncio.to_thread(play, server, players, seconds)


async def run(counts: list[int], seconds: float, site: str) -> None:
    app = web.Application()
    app.router.add_get("/", bridge)
    runner = web.AppRunner(app, shutdown_timeout=1)
    await runner.setup()
    await web.TCPSite(runner, LOOPBACK, BRIDGE_PORT).start()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS
        )
        for players, is_rough in [*((count, False) for count in counts), (counts[0], True)]:
            percent, *others = await measure(browser, site, players, is_rough, seconds)
            label = f"{players}{', 150 ms, 5% loss' if is_rough else ''}"
            result = "{:.1f}% ({:.0f} MB, {:.0f} up, {:.0f} down)".format(percent, *others)
            report([(f"gateway CPU a browser: {label}", result, "8%", percent <= PERCENT_MAX)])
        await browser.close()
    await runner.cleanup()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[1, 4, 8])
    parser.add_argument("--seconds", type=float, default=20, help="for each number of players")
    parser.add_argument("--isolated", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if not arguments.isolated:
        os.execvp("unshare", ["unshare", "--map-root-user", "--net", *sys.orig_argv, "--isolated"])
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    with own_home(), tempfile.TemporaryDirectory() as site:
        shutil.copy(Path(__file__).with_suffix(".html"), Path(site, "index.html"))
        asyncio.run(run(arguments.players, arguments.seconds, site))


if __name__ == "__main__":
    main()

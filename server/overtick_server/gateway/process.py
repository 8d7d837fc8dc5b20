"""The gateway's process. It reads its settings from standard input, and stops when that closes."""

import asyncio
import contextlib
import signal
import sys

import msgspec

from overtick.errors import UserError
from overtick_server.gateway.candidates import Candidates
from overtick_server.gateway.endpoint import Endpoint
from overtick_server.gateway.relay import Relay
from overtick_server.gateway.site import Site
from overtick_server.io.event_loop import FineEventLoop
from overtick_server.io.gateway_link import GatewayEnd
from overtick_server.io.gateway_settings import GatewayReport, GatewaySettings, open_udp_port
from overtick_server.io.http_server import serve_app
from overtick_server.io.terminal import read_terminal

CONNECTIONS_MAX = 400  # Windows can watch 512 sockets.
# systemd signals both processes at once, and the server's last words must still reach the browsers.
SIGTERM_WAIT_S = 0.3
THREAD_SWITCH_S = 0.0005  # While the site is being served, the relay waits this long for the GIL.


def main() -> None:
    sys.setswitchinterval(THREAD_SWITCH_S)
    with asyncio.Runner(loop_factory=FineEventLoop) as runner:
        try:
            runner.run(_run())
        except UserError as error:
            _report(GatewayReport(error=str(error)))


async def _run() -> None:
    lines: asyncio.Queue[str] = asyncio.Queue()
    read_terminal(lines.put_nowait, lambda: lines.put_nowait(""))
    if sys.platform != "win32":
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGTERM, loop.call_later, SIGTERM_WAIT_S, lines.put_nowait, "")
    if not (line := await lines.get()):
        return
    settings = msgspec.json.decode(line, type=GatewaySettings)
    async with contextlib.AsyncExitStack() as stack:
        port = stack.enter_context(contextlib.closing(open_udp_port(settings)))
        link = stack.enter_context(contextlib.closing(GatewayEnd(settings.link_port, settings.secret)))
        endpoint = Endpoint()
        site = Site(settings, endpoint, Candidates(port.hosts, port.number, settings.public_address))
        _, http_port = await stack.enter_async_context(serve_app(site.app, settings.http, CONNECTIONS_MAX))
        relay = Relay(endpoint, port, link)
        async with asyncio.TaskGroup() as group:
            group.create_task(asyncio.to_thread(relay.run))
            try:
                _report(GatewayReport(http_port, port.number))
                while line := await lines.get():
                    site.settings = msgspec.json.decode(line, type=GatewaySettings)
            finally:
                relay.is_stopping = True


def _report(report: GatewayReport) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
    sys.stdout.buffer.flush()

"""HTTP server: the status and metrics routes. They share the tick's event loop, so each does little."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Callable
from pathlib import Path

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

import overtick_assets
from overtick.errors import UserError
from overtick.net.address import format_address
from overtick.net.limits import TokenBucket
from overtick.net.wire import Address
from overtick_server.status import ServerStatus

log = logging.getLogger(__name__)

PAGE = Path(overtick_assets.__file__).with_name("status.html")
CONNECTIONS_MAX = 64
REQUESTS_PER_S = 50.0
REQUESTS_BURST = 4.0
METRICS_TYPE = "text/plain; version=0.0.4; charset=utf-8"


@contextlib.asynccontextmanager
async def serve_http(
    address: Address, status: Callable[[], ServerStatus], metrics: Callable[[], bytes]
) -> AsyncIterator[None]:
    page = PAGE.read_bytes()
    app = web.Application(middlewares=[_RequestLimiter().limit])
    app.router.add_get("/", _route(lambda: page, "text/html; charset=utf-8"))
    app.router.add_get("/healthz", _route(lambda: b"ok\n", "text/plain"))
    app.router.add_get("/status", _route(lambda: msgspec.json.encode(status()), "application/json"))
    app.router.add_get("/metrics", _route(metrics, METRICS_TYPE))
    # Anyone can send a malformed request, and a traceback for each would bury the log.
    logging.getLogger("aiohttp.server").setLevel(logging.CRITICAL)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        server = await _listen(runner, address)
        log.info("status page at http://%s/", format_address(server.sockets[0].getsockname()[:2]))
        with contextlib.closing(server):
            yield
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, address: Address) -> asyncio.Server:
    def accept() -> asyncio.Protocol:
        assert runner.server is not None
        # The oldest connections are closed, so that idle ones cannot use up files or lock out a monitor.
        for connection in runner.server.connections[:-CONNECTIONS_MAX]:
            if connection.transport is not None:
                connection.transport.abort()
        return runner.server()

    return await _bind(accept, address)


def try_address(address: Address) -> None:
    """Raises UserError if `serve_http` would."""

    async def bind_and_close() -> None:
        (await _bind(asyncio.Protocol, address)).close()

    asyncio.run(bind_and_close())


async def _bind(accept: Callable[[], asyncio.Protocol], address: Address) -> asyncio.Server:
    try:
        return await asyncio.get_running_loop().create_server(accept, *address)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", "") or "not a host name"
        raise UserError(f"Cannot serve HTTP on {format_address(address)}: {cause}.") from error


def _route(body: Callable[[], bytes], content_type: str) -> Handler:
    async def handle(request: web.Request) -> web.Response:
        headers = {"Content-Type": content_type, "X-Content-Type-Options": "nosniff"}
        return web.Response(body=body(), headers=headers)

    return handle


class _RequestLimiter:
    """Rate limit: makes requests queue, so that a flood of them cannot delay the ticks."""

    def __init__(self) -> None:
        self._requests = TokenBucket(REQUESTS_PER_S, REQUESTS_BURST)
        self._turn = asyncio.Lock()

    @web.middleware
    async def limit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        async with self._turn:
            while request.transport and not self._requests.take(asyncio.get_running_loop().time()):
                await asyncio.sleep(1 / REQUESTS_PER_S)
        return await handler(request) if request.transport else web.Response(status=503)

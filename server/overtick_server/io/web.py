"""The status page and the metrics routes. They share the tick's event loop, so each does little."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Callable
from pathlib import Path

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

import overtick_assets
from overtick.net.address import format_address
from overtick.net.limits import TokenBucket
from overtick.net.wire import Address
from overtick_server.io.http_server import serve_app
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
    async with serve_app(app, address, CONNECTIONS_MAX) as bound:
        log.info("status page at http://%s/", format_address(bound))
        yield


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

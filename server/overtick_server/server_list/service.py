"""The list's HTTP server: limits the connections, and drops idle ones and silent servers."""

import asyncio
import contextlib
import logging
import sys
from collections import Counter
from collections.abc import AsyncIterator

from aiohttp import web

from overtick.net.address import format_address
from overtick.net.limits import source_of
from overtick.net.listing import SERVERS_MAX
from overtick.net.wire import Address
from overtick_server.io.http_server import bind
from overtick_server.server_list.routes import Routes

log = logging.getLogger(__name__)

# Each server keeps a connection open, which spares both ends the TLS handshakes. The rest are for readers.
CONNECTIONS_MAX = SERVERS_MAX + 5000
IDLE_S_MAX = 30.0  # From the start of one request to the start of the next.
SWEEP_EVERY_S = 1.0
BACKLOG = 2048  # After a restart every server comes back within five seconds.


class _LimitedServer(web.Server):
    def __init__(self, routes: Routes) -> None:
        super().__init__(self._handle, access_log=None, auto_decompress=False, max_headers=64)
        self._routes = routes
        self._active_s: dict[web.RequestHandler, float] = {}
        self._sources: dict[web.RequestHandler, str] = {}
        self._counts: Counter[str] = Counter()

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        host = (transport.get_extra_info("peername") or ["0.0.0.0"])[0]
        source = source_of(host)
        is_greedy = self._counts[source] >= 2 * self._routes.requests_per_s and not self._routes.is_proxy(
            host
        )
        if is_greedy or len(self._sources) >= CONNECTIONS_MAX:
            transport.abort()
            return
        self._sources[handler], self._active_s[handler] = source, self._loop.time()
        self._counts[source] += 1

    def connection_lost(self, handler: web.RequestHandler, exc: BaseException | None = None) -> None:
        super().connection_lost(handler, exc)
        if source := self._sources.pop(handler, None):
            del self._active_s[handler]
            self._counts[source] -= 1
            if not self._counts[source]:
                del self._counts[source]

    async def sweep(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_EVERY_S)
            now_s = self._loop.time()
            self._routes.registry.drop_silent(now_s)
            for handler, active_s in self._active_s.items():
                if now_s > active_s + IDLE_S_MAX and handler.transport:
                    handler.transport.abort()

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.protocol in self._active_s:
            self._active_s[request.protocol] = self._loop.time()
        return await self._routes.handle(request)


@contextlib.asynccontextmanager
async def serve(address: Address, routes: Routes) -> AsyncIterator[int]:
    """Gives the port. Raises UserError if it cannot be opened."""
    # Anyone can send a malformed request or hang up, and a traceback for each would bury the log.
    logging.getLogger("aiohttp.server").setLevel(logging.CRITICAL)
    _allow_many_files()
    server = _LimitedServer(routes)
    listener = await bind(server, address, backlog=BACKLOG)
    bound: Address = listener.sockets[0].getsockname()[:2]
    log.info("listening at http://%s/", format_address(bound))
    sweeper = asyncio.create_task(server.sweep())
    try:
        yield bound[1]
    finally:
        sweeper.cancel()
        listener.close()
        server.pre_shutdown()
        await server.shutdown(0.1)


def _allow_many_files() -> None:
    """A connection is a file, and so is its challenge. The usual soft limit is 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * CONNECTIONS_MAX if hard == resource.RLIM_INFINITY else min(2 * CONNECTIONS_MAX, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
        if wanted < CONNECTIONS_MAX:
            log.warning("The system allows only %d open files, which limits the servers.", wanted)

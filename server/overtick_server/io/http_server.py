"""HTTP server: runs an aiohttp application on an address, with a limit on its connections."""

import asyncio
import contextlib
import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable

from aiohttp import web

from overtick.errors import UserError
from overtick.net.address import format_address
from overtick.net.limits import source_of
from overtick.net.wire import Address
from overtick_server.io.bind_errors import cause_of


@contextlib.asynccontextmanager
async def serve_app(app: web.Application, address: Address, connections_max: int) -> AsyncIterator[Address]:
    """Gives the address that it has bound. Raises UserError."""
    # Anyone can send a malformed request, and a traceback for each would bury the log.
    logging.getLogger("aiohttp.server").setLevel(logging.CRITICAL)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, auto_decompress=False)
    await runner.setup()

    def accept() -> asyncio.Protocol:
        assert runner.server is not None
        transports = [each.transport for each in runner.server.connections if each.transport is not None]
        _make_room([transport for transport in transports if not transport.is_closing()], connections_max)
        return runner.server()

    try:
        with contextlib.closing(await bind(accept, address)) as server:
            yield server.sockets[0].getsockname()[:2]
    finally:
        await runner.cleanup()


def try_address(address: Address) -> None:
    """Raises UserError if `serve_app` would."""

    async def bind_and_close() -> None:
        (await bind(asyncio.Protocol, address)).close()

    asyncio.run(bind_and_close())


def _make_room(transports: list[asyncio.Transport], connections_max: int) -> None:
    """Closes the oldest connections of whoever has the most, so that idle ones lock no one else out."""
    if len(transports) <= connections_max:
        return
    sources = {each: source_of((each.get_extra_info("peername") or ("",))[0]) for each in transports}
    counts = Counter(sources.values())
    for transport in sorted(transports, key=lambda each: -counts[sources[each]])[:-connections_max]:
        transport.abort()


async def bind(
    accept: Callable[[], asyncio.Protocol], address: Address, backlog: int = 100
) -> asyncio.Server:
    """Raises UserError."""
    try:
        return await asyncio.get_running_loop().create_server(accept, *address, backlog=backlog)
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot serve HTTP on {format_address(address)}: {cause_of(error)}.") from error

"""Port mapping: keeps the server's ports open on the router, and explains why if it cannot."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from ipaddress import IPv4Address

from overtick.net.reachability import RouterReport
from overtick_server.io.upnp import PORT_IS_TAKEN, Port, Router, RouterError, find_router

LEASE_S = 600  # If the server is killed, its ports close after this long.
RENEW_EVERY_S = 60.0  # Far more often than the lease needs, as a router that restarts forgets its mappings.
CLOSE_WAIT_S = 0.7  # The server has two seconds to exit.


class PortMapper:
    """Call `renew` at the start and every RENEW_EVERY_S, and `close` at the end. `bind` is the game's."""

    def __init__(self, bind: str = "", find: Callable[[], Awaitable[Router | None]] = find_router) -> None:
        self._bind, self._find = bind, find
        self._router: Router | None = None
        self._opened: set[Port] = set()

    async def renew(self, game: Port, web: list[Port]) -> RouterReport:
        ports = ", ".join(map(str, [game, *web]))
        by_hand = f"forward {ports} to this machine"
        try:
            router = await self._connect()
            if router is None:
                advice = f"Turn on UPnP in its settings, or {by_hand} there."
                return RouterReport(problem=f"No router answered. {advice}")
            if self._bind not in ("", "0.0.0.0", router.own_host):
                listens = f"the server listens only on {self._bind}. Leave out --bind."
                return RouterReport(problem=f"The router would forward to {router.own_host}, but {listens}")
            outer_host = await router.outer_host()
            if outer_host is None or not outer_host.is_global:
                return RouterReport(problem=_behind_another(outer_host, ports))
        except RouterError as error:
            return RouterReport(problem=f"The router's UPnP gave {error}. In its settings, {by_hand}.")
        if problem := await self._open(router, [game]):
            return RouterReport(problem=problem)
        problem = await self._open(router, web)
        return RouterReport(str(outer_host), bool(web) and not problem, problem)

    async def close(self) -> None:
        if router := self._router:
            closing = asyncio.gather(*map(router.close, self._opened), return_exceptions=True)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(closing, CLOSE_WAIT_S)

    async def _connect(self) -> Router | None:
        """Searches again only if the known router has stopped answering, as after its restart."""
        if self._router:
            with contextlib.suppress(RouterError):
                await self._router.outer_host()
                return self._router
        found = await self._find()
        self._router = found or self._router
        return found

    async def _open(self, router: Router, ports: list[Port]) -> str:
        for port in ports:
            self._opened.add(port)  # Before the request, in case the server stops during it.
            try:
                await router.open(port, LEASE_S)
            except RouterError as error:
                if error.code:
                    self._opened.discard(port)  # It may be another machine's, which must not be closed.
                if error.code == PORT_IS_TAKEN:
                    return (
                        f"The router refused {port}: it is in use for another machine. Choose another port."
                    )
                advice = (
                    f"Allow UPnP for this machine in its settings, or forward the port to {router.own_host}."
                )
                return f"The router refused {port} ({error}). {advice}"
        return ""


def _behind_another(outer_host: IPv4Address | None, ports: str) -> str:
    if outer_host is None:
        cause = "The router has no public address: it is behind another router, or offline."
    else:
        cause = f"The router is behind another router: its own address, {outer_host}, is not public."
    return (
        f"{cause} If the outer one is yours, forward {ports} on both. If it is your provider's, "
        "ask them for a public IPv4 address, or let a friend host."
    )

"""The publisher: makes a server reachable and known, through the router, the lists and the host's game."""

import asyncio
import logging
from collections.abc import Callable

import msgspec

from overtick.net.address import format_invitation, format_link, parse_address
from overtick.net.listing import ANNOUNCE_EVERY_S, parse_list_url
from overtick.net.reachability import Reachability, RouterReport
from overtick_server.config import Config
from overtick_server.containment import contained
from overtick_server.io.gateway_settings import GatewayReport
from overtick_server.io.gateway_supervisor import GatewaySupervisor
from overtick_server.status import ServerStatus, results

log = logging.getLogger(__name__)

POLL_EVERY_S = 0.2
_LOOPBACK = ("127.0.0.1", "::1", "localhost")


class Publisher:
    """`list_tokens` is where the game port looks up the challenges that it should answer."""

    def __init__(
        self,
        config: Config,
        status: Callable[[], ServerStatus],
        port: int,
        gateway: GatewaySupervisor | None,
        list_tokens: set[bytes],
    ) -> None:
        self._config, self._status, self._port = config, status, port
        self._gateway = gateway
        self._list_tokens = list_tokens
        self._fingerprint = status().fingerprint
        self._router: RouterReport | None = None
        self._router_has_answered = asyncio.Event()

    async def run(self, local: bool) -> None:
        """Runs until it is cancelled, and then closes the router's ports. Its failure spares the match."""
        with contained("making the server known"):
            async with asyncio.TaskGroup() as group:
                if self._config.upnp:
                    group.create_task(self._keep_ports_open())
                if self._config.lists:
                    group.create_task(self._announce())
                if local and not self._config.is_loopback:
                    group.create_task(self._tell_the_host())

    @property
    def _web(self) -> GatewayReport:
        return self._gateway.report if self._gateway else GatewayReport()

    @property
    def _public_web_port(self) -> int:
        """The gateway's port, unless it is behind a proxy on this machine."""
        is_hidden = self._gateway and parse_address(self._config.web)[0] in _LOOPBACK
        return 0 if is_hidden and not self._config.is_loopback else self._web.http_port

    async def _gateway_started(self) -> None:
        while self._gateway and self._web == GatewayReport():
            await asyncio.sleep(POLL_EVERY_S)

    async def _keep_ports_open(self) -> None:
        # Imported here, because the library is slow to import and a local match should start at once.
        from overtick_server.io.port_mapping import RENEW_EVERY_S, PortMapper
        from overtick_server.io.upnp import Port

        mapper = PortMapper(self._config.bind)
        await self._gateway_started()
        try:
            while True:
                web = [Port("TCP", self._public_web_port), Port("UDP", self._web.udp_port)]
                report = await mapper.renew(Port("UDP", self._port), [port for port in web if port.number])
                if report != self._router:
                    self._router = report
                    self._log_router(report)
                self._router_has_answered.set()
                await asyncio.sleep(RENEW_EVERY_S)
        finally:
            await mapper.close()

    def _log_router(self, report: RouterReport) -> None:
        if host := report.public_host:
            invitation = format_invitation((host, self._port), self._fingerprint)
            log.info("the router has opened the game's port; the invitation is %s", invitation)
            if report.web_is_open and self._public_web_port:
                log.info(
                    "the browser's link is %s", format_link((host, self._web.http_port), self._fingerprint)
                )
        if report.problem:
            log.warning("%s", report.problem)

    async def _announce(self) -> None:
        from overtick_server.io.announcer import Announcer

        urls = dict.fromkeys(map(parse_list_url, self._config.lists))
        announcers = [Announcer(url, self._config.bind) for url in urls]
        self._list_tokens.update(announcer.token for announcer in announcers)
        if self._config.upnp:
            await self._router_has_answered.wait()
        while True:
            for announcer in announcers:
                announcer.announce(self._status(), self._port, self._public_web_port)
            await asyncio.sleep(ANNOUNCE_EVERY_S)

    async def _tell_the_host(self) -> None:
        told = None
        while True:
            web = self._web
            now = Reachability(
                self._fingerprint, self._port, web.http_port, web.udp_port, web.error, self._router
            )
            if now != told:
                told = now
                results.info("%s", msgspec.json.encode(now).decode())
            await asyncio.sleep(POLL_EVERY_S)

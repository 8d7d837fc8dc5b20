"""UPnP: finds the local network's router, and asks it for its public address and for port mappings."""

import asyncio
import contextlib
import socket
from ipaddress import IPv4Address
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import aiohttp
from async_upnp_client.client import UpnpRequester, UpnpService
from async_upnp_client.client_factory import UpnpFactory
from async_upnp_client.const import HttpRequest, HttpResponse
from async_upnp_client.exceptions import UpnpActionError, UpnpError
from async_upnp_client.search import SsdpSearchListener
from async_upnp_client.utils import CaseInsensitiveDict

from overtick.text import plain

GATEWAY_DEVICE = "urn:schemas-upnp-org:device:InternetGatewayDevice:1"  # Later versions answer to it too.
SEARCHES = 3
SEARCH_WAIT_S = 1  # A router may wait up to this long before it answers.
REQUEST_TIMEOUT_S = 3.0
DESCRIPTION_TIMEOUT_S = 10.0
REPLY_BYTES_MAX = 256 * 1024
PORT_IS_TAKEN = 718
ONLY_PERMANENT_LEASES = 725


class Port(NamedTuple):
    protocol: str  # UDP or TCP
    number: int

    def __str__(self) -> str:
        return f"{self.protocol} port {self.number}"


class RouterError(Exception):
    """The router has refused, with one of UPnP's error codes, or has failed to answer properly."""

    def __init__(self, text: str, code: int = 0) -> None:
        super().__init__(plain(text, 80))
        self.code = code


class Router:
    """One of a router's connections to the internet. Every method can raise RouterError."""

    def __init__(self, service: UpnpService, own_host: str) -> None:
        self.own_host = own_host  # This machine's address, as the router sees it.
        self._service = service

    async def outer_host(self) -> IPv4Address | None:
        """Returns the router's address on the far side. Some give none when that is not a public one."""
        reply = await self._call("GetExternalIPAddress")
        try:
            address = IPv4Address(str(reply.get("NewExternalIPAddress")).strip())
        except ValueError:
            return None
        return None if address.is_unspecified else address

    async def open(self, port: Port, lease_s: int) -> None:
        """Maps the same number outside and inside. Opening a port again renews its lease."""
        inside = {"NewInternalPort": port.number, "NewInternalClient": self.own_host, "NewEnabled": True}
        terms = {"NewPortMappingDescription": "Overtick", "NewLeaseDuration": lease_s}
        try:
            await self._call("AddPortMapping", **_outside(port), **inside, **terms)
        except RouterError as error:
            if error.code != ONLY_PERMANENT_LEASES or not lease_s:
                raise
            await self.open(port, 0)

    async def close(self, port: Port) -> None:
        await self._call("DeletePortMapping", **_outside(port))

    async def _call(self, action: str, **arguments: Any) -> dict[str, Any]:
        try:
            return dict(await self._service.action(action).async_call(**arguments))
        except UpnpActionError as error:
            raise RouterError(
                f"error {error.error_code}, {error.error_desc}", error.error_code or 0
            ) from error
        except Exception as error:  # The library lets many kinds through, for a reply that is malformed.
            raise RouterError("no proper answer") from error


async def find_router() -> Router | None:
    """Returns None if no router answers. Raises RouterError if one does, and cannot be used."""
    found = await _search()
    if found is None:
        return None
    host, location = found
    try:
        async with asyncio.timeout(DESCRIPTION_TIMEOUT_S):
            device = await UpnpFactory(_Requester(host), non_strict=True).async_create_device(location)
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect((host, 9))  # For UDP this asks the routing table, and sends nothing.
            own_host = probe.getsockname()[0]
    except Exception as error:
        raise RouterError("no proper description of itself") from error
    routers = [Router(each, own_host) for each in device.all_services if each.has_action("AddPortMapping")]
    for router in routers[:-1]:  # A DSL router often describes a connection that is not in use.
        with contextlib.suppress(RouterError):
            if await router.outer_host():
                return router
    return routers[-1] if routers else None


async def _search() -> tuple[str, str] | None:
    """Returns the first router's address, and the URL of its description."""
    answers: asyncio.Queue[tuple[str, str]] = asyncio.Queue()

    def note(headers: CaseInsensitiveDict) -> None:
        if (
            "InternetGatewayDevice" in headers.get("st", "") and answers.empty()
        ):  # Some devices answer anything.
            answers.put_nowait((headers["_host"], headers.get("location", "")))

    listener = SsdpSearchListener(callback=note, timeout=SEARCH_WAIT_S, search_target=GATEWAY_DEVICE)
    try:
        await listener.async_start()
        for _ in range(SEARCHES):
            listener.async_search()
            with contextlib.suppress(TimeoutError):
                return await asyncio.wait_for(answers.get(), SEARCH_WAIT_S)
    except (OSError, UpnpError):
        pass  # This machine has no network.
    finally:
        listener.async_stop()
    return None


class _Requester(UpnpRequester):
    """Talks only to the device that answered the search, whatever URLs it gives, and bounds its replies."""

    def __init__(self, host: str) -> None:
        self._host = host

    async def async_http_request(self, http_request: HttpRequest) -> HttpResponse:
        if urlsplit(http_request.url).hostname != self._host:
            raise UpnpError("a URL on another host")
        async with aiohttp.request(
            http_request.method,
            http_request.url,
            headers=http_request.headers,
            data=http_request.body,
            allow_redirects=False,
            timeout=aiohttp.ClientTimeout(total=REQUEST_TIMEOUT_S),
        ) as response:
            body = b""
            async for chunk in response.content.iter_any():
                body += chunk
                if len(body) > REPLY_BYTES_MAX:
                    raise UpnpError("a reply that is too long")
            return HttpResponse(response.status, response.headers, body.decode(errors="replace"))


def _outside(port: Port) -> dict[str, object]:
    # The library's own IgdDevice cannot leave the remote host empty, which is how UPnP says "anyone".
    return {"NewRemoteHost": "", "NewExternalPort": port.number, "NewProtocol": port.protocol}

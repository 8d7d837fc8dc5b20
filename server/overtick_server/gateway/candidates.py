"""ICE candidates: the addresses at which a browser is told to look for the gateway's UDP port."""

import re
import socket
from ipaddress import ip_address

import ifaddr

from overtick.errors import UserError
from overtick.net.address import parse_address
from overtick.net.wire import Address

CANDIDATES_MAX = 8
WILDCARDS = ("0.0.0.0", "::")


class Candidates:
    """`hosts` and `port` are what the UDP port is bound to. Raises UserError if `public` cannot be found."""

    def __init__(self, hosts: list[str], port: int, public: str) -> None:
        self._port = port
        self._is_wildcard = hosts[0] in WILDCARDS
        self._public = _resolve(parse_address(public, port)) if public else []
        self._own = _interface_addresses() if self._is_wildcard else hosts

    def for_browser(self, browser_host: str, page_host: str) -> list[Address]:
        """`page_host` is the host in the page's URL, which behind a router or Docker is the best guess."""
        # The internet is not told the addresses of the local network, nor that network those of loopback.
        hosts = [host for host in self._own if _scope(host) >= _scope(browser_host)]
        page_host = "127.0.0.1" if page_host == "localhost" else page_host
        if re.fullmatch(r"[\w.:-]{1,253}", page_host, re.ASCII):
            hosts.insert(0 if self._is_wildcard else len(hosts), page_host)
        candidates = [*self._public, *((host, self._port) for host in hosts)]
        return list(dict.fromkeys(candidates))[:CANDIDATES_MAX]


def is_private(host: str) -> bool:
    return not ip_address(host).is_global


def _scope(host: str) -> int:
    return 0 if ip_address(host).is_loopback else 1 if is_private(host) else 2


def _resolve(address: Address) -> list[Address]:
    try:
        found = socket.getaddrinfo(*address, type=socket.SOCK_DGRAM)
    except (OSError, UnicodeError) as error:
        raise UserError(f"web_public_address: Cannot find {address[0]}.") from error
    return [(str(each[4][0]), address[1]) for each in found]


def _interface_addresses() -> list[str]:
    """IPv4 comes first, and loopback last."""
    written = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    addresses = [ip_address(each if isinstance(each, str) else each[0]) for each in written]
    usable = [address for address in addresses if not address.is_link_local]
    return [str(each) for each in sorted(usable, key=lambda address: (address.is_loopback, address.version))]

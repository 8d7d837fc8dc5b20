"""The overtick-list command."""

import argparse
import asyncio
import logging
from functools import partial
from ipaddress import ip_network

from overtick.net.address import parse_address
from overtick.net.listing import SERVERS_MAX
from overtick.version import describe
from overtick_server.entry import exit_status_of
from overtick_server.io.signals import watch_signals
from overtick_server.server_list.registry import SERVERS_PER_ADDRESS, Registry
from overtick_server.server_list.routes import Routes
from overtick_server.server_list.service import serve

DEFAULT_PORT = 8080


def main() -> int:
    arguments = _parser().parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)-7s %(message)s")
    return exit_status_of("overtick-list", lambda: asyncio.run(_run(arguments)))


async def _run(arguments: argparse.Namespace) -> None:
    stop = asyncio.Event()
    watch_signals(stop.set, reload=lambda: None)
    routes = Routes(Registry(arguments.max_servers, arguments.max_per_address), arguments.trust_proxy)
    async with serve(parse_address(arguments.http, DEFAULT_PORT), routes):
        await stop.wait()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="overtick-list",
        description="Runs a list of Overtick servers. A server joins it with: overtick-server --list URL",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add_limit = partial(add, type=_server_count, metavar="N")
    add("--version", action="version", version=f"%(prog)s {describe()}")
    http_help = "where to listen; 0.0.0.0 is every IPv4 address (default: %(default)s)"
    add("--http", metavar="HOST:PORT", default=f"127.0.0.1:{DEFAULT_PORT}", help=http_help)
    proxy_help = "believe X-Forwarded-For from this address or network; can be repeated"
    add("--trust-proxy", type=ip_network, action="append", default=[], metavar="NETWORK", help=proxy_help)
    add_limit("--max-servers", default=SERVERS_MAX, help="servers in all (default and most: %(default)s)")
    address_help = "servers at one IPv4 address or IPv6 /64 (default: %(default)s)"
    add_limit("--max-per-address", default=SERVERS_PER_ADDRESS, help=address_help)
    return parser


def _server_count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= SERVERS_MAX):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to {SERVERS_MAX}")
    return int(text)

"""Server lists: reads the lists that the player has added, again and again while they are on show."""

import contextlib
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Annotated

import msgspec

from overtick.errors import UserError
from overtick.net import listing
from overtick.net.a2s import TEXT_LENGTH_MAX, InfoReply
from overtick.net.address import parse_address
from overtick.net.wire import Address
from overtick.text import plain
from overtick_client.platform.interface import Download, StartDownload

READ_EVERY_S = 2.0
SERVERS_PER_EXTRA_S = 200  # A long list is read less often: one of 5,000 servers, every 27 s.
PROBLEM_LENGTH_MAX = 160

Servers = dict[Address, InfoReply]

_Document = Annotated[list[listing.ListedServer], msgspec.Meta(max_length=listing.SERVERS_MAX)]


@dataclass
class ServerList:
    servers: Servers = field(default_factory=dict)
    problem: str = ""
    is_read: bool = False  # Whether the first attempt is over.
    download: Download[Servers] | None = None
    due_s: float = float("-inf")


class ServerLists:
    """Contacts nobody except in `poll`. `servers` is replaced, never changed, when a list has been read."""

    def __init__(self, start_download: StartDownload) -> None:
        self.lists: dict[str, ServerList] = {}
        self.servers: Servers = {}
        self._start_download = start_download

    def close(self) -> None:
        self.poll([], 0.0)

    def poll(self, urls: list[str], now_s: float) -> None:
        before = self.lists
        self.lists = {url: before.get(url) or ServerList() for url in urls[: listing.LISTS_MAX]}
        removals = [each for url, each in before.items() if url not in self.lists]
        for removed in removals:
            if removed.download:
                removed.download.stop()
        finished = [url for url, each in self.lists.items() if self._advance(url, each, now_s)]
        if finished or removals:
            self.servers = {at: info for each in self.lists.values() for at, info in each.servers.items()}

    def _advance(self, url: str, state: ServerList, now_s: float) -> bool:
        """Returns whether an attempt has just ended."""
        download = state.download
        if download is None and now_s >= state.due_s:
            try:
                document_url = listing.parse_list_url(url) + listing.SERVERS_PATH
                state.download = self._start_download(
                    document_url, listing.DOCUMENT_BYTES_MAX, parse_document
                )
            except UserError as error:  # The saved file was edited by hand.
                state.problem, state.is_read, state.due_s = str(error), True, float("inf")
        if download is None or (download.result is None and not download.failure):
            return False
        state.servers, state.problem = download.result or {}, plain(download.failure, PROBLEM_LENGTH_MAX)
        state.download, state.is_read = None, True
        state.due_s = now_s + READ_EVERY_S + len(state.servers) / SERVERS_PER_EXTRA_S
        return True


def parse_document(document: bytes, list_host: str) -> Servers:
    """Raises UserError. A list on the internet cannot point the game at the player's own network."""
    try:
        entries = msgspec.json.decode(document, type=_Document)
    except (ValueError, RecursionError) as error:
        raise UserError(f"It is not a list of servers: {error}") from error
    allows_private, servers = not ip_address(list_host).is_global, {}
    for entry in entries:
        with contextlib.suppress(UserError, ValueError):  # An address must be numeric.
            host, port = parse_address(entry.address)
            numeric = ip_address(host)
            if (
                (numeric.is_global or allows_private)
                and not numeric.is_multicast
                and port >= listing.PORT_MIN
            ):
                servers[str(numeric), port] = _info(entry)
    return servers


def _info(entry: listing.ListedServer) -> InfoReply:
    name, level, mode = (plain(text, TEXT_LENGTH_MAX) for text in (entry.name, entry.map, entry.mode))
    bots = min(entry.bots, entry.players)
    return InfoReply(name, level, mode, entry.players, entry.max_players, bots, entry.locked, entry.version)

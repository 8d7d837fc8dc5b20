"""The list's HTTP routes: announcements come in, and the document and the page go out."""

import asyncio
import gzip
import hashlib
from collections.abc import Sequence
from functools import cached_property
from http import HTTPStatus
from ipaddress import IPv4Network, IPv6Network, ip_address

import msgspec
from aiohttp import web

import overtick_assets
from overtick.errors import UserError
from overtick.net.address import format_address
from overtick.net.limits import SourceBuckets
from overtick.net.listing import (
    ANNOUNCE_PATH,
    ANNOUNCEMENT_BYTES_MAX,
    SERVERS_PATH,
    Announcement,
    Verdict,
)
from overtick_server.server_list.challenge import is_answered
from overtick_server.server_list.registry import SERVERS_PER_ADDRESS, Registry

REBUILD_AFTER_S = 1.0
CACHED_FOR_S = 2
READ_COST = 4.0  # In announcements.
CHUNK_BYTES = 64 * 1024
PAGE_POLICY = "default-src 'self'; style-src 'unsafe-inline'; img-src data:"
FILES = {
    "/": ("list/index.html", "text/html; charset=utf-8"),
    "/list.js": ("list/list.js", "text/javascript; charset=utf-8"),
    "/title.ttf": ("fonts/Play-Bold.ttf", "font/ttf"),
}

_decode = msgspec.json.Decoder(Announcement).decode


class _Resource:
    """A body that is the same for every reader, and so is hashed and compressed once."""

    def __init__(self, body: bytes, content_type: str, cached_for_s: int) -> None:
        self.body = body
        self.headers = {
            "Content-Type": content_type,
            "Cache-Control": f"public, max-age={cached_for_s}",
            "ETag": f'W/"{hashlib.sha256(body).hexdigest()[:32]}"',
            "Vary": "Accept-Encoding",
            "Access-Control-Allow-Origin": "*",
            "X-Content-Type-Options": "nosniff",
            "Content-Security-Policy": PAGE_POLICY,
        }

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.body, compresslevel=1)


class Routes:
    def __init__(self, registry: Registry, proxies: Sequence[IPv4Network | IPv6Network] = ()) -> None:
        self.registry = registry
        # Each server announces once in five seconds, so this leaves most of an address's rate for reading.
        self.requests_per_s = max(registry.per_address_max, SERVERS_PER_ADDRESS)
        self._rates = SourceBuckets(self.requests_per_s, 4 * self.requests_per_s)
        self._proxies = proxies
        self._files = {
            path: _Resource((overtick_assets.ROOT / name).read_bytes(), content_type, 300)
            for path, (name, content_type) in FILES.items()
        }
        self._document: _Resource | None = None
        self._built_s = 0.0

    def is_proxy(self, host: str) -> bool:
        return any(ip_address(host) in network for network in self._proxies)

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        now_s = asyncio.get_running_loop().time()
        announces = request.method == "POST" and request.path == ANNOUNCE_PATH
        sender = self._sender(request)
        if not self._rates.of(sender or request.remote or "").take(now_s, 1.0 if announces else READ_COST):
            return _refusal(HTTPStatus.TOO_MANY_REQUESTS, "This address sends the list too many requests.")
        if announces:
            return await self._announce(request, sender, now_s)
        resource = (
            self._current_document(now_s) if request.path == SERVERS_PATH else self._files.get(request.path)
        )
        if resource is None or request.method not in ("GET", "HEAD"):
            return _refusal(HTTPStatus.NOT_FOUND, "The list has no such route. Check its URL.")
        return await _send(request, resource)

    def _sender(self, request: web.BaseRequest) -> str | None:
        """Returns None if a request was forwarded, and no trusted proxy says from where."""
        hops = [hop for header in request.headers.getall("X-Forwarded-For", ()) for hop in header.split(",")]
        host = request.remote
        if host is None or not self.is_proxy(host):
            return None if hops or "Forwarded" in request.headers else host
        # Each proxy appends its peer. Whatever stands before the last of those is the sender's own word.
        while host and self.is_proxy(host):
            host = _numeric(hops.pop()) if hops else None
        return host

    async def _announce(self, request: web.BaseRequest, host: str | None, now_s: float) -> web.Response:
        if host is None:
            problem = "A proxy hides the server's address. The list's owner must set --trust-proxy for it."
            return _refusal(HTTPStatus.FORBIDDEN, problem)
        if (request.content_length or ANNOUNCEMENT_BYTES_MAX + 1) > ANNOUNCEMENT_BYTES_MAX:
            problem = f"An announcement has a Content-Length of at most {ANNOUNCEMENT_BYTES_MAX}."
            return _refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, problem)
        try:
            announcement = _decode(await request.content.read())
        except (ValueError, RecursionError) as error:
            return _refusal(HTTPStatus.BAD_REQUEST, f"The announcement is malformed: {str(error)[:200]}")
        address = (host, announcement.port)
        try:
            is_challenged = self.registry.needs_challenge(host, announcement, now_s)
            if is_challenged and not await is_answered(address, bytes.fromhex(announcement.token)):
                raise UserError(
                    f"UDP port {announcement.port} at {host} did not answer the list's challenge. "
                    "Open that port in the firewall, and forward it on the router under the same number."
                )
            self.registry.put(host, announcement, now_s, answered=is_challenged)
        except UserError as error:
            return _refusal(HTTPStatus.CONFLICT, str(error))
        return _reply(HTTPStatus.OK, Verdict(format_address(address)))

    def _current_document(self, now_s: float) -> _Resource:
        if self._document is None or now_s >= self._built_s + REBUILD_AFTER_S:
            self._document = _Resource(self.registry.document(), "application/json", CACHED_FOR_S)
            self._built_s = now_s
        return self._document


async def _send(request: web.BaseRequest, resource: _Resource) -> web.StreamResponse:
    """Sends a piece at a time, so that a slow reader does not hold a copy of the whole document."""
    if request.headers.get("If-None-Match") == resource.headers["ETag"]:
        return web.Response(status=HTTPStatus.NOT_MODIFIED, headers=resource.headers)
    response, body = web.StreamResponse(headers=resource.headers), resource.body
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        response.headers["Content-Encoding"], body = "gzip", resource.compressed
    response.content_length = len(body)
    await response.prepare(request)
    for start in range(0, len(body) if request.method == "GET" else 0, CHUNK_BYTES):
        await response.write(body[start : start + CHUNK_BYTES])
    return response


def _reply(status: HTTPStatus, verdict: Verdict) -> web.Response:
    return web.Response(status=status, body=msgspec.json.encode(verdict), content_type="application/json")


def _refusal(status: HTTPStatus, problem: str) -> web.Response:
    return _reply(status, Verdict(error=problem))


def _numeric(text: str) -> str | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return str(getattr(address, "ipv4_mapped", None) or address)

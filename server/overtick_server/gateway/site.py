"""The gateway's HTTP routes: the static site, the server's description, and WebRTC signalling."""

import asyncio
import contextlib
import mimetypes
import os
import time
from ipaddress import ip_address
from pathlib import Path

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from overtick.errors import UserError
from overtick.net.address import format_address, parse_address
from overtick.net.limits import SourceBuckets
from overtick_server.gateway.candidates import Candidates, is_private
from overtick_server.gateway.endpoint import Endpoint, FullError
from overtick_server.gateway.replays import replay_routes
from overtick_server.io.gateway_settings import GatewaySettings

OFFER_BYTES_MAX = 16 * 1024
OFFER_WAIT_S = 10.0
SOURCE_REQUESTS_PER_S = 50.0
SOURCE_REQUESTS_BURST = 2000.0
HASHED_FOLDER = "files/"
# Python's own table, because Windows' registry often calls JavaScript plain text.
MEDIA_TYPES = mimetypes.MimeTypes().types_map[True] | {".mjs": "text/javascript", ".wasm": "application/wasm"}


class _Signal(msgspec.Struct):
    sdp: str


class Site:
    def __init__(self, settings: GatewaySettings, endpoint: Endpoint, candidates: Candidates) -> None:
        self.settings = settings
        self._endpoint = endpoint
        self._candidates = candidates
        self._folder = Path(os.fsdecode(settings.site)).resolve()
        self._requests = SourceBuckets(SOURCE_REQUESTS_PER_S, SOURCE_REQUESTS_BURST)
        self.app = web.Application(middlewares=[self._limit], client_max_size=OFFER_BYTES_MAX)
        self.app.router.add_get("/server.json", self._describe)
        self.app.router.add_post("/offer", self._answer)
        self.app.add_routes(replay_routes(lambda: self.settings))
        self.app.router.add_get("/{path:.*}", self._file)

    @web.middleware
    async def _limit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self._requests.of(_browser_host(request)).take(time.monotonic()):
            return _error(429, "Your address has sent this server too many requests. Wait a minute.")
        return await handler(request)

    async def _describe(self, request: web.Request) -> web.Response:
        address = format_address((_page_host(request), self.settings.game_port))
        body = {"name": self.settings.name, "address": address}
        return web.json_response(body, headers={"Cache-Control": "no-store"})

    async def _answer(self, request: web.Request) -> web.Response:
        host = _browser_host(request)
        candidates = self._candidates.for_browser(host, _page_host(request))
        try:
            async with asyncio.timeout(OFFER_WAIT_S):
                offer = msgspec.json.decode(await request.read(), type=_Signal)
            answer = self._endpoint.answer(offer.sdp, host, candidates, time.monotonic())
        except web.HTTPRequestEntityTooLarge:
            return _error(413, f"The browser's offer is over {OFFER_BYTES_MAX} bytes.")
        except (ValueError, msgspec.MsgspecError, RecursionError, TimeoutError):
            return _error(400, 'The browser did not send JSON with its offer in "sdp".')
        except UserError as error:
            return _error(503 if isinstance(error, FullError) else 400, str(error))
        return web.json_response({"sdp": answer})

    async def _file(self, request: web.Request) -> web.StreamResponse:
        """aiohttp sends the `.gz` beside a file to a browser that takes it."""
        name = request.match_info["path"] or "index.html"
        parts = name.split("/")
        # Windows would read a backslash or a colon as a way out of the folder, even to another machine.
        if any(not part or part.startswith(".") or set(part) & set("\\:\0") for part in parts):
            raise web.HTTPNotFound
        path = self._folder.joinpath(*parts)
        if not os.path.isfile(path):  # noqa: PTH113 (Path's raises for a name that is too long.)
            raise web.HTTPNotFound
        headers = {
            "Content-Type": MEDIA_TYPES.get(path.suffix, "application/octet-stream"),
            "Cache-Control": "max-age=31536000, immutable" if name.startswith(HASHED_FOLDER) else "no-cache",
            "X-Content-Type-Options": "nosniff",
        }
        return web.FileResponse(path, headers=headers)


def _browser_host(request: web.Request) -> str:
    """A proxy on the local network is believed. This serves HTTP's limits alone: bans go by UDP addresses."""
    host = request.remote or "0.0.0.0"
    if is_private(host) and (forwarded := request.headers.getall("X-Forwarded-For", None)):
        with contextlib.suppress(ValueError):
            return str(ip_address(forwarded[-1].rpartition(",")[2].strip()))
    return host


def _page_host(request: web.Request) -> str:
    try:
        return parse_address(request.headers.get("Host", ""))[0]
    except UserError:
        return "localhost"


def _error(status: int, sentence: str) -> web.Response:
    return web.json_response({"error": sentence}, status=status)

"""The gateway's routes for recordings. Only those of ended matches with no password are served."""

import asyncio
import os
from collections.abc import Callable
from datetime import UTC, datetime
from html import escape
from pathlib import Path

from aiohttp import web

from overtick.errors import UserError
from overtick.files.replays import newest_first
from overtick.replay.reader import Recording
from overtick_server.io.gateway_settings import GatewaySettings

LISTED_MAX = 50
_NAME = r"[A-Za-z0-9_-]{1,120}\.otr"
_PAGE = """<!doctype html><meta charset="utf-8"><title>Replays</title><link rel="icon" href="data:,">
<style>body{{background:#060b18;color:#f4f8ff;font:18px sans-serif;margin:3em}}a{{color:#2be3ff}}td{{padding:.3em 1em}}</style>
<h1>Replays of {name}</h1><table>{rows}</table>"""  # noqa: E501


def replay_routes(settings: Callable[[], GatewaySettings]) -> list[web.RouteDef]:
    reading = asyncio.Lock()  # One thread at a time, so that the relay keeps its share of the GIL.

    def folder() -> Path:
        if not settings().replays:
            raise web.HTTPNotFound(text="This server has no public replays.")
        return Path(os.fsdecode(settings().replays))

    async def listing(_: web.Request) -> web.Response:
        async with reading:
            rows = await asyncio.to_thread(_rows, folder())
        return web.Response(
            text=_PAGE.format(name=escape(settings().name), rows=rows), content_type="text/html"
        )

    async def file(request: web.Request) -> web.StreamResponse:
        path = folder() / request.match_info["name"]
        async with reading:
            if await asyncio.to_thread(_public, path) is None:
                raise web.HTTPNotFound(text="This server has no such replay.")
        return web.FileResponse(path, headers={"Content-Type": "application/octet-stream"})

    return [web.get("/replays", listing), web.get(f"/replays/{{name:{_NAME}}}", file)]


def _public(path: Path) -> Recording | None:
    try:
        recording = Recording(path)
    except UserError:
        return None
    return recording if recording.is_public else None


def _rows(folder: Path) -> str:
    recordings = (_public(path) for path, _ in newest_first(folder)[:LISTED_MAX])
    return "".join(_row(each) for each in recordings if each) or "<tr><td>None yet."


def _row(recording: Recording) -> str:
    header, name = recording.header, escape(recording.path.name)
    minutes, seconds = divmod(int(recording.duration_s), 60)
    return (
        f"<tr><td>{datetime.fromtimestamp(header.started, UTC):%Y-%m-%d %H:%M} UTC"
        f'<td><a href="./?replay={name}">{escape(header.title)}, {escape(header.rules.mode)}</a>'
        f'<td>{minutes}:{seconds:02}<td><a href="replays/{name}">Download</a>'
    )

"""The gateway serves only the recordings of ended matches that had no password."""

import asyncio
import os
from pathlib import Path

from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from overtick.replay.format import ReplayEncoder
from overtick.replay.reader import Recording
from overtick_server.config import Config
from overtick_server.gateway.replays import replay_routes
from overtick_server.io.gateway_settings import GatewaySettings
from overtick_server.io.gateway_supervisor import GatewaySupervisor

KEPT = Recording(Path(__file__).with_name("version-1.otr"))


def answers(config, is_local, *paths):
    supervisor = GatewaySupervisor(lambda: config, 0, is_local)
    supervisor.link.close()
    settings = GatewaySettings(b"", ("", 0), ("", 0), "", *supervisor._changeable())

    async def ask():
        app = web.Application()
        app.add_routes(replay_routes(lambda: settings))
        async with TestClient(TestServer(app)) as client:
            return [
                (reply.status, await reply.read()) for reply in [await client.get(path) for path in paths]
            ]

    return asyncio.run(ask())


def test_only_what_has_ended_and_is_public_is_listed_and_served(tmp_path):
    for name, private in (("ended", False), ("locked", True), ("running", None)):
        encoder = ReplayEncoder()
        content = encoder.start(KEPT.header, KEPT.map_source()) + encoder.add(KEPT.entries[0], KEPT.chunk(0))
        (tmp_path / f"{name}.otr").write_bytes(
            content + (b"" if private is None else encoder.finish(private))
        )
    paths = ["/replays", *(f"/replays/{name}.otr" for name in ("ended", "locked", "running", "..%2Fended"))]
    folder = os.fspath(tmp_path)

    listing, *files = answers(Config(record=folder), False, *paths)
    assert [status for status, _ in files] == [200, 404, 404, 404]
    assert (files[0][1], listing[1].count(b"?replay=")) == ((tmp_path / "ended.otr").read_bytes(), 1)
    for config, is_local in ((Config(record=folder, password="x"), False), (Config(record=folder), True)):
        assert {status for status, _ in answers(config, is_local, *paths)} == {404}

"""The real server and its gateway on loopback, with aiortc as an independent WebRTC peer."""

import asyncio
import gzip
import json
import random
import socket
import subprocess
import sys
import time
from http.client import HTTPConnection

import aioice.ice
import psutil
import pytest
from aiortc import RTCConfiguration, RTCPeerConnection, RTCSessionDescription

from harness.hosting import PATIENCE_S, ServerProcess, family_of, server_command, wait_for
from overtick.errors import UserError
from overtick.net.dialer import Dialer
from overtick.net.events import Closed, Established, Failed
from overtick.net.identity import Identity
from overtick.net.reasons import Reason
from overtick.net.wire import BROWSER_PORT_OFFSET, DATAGRAM_BYTES_MAX
from overtick.protocol.messages import Hello, encode
from overtick_server.config import Config
from overtick_server.gateway.site import OFFER_BYTES_MAX, SOURCE_REQUESTS_BURST
from overtick_server.io import gateway_settings
from overtick_server.io.gateway_link import GatewayEnd, ServerEnd

pytestmark = pytest.mark.sockets

STARTED = r"web gateway at http://127.0.0.1:(\d+)/, with UDP (\d+)"


@pytest.fixture
def flags(tmp_path):
    site = tmp_path / "site"
    (site / "files").mkdir(parents=True)
    (site / "index.html").write_text("the page")
    (site / "files" / "a.wasm").write_text("code")
    (site / "files" / "a.wasm.gz").write_bytes(gzip.compress(b"code"))
    (site / ".hidden").write_text("secret")
    (tmp_path / "outside").write_text("secret")
    return ["--bind", "127.0.0.1", "--web", "127.0.0.1:0", "--web-files", str(site)]


def request(port, path, body=None, headers=None):
    connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_S)
    try:
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        response = connection.getresponse()
        return response.status, response.read(), response.headers
    finally:
        connection.close()


def command(server, line):
    server.process.stdin.write(f"{line}\n".encode())
    server.process.stdin.flush()


def gateways_of(server):
    return [each for each in family_of(server.process) if "overtick_server.gateway" in each.cmdline()]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def play(http_port, name, on_joined=lambda: None):
    """Joins through a data channel, and returns the event that ends the connection."""
    peer = RTCPeerConnection(RTCConfiguration(iceServers=[]))
    channel = peer.createDataChannel("game", negotiated=True, id=0, ordered=False, maxRetransmits=0)
    try:
        async with asyncio.timeout(PATIENCE_S):
            await peer.setLocalDescription(await peer.createOffer())
            # The gateway must believe no one's word for a player's address.
            lie = {"X-Forwarded-For": "127.0.0.99"}
            answer = request(http_port, "/offer", json.dumps({"sdp": peer.localDescription.sdp}), lie)[1]
            await peer.setRemoteDescription(RTCSessionDescription(json.loads(answer)["sdp"], "answer"))
            while channel.readyState != "open":
                await asyncio.sleep(0.02)
            dialer = Dialer(Identity.generate(), encode(Hello(name)), None, time.monotonic())
            events = []
            channel.on("message", lambda datagram: events.extend(dialer.receive(datagram, time.monotonic())))
            while True:
                events += dialer.update(now_s := time.monotonic())
                while events:
                    if isinstance(event := events.pop(0), Closed | Failed):
                        return event
                    if isinstance(event, Established):
                        on_joined()
                for datagram in dialer.outgoing() + (
                    dialer.connection.flush(now_s) if dialer.connection else []
                ):
                    if channel.readyState == "open":
                        channel.send(datagram)
                await asyncio.sleep(0.02)
    finally:
        await peer.close()


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_a_browser_plays_is_banned_by_its_real_address_and_outlives_no_server(flags, monkeypatch):
    with ServerProcess(*flags, stdin=subprocess.PIPE) as server:
        port = int(server.wait_for_log(STARTED)[1])
        monkeypatch.setattr(aioice.ice, "get_host_addresses", lambda *_, **__: ["127.0.0.7"])
        assert (
            asyncio.run(play(port, "Ann", lambda: command(server, "ban 127.0.0.7"))).reason is Reason.BANNED
        )
        server.wait_for_log(r"Ann joined from 127\.0\.0\.7:")
        refusal = asyncio.run(play(port, "Ann again"))
        assert (type(refusal), refusal.reason) == (Failed, Reason.BANNED)

        (first,) = gateways_of(server)
        first.kill()
        started = server.wait_for_log(STARTED)[0]
        wait_for(lambda: server.log.count(started) == 2)
        assert "The web gateway ended with status -9. It starts again" in server.log
        (second,) = gateways_of(server)
        monkeypatch.setattr(aioice.ice, "get_host_addresses", lambda *_, **__: ["127.0.0.8"])
        assert asyncio.run(play(port, "Bob", server.process.terminate)).reason is Reason.SHUTDOWN
        assert server.process.wait(PATIENCE_S) == 0
        wait_for(lambda: has_ended(second))
    assert "Traceback" not in server.log


def test_the_site_is_served_within_limits_until_the_server_is_killed(flags, tmp_path):
    settings = tmp_path / "server.toml"
    settings.write_text('name = "Attic"')
    with ServerProcess(*flags, "--config", str(settings), stdin=subprocess.PIPE) as server:
        port = int(server.wait_for_log(STARTED)[1])
        status, body, headers = request(port, "/?name=Ann")
        assert (status, body, headers["Cache-Control"]) == (200, b"the page", "no-cache")
        _, body, headers = request(port, "/files/a.wasm", headers={"Accept-Encoding": "gzip"})
        assert (gzip.decompress(body), headers["Content-Type"]) == (b"code", "application/wasm")
        assert "immutable" in headers["Cache-Control"]
        assert request(port, "/files/a.wasm")[1] == b"code"
        described = json.loads(request(port, "/server.json", headers={"Host": "play.example:443"})[1])
        assert described == {"name": "Attic", "address": f"play.example:{server.port}"}
        settings.write_text('name = "Café <b>"', encoding="utf-8")
        command(server, "reload")
        wait_for(lambda: json.loads(request(port, "/server.json")[1])["name"] == "Café <b>")
        ways_out = [
            "/../outside",
            "/%2e%2e/outside",
            "/..%5coutside",
            "/files/..%2f..%2foutside",
            "//etc/hosts",
        ]
        for path in [*ways_out, "/.hidden", "/files", "/a%00", "/" + "a" * 5000]:
            assert request(port, path)[0] == 404, path
        bad_offers = {
            b"": 400,
            b'{"sdp": "\xff"}': 400,
            b'{"sdp": "v=0"}': 400,
            bytes(OFFER_BYTES_MAX + 1): 413,
        }
        for body, expected in bad_offers.items():
            status, answer, _ = request(port, "/offer", body)
            assert (status, list(json.loads(answer))) == (expected, ["error"])
        with socket.create_connection(("127.0.0.1", port), PATIENCE_S) as greedy:
            for _ in range(20 * int(SOURCE_REQUESTS_BURST)):
                greedy.sendall(b"HEAD /server.json HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n")
                if not (reply := greedy.recv(4096)).startswith(b"HTTP/1.1 200"):
                    break
        assert reply.startswith(b"HTTP/1.1 429")
        assert request(port, "/", headers={"X-Forwarded-For": "192.0.2.1, 192.0.2.2"})[0] == 200

        gateways = gateways_of(server)
        assert gateways
        for process in family_of(server.process):
            if "overtick_server" in process.cmdline():
                process.kill()
        wait_for(lambda: all(map(has_ended, gateways)))


def test_a_busy_port_stops_a_dedicated_server_but_not_a_local_match(flags):
    with socket.create_server(("127.0.0.1", 0)) as other:
        flags += ["--web", f"127.0.0.1:{other.getsockname()[1]}"]
        ended = subprocess.run(
            [*server_command(), *flags], capture_output=True, text=True, timeout=PATIENCE_S
        )
        assert ended.returncode == 1
        assert ended.stderr.splitlines()[-1].startswith("overtick-server: Cannot serve HTTP on 127.0.0.1:")
        with ServerProcess("--local", *flags, stdin=subprocess.PIPE) as server:
            server.wait_for_log("no web gateway: Cannot serve HTTP")
            server.process.stdin.close()
            assert server.process.wait(PATIENCE_S) == 0


def test_a_missing_site_or_library_is_named(tmp_path, monkeypatch):
    config = Config(web="localhost", web_files=str(tmp_path))
    with pytest.raises(UserError, match=r"no index\.html in .*scripts/build web"):
        gateway_settings.gateway_settings(config)
    monkeypatch.setattr(gateway_settings, "EXTRA_MODULES", ["absent_library"])
    with pytest.raises(UserError, match="extra `web`, and absent_library is not installed"):
        gateway_settings.gateway_settings(config)


def test_the_link_carries_batches_and_believes_only_its_own_ends():
    def drained(end):
        arrived = []
        wait_for(lambda: arrived.extend(end.drain()) or len(arrived) >= len(datagrams))
        return arrived

    datagrams = [(random.randbytes(DATAGRAM_BYTES_MAX), ("2001:db8::1", port)) for port in range(20)]
    server = ServerEnd()
    gateway, impostor = GatewayEnd(server.port, server.secret), GatewayEnd(server.port, bytes(16))
    impostor.send([(b"forged", ("192.0.2.1", 1))])
    gateway.send(datagrams)
    arrived = drained(server)
    assert arrived == [(datagram, (host, port + BROWSER_PORT_OFFSET)) for datagram, (host, port) in datagrams]
    impostor.socket.sendto(b"forged", gateway.socket.getsockname())
    server.send([(b"native", ("2001:db8::1", 1)), *arrived])
    assert drained(gateway) == datagrams
    assert server.received_bytes == server.sent_bytes == 20 * DATAGRAM_BYTES_MAX
    for end in (server, gateway, impostor):
        end.close()

"""The real `overtick-list`, and a real server's announcements, on loopback."""

import contextlib
import gzip
import json
import socket
import subprocess
import sys
import threading

import pytest

from harness.hosting import PATIENCE_S, ServerProcess, wait_for
from harness.lists import BAD_LISTS, ListProcess, fake_list
from overtick.net import listing

pytestmark = pytest.mark.sockets
needs_many_addresses = pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127.0.0.0/8")

PROXY = "127.0.0.99"
TOKEN = b"t" * 16


@pytest.fixture(scope="module")
def service():
    with ListProcess("--trust-proxy", PROXY) as service:
        yield service


@contextlib.contextmanager
def game_port(host, token=TOKEN):
    """Gives a port that answers the challenges for a token, and the list of the datagrams that it gets."""
    received = []

    def answer():
        with contextlib.suppress(OSError):
            while True:
                datagram, sender = sock.recvfrom(2000)
                received.append(datagram)
                sock.sendto(listing.answer_challenge(datagram, [token]) or b"something else", sender)

    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sock:
        sock.bind((host, 0))
        threading.Thread(target=answer, daemon=True).start()
        yield sock.getsockname()[1], received


def announce(service, port, source="127.0.0.1", headers=None, **more):
    said = {"name": "a", "map": "b", "mode": "dm", "players": 0, "max_players": 8, "token": TOKEN.hex()}
    body = json.dumps(said | {"port": port} | more)
    response, reply = service.request("POST", "/announce", body, headers, source)
    return response.status, json.loads(reply)


def test_a_server_is_listed_despite_bad_lists_and_comes_back_after_a_restart():
    with contextlib.ExitStack() as stack:
        bad = [stack.enter_context(fake_list(answer)) for answer in BAD_LISTS.values()]
        with ListProcess() as first:
            flags = [f"--list={url}" for url in (*bad, first.url)]
            server = stack.enter_context(ServerProcess("--name", "Attic", *flags))
            (entry,) = wait_for(first.servers)
        expected = {"address": f"127.0.0.1:{server.port}", "name": "Attic", "map": "one", "mode": "dm"}
        assert entry.items() >= (expected | {"players": 0, "max_players": 16, "web": ""}).items()
        with ListProcess(port=first.port) as second:
            assert wait_for(second.servers) == [entry]
        server.process.terminate()
        server.process.wait(PATIENCE_S)
    assert all(server.log.count(f"not listed on {url}: ") == 1 for url in bad[1:])
    assert not any(text in server.log for text in ("Traceback", "\x1b"))


def test_a_port_that_another_server_owns_is_not_listed(service):
    with game_port("127.0.0.1", token=b"u" * 16) as (port, _):
        status, reply = announce(service, port)
    assert (status, f"UDP port {port} at 127.0.0.1 did not answer" in reply["error"]) == (409, True)


@needs_many_addresses
def test_no_announcement_makes_the_list_write_to_a_third_party(service):
    with game_port("127.0.0.3") as (port, received):
        named = {"address": f"127.0.0.3:{port}", "host": "127.0.0.3", "web": "http://127.0.0.3/"}
        assert announce(service, port, "127.0.0.2", **named)[0] == 409
        assert announce(service, port, "127.0.0.2", {"X-Forwarded-For": "127.0.0.3"})[0] == 403
        assert announce(service, port, PROXY, {"X-Forwarded-For": "127.0.0.3, 127.0.0.2"})[0] == 409
        assert announce(service, port, PROXY)[0] == 403
        assert received == []

        through_proxy = announce(service, port, PROXY, {"X-Forwarded-For": "127.0.0.3"})
        assert (through_proxy, len(received)) == ((200, {"address": f"127.0.0.3:{port}"}), 1)


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"{", 400), (b'{"name": "\xff"}', 400), (b'{"x":' + b"[" * 4000, 400), (b" " * 4097, 413), (b"", 413)],
    ids=["cut short", "not UTF-8", "nested", "too long", "empty"],
)
def test_a_bad_announcement_is_refused_with_a_reason(service, body, status):
    response, reply = service.request("POST", "/announce", body)
    assert (response.status, "announcement" in json.loads(reply)["error"]) == (status, True)


def test_the_document_can_be_cached_compressed_and_revalidated(service):
    response, body = service.request("GET", "/servers", headers={"Accept-Encoding": "gzip"})
    assert isinstance(json.loads(gzip.decompress(body)), list)
    assert response.getheader("Cache-Control") == "public, max-age=2"
    page = service.request("GET", "/")[0]
    assert service.request("GET", "/", headers={"If-None-Match": page.getheader("ETag")})[0].status == 304


@needs_many_addresses
def test_a_greedy_address_is_turned_away_and_others_are_not(service):
    assert any(service.request("GET", "/servers", source="127.0.0.4")[0].status == 429 for _ in range(500))
    with contextlib.ExitStack() as stack:
        for _ in range(64):
            stack.enter_context(socket.create_connection(("127.0.0.1", service.port), 30, ("127.0.0.5", 0)))
        with pytest.raises(ConnectionError):
            service.request("GET", "/servers", source="127.0.0.5")
        assert service.request("GET", "/servers", source="127.0.0.6")[0].status == 200


def test_a_port_in_use_is_one_clear_line(service):
    command = [sys.executable, "-m", "overtick_server.server_list", "--http", f"127.0.0.1:{service.port}"]
    result = subprocess.run(command, capture_output=True, text=True, check=False, timeout=PATIENCE_S)
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].startswith("overtick-list: Cannot serve HTTP on")

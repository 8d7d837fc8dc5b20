import socket
import time

import pytest

from overtick_client.platform.desktop.local_server import LocalServer
from overtick_client.platform.desktop.resolver import Lookup
from overtick_client.platform.desktop.udp import UdpSocket

pytestmark = pytest.mark.sockets


def eventually(get):
    end_s = time.monotonic() + 60
    while not (found := get()):
        assert time.monotonic() < end_s
        time.sleep(0.01)
    return found


@pytest.fixture
def bound():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as server:
        server.bind(("127.0.0.1", 0))
        server.settimeout(30)
        yield server


def test_a_host_with_several_addresses_is_reached_at_the_one_that_answers(bound):
    port = bound.getsockname()[1]
    client = UdpSocket([("::1", port), ("127.0.0.2", port), ("127.0.0.1", port)])

    client.send(b"hello")
    bound.sendto(b"welcome", bound.recvfrom(100)[1])

    assert eventually(client.receive) == [b"welcome"]
    client.send(b"again")
    assert bound.recv(100) == b"again"
    client.close()


def test_a_host_name_is_resolved_and_an_impossible_one_is_named():
    found, missing = Lookup(("localhost", 7)), Lookup(("x" * 70, 7))

    assert ("127.0.0.1", 7) in eventually(lambda: found.addresses)
    assert "Cannot find the host xxx" in eventually(lambda: missing.failure)


def test_hosting_on_a_port_in_use_fails_with_the_cause(bound):
    port = bound.getsockname()[1]

    server = LocalServer(["--bind=127.0.0.1", f"--port={port}"], "")
    failure = eventually(lambda: server.failure)
    server.stop()

    assert str(port) in failure
    assert "in use" in failure

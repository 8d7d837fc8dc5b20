"""The game's port, with batched system calls and without."""

import contextlib
import socket

import pytest

from harness.hosting import wait_for
from overtick_server.io.udp_port import CAN_BATCH, UdpPort

pytestmark = pytest.mark.sockets


def peer_of(stack, host):
    peer = stack.enter_context(
        socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, socket.SOCK_DGRAM)
    )
    try:
        peer.bind((host, 0))
    except OSError:
        pytest.skip(f"this machine has no {host}")
    peer.settimeout(10)
    return peer


def drained(port, count):
    arrived = []
    wait_for(lambda: arrived.extend(port.drain()) or len(arrived) >= count)
    return arrived


@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
@pytest.mark.parametrize("batches", sorted({False, CAN_BATCH}))
def test_more_datagrams_than_a_batch_holds_reach_the_right_peers_whole_and_in_order(host, batches):
    with contextlib.ExitStack() as stack:
        peers = [peer_of(stack, host) for _ in range(6)]
        port = stack.enter_context(contextlib.closing(UdpPort(host, 0, batches=batches)))
        sent = [(bytes([n]) * (n * 8), peers[n % 6]) for n in range(150)]
        for datagram, peer in sent:
            peer.sendto(datagram, (host, port.number))

        arrived = drained(port, len(sent))
        port.send([(b"to a stranger", (host, 9)), *arrived])

        assert arrived == [(datagram, peer.getsockname()[:2]) for datagram, peer in sent]
        assert [peer.recv(2000) for _, peer in sent] == [datagram for datagram, _ in sent]
        assert port.sent_bytes == port.received_bytes == sum(len(datagram) for datagram, _ in sent)


@pytest.mark.skipif(not CAN_BATCH, reason="only Linux says which address a datagram was sent to")
def test_a_reply_comes_from_the_address_that_the_peer_last_sent_to():
    with contextlib.ExitStack() as stack:
        peer, port = peer_of(stack, "127.0.0.1"), stack.enter_context(contextlib.closing(UdpPort("", 0)))
        for host in ("127.0.0.2", "127.0.0.3", "127.0.0.2"):
            peer.sendto(b"ping", (host, port.number))
            port.send(drained(port, 1))
            assert peer.recvfrom(10) == (b"ping", (host, port.number))

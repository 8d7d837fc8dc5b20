"""The gateway's WebRTC endpoint and its limits, in memory on a stepped clock."""

import random

import pytest
from aiortc.rtcsctptransport import SackChunk

from harness.peer_connection import PeerConnection, chunk, data, offer
from overtick.errors import UserError
from overtick_server.gateway import candidates, endpoint, ice, peer
from overtick_server.gateway.candidates import Candidates
from overtick_server.gateway.endpoint import Endpoint, FullError

ANN, BOB = ("192.0.2.1", 5001), ("2001:db8::2", 5002)


def connected(gateway, address=ANN):
    browser = PeerConnection(gateway, address)
    assert browser.connect()
    return browser


def test_each_browser_gets_its_own_datagrams_and_all_fit_the_smallest_mtu():
    gateway = Endpoint()
    ann, bob = connected(gateway), connected(gateway, BOB)
    assert (ann.send(b"from Ann"), bob.send(b"from Bob")) == ([b"from Ann"], [b"from Bob"])
    gateway.send(b"to Bob", BOB, 0)
    gateway.send(b"to no one", ("192.0.2.9", 9), 0)
    bob.hear()
    assert (ann.messages, bob.messages) == ([], [b"to Bob"])
    ann.deliver(ann.seal(chunk(SackChunk, gaps=[(2, 2)])))  # The next packet also skips a gap.
    gateway.send(bytes(1200), ANN, 0)
    assert max(len(datagram) for datagram, _ in gateway.outgoing()) <= 1280 - 48


def test_a_forged_address_is_sent_no_more_than_it_sent():
    gateway = Endpoint()
    check = PeerConnection(gateway, BOB).check()
    gateway.receive(check, BOB, 0)
    replies = [datagram for datagram, _ in gateway.outgoing()]
    assert len(replies) == 2
    assert sum(map(len, replies)) <= len(check)


def test_only_fresh_credentials_of_this_gateway_and_the_offered_certificate_get_in():
    gateway = Endpoint()
    late, guessing = PeerConnection(gateway, ANN), PeerConnection(gateway, ANN)
    late.now_s, guessing.password = ice.VALID_S + 1, "0" * 32
    for browser in (late, guessing, PeerConnection(Endpoint(), ANN)):
        gateway.receive(browser.check(), ANN, browser.now_s)
    assert gateway.outgoing() == []
    assert not PeerConnection(gateway, ANN, fingerprint=bytes(32)).connect()


def test_forged_and_damaged_datagrams_do_not_disturb_a_browser():
    gateway, chance = Endpoint(), random.Random(1)
    ann = connected(gateway)
    gateway.receive(PeerConnection(gateway, BOB).check(), ANN, 0)
    real = ann.seal(data(1, b"once"))
    assert ann.deliver(real) == [b"once"]
    assert ann.deliver(real) == []
    for _ in range(1500):
        damaged = bytearray(chance.choice([ann.check(), ann.seal(data(2, b"damaged"))]))
        damaged[chance.randrange(min(len(damaged), chance.choice([14, 400])))] ^= 1 << chance.randrange(8)
        assert ann.deliver(bytes(damaged[: chance.choice([None, None, chance.randrange(60)])])) == []
    gateway.update(0)
    assert ann.send(b"still here") == [b"still here"]


def test_a_browser_may_change_its_address_after_a_check():
    gateway = Endpoint()
    ann = connected(gateway)
    for port in range(6000, 6000 + 2 * endpoint.PEER_ADDRESSES_MAX):
        ann.address = ("198.51.100.1", port)
        assert ann.send(b"unchecked") == []
        ann.deliver(ann.check())
        assert ann.send(b"checked") == [b"checked"]
    gateway.send(b"forgotten", ANN, 0)
    assert gateway.outgoing() == []


def test_browsers_are_limited_in_all_and_from_one_source(monkeypatch):
    monkeypatch.setattr(endpoint, "PEERS_MAX", 3)
    monkeypatch.setattr(endpoint, "SOURCE_PEERS_MAX", 2)
    gateway = Endpoint()
    early = [PeerConnection(gateway, address) for address in (("2001:db8::9", 9), ("192.0.2.9", 9))]
    for number in (1, 2):
        connected(gateway, (f"2001:db8::{number}", 5000))
    with pytest.raises(FullError, match="from your address"):
        PeerConnection(gateway, BOB)
    assert not early[0].connect()
    gateway.receive(PeerConnection(gateway, ANN).check(), ("203.0.113.1", 1), 0)  # This must give way.
    connected(gateway)
    with pytest.raises(FullError, match="no room"):
        PeerConnection(gateway, ("192.0.2.7", 7))
    assert not early[1].connect()


def test_handshakes_from_one_source_are_limited(monkeypatch):
    monkeypatch.setattr(endpoint, "SOURCE_HANDSHAKES_BURST", 2.0)
    gateway = Endpoint()
    tries = [PeerConnection(gateway, (ANN[0], port), now_s) for port, now_s in enumerate([0, 0, 0, 1])]
    assert [browser.connect() for browser in tries] == [True, True, False, True]


def test_a_flooding_browser_is_closed(monkeypatch):
    monkeypatch.setattr(peer, "COUNT_BURST", 100.0)
    gateway = Endpoint()
    ann = connected(gateway)
    assert 30 < sum(len(ann.send(b"a")) for _ in range(100)) <= 50
    gateway.update(0)
    ann.hear()
    assert ann.is_closed


@pytest.mark.parametrize(
    ("checks", "used", "closed_at_s"),
    [(False, True, peer.SILENCE_TIMEOUT_S + 1), (True, False, peer.UNUSED_TIMEOUT_S + 1), (True, True, 100)],
)
def test_a_silent_or_unused_channel_gives_up_its_place(checks, used, closed_at_s):
    gateway = Endpoint()
    ann = connected(gateway)
    while not ann.is_closed and ann.now_s < 100:
        ann.now_s += 1
        if checks:
            ann.deliver(ann.check())
        if used:
            gateway.send(b"a", ANN, ann.now_s)
        gateway.update(ann.now_s)
        ann.hear()
    assert ann.now_s == closed_at_s


@pytest.mark.parametrize(
    "text", ["", offer().replace("sha-256", "md5"), offer() + "m=video 9 RTP/AVP 96\r\n"]
)
def test_an_offer_of_anything_but_one_data_channel_is_refused(text):
    with pytest.raises(UserError, match="one WebRTC data channel"):
        Endpoint().answer(text, ANN[0], [], 0)


@pytest.mark.parametrize(
    ("bound", "public", "browser", "page", "offered"),
    [
        ("127.0.0.1", "", "127.0.0.1", "localhost", ["127.0.0.1:9"]),
        ("0.0.0.0", "", "127.0.0.1", "127.0.0.1", ["127.0.0.1:9", "10.0.0.5:9"]),
        ("0.0.0.0", "", "10.0.0.6", "attic.local", ["attic.local:9", "10.0.0.5:9"]),
        ("0.0.0.0", "", "8.8.8.8", "203.0.113.4", ["203.0.113.4:9"]),
        ("0.0.0.0", "203.0.113.4:70", "8.8.8.8", "a b\r\n", ["203.0.113.4:70"]),
    ],
)
def test_a_browser_is_offered_the_addresses_that_it_can_reach(
    monkeypatch, bound, public, browser, page, offered
):
    monkeypatch.setattr(candidates, "_interface_addresses", lambda: ["10.0.0.5", "127.0.0.1"])
    found = Candidates([bound], 9, public).for_browser(browser, page)
    assert [f"{host}:{port}" for host, port in found] == offered

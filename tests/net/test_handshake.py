import random
import tracemalloc

import pytest

from harness.wires import Wires, of_kind
from overtick.net import acceptor, wire
from overtick.net.dialer import Dialer
from overtick.net.events import ConnectRequest, Established, Failed, KeyChanged
from overtick.net.reasons import Reason, Rejection

ADDRESS = ("192.0.2.9", 5)


def init(key, cookie=bytes(16), version=wire.PROTOCOL_VERSION):
    return wire.INIT_LAYOUT.pack(wire.INIT, version, key, cookie)


def ask(wires, datagram, address=ADDRESS):
    wires.inject(datagram, address)
    return [reply for reply, _ in wires.listener.outgoing()]


def handshake_reply(wires, address, key=None):
    key = key or wires.entropy(32)
    [cookie] = ask(wires, init(key), address)
    return ask(wires, init(key, cookie[9:]), address)


@pytest.mark.parametrize("seed", range(10))
def test_both_ends_learn_each_others_key_once_over_a_bad_link(seed):
    wires = Wires(seed, delay_s=0.1, jitter_s=0.05, loss_ratio=0.25, duplicate_ratio=0.3)
    caller, connection = wires.connect()
    wires.run(1)

    assert wires.events == [ConnectRequest(connection, b"hello")]
    assert caller.events == [Established(caller.dialer.connection)]
    assert connection.peer_key == caller.identity.public
    assert caller.dialer.connection.peer_key == wires.identity.public


def test_a_full_server_of_players_behind_one_address_all_get_in():
    wires = Wires()
    callers = [wires.dial() for _ in range(128)]
    assert wires.until(lambda: all(caller.dialer.connection for caller in callers)) < 2


def test_an_absent_server_is_reported_within_five_seconds():
    wires = Wires(outage=True)
    caller = wires.dial()
    assert wires.until(lambda: caller.events) < 5
    assert caller.events[0].reason is Reason.NO_ANSWER


def test_a_server_that_only_ever_sends_cookies_is_given_up_on():
    wires = Wires()
    dialer = Dialer(wires.identity, b"", None, 0.0)
    echo = dialer.outgoing()[0][3:11]
    events = []
    for second in range(10):
        dialer.receive(wire.COOKIE_LAYOUT.pack(wire.COOKIE, echo, bytes([second % 2]) * 16), float(second))
        events += dialer.update(float(second))
    assert [event.reason for event in events] == [Reason.NO_ANSWER]


@pytest.mark.parametrize(("reason", "words"), [(Reason.FULL, "full"), (Reason.PASSWORD, "password")])
def test_a_refusal_arrives_even_if_its_first_copies_are_lost(reason, words):
    wires = Wires(delay_s=0.02)
    wires.refusal = (reason,)
    caller = wires.dial()
    wires.until(lambda: wires.sent_up and wires.sent_up[-1][0][0] == wire.FINISH)
    wires.conditions.outage = True
    wires.run(0.1)
    assert of_kind(wires.events, ConnectRequest)
    wires.conditions.outage = False

    assert wires.until(lambda: caller.events) < 0.5
    [failure] = caller.events
    assert isinstance(failure, Failed)
    assert failure.reason is reason
    assert words in failure.text


def test_another_version_is_told_ours_whatever_its_first_datagram_holds():
    [reply] = ask(Wires(), b"\x01\x00\x63" + b"12345678" + bytes(300))
    assert reply == b"\x02" + b"12345678" + b"\x00\x01"


def test_a_client_says_which_end_needs_the_update():
    dialer = Dialer(Wires().identity, b"", None, 0.0)
    echo = dialer.outgoing()[0][3:11]
    assert dialer.receive(b"\x02" + bytes(8) + b"\x00\x63", 0.0) == []  # A blind forgery.
    [failure] = dialer.receive(b"\x02" + echo + b"\x00\x63", 0.0)
    assert failure.reason is Reason.VERSION
    assert "protocol 99" in failure.text
    assert "This game needs an update" in failure.text


def test_a_server_with_a_changed_key_never_gets_the_password():
    wires = Wires()
    caller = wires.dial(hello=b"password", known_key=b"k" * 32)
    wires.run(1)
    assert caller.events == [KeyChanged(b"k" * 32, wires.identity.public)]
    assert {datagram[0] for datagram, _ in wires.sent_up} == {wire.INIT}


def test_a_forged_address_gets_no_more_than_it_sent_and_costs_no_memory():
    wires, chance = Wires(), random.Random(1)
    [cookie] = ask(wires, init(b"k" * 32))
    requests = [init(b"k" * 32, cookie[9:])[: chance.randint(1, 70)] for _ in range(1000)]
    requests += [init(chance.randbytes(32), version=2)[: chance.randint(1, 70)] for _ in range(1000)]
    replies = 0
    tracemalloc.start()
    for port, request in enumerate(requests):
        for reply in ask(wires, request, ("198.51.100.1", port)):
            replies += 1
            assert len(reply) <= len(request)
    kept_bytes, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert replies > 1000
    assert kept_bytes < 4000


def test_an_old_cookie_only_earns_a_new_one():
    wires = Wires()
    [cookie] = ask(wires, init(b"k" * 32))
    wires.now_s += 21
    assert ask(wires, init(b"k" * 32, cookie[9:]))[0][0] == wire.COOKIE


@pytest.mark.parametrize("host", ["203.0.113.7", "2001:db8::{:x}"])
def test_one_source_cannot_spend_the_handshakes_of_others(host):
    wires = Wires()
    answered = 0
    for attempt in range(400):
        wires.now_s += 0.005
        answered += len(handshake_reply(wires, (host.format(attempt + 1), attempt)))
    assert answered <= acceptor.SOURCE_HANDSHAKES_BURST + 10
    assert wires.listener.rejected[Rejection.RATE] == 400 - answered
    assert handshake_reply(wires, ADDRESS)


def test_many_sources_at_once_cannot_make_a_tick_late():
    wires = Wires()
    answered = sum(len(handshake_reply(wires, (f"203.0.113.{n}", 1))) for n in range(200))
    assert answered == acceptor.HANDSHAKES_BURST


def test_a_key_that_would_make_the_secret_predictable_is_rejected():
    wires = Wires()
    assert handshake_reply(wires, ADDRESS, key=bytes(32)) == []
    assert wires.listener.rejected[Rejection.FORGED] == 1


def test_a_forged_response_does_not_spoil_the_real_one():
    wires = Wires(delay_s=0.05)
    caller = wires.dial()
    for size in range(1, 120):
        assert caller.dialer.receive(bytes([wire.RESPONSE]) + wires.entropy(size), wires.now_s) == []
    assert wires.until(lambda: caller.dialer.connection) < 0.5


def test_a_recorded_connection_cannot_be_played_again():
    wires = Wires()
    caller, _ = wires.connect()
    caller.dialer.close()
    wires.run(0.1)
    wires.events.clear()
    for datagram, address in list(wires.sent_up):
        wires.inject(datagram, address)
    assert wires.events == []

import random
import tracemalloc

import pytest

from harness.wires import STEP_S, Wires, of_kind
from overtick.net import reliable, wire
from overtick.net.events import Closed, Message, Payload
from overtick.net.reasons import Reason, Rejection

ROUGH = {"delay_s": 0.075, "jitter_s": 0.01, "loss_ratio": 0.05}
MONTH_S = 31 * 24 * 3600.0


def data(events, kind):
    return [event.data for event in of_kind(events, kind)]


@pytest.mark.parametrize("seed", range(4))
def test_messages_arrive_whole_once_and_in_order_beside_any_payload(seed):
    wires = Wires(seed, delay_s=0.04, jitter_s=0.03, loss_ratio=0.2, burst_length=3, duplicate_ratio=0.2)
    caller, connection = wires.connect()
    chance = random.Random(seed)
    down = [chance.randbytes(chance.choice([0, 1, 40, 1200, 9000])) for _ in range(60)]
    up = [message[: wire.CLIENT_MESSAGE_BYTES_MAX] for message in down]
    for to_client, to_server in zip(down, up, strict=True):
        wires.payload = caller.payload = bytes(chance.choice([0, 20, 700, 1160, wire.PAYLOAD_BYTES_MAX]))
        connection.send(to_client)
        caller.dialer.connection.send(to_server)
        wires.run(0.05)
    wires.until(lambda: connection.backlog_bytes == caller.dialer.connection.backlog_bytes == 0)

    assert data(caller.events, Message) == down
    assert data(wires.events, Message) == up
    assert max(len(datagram) for datagram, _ in wires.sent_up + wires.sent_down) == 1200


def test_a_download_is_paced_and_holds_up_no_payload():
    wires = Wires(delay_s=0.01)
    caller, connection = wires.connect()
    wires.payload = b"snapshot"
    connection.send(bytes(600_000))
    took_s = wires.until(lambda: connection.backlog_bytes == 0)
    assert took_s == pytest.approx(600_000 / reliable.PACE_BYTES_PER_S, rel=0.1)
    assert len(data(caller.events, Payload)) >= took_s / STEP_S - 3


@pytest.mark.parametrize("length", [0, 30, 1000])
def test_unacknowledged_messages_take_about_the_memory_that_the_backlog_counts(length):
    wires = Wires()
    _, connection = wires.connect()
    tracemalloc.start()
    try:
        while connection.backlog_bytes < 200_000:
            connection.send(bytes(length))
        connection.flush(wires.now_s)
        held_bytes, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held_bytes < 1.3 * connection.backlog_bytes


def test_a_payload_never_arrives_twice():
    wires = Wires(duplicate_ratio=1.0, jitter_s=0.05)
    caller, _ = wires.connect()
    for number in range(100):
        caller.payload = bytes([number])
        wires.step()
    caller.payload = b""
    wires.run(0.1)
    assert sorted(data(wires.events, Payload)) == [bytes([number]) for number in range(100)]


def test_round_trip_and_loss_are_measured():
    wires = Wires(**ROUGH)
    caller, connection = wires.connect()
    wires.payload = caller.payload = b"x"
    wires.run(10)
    for end in (connection, caller.dialer.connection):
        assert end.rtt_s == pytest.approx(0.155, abs=0.012)
        assert end.loss == pytest.approx(0.05, abs=0.03)


def test_nothing_changes_when_counters_wrap_after_a_month_of_uptime():
    wires = Wires(now_s=MONTH_S)
    caller, connection = wires.connect()
    first = None
    for number in range(66_000):
        wires.now_s += STEP_S
        connection.send(b"%d" % number)
        datagram = connection.seal(b"x", wires.now_s)
        first = first or datagram
        message, payload = caller.dialer.receive(datagram, wires.now_s)
        assert (message.data, payload.data) == (b"%d" % number, b"x")
        wires.listener.receive(caller.dialer.connection.seal(b"", wires.now_s), caller.address, wires.now_s)
    assert connection.backlog_bytes == 0
    assert caller.dialer.receive(first, wires.now_s) == []


def test_an_idle_connection_lives_and_a_silent_one_ends_after_ten_seconds():
    wires = Wires(**ROUGH)
    caller, _ = wires.connect()
    wires.run(15)
    wires.conditions.outage = True
    wires.run(9.5)
    assert not of_kind(wires.events + caller.events, Closed)
    wires.run(1)
    assert [event.reason for event in of_kind(wires.events + caller.events, Closed)] == [Reason.TIMEOUT] * 2


def test_each_end_hears_why_the_other_closed():
    wires = Wires(delay_s=0.01)
    leaver, _ = wires.connect()
    kicked, connection = wires.connect()
    leaver.dialer.close()
    wires.listener.close(connection, Reason.KICKED, "Go\n\x1b[2Jaway " + "é" * 5000)
    wires.run(0.1)
    assert [event.reason for event in of_kind(wires.events, Closed)] == [Reason.LEFT]
    [closed] = of_kind(kicked.events, Closed)
    assert (closed.reason, closed.text) == (Reason.KICKED, "Go [2Jaway " + "é" * 239)


@pytest.mark.parametrize("payload", [b"", b"a command"])
def test_a_client_whose_address_changes_plays_on(payload):
    wires = Wires(**ROUGH)
    caller, connection = wires.connect()
    caller.payload, wires.payload = payload, b"snapshot"
    caller.address = ("2001:db8::1", 9)
    assert wires.until(lambda: connection.address == caller.address) < 1
    caller.events.clear()
    wires.run(0.5)
    assert data(caller.events, Payload)


def test_a_client_cannot_aim_its_snapshots_at_a_stranger():
    wires = Wires()
    caller, connection = wires.connect()
    wires.payload, victim, forged_bytes = bytes(1000), ("198.51.100.1", 53), 0
    for size in [0, 1, 8, 30] * 50:
        datagram = caller.dialer.connection.seal(bytes(size), wires.now_s)
        wires.inject(datagram, victim)
        replies = [reply for reply, to in wires.listener.outgoing() if to == victim]
        assert sum(map(len, replies)) <= len(datagram)
        forged_bytes += sum(map(len, replies))
        wires.step()
    assert forged_bytes > 0
    assert connection.address == caller.address


@pytest.mark.parametrize("flood", ["datagrams", "messages"])
def test_a_client_that_floods_is_dropped(flood):
    wires = Wires()
    caller, _ = wires.connect()
    for _ in range(2000):
        if flood == "messages":
            caller.dialer.connection.send(b"spam")
        else:
            wires.inject(caller.dialer.connection.seal(b"spam", wires.now_s), caller.address)
    wires.run(1)
    assert of_kind(caller.events, Closed)[0].reason is Reason.FLOOD
    assert wires.listener.rejected[Rejection.RATE] == 1
    assert len(wires.events) < 1600


def test_a_message_over_the_limit_is_refused_at_its_first_chunk():
    wires = Wires()
    caller, connection = wires.connect()
    connection.send(bytes(wire.SERVER_MESSAGE_BYTES_MAX + 1))
    assert wires.until(lambda: of_kind(caller.events, Closed)) < 0.1
    assert "over the limit" in caller.events[-1].text

    caller, _ = wires.connect()
    caller.dialer.connection.send(bytes(wire.CLIENT_MESSAGE_BYTES_MAX + 1))
    wires.run(0.1)
    assert caller.events[-1].reason is Reason.PROTOCOL

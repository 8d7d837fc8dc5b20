import random

from hypothesis import given
from hypothesis import strategies as st

from harness.wires import Wires, of_kind
from overtick.net.cipher import Cipher
from overtick.net.connection import Connection, DecodedPacket
from overtick.net.events import Closed, Message, Payload
from overtick.net.noise import Keys
from overtick.net.wire import DATAGRAM_BYTES_MAX, MalformedError


def spoil(datagram, chance):
    way, place = chance.randrange(4), chance.randrange(len(datagram))
    if way == 0:
        return bytes([chance.randrange(8)]) + chance.randbytes(chance.choice([0, 26, 50, 100, 1199, 1400]))
    if way == 1:
        return datagram[:place]
    if way == 2:
        return datagram[:place] + bytes([datagram[place] ^ 1 << chance.randrange(8)]) + datagram[place + 1 :]
    return datagram


def test_100_000_random_cut_altered_and_replayed_datagrams_disturb_neither_end():
    wires, chance = Wires(), random.Random(7)
    caller, connection = wires.connect()
    said = [b"%d" % number for number in range(250)]
    for text in said:
        caller.payload = wires.payload = text
        connection.send(text)
        wires.step()
        for _ in range(200):
            address = chance.choice([caller.address, ("198.51.100.1", 1)])
            wires.inject(spoil(chance.choice(wires.sent_up)[0], chance), address)
            assert caller.dialer.receive(spoil(chance.choice(wires.sent_down)[0], chance), wires.now_s) == []

    for events, kind in ((wires.events, Payload), (caller.events, Payload), (caller.events, Message)):
        assert [event.data for event in of_kind(events, kind)] == said
    assert not of_kind(wires.events + caller.events, Closed)
    assert wires.connections == [connection]
    assert connection.address == caller.address
    assert sum(wires.listener.rejected.values()) > 49_000


frames = st.lists(st.binary(max_size=30) | st.sampled_from([bytes(2), b"\x00\x04", bytes(16)]), max_size=6)
bodies = st.builds(
    lambda flags, head, parts: bytes([flags]) + head + b"".join(parts),
    st.integers(0, 17),
    st.binary(min_size=3, max_size=3),
    frames,
)


@given(st.lists(bodies, max_size=20))
def test_nonsense_behind_the_cipher_is_either_harmless_or_named_as_malformed(bodies):
    hostile = Cipher(b"ABCD", Keys(b"a" * 32, b"b" * 32, b""))
    connection = Connection(b"ABCD", Keys(b"b" * 32, b"a" * 32, b""), ("", 0), 4096, 0.1, 0.0)
    connection.send(bytes(5000))
    for step, body in enumerate(bodies):
        assert all(len(datagram) <= DATAGRAM_BYTES_MAX for datagram in connection.flush(step / 10))
        try:
            assert isinstance(connection.open(hostile.seal(body), step / 10), DecodedPacket)
        except MalformedError:
            continue
        assert 0 <= connection.backlog_bytes <= 5004
        assert 0 <= connection.rtt_s < 2

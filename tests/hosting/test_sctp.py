"""The gateway's SCTP, against packets that aiortc writes and reads."""

import pytest
from aiortc import rtcsctptransport as sctp
from hypothesis import given
from hypothesis import strategies as st

from harness.peer_connection import chunk, data, init, packet
from overtick_server.gateway.sctp import (
    FRAGMENTS_KEPT_MAX,
    OPEN_EVERY_FLUSHES,
    REPEAT_ACK_EVERY,
    UNACKED_CHUNKS_MAX,
    Association,
)

FIRST, LAST = sctp.SCTP_DATA_FIRST_FRAG, sctp.SCTP_DATA_LAST_FRAG
starts = pytest.mark.parametrize("start", [1, 2**32 - 2], ids=["plain", "wrapping"])


def sent(association, kind=sctp.Chunk):
    packets = [sctp.parse_packet(each) for each in association.outgoing]  # This checks the checksum.
    association.outgoing.clear()
    assert {tag for _, _, tag, _ in packets} <= {7}
    return [each for *_, chunks in packets for each in chunks if isinstance(each, kind)]


def opened(start=1):
    association = Association(1, start)
    association.receive(packet(init(start)))
    association.receive(packet(sctp.CookieEchoChunk()))
    assert [type(each) for each in sent(association)] == [sctp.InitAckChunk, sctp.CookieAckChunk]
    return association


@starts
def test_a_lost_message_holds_nothing_up_and_a_late_one_is_delivered(start):
    association = opened(start)
    assert association.receive(packet(data(start + 2, b"c"), data(start + 3, b"d"))) == [b"c", b"d"]
    assert association.receive(packet(data(start, b"a"))) == [b"a"]
    association.flush()
    (ack,) = sent(association)
    assert (ack.cumulative_tsn, ack.gaps) == ((start + 3) % 2**32, [])


@starts
@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (1, 2, 0)])
def test_fragments_are_joined_in_any_order(start, order):
    association = opened(start)
    parts = [data(start, b"one", FIRST), data(start + 1, b"two", 0), data(start + 2, b"three", LAST)]
    assert [association.receive(packet(parts[index])) for index in order] == [[], [], [b"onetwothree"]]


def test_a_message_that_is_too_long_or_whose_start_is_forgotten_is_dropped():
    association = opened()
    association.receive(packet(data(1, bytes(1000), FIRST)))
    assert association.receive(packet(data(2, bytes(201), LAST))) == []
    for index in range(FRAGMENTS_KEPT_MAX + 1):
        association.receive(packet(data(10 + 2 * index, b"a", FIRST)))
    assert association.receive(packet(data(11, b"b", LAST))) == []
    assert association.receive(packet(data(11 + 2 * FRAGMENTS_KEPT_MAX, b"b", LAST))) == [b"ab"]


@starts
def test_what_the_browser_missed_is_skipped_and_never_resent(start):
    association = opened(start)
    for _ in range(5):
        association.send(b"old")
    assert [each.tsn for each in sent(association, sctp.DataChunk)] == [(start + n) % 2**32 for n in range(5)]
    association.receive(packet(chunk(sctp.SackChunk, cumulative_tsn=start, gaps=[(2, 2), (4, 4)])))
    association.send(b"new")
    chunks = [each for each in sent(association) if not isinstance(each, sctp.SackChunk)]
    assert [type(each) for each in chunks] == [sctp.ForwardTsnChunk, sctp.DataChunk]
    assert (chunks[0].cumulative_tsn, chunks[1].user_data) == ((start + 4) % 2**32, b"new")


def test_a_browser_gets_acknowledgements_when_either_end_is_silent():
    association = opened()
    for tsn in range(1, UNACKED_CHUNKS_MAX + 1):
        association.receive(packet(data(tsn, b"a")))
    assert [each.cumulative_tsn for each in sent(association)] == [UNACKED_CHUNKS_MAX]
    for _ in range(REPEAT_ACK_EVERY):
        association.send(b"b")
    assert [each.cumulative_tsn for each in sent(association, sctp.SackChunk)] == [UNACKED_CHUNKS_MAX]


def test_the_gateway_opens_the_association_if_the_browser_does_not_and_repeats_what_is_lost():
    def after_two_waits():
        for _ in range(2 * OPEN_EVERY_FLUSHES):
            association.flush()
        chunks = [sctp.parse_packet(each)[3][0] for each in association.outgoing]
        association.outgoing.clear()
        return chunks

    association = Association(5, 1)
    assert [each.initiate_tag for each in after_two_waits()] == [5, 5]
    parameters = [(0x8008, b"\xc0"), (7, b"cookie")]
    association.receive(packet(chunk(sctp.InitAckChunk, initiate_tag=7, initial_tsn=1, params=parameters)))
    assert [(type(each), each.body) for each in after_two_waits()] == [(sctp.CookieEchoChunk, b"cookie")] * 3
    assert association.receive(packet(sctp.CookieAckChunk(), data(1, b"a"))) == [b"a"]


def test_a_heartbeat_is_echoed_and_an_abort_closes():
    association = opened()
    association.receive(packet(chunk(sctp.HeartbeatChunk, params=[(1, b"beat!")])))
    assert [each.params for each in sent(association, sctp.HeartbeatAckChunk)] == [[(1, b"beat!")]]
    association.receive(packet(sctp.AbortChunk()))
    assert association.is_closed


@given(
    st.lists(st.tuples(st.sampled_from([0, 1, 3, 4, 10, 192]), st.integers(0, 44), st.binary(max_size=40)))
)
def test_malformed_chunks_leave_the_channel_working(chunks):
    association = opened()
    for kind, length, body in chunks:
        association.receive(bytes(12) + bytes([kind, length % 8, 0, length]) + body)
    assert association.receive(packet(data(9, b"fine"))) == [b"fine"]

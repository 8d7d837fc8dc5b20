"""Both ends against `noiseprotocol`, framed by hand from docs/transport.md alone."""

import re
import struct
from pathlib import Path

import pytest
from noise.connection import Keypair, NoiseConnection

from harness.wires import Wires, of_kind
from overtick.net.dialer import Dialer
from overtick.net.events import ConnectRequest, Established, Message, Payload
from overtick.net.identity import Identity
from overtick.net.listener import Listener

ADDRESS = ("192.0.2.1", 4000)
OURS, THEIRS = Identity(b"\x01" * 32), Identity(b"\x02" * 32)


@pytest.fixture
def peer():
    peer = NoiseConnection.from_name(b"Noise_XX_25519_ChaChaPoly_SHA256")
    peer.set_prologue(b"overtick 1")
    peer.set_keypair_from_private_bytes(Keypair.STATIC, THEIRS.secret)
    return peer


def seal(peer, id, counter, body):
    header = b"\x06" + id + struct.pack(">H", counter)
    return header + peer.noise_protocol.cipher_state_encrypt.encrypt_with_ad(header, body)


def unseal(peer, datagram):
    return peer.noise_protocol.cipher_state_decrypt.decrypt_with_ad(datagram[:7], datagram[7:])


def test_an_independent_client_gets_in_and_talks(peer):
    listener = Listener(OURS)
    peer.set_as_initiator()
    peer.start_handshake()
    init = b"\x01\x00\x01" + bytes(peer.write_message())
    listener.receive(init + bytes(16), ADDRESS, 0.0)
    [(cookie, _)] = listener.outgoing()
    listener.receive(init + cookie[9:], ADDRESS, 0.0)
    [(response, _)] = listener.outgoing()
    id = bytes(peer.read_message(response[1:]))
    assert peer.noise_protocol.handshake_state.rs.public_bytes == OURS.public

    [knock] = listener.receive(b"\x05" + id + bytes(peer.write_message(b"let me in")), ADDRESS, 0.0)
    assert knock == ConnectRequest(knock.connection, b"let me in")
    assert knock.connection.peer_key == THEIRS.public

    chunk = b"\x00\x00\x00\x06" + b"\x00\x00\x00\x02hi"
    datagram = seal(peer, id, 0, b"\x08\x00\x00\xff" + chunk + b"move")
    message, payload = listener.receive(datagram, ADDRESS, 0.0)
    assert (message.data, payload.data) == (b"hi", b"move")
    ack = b"\x00\x01" + bytes(16)
    assert unseal(peer, knock.connection.seal(b"world", 0.007)) == b"\x04\x00\x00\x07" + ack + b"world"
    assert unseal(peer, knock.connection.seal(b"again", 0.009)) == b"\x00\x00\x00\x09again"


def test_our_client_gets_into_an_independent_server(peer):
    dialer = Dialer(OURS, b"let me in", THEIRS.public, 0.0)
    peer.set_as_responder()
    peer.start_handshake()
    [init] = dialer.outgoing()
    peer.read_message(init[3:35])
    dialer.receive(b"\x04" + bytes(peer.write_message(b"ABCD")), 0.0)
    [finish] = dialer.outgoing()
    assert finish[:5] == b"\x05ABCD"
    assert peer.read_message(finish[5:]) == b"let me in"

    established, payload = dialer.receive(seal(peer, b"ABCD", 0, b"\x00\x00\x00\xffworld"), 0.0)
    assert isinstance(established, Established)
    assert payload.data == b"world"
    assert unseal(peer, dialer.connection.seal(b"move", 0.0)) == b"\x00\x00\x00\x00move"


def test_the_documented_example_is_what_goes_over_the_wire():
    document = (Path(__file__).parents[2] / "docs/transport.md").read_text()
    example = re.search(r"```hex\n(.*?)```", document, re.DOTALL)[1]
    documented = [bytes.fromhex(part) for part in re.split(r"(?m)^#.*$", example)[1:]]
    listener = Listener(OURS, lambda count: b"\x03" * count)
    dialer = Dialer(THEIRS, b"hello", None, 0.0, lambda count: b"\x04" * count)

    seen = []
    for _ in range(3):
        seen += dialer.outgoing()
        events = listener.receive(seen[-1], ADDRESS, 0.0)
        for reply, _ in listener.outgoing():
            seen.append(reply)
            dialer.receive(reply, 0.0)
    events[0].connection.send(b"hi")
    seen.append(events[0].connection.seal(b"world", 0.0))

    assert [datagram.hex() for datagram in seen] == [datagram.hex() for datagram in documented]


def test_nothing_that_is_said_can_be_read_on_the_wire():
    wires = Wires()
    caller = wires.dial(hello=b"secret password")
    wires.until(lambda: caller.dialer.connection)
    caller.dialer.connection.send(b"secret chat")
    wires.payload = b"secret position"
    wires.run(0.1)

    assert of_kind(wires.events, Message)
    assert of_kind(caller.events, Payload)
    seen = b"".join(datagram for datagram, _ in wires.sent_up + wires.sent_down)
    assert not any(part in seen for part in (b"secret", caller.identity.public, wires.identity.public))

"""The Noise XX handshake, from the Noise Protocol Framework, revision 34.

    -> e
    <- e, ee, s, es
    -> s, se

Each read works on a copy of the state, so a forged message raises HandshakeError and spoils nothing.
"""

import hashlib
import hmac
from dataclasses import dataclass, replace

from overtick.net.crypto import ChaCha20Poly1305, InvalidTag
from overtick.net.identity import KEY_BYTES, Identity
from overtick.net.wire import PROTOCOL_VERSION, TAG_BYTES

PROTOCOL_NAME = b"Noise_XX_25519_ChaChaPoly_SHA256"
PROLOGUE = b"overtick %d" % PROTOCOL_VERSION
SEALED_KEY_BYTES = KEY_BYTES + TAG_BYTES


class HandshakeError(Exception):
    """A handshake message was cut, altered or forged."""


@dataclass(frozen=True)
class Keys:
    """The keys that one end holds after the handshake."""

    sending: bytes
    receiving: bytes
    peer: bytes


@dataclass
class _SymmetricState:
    """The SymmetricState of the Noise specification."""

    chaining_key: bytes = PROTOCOL_NAME
    digest: bytes = PROTOCOL_NAME
    key: bytes = b""
    count: int = 0

    def mix_hash(self, data: bytes) -> None:
        self.digest = hashlib.sha256(self.digest + data).digest()

    def mix_agreement(self, ours: Identity, theirs: bytes) -> None:
        try:
            self.chaining_key, self.key = self.derive(ours.agree(theirs))
        except ValueError as error:
            raise HandshakeError from error
        self.count = 0

    def derive(self, material: bytes) -> tuple[bytes, bytes]:
        key = hmac.digest(self.chaining_key, material, "sha256")
        first = hmac.digest(key, b"\x01", "sha256")
        return first, hmac.digest(key, first + b"\x02", "sha256")

    def encrypt(self, plain: bytes) -> bytes:
        sealed = ChaCha20Poly1305(self.key).encrypt(self._next_nonce(), plain, self.digest)
        self.mix_hash(sealed)
        return sealed

    def decrypt(self, sealed: bytes) -> bytes:
        try:
            plain = ChaCha20Poly1305(self.key).decrypt(self._next_nonce(), sealed, self.digest)
        except InvalidTag as error:
            raise HandshakeError from error
        self.mix_hash(sealed)
        return plain

    def _next_nonce(self) -> bytes:
        self.count += 1
        return bytes(4) + (self.count - 1).to_bytes(8, "little")


def _after_first_message(ephemeral_key: bytes) -> _SymmetricState:
    state = _SymmetricState()
    for part in (PROLOGUE, ephemeral_key, b""):
        state.mix_hash(part)
    return state


class Initiator:
    """The client's side, from the second message on. The first message is just `ephemeral.public`."""

    def __init__(self, identity: Identity, ephemeral: Identity, second_message: bytes) -> None:
        self._identity = identity
        self._their_ephemeral, rest = second_message[:KEY_BYTES], second_message[KEY_BYTES:]
        self._state = state = _after_first_message(ephemeral.public)
        state.mix_hash(self._their_ephemeral)
        state.mix_agreement(ephemeral, self._their_ephemeral)
        self.peer_key = state.decrypt(rest[:SEALED_KEY_BYTES])
        state.mix_agreement(ephemeral, self.peer_key)
        self.payload = state.decrypt(rest[SEALED_KEY_BYTES:])

    def finish(self, payload: bytes) -> tuple[bytes, Keys]:
        """Returns the third message and the keys."""
        state = self._state
        message = state.encrypt(self._identity.public)
        state.mix_agreement(self._identity, self._their_ephemeral)
        message += state.encrypt(payload)
        sending, receiving = state.derive(b"")
        return message, Keys(sending, receiving, self.peer_key)


class Responder:
    """The server's side. It answers the first message with `second_message`."""

    def __init__(self, identity: Identity, ephemeral: Identity, first_message: bytes, payload: bytes) -> None:
        self._ephemeral = ephemeral
        self._state = state = _after_first_message(first_message)
        state.mix_hash(ephemeral.public)
        state.mix_agreement(ephemeral, first_message)
        sealed_key = state.encrypt(identity.public)
        state.mix_agreement(identity, first_message)
        self.second_message = ephemeral.public + sealed_key + state.encrypt(payload)

    def finish(self, third_message: bytes) -> tuple[bytes, Keys]:
        """Returns the third message's payload and the keys."""
        state = replace(self._state)
        peer_key = state.decrypt(third_message[:SEALED_KEY_BYTES])
        state.mix_agreement(self._ephemeral, peer_key)
        payload = state.decrypt(third_message[SEALED_KEY_BYTES:])
        receiving, sending = state.derive(b"")
        return payload, Keys(sending, receiving, peer_key)

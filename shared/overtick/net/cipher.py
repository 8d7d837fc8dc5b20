"""Packet encryption for one connection (ChaCha20-Poly1305), with a replay protection window."""

from array import array
from struct import Struct
from typing import Final

from overtick.net.crypto import ChaCha20Poly1305, InvalidTag
from overtick.net.noise import Keys
from overtick.net.reasons import Rejection
from overtick.net.wire import DATA, HEADER_BYTES, widen

REPLAY_WINDOW: Final = 1024
_pack_header: Final = Struct(">B4sH").pack
_pack_nonce: Final = Struct("<4xQ").pack


class Cipher:
    def __init__(self, connection_id: bytes, keys: Keys) -> None:
        self.sealed_count = 0
        self.opened_count = 0
        self.newest = -1  # The highest counter opened.
        self._id = connection_id
        self._encrypt = ChaCha20Poly1305(keys.sending).encrypt
        self._decrypt = ChaCha20Poly1305(keys.receiving).decrypt
        self._seen = array("q", [-1] * REPLAY_WINDOW)

    def seal(self, plain: bytes) -> bytes:
        counter = self.sealed_count
        self.sealed_count = counter + 1
        header = _pack_header(DATA, self._id, counter & 0xFFFF)
        return header + self._encrypt(_pack_nonce(counter), plain, header)

    def open(self, datagram: bytes) -> bytes | Rejection:
        """Decrypts a datagram whose size the caller has checked. A rejected datagram changes nothing."""
        counter = widen(datagram[5] << 8 | datagram[6], self.newest)
        slot = counter % REPLAY_WINDOW
        if counter < 0 or counter <= self.newest - REPLAY_WINDOW or self._seen[slot] == counter:
            return Rejection.REPLAYED
        try:
            plain = self._decrypt(_pack_nonce(counter), datagram[HEADER_BYTES:], datagram[:HEADER_BYTES])
        except InvalidTag:
            return Rejection.FORGED
        self._seen[slot] = counter
        self.newest = max(self.newest, counter)
        self.opened_count += 1
        return plain

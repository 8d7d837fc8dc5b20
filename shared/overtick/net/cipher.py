"""Packet encryption for one connection (ChaCha20-Poly1305), with a replay protection window."""

from typing import Final

from librt.strings import BytesWriter, read_u16_be, write_i32_le, write_i64_le, write_u16_be
from librt.vecs import vec
from mypy_extensions import i64

from overtick.net.crypto import ChaCha20Poly1305, InvalidTag
from overtick.net.noise import Keys
from overtick.net.reasons import Rejection
from overtick.net.wire import DATA, HEADER_BYTES, widen

REPLAY_WINDOW: Final = 1024


class Cipher:
    def __init__(self, connection_id: bytes, keys: Keys) -> None:
        self.sealed_count = 0
        self.opened_count = 0
        self.newest = -1  # The highest counter opened.
        self._header_start = bytes([DATA]) + connection_id
        self._encrypt = ChaCha20Poly1305(keys.sending).encrypt
        self._decrypt = ChaCha20Poly1305(keys.receiving).decrypt
        self._seen = vec[i64]([-1] * REPLAY_WINDOW)

    def seal(self, plain: bytes) -> bytes:
        counter = self.sealed_count
        self.sealed_count = counter + 1
        out = BytesWriter()
        out.write(self._header_start)
        write_u16_be(out, counter & 0xFFFF)
        header = out.getvalue()
        return header + self._encrypt(_nonce(counter), plain, header)

    def open(self, datagram: bytes) -> bytes | Rejection:
        """Decrypts a datagram whose size the caller has checked. A rejected datagram changes nothing."""
        counter = widen(int(read_u16_be(datagram, 5)), self.newest)
        slot = counter % REPLAY_WINDOW
        if counter < 0 or counter <= self.newest - REPLAY_WINDOW or self._seen[slot] == counter:
            return Rejection.REPLAYED
        try:
            plain = self._decrypt(_nonce(counter), datagram[HEADER_BYTES:], datagram[:HEADER_BYTES])
        except InvalidTag:
            return Rejection.FORGED
        self._seen[slot] = counter
        self.newest = max(self.newest, counter)
        self.opened_count += 1
        return plain


def _nonce(counter: int) -> bytes:
    out = BytesWriter()
    write_i32_le(out, 0)
    write_i64_le(out, counter)
    return out.getvalue()

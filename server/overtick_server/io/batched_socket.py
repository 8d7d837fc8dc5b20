"""Batched UDP on 64-bit Linux: `recvmmsg` and `sendmmsg` move many datagrams in one system call.

Python has no binding for them, so their structures are laid out here, in memory that never moves.
"""

import ctypes
import mmap
import socket
import sys
from typing import Any, Final

from librt.strings import BytesWriter, read_i32_le, read_u16_be, write_i64_le

from overtick.net.wire import Address

CAN_BATCH: Final = sys.platform == "linux" and sys.maxsize > 1 << 32 and sys.byteorder == "little"

_BATCH: Final = 128
_HEADER_BYTES: Final = 64  # struct mmsghdr
_CONTROL_LENGTH_AT: Final = 40
_LENGTH_AT: Final = 56
_VECTOR_BYTES: Final = 16  # struct iovec
# An envelope is a sender's address, and then the control message that says which of ours it sent to.
_NAME_BYTES: Final = 32
_ENVELOPE_BYTES: Final = _NAME_BYTES + 40
_VECTORS_AT: Final = _BATCH * _HEADER_BYTES
_ENVELOPES_AT: Final = _VECTORS_AT + _BATCH * _VECTOR_BYTES
_DATA_AT: Final = _ENVELOPES_AT + _BATCH * _ENVELOPE_BYTES


class _Route:
    """Replies to a peer must come from the local address that it sent to, or its router drops them."""

    def __init__(self, envelope: bytes, control_bytes: int, is_ipv6: bool) -> None:
        family, host = (socket.AF_INET6, envelope[8:24]) if is_ipv6 else (socket.AF_INET, envelope[4:8])
        self.address: Final[Address] = socket.inet_ntop(family, host), int(read_u16_be(envelope, 2))
        self.name_bytes: Final = 28 if is_ipv6 else 16
        self.control_bytes: Final = control_bytes
        self.is_current = True  # Until the peer sends to another of our addresses.
        # The choice of interface is left to the routing table.
        interface_at = _NAME_BYTES + (32 if is_ipv6 else 16)
        self.envelope: Final = envelope[:interface_at] + bytes(4) + envelope[interface_at + 4 :]


class _Buffer:
    def __init__(self, size: int) -> None:
        self.memory: Final = mmap.mmap(-1, size)
        self.address: Final = ctypes.addressof(ctypes.c_char.from_buffer(self.memory))
        self.pointer: Final = ctypes.c_void_p(self.address)


class BatchedSocket:
    """It forgets all its routes once it has `routes_max`. A real client's is back with its next datagram."""

    def __init__(self, sock: socket.socket, read_bytes: int, routes_max: int) -> None:
        library: Any = ctypes.CDLL(None)
        self._receive_many, self._send_many = library.recvmmsg, library.sendmmsg
        self._socket: Final = sock
        self._is_ipv6: Final = sock.family == socket.AF_INET6
        self._read_bytes: Final = read_bytes
        self._routes_max: Final = routes_max
        self._by_envelope: Final[dict[bytes, _Route]] = {}
        self._by_address: Final[dict[Address, _Route]] = {}
        self._in: Final = _Buffer(_DATA_AT + _BATCH * read_bytes)
        self._out: Final = _Buffer(_DATA_AT + _BATCH * read_bytes)
        headers, vectors = BytesWriter(), BytesWriter()
        for index in range(_BATCH):
            _write_header(headers, self._in.address, index, _NAME_BYTES, _ENVELOPE_BYTES - _NAME_BYTES)
            write_i64_le(vectors, self._in.address + _DATA_AT + index * read_bytes)
            write_i64_le(vectors, read_bytes)
        self._empty_headers: Final = headers.getvalue()
        self._in.memory[:_ENVELOPES_AT] = self._empty_headers + vectors.getvalue()

    def receive(self, arrived: list[tuple[bytes, Address]], count_max: int) -> None:
        if len(self._by_envelope) > self._routes_max:
            self._by_envelope.clear()
            self._by_address.clear()
        memory = self._in.memory
        for _ in range(count_max // _BATCH):
            count: int = self._receive_many(self._socket.fileno(), self._in.pointer, _BATCH, 0, None)
            if count <= 0:
                return
            headers = memory[: count * _HEADER_BYTES]
            envelopes = memory[_ENVELOPES_AT : _ENVELOPES_AT + count * _ENVELOPE_BYTES]
            memory[: len(headers)] = self._empty_headers[
                : len(headers)
            ]  # The kernel overwrote their lengths.
            for index in range(count):
                header_at, data_at = index * _HEADER_BYTES, _DATA_AT + index * self._read_bytes
                envelope = envelopes[index * _ENVELOPE_BYTES : (index + 1) * _ENVELOPE_BYTES]
                route = self._by_envelope.get(envelope)
                if route is None or not route.is_current:
                    route = self._add_route(
                        envelope, int(read_i32_le(headers, header_at + _CONTROL_LENGTH_AT))
                    )
                size = int(read_i32_le(headers, header_at + _LENGTH_AT))
                arrived.append((memory[data_at : data_at + size], route.address))
            if count < _BATCH:
                return

    def send(self, datagrams: list[tuple[bytes, Address]]) -> int:
        """Sends those whose addresses have sent to this socket. Returns their bytes."""
        sent_bytes = 0
        for start in range(0, len(datagrams) if self._by_address else 0, _BATCH):
            sent_bytes += self._send_batch(datagrams[start : start + _BATCH])
        return sent_bytes

    def _add_route(self, envelope: bytes, control_bytes: int) -> _Route:
        route = _Route(envelope, control_bytes, self._is_ipv6)
        if earlier := self._by_address.get(route.address):
            earlier.is_current = False
        self._by_envelope[envelope] = self._by_address[route.address] = route
        return route

    def _send_batch(self, datagrams: list[tuple[bytes, Address]]) -> int:
        base, memory = self._out.address, self._out.memory
        headers, vectors, envelopes, data = BytesWriter(), BytesWriter(), BytesWriter(), BytesWriter()
        count = 0
        for datagram, address in datagrams:
            route = self._by_address.get(address)
            if route is not None and len(datagram) <= self._read_bytes:
                _write_header(headers, base, count, route.name_bytes, route.control_bytes)
                write_i64_le(vectors, base + _DATA_AT + len(data))
                write_i64_le(vectors, len(datagram))
                envelopes.write(route.envelope)
                data.write(datagram)
                count += 1
        for at, part in [(0, headers), (_VECTORS_AT, vectors), (_ENVELOPES_AT, envelopes), (_DATA_AT, data)]:
            memory[at : at + len(part)] = part.getvalue()
        done = 0
        while done < count:
            rest = ctypes.c_void_p(base + done * _HEADER_BYTES)
            # The call stops at a datagram that cannot be sent. The next one fails, and so skips it.
            done += max(1, self._send_many(self._socket.fileno(), rest, count - done, 0))
        return len(data)


def _write_header(out: BytesWriter, base: int, index: int, name_bytes: int, control_bytes: int) -> None:
    envelope = base + _ENVELOPES_AT + index * _ENVELOPE_BYTES
    write_i64_le(out, envelope)
    write_i64_le(out, name_bytes)
    write_i64_le(out, base + _VECTORS_AT + index * _VECTOR_BYTES)
    write_i64_le(out, 1)
    write_i64_le(out, envelope + _NAME_BYTES)
    write_i64_le(out, control_bytes)
    write_i64_le(out, 0)  # Flags.
    write_i64_le(out, 0)  # The length that the kernel reports.

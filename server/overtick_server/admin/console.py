"""Remote console (rcon): sends one command and reads its answer, without taking a place in the match."""

import contextlib
import socket
import time
from typing import Any

from overtick.errors import UserError
from overtick.net.address import format_address
from overtick.net.dialer import Dialer
from overtick.net.events import Closed, DialerEvent, Established, Failed, KeyChanged, Message
from overtick.net.identity import Identity, fingerprint
from overtick.net.reasons import EXPLANATIONS, Reason
from overtick.net.wire import DATAGRAM_BYTES_MAX, Address, MalformedError
from overtick.protocol.messages import Chat, Hello, Say, decode_from_server, encode
from overtick_server.chat_text import without_footer

POLL_S = 0.02
ANSWER_WAIT_S = 120.0  # A reload reads every map of the rotation.
PAGES_MAX = 1000


class _NoAnswerError(Exception):
    pass


def ask(server: Address, identity: Identity, known_key: bytes | None, line: str) -> tuple[str, bytes]:
    """Runs a command on a server, and returns its answer and the server's key. Raises UserError."""
    try:
        candidates = socket.getaddrinfo(*server, type=socket.SOCK_DGRAM)
    except (OSError, UnicodeError) as error:
        raise UserError(f"Cannot find the host {server[0]}.") from error
    for family, kind, _, _, address in candidates:
        with contextlib.suppress(OSError, _NoAnswerError), socket.socket(family, kind) as sock:
            dialer = Dialer(identity, encode(Hello("console", console=True)), known_key, time.monotonic())
            return _run_command(sock, address, dialer, line)
    raise UserError(f"{format_address(server)}: {EXPLANATIONS[Reason.NO_ANSWER]}")


def _run_command(sock: socket.socket, address: Any, dialer: Dialer, line: str) -> tuple[str, bytes]:
    sock.settimeout(POLL_S)
    sock.connect(address)
    deadline_s = time.monotonic() + ANSWER_WAIT_S
    pages: list[str] = []
    try:
        while time.monotonic() < deadline_s:
            for event in _exchange(sock, dialer):
                if not isinstance(event, Message):
                    _handle_connection_event(event, line)
                elif next_line := _take_page(pages, _read_answer(event.data), line):
                    event.connection.send(encode(Say(next_line)))
                else:
                    return "\n".join(pages), event.connection.peer_key
    except OSError as error:
        if dialer.connection is None:
            raise
        # The command may have run, so it must not be tried again on the host's next address.
        raise UserError(f"The connection broke: {error.strerror}.") from error
    finally:
        dialer.close()
        with contextlib.suppress(OSError):
            for datagram in dialer.outgoing():
                sock.send(datagram)
    raise UserError("The server did not answer the command.")


def _take_page(pages: list[str], answer: str, line: str) -> str:
    """Stores a page. Returns the command for the next, unless this is the last or the user named a page."""
    body = without_footer(answer)
    wants_more = body != answer and " " not in line and len(pages) < PAGES_MAX
    pages.append(body if wants_more else answer)
    return f"{line} {len(pages) + 1}" if wants_more else ""


def _exchange(sock: socket.socket, dialer: Dialer) -> list[DialerEvent]:
    events = dialer.update(time.monotonic())
    datagrams = dialer.outgoing() + (dialer.connection.flush(time.monotonic()) if dialer.connection else [])
    for datagram in datagrams:
        sock.send(datagram)
    with contextlib.suppress(TimeoutError):
        events += dialer.receive(sock.recv(DATAGRAM_BYTES_MAX), time.monotonic())
    return events


def _handle_connection_event(event: DialerEvent, line: str) -> None:
    match event:
        case Established():
            event.connection.send(encode(Say(line)))
        case Failed(reason=Reason.NO_ANSWER):
            raise _NoAnswerError
        case Failed() | Closed():
            raise UserError(event.text)
        case KeyChanged():
            raise UserError(
                f"The server's key has changed from {fingerprint(event.known_key)} "
                f"to {fingerprint(event.key)}. If you expected that, run this again with --trust-new-key."
            )


def _read_answer(data: bytes) -> str:
    with contextlib.suppress(MalformedError):
        if isinstance(message := decode_from_server(data), Chat):
            return message.text
    raise UserError(EXPLANATIONS[Reason.PROTOCOL])

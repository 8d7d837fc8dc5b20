"""HTTP GET in a thread, with limits on its time and its size, so that it never holds up a frame."""

import contextlib
import socket
import threading
import zlib
from collections.abc import Callable
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Generic, TypeVar
from urllib.parse import urlsplit

from overtick.errors import UserError

T = TypeVar("T")

TIMEOUT_S = 10.0
_GZIP = 16 + zlib.MAX_WBITS


class HttpDownload(Generic[T]):
    """A `Download` that starts at once. It follows no redirect, as the player did not ask for that host."""

    def __init__(self, url: str, bytes_max: int, parse: Callable[[bytes, str], T]) -> None:
        self.result: T | None = None
        self.failure = ""
        self._socket: socket.socket | None = None
        # A socket's own timeout starts again with each byte that arrives.
        self._deadline = threading.Timer(
            TIMEOUT_S, self._give_up, [f"No full answer within {TIMEOUT_S:g} s."]
        )
        self._deadline.daemon = True
        self._deadline.start()
        threading.Thread(target=self._run, args=(url, bytes_max, parse), daemon=True).start()

    def stop(self) -> None:
        self._give_up("Stopped.")

    def _give_up(self, failure: str) -> None:
        self.failure = self.failure or failure
        self._deadline.cancel()
        if self._socket:
            with contextlib.suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def _run(self, url: str, bytes_max: int, parse: Callable[[bytes, str], T]) -> None:
        try:
            result = parse(*self._get(url, bytes_max))
            self._deadline.cancel()
            self.result = None if self.failure else result
        except UserError as error:
            self._give_up(str(error))
        except (OSError, UnicodeError) as error:
            self._give_up(f"Cannot reach it: {getattr(error, 'strerror', None) or error}.")
        except (HTTPException, zlib.error):
            self._give_up("Its answer is not proper HTTP.")

    def _get(self, url: str, bytes_max: int) -> tuple[bytes, str]:
        parts = urlsplit(url)
        kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
        with contextlib.closing(kind(parts.netloc, timeout=2 * TIMEOUT_S)) as connection:
            connection.connect()
            self._socket, peer = connection.sock, connection.sock.getpeername()[0]
            if self.failure:
                raise UserError(self.failure)
            connection.request(
                "GET", parts.path, headers={"Accept-Encoding": "gzip", "User-Agent": "Overtick"}
            )
            with connection.getresponse() as response:
                if response.status != HTTPStatus.OK:
                    moved = f" It points to {to[:100]}" if (to := response.getheader("Location")) else ""
                    raise UserError(f"It answers with HTTP status {response.status}.{moved}")
                body = response.read(bytes_max + 1)
        if len(body) <= bytes_max and response.getheader("Content-Encoding") == "gzip":
            body = zlib.decompressobj(_GZIP).decompress(body, bytes_max + 1)
        if len(body) > bytes_max:
            raise UserError(f"It is over the limit of {bytes_max / 1e6:g} MB.")
        return body, peer

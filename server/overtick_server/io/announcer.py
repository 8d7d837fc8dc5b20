"""The announcer: tells one server list about this server, and logs what the list makes of it."""

import contextlib
import logging
import os
import queue
import threading
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

import msgspec

from overtick.net.listing import ANNOUNCE_PATH, TOKEN_BYTES, Announcement, Verdict
from overtick.text import plain
from overtick_server.status import ServerStatus

log = logging.getLogger(__name__)

TIMEOUT_S = 8.0  # The list replies only once its challenge is over.
REPLY_BYTES_MAX = 4096
PROBLEM_LENGTH_MAX = 300


class Announcer:
    """Works in a thread of its own, so that neither TLS nor a list that hangs can delay a tick or the exit.

    `bind` is the game's address, from which the announcements must come too.
    """

    def __init__(self, url: str, bind: str) -> None:
        self.token = os.urandom(TOKEN_BYTES)  # Each list has its own, so none can announce us to another.
        self._url = url
        # Every player can reach an IPv4 address, so that is the one to be listed under.
        self._sources = [bind] if bind else ["0.0.0.0", "::"]
        self._connection: HTTPConnection | None = None
        self._waiting: queue.Queue[Announcement] = queue.Queue(1)
        threading.Thread(target=self._run, daemon=True).start()

    def announce(self, status: ServerStatus, port: int, web_port: int) -> None:
        announcement = Announcement(
            name=status.name,
            map=status.map,
            mode=status.mode,
            players=len(status.players),
            max_players=status.max_players,
            bots=status.bots,
            locked=status.locked,
            version=status.version,
            fingerprint=status.fingerprint,
            port=port,
            web_port=web_port,
            token=self.token.hex(),
        )
        with contextlib.suppress(queue.Full):
            self._waiting.put_nowait(announcement)

    def _run(self) -> None:
        logged = None
        while True:
            verdict = self._post(msgspec.json.encode(self._waiting.get()))
            if verdict != logged and verdict.address:
                log.info("listed on %s as %s", self._url, plain(verdict.address, PROBLEM_LENGTH_MAX))
            elif verdict != logged:
                log.warning("not listed on %s: %s", self._url, plain(verdict.error, PROBLEM_LENGTH_MAX))
            logged = verdict

    def _post(self, body: bytes) -> Verdict:
        if self._connection:
            with contextlib.suppress(OSError, HTTPException):  # The list may have closed it since.
                return self._exchange(self._connection, body)
        try:
            return self._exchange(self._connect(), body)
        except (OSError, UnicodeError) as error:
            return Verdict(error=f"Cannot reach the list: {getattr(error, 'strerror', None) or error}.")
        except HTTPException:
            return Verdict(error="Its reply is not HTTP.")

    def _connect(self) -> HTTPConnection:
        parts, errors = urlsplit(self._url), []
        kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
        for source in self._sources:
            connection = kind(parts.netloc, timeout=TIMEOUT_S, source_address=(source, 0))
            try:
                connection.connect()
            except OSError as error:
                errors.append(error)
            else:
                return connection
        raise errors[-1 if "[" in parts.netloc else 0]

    def _exchange(self, connection: HTTPConnection, body: bytes) -> Verdict:
        """Keeps the connection for the next announcement, if all goes well. It follows no redirect."""
        self._connection = None
        try:
            path = urlsplit(self._url).path + ANNOUNCE_PATH
            connection.request("POST", path, body, {"Content-Type": "application/json"})
            response = connection.getresponse()
            reply = response.read(REPLY_BYTES_MAX)
            if response.isclosed() and not response.will_close:
                self._connection = connection
        finally:
            if self._connection is None:
                connection.close()
        with contextlib.suppress(ValueError, RecursionError):
            verdict = msgspec.json.decode(reply, type=Verdict)
            if verdict.address or verdict.error:
                return verdict
        return Verdict(
            error=f"Its reply, with HTTP status {response.status}, is not that of an Overtick list."
        )

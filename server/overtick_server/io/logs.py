"""Logging: logs go to standard error and results to standard output. A slow reader stalls no tick."""

import contextlib
import json
import logging
import queue
import sys
import threading
from datetime import UTC, datetime
from typing import TextIO

from overtick_server.status import results

LINES_WAITING_MAX = 4096
LAST_LINES_WAIT_S = 0.25


class _BackgroundWriter(logging.Handler):
    """Drops lines once a reader that has stopped is LINES_WAITING_MAX behind."""

    def __init__(self, descriptor: int) -> None:
        super().__init__()
        self._descriptor = descriptor
        self._lines: queue.Queue[bytes] = queue.Queue(LINES_WAITING_MAX)
        self._thread = threading.Thread(target=self._write, daemon=True)
        self._thread.start()

    def emit(self, record: logging.LogRecord) -> None:
        self._put(f"{self.format(record)}\n".encode(errors="replace"))

    def close(self) -> None:
        self._put(b"")
        self._thread.join(LAST_LINES_WAIT_S)
        super().close()

    def _put(self, line: bytes) -> None:
        with contextlib.suppress(queue.Full):
            self._lines.put_nowait(line)

    def _write(self) -> None:
        # On a Windows console, `open` gives a file that writes UTF-8 as Unicode, which `os.write` does not.
        with contextlib.suppress(OSError), open(self._descriptor, "wb", buffering=0, closefd=False) as stream:
            while line := self._lines.get():
                with contextlib.suppress(OSError):
                    while line and (written := stream.write(line)):
                        line = line[written:]


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        level, message = record.levelname.lower(), super().format(record)
        return json.dumps({"time": time, "level": level, "logger": record.name, "message": message})


def _writer(stream: TextIO | None) -> logging.Handler:
    return logging.NullHandler() if stream is None else _BackgroundWriter(stream.fileno())


def start_logging(log_format: str) -> None:
    readable = logging.Formatter("%(asctime)s %(levelname)-7s %(message)s", "%Y-%m-%d %H:%M:%S")
    handler = _writer(sys.stderr)
    handler.setFormatter(_JsonFormatter() if log_format == "json" else readable)
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    results.addHandler(_writer(sys.stdout))
    results.propagate = False

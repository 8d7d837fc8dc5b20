"""The listen server: a local match runs the real server as a child process."""

import contextlib
import os
import re
import subprocess
import sys
import threading

import msgspec

from overtick.net.reachability import Reachability
from overtick.net.wire import Address
from overtick_client.platform.desktop.background import CHILD_FLAGS

_EXIT_WAIT_S = 2.0
_LISTENING = re.compile(r"listening.*port (\d+)")


class LocalServer:
    """A `HostedServer` that starts at once. It has `addresses` once it listens, or else a `failure`."""

    def __init__(self, arguments: list[str], password: str) -> None:
        self.addresses: list[Address] = []
        self.failure = ""
        self.reachability: Reachability | None = None
        # A dedicated server's settings in the environment are not meant for this one.
        settings = {name for name in os.environ if name.startswith("OVERTICK_")} - {"OVERTICK_HOME"}
        environment = {name: value for name, value in os.environ.items() if name not in settings}
        if password:
            environment["OVERTICK_PASSWORD"] = password  # Not a flag, which other users could read.
        # The server exits when its standard input closes, which happens however this process ends.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "overtick_server", "--local", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            env=environment | {"PYTHONIOENCODING": "utf-8"},
            creationflags=CHILD_FLAGS,
        )
        threading.Thread(target=self._read_log, daemon=True).start()
        threading.Thread(target=self._read_reports, daemon=True).start()

    def stop(self) -> None:
        assert self._process.stdin is not None
        self._process.stdin.close()
        try:
            self._process.wait(_EXIT_WAIT_S)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _read_reports(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as lines:
            for line in lines:
                with contextlib.suppress(ValueError):  # The other lines are the results of matches.
                    self.reachability = msgspec.json.decode(line, type=Reachability)

    def _read_log(self) -> None:
        assert self._process.stderr is not None
        last_line = ""
        with self._process.stderr as lines:
            for line in lines:
                last_line = line.strip() or last_line
                if not self.addresses and (listening := _LISTENING.search(line)):
                    self.addresses = [("127.0.0.1", int(listening[1]))]
        self._process.wait()
        self.failure = last_line.removeprefix("overtick-server: ") or "The local server stopped."

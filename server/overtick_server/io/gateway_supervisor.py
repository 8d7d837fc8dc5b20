"""Supervisor: runs the gateway as a child process, and starts it again whenever it ends."""

import asyncio
import contextlib
import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable

import msgspec

from overtick.errors import UserError
from overtick.net.address import format_address
from overtick.text import plain
from overtick_server.config import Config
from overtick_server.io.gateway_link import ServerEnd
from overtick_server.io.gateway_settings import GatewayReport, GatewaySettings, gateway_settings

log = logging.getLogger(__name__)

RESTART_WAIT_S_MIN = 0.25
RESTART_WAIT_S_MAX = 30.0
EXIT_WAIT_S = 0.5
SETTINGS_EVERY_S = 1.0


class GatewaySupervisor:
    """`report` has the gateway's ports while it is up, and the reason while it is down."""

    def __init__(self, config: Callable[[], Config], game_port: int, is_optional: bool) -> None:
        self.link = ServerEnd()
        self.report = GatewayReport()
        self._config = config
        self._game_port = game_port
        self._is_optional = is_optional
        self._has_started = False

    async def run(self) -> None:
        """Runs until it is cancelled. If the first start fails, it raises UserError unless `is_optional`."""
        try:
            await self._keep_running(gateway_settings(self._config()))
        except (UserError, OSError) as error:
            self.report = GatewayReport(error=str(error))
            if not self._is_optional:
                raise UserError(str(error)) from error
            log.warning("no web gateway: %s", error)

    async def _keep_running(self, settings: GatewaySettings) -> None:
        settings.game_port = self._game_port
        settings.link_port, settings.secret = self.link.port, self.link.secret
        wait_s = RESTART_WAIT_S_MIN
        while True:
            began_s = time.monotonic()
            try:
                await self._run_once(settings)
            except (UserError, OSError) as error:
                if not self._has_started:
                    raise
                self.report = GatewayReport(error=str(error))
                has_lasted = time.monotonic() - began_s > RESTART_WAIT_S_MAX
                wait_s = RESTART_WAIT_S_MIN if has_lasted else min(2 * wait_s, RESTART_WAIT_S_MAX)
                log.warning("%s It starts again in %g s.", error, wait_s)
            await asyncio.sleep(wait_s)

    async def _run_once(self, settings: GatewaySettings) -> None:
        settings.name, settings.replays = self._changeable()
        # Starting a process can take longer than a tick.
        gateway = await asyncio.to_thread(_Gateway, settings, asyncio.get_running_loop())
        with contextlib.closing(gateway):
            self.report, self._has_started = await gateway.next_report(), True
            # A port that the system chose is kept, so that links go on working after a restart.
            settings.http = (settings.http[0], self.report.http_port)
            settings.udp = (settings.udp[0], self.report.udp_port)
            log.info("web gateway at http://%s/, with UDP %d", format_address(settings.http), settings.udp[1])
            while True:
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(SETTINGS_EVERY_S):
                        await gateway.next_report()
                if (settings.name, settings.replays) != self._changeable():
                    settings.name, settings.replays = self._changeable()
                    gateway.tell(settings)

    def _changeable(self) -> tuple[str, bytes]:
        """The settings that a reload can change."""
        config = self._config()
        # The gateway is optional in a player's own match, whose folder holds their other recordings too.
        is_public = not (config.password or self._is_optional)
        return plain(config.name, len(config.name)), os.fsencode(config.record if is_public else "")


class _Gateway:
    """One run of the process. It exits when its standard input closes, however this process ends.

    A thread reads its output, because on Windows the selector loop cannot watch a pipe.
    """

    def __init__(self, settings: GatewaySettings, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._reports: asyncio.Queue[GatewayReport] = asyncio.Queue()
        flags, pipe = 0, subprocess.PIPE
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW
        command = [sys.executable, "-P", "-m", "overtick_server.gateway"]
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, creationflags=flags
        )
        threading.Thread(target=self._read, daemon=True).start()
        self.tell(settings)

    def tell(self, settings: GatewaySettings) -> None:
        assert self._process.stdin is not None
        with contextlib.suppress(OSError):  # It has ended, which `next_report` will say.
            self._process.stdin.write(msgspec.json.encode(settings) + b"\n")
            self._process.stdin.flush()

    async def next_report(self) -> GatewayReport:
        """Raises UserError if the process has failed or ended."""
        report = await self._reports.get()
        if report.error:
            raise UserError(report.error)
        return report

    def close(self) -> None:
        assert self._process.stdin is not None
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        try:
            self._process.wait(EXIT_WAIT_S)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def _read(self) -> None:
        assert self._process.stdout is not None
        report = GatewayReport()
        with contextlib.suppress(RuntimeError), self._process.stdout as lines:  # The loop may have closed.
            for line in lines:
                try:
                    report = msgspec.json.decode(line, type=GatewayReport)
                except (msgspec.MsgspecError, ValueError):
                    log.warning("gateway: %s", line.decode(errors="replace").rstrip())
                    continue
                if not report.error:
                    self._loop.call_soon_threadsafe(self._reports.put_nowait, report)
            # An error is passed on only once the process has ended, so that no tick waits for it in `close`.
            ended = f"The web gateway ended with status {self._process.wait()}."
            self._loop.call_soon_threadsafe(
                self._reports.put_nowait, GatewayReport(error=report.error or ended)
            )

"""Start-up: builds a server from its settings, and runs it until it is told to stop."""

import asyncio
import contextlib
import errno
import logging
import os
import random
import sys
from collections.abc import Callable
from pathlib import Path

from overtick.errors import UserError
from overtick.files.home import data_dir
from overtick.files.keys import load_identity, own_keys, read_identity
from overtick.net.address import parse_address
from overtick.net.identity import Identity
from overtick_server.admin.bans import Bans
from overtick_server.config import HTTP_PORT, Config, ConfigSources
from overtick_server.io.event_loop import FineEventLoop
from overtick_server.io.gateway_settings import gateway_settings, open_udp_port
from overtick_server.io.gateway_supervisor import GatewaySupervisor
from overtick_server.io.health import save_address
from overtick_server.io.logs import start_logging
from overtick_server.io.publisher import Publisher
from overtick_server.io.signals import watch_signals
from overtick_server.io.terminal import read_terminal
from overtick_server.io.tick_loop import TickLoop
from overtick_server.io.udp_port import UdpPort
from overtick_server.jobs import BackgroundJobs, log_answer
from overtick_server.maps.rotation import read_checked
from overtick_server.plugins.loading import load_plugins, settings_for
from overtick_server.server import Server

log = logging.getLogger(__name__)

# While a thread reads a map, the tick loop waits this long for the GIL after each system call.
THREAD_SWITCH_S = 0.0001


def check(sources: ConfigSources) -> str:
    """Raises UserError for whatever would stop `serve`, except a port in use: the server may be running."""
    from overtick_server.io.http_server import try_address

    plugins = load_plugins(sources.plugins())
    config, loaded_map = read_checked(sources)
    settings_for(plugins, config)
    read_identity(_key_path(config))
    _bans()
    lines = [f"The settings are good. The server would start with {loaded_map.describe()}."]
    origin = sources.origin("bind" if config.bind else "port")
    lines += _try_port(origin, lambda: UdpPort(config.bind, config.port).close())
    if config.http:
        lines += _try_port(sources.origin("http"), lambda: try_address(parse_address(config.http, HTTP_PORT)))
    if config.web:
        gateway = gateway_settings(config)
        lines += _try_port(sources.origin("web"), lambda: try_address(gateway.http))
        lines += _try_port(sources.origin("web"), lambda: open_udp_port(gateway).close())
    return "\n".join(lines)


def _try_port(origin: str, open_and_close: Callable[[], None]) -> list[str]:
    try:
        open_and_close()
    except UserError as error:
        if getattr(error.__cause__, "errno", 0) != errno.EADDRINUSE:
            raise UserError(f"{origin}: {error}") from error
        return [f"{error} Whatever has it, perhaps this server, must stop first."]
    return []


def serve(sources: ConfigSources, local: bool) -> None:
    """A `local` server belongs to the game that started it, and stops when its standard input closes."""
    plugins = load_plugins(sources.plugins())
    config, _ = checked = read_checked(sources)
    start_logging(config.log_format)
    identity = Identity.generate() if local and config.is_loopback else _identity(_key_path(config))
    owners = own_keys() if local else None
    server = Server(
        sources, checked, identity, _bans(), BackgroundJobs(), owners, random.getrandbits(32), plugins=plugins
    )
    del checked, _  # This lets the first map be freed once the next one starts.
    sys.setswitchinterval(THREAD_SWITCH_S)
    with (
        contextlib.closing(UdpPort(config.bind, config.port)) as port,
        asyncio.Runner(loop_factory=FineEventLoop) as runner,
    ):
        if not local:
            save_address(config.bind, port.number)
        try:
            runner.run(_run(server, port, local))
        except* UserError as errors:
            raise errors.exceptions[0] from None


async def _run(server: Server, port: UdpPort, local: bool) -> None:
    gateway = None
    if server.admin.config.web:
        # A local match goes on without browsers, but a dedicated server must not seem to have started.
        gateway = GatewaySupervisor(lambda: server.admin.config, port.number, is_optional=local)
    loop, stop = TickLoop(server, port, gateway.link if gateway else None), asyncio.Event()
    _watch_terminal_and_signals(server, loop, stop, local)
    async with contextlib.AsyncExitStack() as stack:
        publisher = Publisher(
            server.admin.config, server.status, port.number, gateway, loop.queries.list_tokens
        )
        jobs = [publisher.run(local)]
        if gateway:
            stack.callback(gateway.link.close)
            jobs.append(gateway.run())
        # aiohttp is slow to import, and a local match should start at once.
        if server.admin.config.http:
            from overtick_server.io.web import serve_http

            address = parse_address(server.admin.config.http, HTTP_PORT)
            await stack.enter_async_context(serve_http(address, server.status, loop.metrics.text))
        if not local and (sidecar_port := os.environ.get("AGONES_SDK_HTTP_PORT", "")).isdecimal():
            from overtick_server.io.agones import follow_life_cycle

            jobs.append(follow_life_cycle(int(sidecar_port), lambda: bool(server.host.players())))
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(job) for job in (loop.run(), *jobs)]
            status = server.status()
            log.info("Overtick %s, key %s", status.version, status.fingerprint)
            log.info("listening on %s, UDP port %d", " and ".join(port.hosts), port.number)
            await stop.wait()
            log.info("shutting down")
            for task in tasks:
                task.cancel()


def _watch_terminal_and_signals(server: Server, loop: TickLoop, stop: asyncio.Event, local: bool) -> None:
    def run_line(line: str) -> None:
        if line.strip():
            server.command(line, log_answer)
            loop.wake()

    read_terminal(run_line, stop.set if local else lambda: None)
    watch_signals(stop.set, lambda: run_line("reload"))


def _key_path(config: Config) -> Path:
    return Path(config.key_file) if config.key_file else data_dir() / "server" / "key.json"


def _bans() -> Bans:
    return Bans(data_dir() / "server" / "bans.json")


def _identity(path: Path) -> Identity:
    """Loads or makes the server's key. A damaged key stops the server; one that cannot be saved does not."""
    if identity := read_identity(path):
        return identity
    try:
        return load_identity(path)
    except UserError as error:
        log.warning("%s Running with a temporary key, which players will be warned about next time.", error)
        return Identity.generate()

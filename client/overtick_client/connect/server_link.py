"""The link to a server: waits for a DNS lookup or a local server's start, and then carries datagrams."""

from dataclasses import replace

from overtick.errors import UserError
from overtick.files.replays import own_replays_folder
from overtick.net.link import Conditions, SimulatedLink
from overtick_client.connect.faults import InjectedFaults
from overtick_client.connect.targets import LocalMatch
from overtick_client.platform.interface import DatagramSocket, PendingServer, Platform
from overtick_client.profile.profiles import Profile

_SLOTS_MIN = 16
_PRIVATE_SLOTS = 64  # The pause menu can add bots.
_WEB_PORT_OFFSET = 52  # The game's default port then gives the gateway's default, 28180.


class ServerLink:
    """Carries datagrams once it `is_open`. They pass through the latency and loss that the F2 panel adds."""

    def __init__(self, platform: Platform, faults: InjectedFaults, server: PendingServer) -> None:
        self._platform = platform
        self._faults = faults
        self._server = server
        self._socket: DatagramSocket | None = None
        self._conditions = Conditions()
        self._up = SimulatedLink[bytes](self._conditions, seed=1)
        self._down = SimulatedLink[bytes](self._conditions, seed=2)

    def is_open(self) -> bool:
        """Raises UserError if the host has no address, or the local server has stopped."""
        if self._server.failure:
            raise UserError(self._server.failure)
        if self._socket is None and self._server.addresses:
            self._socket = self._platform.open_socket(self._server.addresses)
        return self._socket is not None

    def receive(self, now_s: float) -> list[bytes]:
        self._conditions.delay_s = self._faults.latency_ms / 2000
        self._conditions.jitter_s = self._faults.jitter_ms / 1000
        self._conditions.loss_ratio = self._faults.loss_ratio
        for datagram in self._socket.receive() if self._socket else ():
            self._down.send(datagram, now_s)
        return self._down.due(now_s)

    def send(self, datagrams: list[bytes], now_s: float) -> None:
        for datagram in datagrams:
            self._up.send(datagram, now_s)
        self._send_now(self._up.due(now_s))

    def close(self, last_datagrams: list[bytes]) -> None:
        self._send_now(last_datagrams)
        if self._socket:
            self._socket.close()
        self._server.stop()

    def _send_now(self, datagrams: list[bytes]) -> None:
        if self._socket:
            for datagram in datagrams:
                self._socket.send(datagram)


def with_head_start(platform: Platform, match: LocalMatch, profile: Profile) -> Platform:
    """Starts this match's server now. The first `start_server` of the returned platform gives that server."""
    started = [platform.start_server(server_arguments(match, profile), match.password)]
    return replace(
        platform, start_server=lambda *given: started.pop() if started else platform.start_server(*given)
    )


def server_arguments(match: LocalMatch, profile: Profile) -> list[str]:
    replays = profile.settings.value.replays
    values = {
        "bind": "127.0.0.1" if match.port is None else None,
        "port": match.port or 0,
        "name": f"{profile.settings.value.player.name}'s match",
        "map": match.map,
        "mode": match.mode,
        "bots": match.bots,
        "skill": match.skill,
        "max-players": max(_SLOTS_MIN if match.port else _PRIVATE_SLOTS, match.bots + 1),
        "score-limit": match.score_limit,
        "time-limit": match.time_limit_minutes,
        "warmup": match.warmup_s,
        "web": f"0.0.0.0:{_web_port(match.port)}" if match.port and match.web else None,
        "lives": profile.progress.value.lives,
        "record": own_replays_folder() if replays.record else None,
        "record-limit-mb": replays.limit_mb,
    }
    arguments = [f"--{flag}={value}" for flag, value in values.items() if value is not None]
    switches = {"--instagib": match.instagib, "--upnp": match.upnp and match.port}
    return [*arguments, *(flag for flag, is_on in switches.items() if is_on)]


def _web_port(game_port: int) -> int:
    """Follows the game's port, so that two hosts behind one router need change only that."""
    above = game_port + _WEB_PORT_OFFSET
    return above if above <= 0xFFFF else game_port - _WEB_PORT_OFFSET

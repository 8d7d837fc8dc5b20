"""The way to a server: a child process to wait for, or a name to look up, and then a socket."""

from collections.abc import Callable
from dataclasses import dataclass

from overtick.errors import UserError
from overtick.net.link import Conditions, SimulatedLink
from overtick.net.wire import Address
from overtick_client.connect.faults import InjectedFaults
from overtick_client.connect.targets import LocalMatch
from overtick_client.platform.desktop.local_server import LocalServer
from overtick_client.platform.desktop.resolver import Lookup
from overtick_client.platform.desktop.udp import UdpSocket
from overtick_client.profile.profiles import Profile

_PLACES_MIN = 16


@dataclass(frozen=True)
class Transport:
    """What reaches outside the process. Tests put a host in memory behind these."""

    local_server: Callable[[list[str], str], LocalServer] = LocalServer
    lookup: Callable[[Address], Lookup] = Lookup
    socket: Callable[[list[Address]], UdpSocket] = UdpSocket


REAL_TRANSPORT = Transport()


class ServerLink:
    """Carries datagrams once it `is_open`, through whatever trouble the lab adds."""

    def __init__(self, transport: Transport, faults: InjectedFaults, finder: LocalServer | Lookup) -> None:
        self._transport = transport
        self._faults = faults
        self._finder = finder
        self._socket: UdpSocket | None = None
        self._conditions = Conditions()
        self._up = SimulatedLink[bytes](self._conditions, seed=1)
        self._down = SimulatedLink[bytes](self._conditions, seed=2)

    def is_open(self) -> bool:
        """Raises UserError if the host has no address, or the local server has stopped."""
        if self._finder.failure:
            raise UserError(self._finder.failure)
        if self._socket is None and self._finder.addresses:
            self._socket = self._transport.socket(self._finder.addresses)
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
        if not isinstance(self._finder, Lookup):
            self._finder.stop()

    def _send_now(self, datagrams: list[bytes]) -> None:
        if self._socket:
            for datagram in datagrams:
                self._socket.send(datagram)


def with_head_start(match: LocalMatch, profile: Profile) -> Transport:
    """Starts this match's server now, and hands it to the first who asks for a local server."""
    started = [LocalServer(server_arguments(match, profile), match.password)]
    return Transport(
        lambda arguments, password: started.pop() if started else LocalServer(arguments, password)
    )


def server_arguments(match: LocalMatch, profile: Profile) -> list[str]:
    values = {
        "bind": "127.0.0.1" if match.port is None else None,
        "port": match.port or 0,
        "name": f"{profile.settings.value.player.name}'s match",
        "map": match.map,
        "mode": match.mode,
        "bots": match.bots,
        "skill": match.skill,
        "max-players": max(_PLACES_MIN, match.bots + 1),
        "score-limit": match.score_limit,
        "time-limit": match.time_limit_minutes,
        "lives": profile.progress.value.lives,
    }
    arguments = [f"--{flag}={value}" for flag, value in values.items() if value is not None]
    return [*arguments, "--instagib"] if match.instagib else arguments

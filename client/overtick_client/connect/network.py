"""The network client: from the player's choice of a match to a session with its server."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from overtick.errors import UserError
from overtick.files.keys import SlotIdentity, known_key, remember_key
from overtick.files.map_store import DiskMapStore
from overtick.files.maps import find_map
from overtick.net import events
from overtick.net.address import format_address, invited_key, parse_address
from overtick.net.identity import fingerprint
from overtick.net.reasons import Reason
from overtick.protocol.messages import Hello, Pause
from overtick.sim.registry import Registry
from overtick_client.connect.faults import InjectedFaults
from overtick_client.connect.invitation import Invitation
from overtick_client.connect.map_loader import MapLoader
from overtick_client.connect.replay_saver import save_replay
from overtick_client.connect.server_link import ServerLink, server_arguments
from overtick_client.connect.status import (
    ConnectStatus,
    JoinFailed,
    KeyMismatch,
    NeedsPassword,
    Waiting,
)
from overtick_client.connect.targets import Join, LocalMatch
from overtick_client.platform.interface import HostedServer, Platform
from overtick_client.play.live_match import LiveMatch
from overtick_client.play.session import Session
from overtick_client.profile.profiles import Profiles

KEEP_ALIVE_S = 1.0
_NOT_THE_INVITED = (
    "This is not the server that you were invited to. The invitation names the key {}, and the server "
    "has {}. Neither your name nor a password was sent. Ask the host for a new invitation."
)


class NetworkClient:
    """Never waits for the network. Call `receive` before a frame's ticks, and `send` after them."""

    def __init__(self, platform: Platform, registry: Registry, entity: int, profiles: Profiles) -> None:
        self.target: LocalMatch | Join | None = None
        self.session: Session | None = None
        self.own_map: Path | None = None  # The file that a local match was started on.
        self.last_replay: Path | None = None  # That of the last match on this connection, once it is saved.
        self.faults = InjectedFaults()
        self.loader = MapLoader(self.keeping_alive)
        self._registry, self._entity = registry, entity
        self._profiles = profiles
        self._platform = platform
        self._received_s = 0.0
        self._link: ServerLink | None = None
        self._hosted: HostedServer | None = None
        self._local_host = ""
        self._identity: SlotIdentity | None = None
        self._trusted_key: bytes | None = None
        self._failure = ""
        self._server_remembered = self._wants_pause = self._preloaded = False

    @property
    def live_session(self) -> Session | None:
        """The session, or None if the link to its server has failed."""
        return None if self._failure else self.session

    @property
    def match(self) -> LiveMatch | None:
        """The match, while one is being played."""
        session = self.live_session
        return session.match if session and session.end_reason is None else None

    @property
    def invitation(self) -> Invitation | None:
        """How friends can join, while a match is hosted for them."""
        reach = self._hosted.reachability if self._hosted and not self._failure else None
        return (
            Invitation(self.target, self._local_host, reach)
            if reach and isinstance(self.target, LocalMatch)
            else None
        )

    @property
    def pace(self) -> float:
        """Seconds of simulation for each second that passes: within 2% of 1, or 0 while nothing runs."""
        return session.pace if (session := self.live_session) else 0.0

    def connect(self, target: LocalMatch | Join, trusted_key: bytes | None = None) -> None:
        """Starts connecting. `trusted_key` replaces the key that was remembered for this server."""
        self.disconnect()
        self.target, self._trusted_key = target, trusted_key
        self._identity = SlotIdentity(self._profiles.current.slot)
        try:
            self._link = self._open_link(target)
        except UserError as error:
            self._failure = str(error)

    def preload(self) -> None:
        """Loads a local match's map while its server is still starting."""
        if self.own_map and not (self._preloaded or self.session or self._failure):
            self._preloaded = True
            try:
                self.loader.read(self.own_map)
            except UserError as error:
                self._failure = str(error)

    def disconnect(self) -> None:
        if self.session:
            self.session.close()
        if self._link:
            self._link.close(self.session.outgoing(0.0) if self.session else [])
        if self._identity:
            self._identity.release()
        self.target = self.session = self._link = self._identity = self.own_map = self._hosted = None
        self.last_replay = None
        self._failure = ""
        self._server_remembered = self._wants_pause = self._preloaded = False

    def receive(self, now_s: float) -> list[bytes]:
        """Returns the datagrams that have arrived. It also starts the session, once the server is found."""
        self._received_s = now_s
        try:
            if self._link is None or self._failure or not self._link.is_open():
                return []
        except UserError as error:
            self._failure = str(error)
            return []
        session = self.session = self.session or self._start_session(now_s)
        if session.connection and not self._server_remembered and isinstance(self.target, Join):
            self._remember_server(self.target, session.connection.peer_key)
        if session.replay:
            self.last_replay = save_replay(session, self._profiles)
        return self._link.receive(now_s)

    def send(self, now_s: float) -> None:
        if self.session and self._link:
            self._link.send(self.session.outgoing(now_s), now_s)

    def keeping_alive(self) -> AbstractContextManager[None]:
        """Keeps the connection alive while the `with` block holds up the loop. The block must not use it."""
        return self._platform.call_periodically(
            KEEP_ALIVE_S, lambda waited_s: self.send(self._received_s + waited_s)
        )

    def change_match(self, match: LocalMatch, starts_now: bool) -> None:
        """Gives the player's own server other bots and, if it `starts_now`, another map and mode."""
        if self.session and isinstance(self.target, LocalMatch):
            self.target = replace(
                self.target, map=match.map, mode=match.mode, bots=match.bots, skill=match.skill
            )
            self.session.say(f"/bots {match.bots} {match.skill}")
            if starts_now:
                self.session.say(f'/map "{match.map}" {match.mode}')

    def set_paused(self, paused: bool) -> None:
        """Asks the server to pause or resume. Only a local match with one human does so."""
        if self.session and paused != self._wants_pause:
            self._wants_pause = paused
            self.session.send(Pause(paused))

    def status(self) -> ConnectStatus:
        """Returns what the connecting screen shows while there is no `match`."""
        session = self.session
        if self._failure:
            return JoinFailed(self._failure)
        if session is None:
            return Waiting("Finding the server" if isinstance(self.target, Join) else "Loading the map")
        match session.end_reason:
            case events.KeyChanged(known, new) if self._invited_key:
                return JoinFailed(_NOT_THE_INVITED.format(fingerprint(known), fingerprint(new)))
            case events.KeyChanged(known, new):
                return KeyMismatch(fingerprint(known), fingerprint(new))
            case events.Failed(Reason.PASSWORD) if self.target:
                return NeedsPassword(was_wrong=bool(self.target.password))
            case events.Failed(text=text) | events.Closed(text=text):
                return JoinFailed(text)
        if session.download:
            return Waiting("Downloading the map", session.download.progress)
        return Waiting("Connecting" if session.connection is None else "Loading the map")

    @property
    def _invited_key(self) -> bytes | None:
        return invited_key(self.target.address) if isinstance(self.target, Join) else None

    def _open_link(self, target: LocalMatch | Join) -> ServerLink:
        if isinstance(target, Join):
            lookup = self._platform.look_up(parse_address(target.address))
            return ServerLink(self._platform, self.faults, lookup)
        self.own_map = find_map(target.map)
        self.loader.map_store = DiskMapStore([self.own_map])
        platform, arguments = self._platform, server_arguments(target, self._profiles.current)
        if target.port and platform.host_server and platform.local_address:
            self._local_host = platform.local_address()
            self._hosted = platform.host_server(arguments, target.password)
        return ServerLink(
            platform, self.faults, self._hosted or platform.start_server(arguments, target.password)
        )

    def _start_session(self, now_s: float) -> Session:
        assert self.target is not None
        assert self._identity is not None
        key = self._trusted_key
        if key is None and isinstance(self.target, Join):
            server = parse_address(self.target.address)
            key = self._invited_key or self._reporting_errors(lambda: known_key(server))
        hello = Hello(self._profiles.current.settings.value.player.name, self.target.password)
        identity, is_local = self._identity.identity, isinstance(self.target, LocalMatch)
        return Session(
            self._registry, self._entity, identity, hello, key, self.loader, now_s, is_local=is_local
        )

    def _remember_server(self, target: Join, key: bytes) -> None:
        self._server_remembered = True
        server = parse_address(target.address)
        # From now on the known servers hold the key, so an invitation is remembered by its address alone.
        self._profiles.current.servers.value.note_joined(
            format_address(server) if self._invited_key else target.address
        )
        self._reporting_errors(lambda: remember_key(server, key))

    def _reporting_errors(self, use_known_servers: Callable[[], bytes | None]) -> bytes | None:
        """Calls the function and reports its error, as a bad file of known servers must not stop play."""
        try:
            return use_known_servers()
        except UserError as error:
            self._profiles.report(str(error))
            return None

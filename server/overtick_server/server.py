"""Server: puts one server together, and answers its host's events. It has no socket and reads no clock."""

import logging
import os
from collections.abc import Callable
from functools import partial

from overtick.errors import UserError
from overtick.net.address import format_address
from overtick.net.identity import Entropy, Identity
from overtick.net.reasons import Reason
from overtick.net.wire import Datagrams
from overtick.protocol.messages import Chat
from overtick.sim.units import DT
from overtick.text import CHAT_LENGTH_MAX, NAME_LENGTH_MAX, plain
from overtick_server.admin.access_control import AccessControl
from overtick_server.admin.administration import Administration, slot_config_of
from overtick_server.admin.bans import Bans
from overtick_server.admin.catalogue import own_plugins
from overtick_server.admin.load_shedder import LoadShedder
from overtick_server.admin.lobby import Lobby
from overtick_server.chat_text import REPLY_LENGTH_MAX, chat_lines
from overtick_server.config import Config, ConfigSources
from overtick_server.containment import contained
from overtick_server.core import events
from overtick_server.core.host import Host
from overtick_server.core.slot import ClientSlot
from overtick_server.jobs import BackgroundJobs, Reply
from overtick_server.maps.map_cycle import MapCycle, fair_play_of
from overtick_server.maps.rotation import LoadedMap
from overtick_server.plugins import Visitor
from overtick_server.plugins.loading import Loaded
from overtick_server.recording.manager import RecordingManager
from overtick_server.status import log_result

log = logging.getLogger(__name__)

PERIODIC_EVERY_S = 0.25


class Server:
    """Call `receive` and `tick` 128 times a second, or now and then while `is_asleep`.

    `owners` are the keys of the person who started the server from the game. They make the match a local one.
    """

    def __init__(
        self,
        sources: ConfigSources,
        checked: tuple[Config, LoadedMap],
        identity: Identity,
        bans: Bans,
        jobs: BackgroundJobs,
        owners: list[bytes] | None = None,
        seed: int = 0,
        entropy: Entropy = os.urandom,
        plugins: Loaded | None = None,
    ) -> None:
        config, loaded_map = checked
        # Whoever times a tick's stages sets this. It is called between the simulation and the snapshots.
        self.on_simulated: Callable[[], None] = lambda: None
        self._jobs = jobs
        self._awaits_owner = owners is not None
        self._periodic_due_s = 0.0
        # A match that friends can reach is shared: no one may pause it, or see through its walls.
        private = owners is not None and config.is_loopback
        rules = config.rules(loaded_map.mode)
        slot_config, fair_play = slot_config_of(config), fair_play_of(config)
        self.host = Host(identity, loaded_map.level, rules, slot_config, private, seed, entropy, 0, fair_play)
        self.map_cycle = MapCycle(self.host, loaded_map, config, jobs, owners is not None)
        access = AccessControl(config, bans, [identity.public, *(owners or [])])
        self.admin = Administration(sources, self.map_cycle, identity, access, jobs)
        self.status = self.admin.status
        self._lobby = Lobby(self.host, is_hosted=owners is not None and not private)
        self.load_shedder = LoadShedder(self.host)
        self.host.asks_about_teams = True
        self.plugins = self.admin.plugins
        self.plugins.start(own_plugins(self.admin), plugins or {}, config)
        self._recording = RecordingManager(self.host, jobs, bans.clock)

    @property
    def is_asleep(self) -> bool:
        return not (self.host.slots or self._jobs.busy or self._recording.busy or self.plugins.is_busy)

    def receive(self, datagrams: Datagrams, now_s: float) -> None:
        self.admin.now_s = now_s
        self.plugins.follow_map(now_s)
        self.host.receive(datagrams, now_s)
        self._handle_events()

    def tick(self, now_s: float, late_s: float = 0.0) -> Datagrams:
        """`late_s` is how long ago this tick was due."""
        self.admin.now_s = now_s
        self.load_shedder.update(self.admin.config.snapshot_rate, late_s, now_s)
        self._jobs.update()
        if now_s >= self._periodic_due_s:
            self._periodic_due_s = now_s + PERIODIC_EVERY_S
            with contained("looking after the map"):
                self.map_cycle.update()
        self.admin.ban_writer.update(now_s)
        self.host.begin_tick(now_s)
        self._handle_events()
        self._lobby.update()
        self._recording.update(self.admin.config)
        self.plugins.before_tick(now_s)
        has_ticked = self.host.simulate()
        if has_ticked:
            self.on_simulated()
        self.plugins.after_tick(has_ticked)
        self.host.finish_tick(now_s, is_behind=late_s > 2 * DT)
        self._handle_events()
        return self.host.flush(now_s)

    def command(self, line: str, reply: Reply) -> None:
        """Runs a line from the server's own terminal."""
        self.plugins.run_command(plain(line, CHAT_LENGTH_MAX).removeprefix("/"), None, reply)
        self._handle_events()

    def shut_down(self) -> Datagrams:
        """Drops every client, and returns the datagrams that tell them so."""
        self.map_cycle.close()
        self.admin.ban_writer.close()
        self._recording.close()
        for slot in list(self.host.slots.values()):
            self.host.drop(slot, Reason.SHUTDOWN)
        self._handle_events()
        self.plugins.close()
        return self.host.listener.outgoing()

    def handle(self, event: events.HostEvent) -> None:
        match event:
            case events.JoinRequested():
                self._on_join_requested(event)
            case events.ClientJoined(slot=slot) if slot.actor:
                self._on_player_joined(slot)
            case events.ClientLeft(slot=slot) if slot.actor:
                log.info("%s is gone (%s)", slot.name, event.reason.name.lower())
                self.plugins.tell("on_leave", self.plugins.roster.forget(slot))
            case events.TeamRequested(slot=slot, team=team) if self._is_allowed(slot, "on_side_change", team):
                self.host.instance.controller.choose_team(slot.actor, team)
            case events.ChatReceived():
                self._on_chat(event)
            case events.MatchEnded():
                with contained("writing the result"):
                    log_result(event, self.host, self.status(), self.admin.now_s)
                self.plugins.end_match(event)
                self.host.open_map_vote(self.map_cycle.vote_options(len(event.players)))
            case events.NextMapWanted():
                self.map_cycle.advance(event.choice)

    def _handle_events(self) -> None:
        while (event := self.host.next_event()) is not None:
            try:
                self.handle(event)
            except Exception:
                if isinstance(event, events.ClientEvent):
                    self.host.drop_after_error(event.connection)
                else:
                    log.exception("handling %s failed", type(event).__name__)

    def _on_join_requested(self, request: events.JoinRequested) -> None:
        key, address = request.connection.peer_key, request.connection.address
        refusal = self.admin.access.refusal(key, address[0], request.hello, self.admin.now_s)
        if not (refusal or request.hello.console):
            name, role = plain(request.hello.name, NAME_LENGTH_MAX), self.admin.access.role_of(key)
            try:
                self.plugins.admit(Visitor(name, key.hex(), address[0], role))
            except UserError as error:
                refusal = getattr(error, "reason", Reason.KICKED), plain(str(error), CHAT_LENGTH_MAX)
        if refusal:
            log.info("refused %s: %s", format_address(address), refusal[1])
            self.host.refuse(request, *refusal)
        else:
            self.host.accept(request)

    def _on_player_joined(self, slot: ClientSlot) -> None:
        address = slot.connection.address
        # The game that started this server is the first to come over loopback.
        if self._awaits_owner and address[0] == "127.0.0.1":
            slot.connection.is_local, self._awaits_owner = True, False
        log.info("%s joined from %s with key %s", slot.name, format_address(address), slot.key.hex())
        if greeting := plain(self.admin.config.greeting, CHAT_LENGTH_MAX):
            slot.send(Chat(greeting))
        self.plugins.tell("on_join", self.plugins.roster.person(slot))

    def _on_chat(self, chat: events.ChatReceived) -> None:
        slot = chat.slot
        if slot.actor and not self._is_allowed(slot, "on_chat", chat.text):
            return
        if not slot.actor or chat.text.startswith("/"):
            self.plugins.run_command(chat.text.removeprefix("/"), slot, partial(self._reply, slot))
        else:
            log.info("chat from %s: %s", slot.name, chat.text)
            self.host.broadcast_chat(chat)

    def _is_allowed(self, slot: ClientSlot, hook: str, detail: object) -> bool:
        """Asks the plug-ins, and tells the player of a refusal. A plug-in may also drop the player."""
        try:
            self.plugins.ask(hook, self.plugins.roster.person(slot), detail)
        except UserError as error:
            self._reply(slot, str(error))
            return False
        return slot.connection in self.host.slots

    def _reply(self, slot: ClientSlot, answer: str) -> None:
        answer = answer if len(answer) <= REPLY_LENGTH_MAX else f"{answer[:REPLY_LENGTH_MAX]}\n(and more)"
        for text in chat_lines(answer) if slot.actor else [answer]:
            slot.send(Chat(text))

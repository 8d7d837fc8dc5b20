"""Everything that a server does around its host's match. It has no socket, and is told the time."""

import logging
import os
from collections.abc import Callable

from overtick.errors import UserError
from overtick.net.address import format_address
from overtick.net.connection import Connection
from overtick.net.identity import Entropy, Identity, fingerprint
from overtick.net.reasons import Reason
from overtick.net.wire import Address
from overtick.protocol.messages import Chat, Hello
from overtick.text import CHAT_LENGTH_MAX, plain
from overtick_server.admin.ban_writer import BanWriter
from overtick_server.admin.bans import Ban, Bans
from overtick_server.admin.commands import Call, run_command
from overtick_server.admin.gate import Gate
from overtick_server.admin.manners import Manners
from overtick_server.admin.replies import REPLY_LENGTH_MAX, chat_lines
from overtick_server.admin.votes import Votes
from overtick_server.config import FIXED_KEYS, Config, Sources
from overtick_server.containment import contained
from overtick_server.core.hooks import Hooks, SlotConfig
from overtick_server.core.host import Host
from overtick_server.core.lineup import adjust_bots
from overtick_server.core.slot import ClientSlot
from overtick_server.jobs import BackgroundJobs, Reply
from overtick_server.maps.map_cycle import MapCycle
from overtick_server.maps.rotation import LoadedMap, read_checked_again
from overtick_server.status import Status, log_results, status_of

log = logging.getLogger(__name__)

CHORES_EVERY_S = 0.25


class Server(Hooks):
    """Call `receive` for each datagram and `tick` 128 times a second, or now and then while `is_asleep`.

    With `owners`, the keys of the person who started it from the game, the match is a local one.
    """

    def __init__(
        self,
        sources: Sources,
        checked: tuple[Config, LoadedMap],
        identity: Identity,
        bans: Bans,
        jobs: BackgroundJobs,
        owners: list[bytes] | None = None,
        seed: int = 0,
        entropy: Entropy = os.urandom,
    ) -> None:
        self.config, loaded_map = checked
        self.now_s = 0.0
        self.on_simulated: Callable[[], None] = lambda: None
        self._sources = sources
        self._started_with = self.config
        self._fingerprint = fingerprint(identity.public)
        self._jobs = jobs
        self._joined_s: dict[ClientSlot, float] = {}
        self._awaits_owner = owners is not None
        self._chores_due_s = 0.0
        # A match that friends can reach is shared: no one may pause it, or see through its walls.
        private = owners is not None and self.config.is_loopback
        rules = self.config.rules(loaded_map.mode)
        self.host = Host(
            identity, loaded_map.level, rules, _slot_config(self.config), self, private, seed, entropy
        )
        self.gate = Gate(self.config, bans, [identity.public, *(owners or [])])
        # A write also reads the bans that other servers have added to the file.
        self.ban_writer = BanWriter(bans, jobs, self._drop_banned)
        self.manners = Manners(self.host)
        self.votes = Votes(self.host)
        self.map_cycle = MapCycle(self.host, loaded_map, self.config, jobs, owners is not None)

    @property
    def is_asleep(self) -> bool:
        return not self.host.slots and not self._jobs.busy

    def receive(self, datagram: bytes, address: Address, now_s: float) -> None:
        self.now_s = now_s
        self.host.receive(datagram, address, now_s)

    def tick(self, now_s: float) -> list[tuple[bytes, Address]]:
        self.now_s = now_s
        self._jobs.update()
        if now_s >= self._chores_due_s:
            self._chores_due_s = now_s + CHORES_EVERY_S
            with contained("looking after the map"):
                self.map_cycle.update()
            with contained("counting a vote"):
                self.votes.update()
            with contained("dropping idle players"):
                self.manners.drop_idlers(self.config.idle_limit * 60)
        self.ban_writer.update(now_s)
        return self.host.tick(now_s)

    def status(self) -> Status:
        connected_s = {slot.actor: self.now_s - self._joined_s[slot] for slot in self.host.players()}
        return status_of(self.host, self.config, self._fingerprint, connected_s)

    def command(self, line: str, reply: Reply) -> None:
        """Runs a line from the server's own terminal."""
        run_command(Call(self, None, reply), plain(line, CHAT_LENGTH_MAX).removeprefix("/"))

    def ban(self, ban: Ban) -> None:
        """It holds at once. Call `ban_writer.save` next."""
        self.gate.bans.add(ban)
        self._drop_banned()

    def reload(self, reply: Reply) -> None:
        """If anything is wrong with the new settings, the old ones stay."""
        self._jobs.add(
            lambda: (read_checked_again(self._sources), self.gate.bans.read()), self._configure, reply
        )

    def shut_down(self) -> list[tuple[bytes, Address]]:
        """The datagrams that tell everyone."""
        self.map_cycle.close()
        self.ban_writer.close()
        for slot in list(self.host.slots.values()):
            self.host.drop(slot, Reason.SHUTDOWN)
        return self.host.listener.outgoing()

    def admit(self, connection: Connection, hello: Hello) -> tuple[Reason, str] | None:
        refusal = self.gate.refusal(connection.peer_key, connection.address[0], hello, self.now_s)
        if refusal is not None:
            log.info("refused %s: %s", format_address(connection.address), refusal[1])
        return refusal

    def joined(self, slot: ClientSlot) -> None:
        if slot.actor:
            self._joined_s[slot] = self.now_s
            # The game that started this server is the first to come over loopback.
            if self._awaits_owner and slot.connection.address[0] == "127.0.0.1":
                slot.connection.is_local, self._awaits_owner = True, False
            log.info(
                "%s joined from %s with key %s",
                slot.name,
                format_address(slot.connection.address),
                slot.key.hex(),
            )
            if greeting := plain(self.config.greeting, CHAT_LENGTH_MAX):
                self.host.send(slot, Chat(greeting))

    def left(self, slot: ClientSlot, reason: Reason) -> None:
        self.manners.forget(slot)
        if self._joined_s.pop(slot, None) is not None:
            log.info("%s is gone (%s)", slot.name, reason.name.lower())

    def said(self, slot: ClientSlot, text: str) -> bool:
        reply = self._replier(slot)
        is_chat = slot.actor and not text.startswith("/")
        try:
            if not self.gate.is_admin(slot.key):
                if is_chat:
                    self.manners.check_unmuted(slot, self.now_s)
                self.manners.check_line(slot, self.now_s)
        except UserError as error:
            reply(str(error))
            return False
        if is_chat:
            log.info("chat from %s: %s", slot.name, text)
            return True
        run_command(Call(self, slot, reply), text.removeprefix("/"))
        return False

    def simulated(self) -> None:
        self.on_simulated()

    def match_ended(self, host: Host) -> list[str]:
        with contained("writing the result"):
            log_results(self.status(), host.instance.world)
        return self.map_cycle.offer()

    def move_on(self, host: Host, choice: int) -> None:
        self.map_cycle.move_on(choice)

    def _replier(self, slot: ClientSlot) -> Reply:
        def reply(answer: str) -> None:
            answer = answer if len(answer) <= REPLY_LENGTH_MAX else f"{answer[:REPLY_LENGTH_MAX]}\n(and more)"
            for text in chat_lines(answer) if slot.actor else [answer]:
                self.host.send(slot, Chat(text))

        return reply

    def _configure(self, read: tuple[Config, list[Ban]]) -> str:
        config, bans = read
        self.gate.bans.adopt(bans, {})
        self.config = config
        self.gate.configure(config)
        self.map_cycle.configure(config)
        self.host.slot_config = _slot_config(config)
        adjust_bots(self.host.instance, self.host.slot_config)
        self._drop_banned()
        fixed = [key for key in FIXED_KEYS if getattr(config, key) != getattr(self._started_with, key)]
        return "Reloaded the settings." + (f" These need a restart: {', '.join(fixed)}." if fixed else "")

    def _drop_banned(self) -> None:
        for slot in self.host.players():
            if refusal := self.gate.ban_refusal(slot.key, slot.connection.address[0]):
                self.host.drop(slot, *refusal)


def _slot_config(config: Config) -> SlotConfig:
    return SlotConfig(config.max_players, config.bots, config.fill_to, config.skill)

"""Keeping chat readable, and places free of players who have walked away."""

from overtick.errors import UserError
from overtick.net.limits import SourceBuckets
from overtick.net.reasons import Reason
from overtick.protocol.messages import Chat
from overtick.sim.kinds import MatchStage, Team
from overtick.sim.units import ticks
from overtick_server.admin.durations import describe_duration
from overtick_server.core.host import Host
from overtick_server.core.lineup import capacity
from overtick_server.core.slot import ClientSlot

LINES_BURST = 5.0
LINES_PER_S = 0.5
# Keys are free to make, so an address is limited too, with room for the people who share one.
ADDRESS_LINES_BURST = 20.0
ADDRESS_LINES_PER_S = 1.0
IDLE_WARNING_S = 30


class Manners:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._lines_by_key = SourceBuckets(LINES_PER_S, LINES_BURST)
        self._lines_by_address = SourceBuckets(ADDRESS_LINES_PER_S, ADDRESS_LINES_BURST)
        self._muted_until_s: dict[bytes, float] = {}  # By key, so that joining again does not lift it.
        self._idle_ticks: dict[ClientSlot, int] = {}
        self._looked_tick = host.instance.world.tick

    def mute(self, key: bytes, until_s: float) -> None:
        self._muted_until_s[key] = until_s

    def check_unmuted(self, slot: ClientSlot, now_s: float) -> None:
        """Raises UserError if this player may not address the others."""
        left_s = self._muted_until_s.get(slot.key, now_s) - now_s
        if left_s > 0:
            raise UserError(f"You are muted for {describe_duration(left_s)}.")

    def check_line(self, slot: ClientSlot, now_s: float) -> None:
        """Counts a line of chat or a command. Raises UserError if it is over the limit."""
        own = self._lines_by_key.of(slot.key.hex())
        # In this order, lines over one person's limit cost the others at that address nothing.
        if not (own.has(now_s) and self._lines_by_address.of(slot.connection.address[0]).take(now_s)):
            raise UserError("You are sending lines too fast. Wait a moment.")
        own.take(now_s)
        self._idle_ticks[slot] = 0

    def forget(self, slot: ClientSlot) -> None:
        self._idle_ticks.pop(slot, None)

    def drop_idlers(self, limit_s: float) -> None:
        """Idle time adds up across matches. Waiting for a turn, or for the next match, is not idling."""
        host, world = self._host, self._host.instance.world
        since_tick, self._looked_tick = self._looked_tick, world.tick
        is_full = len(host.players()) >= capacity(host.instance, host.slot_config)
        for slot in host.players():
            player = world.players[slot.actor]
            may_watch = player.team is Team.SPECTATOR and (player.queue or not is_full)
            if not limit_s or may_watch or slot.queue.active_tick > max(since_tick, host.first_tick):
                self._idle_ticks[slot] = 0
            elif world.match.stage is not MatchStage.OVER:
                self._count_idle(slot, world.tick - since_tick, limit_s)

    def _count_idle(self, slot: ClientSlot, more_ticks: int, limit_s: float) -> None:
        before = self._idle_ticks.get(slot, 0)
        self._idle_ticks[slot] = idle_ticks = before + more_ticks
        if idle_ticks >= ticks(limit_s):
            self._host.drop(slot, Reason.KICKED, f"You were idle for {describe_duration(limit_s)}.")
        elif before < ticks(limit_s - IDLE_WARNING_S) <= idle_ticks:
            self._host.send(slot, Chat(f"Move within {IDLE_WARNING_S} s, or you will be dropped as idle."))

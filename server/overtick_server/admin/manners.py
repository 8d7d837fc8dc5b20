"""Keeping chat readable, and places free of players who have walked away."""

from overtick.errors import UserError
from overtick.net.limits import SourceBuckets
from overtick.net.reasons import Reason
from overtick.protocol.messages import Chat
from overtick.sim.kinds import Stage, Team
from overtick.sim.units import ticks
from overtick_server.admin.durations import describe_duration
from overtick_server.core.host import Host
from overtick_server.core.lineup import capacity
from overtick_server.core.seat import Seat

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
        self._idle_ticks: dict[Seat, int] = {}
        self._looked_tick = host.arena.world.tick

    def mute(self, key: bytes, until_s: float) -> None:
        self._muted_until_s[key] = until_s

    def check_unmuted(self, seat: Seat, now_s: float) -> None:
        """Raises UserError if this player may not address the others."""
        left_s = self._muted_until_s.get(seat.key, now_s) - now_s
        if left_s > 0:
            raise UserError(f"You are muted for {describe_duration(left_s)}.")

    def check_line(self, seat: Seat, now_s: float) -> None:
        """Counts a line of chat or a command. Raises UserError if it is over the limit."""
        own = self._lines_by_key.of(seat.key.hex())
        # In this order, lines over one person's limit cost the others at that address nothing.
        if not (own.has(now_s) and self._lines_by_address.of(seat.connection.address[0]).take(now_s)):
            raise UserError("You are sending lines too fast. Wait a moment.")
        own.take(now_s)
        self._idle_ticks[seat] = 0

    def forget(self, seat: Seat) -> None:
        self._idle_ticks.pop(seat, None)

    def drop_idlers(self, limit_s: float) -> None:
        """Idle time adds up across matches. Waiting for a turn, or for the next match, is not idling."""
        host, world = self._host, self._host.arena.world
        since_tick, self._looked_tick = self._looked_tick, world.tick
        is_full = len(host.players()) >= capacity(host.arena, host.places)
        for seat in host.players():
            player = world.players[seat.actor]
            may_watch = player.team is Team.SPECTATOR and (player.queue or not is_full)
            if not limit_s or may_watch or seat.queue.active_tick > max(since_tick, host.first_tick):
                self._idle_ticks[seat] = 0
            elif world.match.stage is not Stage.OVER:
                self._count_idle(seat, world.tick - since_tick, limit_s)

    def _count_idle(self, seat: Seat, more_ticks: int, limit_s: float) -> None:
        before = self._idle_ticks.get(seat, 0)
        self._idle_ticks[seat] = idle_ticks = before + more_ticks
        if idle_ticks >= ticks(limit_s):
            self._host.drop(seat, Reason.KICKED, f"You were idle for {describe_duration(limit_s)}.")
        elif before < ticks(limit_s - IDLE_WARNING_S) <= idle_ticks:
            self._host.send(seat, Chat(f"Move within {IDLE_WARNING_S} s, or you will be dropped as idle."))

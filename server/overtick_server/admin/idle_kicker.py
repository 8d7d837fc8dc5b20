"""Idle kick: warns and then drops a player who sends no input, to free their place."""

from overtick.net.reasons import Reason
from overtick.protocol.messages import Chat
from overtick.sim.kinds import MatchStage, Team
from overtick.sim.units import ticks
from overtick_server.admin.durations import describe_duration
from overtick_server.core.host import Host
from overtick_server.core.roster import capacity
from overtick_server.core.slot import ClientSlot

IDLE_WARNING_S = 30


class IdleKicker:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._idle_ticks: dict[ClientSlot, int] = {}
        self._checked_tick = host.instance.world.tick

    def reset(self, slot: ClientSlot) -> None:
        """Forgets a client's idle time, because it has chatted or left."""
        self._idle_ticks.pop(slot, None)

    def update(self, limit_s: float) -> None:
        """Idle time adds up across matches. Waiting for a turn, or for the next match, is not idling."""
        host, world = self._host, self._host.instance.world
        since_tick, self._checked_tick = self._checked_tick, world.tick
        is_full = len(host.players()) >= capacity(host.instance, host.slot_config)
        for slot in host.players():
            player = world.players[slot.actor]
            may_watch = player.team is Team.SPECTATOR and (player.queue or not is_full)
            was_active = slot.queue.active_tick > max(since_tick, host.instance.first_tick)
            if not limit_s or may_watch or was_active:
                self.reset(slot)
            elif world.match.stage is not MatchStage.OVER:
                self._count_idle(slot, world.tick - since_tick, limit_s)

    def _count_idle(self, slot: ClientSlot, more_ticks: int, limit_s: float) -> None:
        before = self._idle_ticks.get(slot, 0)
        self._idle_ticks[slot] = idle_ticks = before + more_ticks
        if idle_ticks >= ticks(limit_s):
            self._host.drop(slot, Reason.KICKED, f"You were idle for {describe_duration(limit_s)}.")
        elif before < ticks(limit_s - IDLE_WARNING_S) <= idle_ticks:
            slot.send(Chat(f"Move within {IDLE_WARNING_S} s, or you will be dropped as idle."))

"""Ping limit: warns and then drops a player whose latency stays above what the host allows."""

from overtick.net.reasons import Reason
from overtick.protocol.messages import Chat
from overtick.sim.kinds import Team
from overtick.sim.units import TICK_RATE
from overtick_server.admin.own_plugin import OwnPlugin
from overtick_server.core.slot import ClientSlot

WARNING_TICKS = 5 * TICK_RATE
DROP_TICKS = 15 * TICK_RATE


class PingLimiter(OwnPlugin):
    def on_load(self) -> None:
        self._over_ticks: dict[ClientSlot, int] = {}
        self._checked_tick = self.host.instance.world.tick
        self.every(0.25, lambda: self.update(self.admin.config.ping_limit_ms))

    def update(self, limit_ms: int) -> None:
        """Time over the limit counts up and time under it down, so a spike drops nobody."""
        host, world = self.host, self.host.instance.world
        elapsed_ticks, self._checked_tick = world.tick - self._checked_tick, world.tick
        before, self._over_ticks = self._over_ticks, {}
        for slot in host.players() if limit_ms else []:
            ping_ms, earlier = round(slot.link.ping_s * 1000), before.get(slot, 0)
            is_playing = slot.snapshots is not None and world.team_of(slot.actor) is not Team.SPECTATOR
            is_over = ping_ms > limit_ms and is_playing and not self.admin.access.is_admin(slot.key)
            over = self._over_ticks[slot] = max(0, earlier + (elapsed_ticks if is_over else -elapsed_ticks))
            text = f"Your ping of {ping_ms} ms is over this server's limit of {limit_ms} ms."
            if over >= DROP_TICKS:
                host.drop(slot, Reason.KICKED, text)
            elif earlier < WARNING_TICKS <= over:
                slot.send(Chat(f"{text} If it stays there, you will be dropped."))

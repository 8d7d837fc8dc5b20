"""Idle kick: warns and then drops a player who sends no input, to free their place."""

from overtick.sim.kinds import MatchStage, Team
from overtick.sim.units import ticks
from overtick_server.admin.durations import describe_duration
from overtick_server.admin.own_plugin import OwnPlugin
from overtick_server.core.roster import capacity
from overtick_server.plugins import Player

IDLE_WARNING_S = 30


class IdleKicker(OwnPlugin):
    def on_load(self) -> None:
        self._idle_ticks: dict[Player, int] = {}
        self._checked_tick = self.host.instance.world.tick
        self.every(0.25, lambda: self.update(self.admin.config.idle_limit * 60))

    def on_chat(self, player: Player, text: str) -> None:
        self._idle_ticks.pop(player, None)

    def on_leave(self, player: Player) -> None:
        self._idle_ticks.pop(player, None)

    def update(self, limit_s: float) -> None:
        """Idle time adds up across matches. Waiting for a turn, or for the next match, is not idling."""
        host, world = self.host, self.host.instance.world
        since_tick, self._checked_tick = self._checked_tick, world.tick
        is_full = (
            len(host.players())
            >= capacity(host.instance, host.slot_config) + self.admin.config.spectator_slots
        )
        for slot in host.players():
            player, person = world.players[slot.actor], self.admin.plugins.roster.person(slot)
            may_watch = player.team is Team.SPECTATOR and (player.queue or not is_full)
            was_active = slot.queue.active_tick > max(since_tick, host.instance.first_tick)
            if not limit_s or may_watch or was_active:
                self._idle_ticks.pop(person, None)
            elif world.match.stage is not MatchStage.OVER:
                self._count_idle(person, world.tick - since_tick, limit_s)

    def _count_idle(self, person: Player, more_ticks: int, limit_s: float) -> None:
        before = self._idle_ticks.get(person, 0)
        self._idle_ticks[person] = idle_ticks = before + more_ticks
        if idle_ticks >= ticks(limit_s):
            person.kick(f"You were idle for {describe_duration(limit_s)}.")
        elif before < ticks(limit_s - IDLE_WARNING_S) <= idle_ticks:
            person.tell(f"Move within {IDLE_WARNING_S} s, or you will be dropped as idle.")

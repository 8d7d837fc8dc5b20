"""Snapshot pacing: how many ticks pass between one client's snapshots."""

from typing import Final

from overtick.protocol.messages import OVERLOAD, Overloaded
from overtick.sim.units import TICK_RATE
from overtick_server.core.slot import ClientSlot

SNAPSHOT_TICKS_MAX: Final = 4
_PING_STEP_S: Final = 0.02


class SnapshotPacer:
    """Gives one rate to the half of the players with the lower ping, and another to the rest."""

    def __init__(self) -> None:
        self.near_ticks = 1
        self._far_ticks = 1
        self._is_overloaded = False

    def set_ticks(self, near: int, far: int, is_overloaded: bool, players: list[ClientSlot]) -> None:
        if (near, far, is_overloaded) != (self.near_ticks, self._far_ticks, self._is_overloaded):
            self.near_ticks, self._far_ticks, self._is_overloaded = near, far, is_overloaded
            self.share(players)

    def share(self, players: list[ClientSlot]) -> None:
        # Pings that are nearly equal count as equal, or players would keep changing halves.
        by_ping = sorted(players, key=lambda slot: int(slot.connection.rtt_s / _PING_STEP_S))
        for place, slot in enumerate(by_ping):
            slot.snapshot_ticks = self.near_ticks if place < len(by_ping) // 2 else self._far_ticks
            told_rate = TICK_RATE // slot.snapshot_ticks if self._is_overloaded else 0
            if told_rate != slot.told_rate and OVERLOAD in slot.extensions:
                slot.told_rate = told_rate
                slot.send(Overloaded(told_rate))


def is_due(slot: ClientSlot, turn: int, is_behind: bool) -> bool:
    """`turn` is the tick plus the client's place, so that every tick sends about as many snapshots."""
    return turn % (SNAPSHOT_TICKS_MAX if is_behind else slot.snapshot_ticks) == 0

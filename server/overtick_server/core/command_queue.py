"""Input buffer: holds one client's commands from their arrival until the tick that runs them."""

from typing import Final

from overtick.protocol.commands import split_commands
from overtick.protocol.timing import AHEAD_TICKS_MAX, EPOCHS
from overtick.sim.command import FIRE, Command
from overtick.sim.simulation import LateShot
from overtick_server.core.lag_compensation import REWIND_TICKS_MAX

REPEAT_TICKS_MAX: Final = 12  # How long the last movement is repeated when commands are missing.
# After this long without input from the current epoch, any other epoch is accepted as the new one.
_REORDER_TICKS_MAX: Final = 64


class CommandQueue:
    """Gives exactly one command a tick, however many or few the client sends."""

    def __init__(self, actor: int) -> None:
        self.epoch = -1  # Counts the jumps of the client's clock. A change clears the queue.
        self.newest_tick = 0
        # The fewest ticks by which a command was early since the last snapshot; negative if one was late.
        self.early_ticks: int | None = None
        self.active_tick = 0  # When the player last moved, turned or pressed anything.
        self._actor: Final = actor
        self._heard_tick = 0
        self._waiting: Final[dict[int, Command]] = {}
        self._late: list[LateShot] = []
        self._late_after_tick = 0
        self._last = Command()
        self._missed_ticks = 0

    def accept(self, epoch: int, last_tick: int, packed: bytes, next_tick: int) -> None:
        if epoch != self.epoch:
            is_older = self.epoch >= 0 and (epoch - self.epoch) % EPOCHS >= EPOCHS // 2
            if is_older and next_tick - self._heard_tick <= _REORDER_TICKS_MAX:
                return  # This packet was reordered, and belongs to an earlier epoch.
            self.epoch = epoch
            self._waiting.clear()
            self.newest_tick = min(last_tick, next_tick) - 1
            self._late_after_tick = next_tick - 1  # Ticks that have run must not fire a second time.
        self._heard_tick = next_tick
        if not self.newest_tick < last_tick <= next_tick + AHEAD_TICKS_MAX:
            return
        commands = split_commands(packed, last_tick - self.newest_tick)
        if not commands:
            return
        self.newest_tick = last_tick
        tick = last_tick - len(commands) + 1
        if self.early_ticks is None or tick - next_tick < self.early_ticks:
            self.early_ticks = tick - next_tick
        for command in reversed(commands):
            if tick >= next_tick:
                self._waiting[tick] = command
            elif command.buttons & FIRE and tick > max(self._late_after_tick, next_tick - REWIND_TICKS_MAX):
                self._late.append(LateShot(self._actor, tick, command))
            tick += 1

    def take(self, tick: int, late_shots: list[LateShot]) -> Command:
        """The command for this tick. Shots that came too late for theirs go into `late_shots`."""
        if self._late:
            late_shots.extend(self._late)
            self._late = []
        command = self._waiting.pop(tick, None)
        if command is None:
            self._missed_ticks += 1
            repeats = self._missed_ticks <= REPEAT_TICKS_MAX
            return self._last.movement_only() if repeats else self._last.at_rest()
        if command.forward or command.side or command.buttons or command.yaw != self._last.yaw:
            self.active_tick = tick
        self._last, self._missed_ticks = command, 0
        return command

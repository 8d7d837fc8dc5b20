"""Input buffer: holds one client's commands from their arrival until the tick that runs them."""

from typing import Final

from overtick.protocol.commands import split_commands
from overtick.protocol.timing import AHEAD_TICKS_MAX, EPOCHS
from overtick.sim.command import FIRE, Aim, Command
from overtick.sim.simulation import LateShot
from overtick.sim.units import DT, SUBTICKS_PER_MS, SUBTICKS_PER_TICK
from overtick_server.core.link_meter import LinkMeter

REPEAT_TICKS_MAX: Final = 12  # How long the last movement is repeated when commands are missing.
# After this long without input from the current epoch, any other epoch is accepted as the new one.
_REORDER_TICKS_MAX: Final = 64
_RING_TICKS: Final = AHEAD_TICKS_MAX + 1


class CommandQueue:
    """Gives exactly one command a tick, however many or few the client sends.

    It also bounds each shot's rewind, by what the client's link needs and by the host's limit.
    """

    def __init__(self, actor: int, link: LinkMeter, rewind_limit_ms: int) -> None:
        self.epoch = -1  # Counts the jumps of the client's clock. A change clears the queue.
        self.newest_tick = 0
        # The fewest ticks by which a command was early since the last snapshot; negative if one was late.
        self.early_ticks: int | None = None
        self.active_tick = 0  # When the player last moved, turned or pressed anything.
        self._actor: Final = actor
        self._link: Final = link
        self._rewind_limit_ms: Final = rewind_limit_ms
        self._heard_tick = 0
        self._waiting: list[Command | None] = [None] * _RING_TICKS  # A ring, indexed by tick.
        self._late: list[LateShot] | None = None
        self._late_after_tick = 0
        self._last = Command()
        self._missed_ticks = 0

    def accept(self, epoch: int, last_tick: int, packed: bytes, next_tick: int) -> None:
        if epoch != self.epoch:
            is_older = self.epoch >= 0 and (epoch - self.epoch) % EPOCHS >= EPOCHS // 2
            if is_older and next_tick - self._heard_tick <= _REORDER_TICKS_MAX:
                return  # This packet was reordered, and belongs to an earlier epoch.
            self.epoch = epoch
            self._waiting = [None] * _RING_TICKS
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
            if command.buttons & FIRE:
                self._accept_shot(command, tick, next_tick)
            elif tick >= next_tick:
                self._waiting[tick % _RING_TICKS] = command
            tick += 1

    def _accept_shot(self, command: Command, tick: int, next_tick: int) -> None:
        needed_ms = self._link.delay_s(max(0, tick - next_tick) * DT) * 1000.0
        rewind_max = int(min(float(self._rewind_limit_ms), needed_ms) * SUBTICKS_PER_MS)
        lag_max = rewind_max - max(0, next_tick - tick) * SUBTICKS_PER_TICK
        if command.aim is not None and command.aim.lag > lag_max:
            command = _with_lag(command, command.aim, lag_max)
        if tick >= next_tick:
            self._waiting[tick % _RING_TICKS] = command
        elif tick > self._late_after_tick and lag_max >= 0:
            self._late = [*(self._late or []), LateShot(self._actor, tick, command)]

    def take(self, tick: int, late_shots: list[LateShot]) -> Command:
        """The command for this tick. Shots that came too late for theirs go into `late_shots`."""
        if self._late is not None:
            late_shots.extend(self._late)
            self._late = None
        command = self._waiting[tick % _RING_TICKS]
        self._waiting[tick % _RING_TICKS] = None
        if command is None:
            self._missed_ticks += 1
            repeats = self._missed_ticks <= REPEAT_TICKS_MAX
            return self._last.movement_only() if repeats else self._last.at_rest()
        if command.forward or command.side or command.buttons or command.yaw != self._last.yaw:
            self.active_tick = tick
        self._last, self._missed_ticks = command, 0
        return command


def _with_lag(command: Command, aim: Aim, lag: int) -> Command:
    bounded = Aim(aim.yaw, aim.pitch, aim.subtick, lag, aim.eye)
    forward, side = command.forward, command.side
    return Command(forward, side, command.buttons, command.yaw, command.pitch, command.select, bounded)

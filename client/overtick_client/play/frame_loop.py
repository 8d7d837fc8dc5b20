"""Fixed-timestep game loop: one frame of it, with no I/O. The game, the swarm and the tests share it."""

from collections.abc import Callable
from typing import Final

from overtick.sim.registry import Registry
from overtick.sim.units import DT
from overtick_client.play.components import Position, PreviousPosition
from overtick_client.play.session import Session

ACCUMULATOR_MAX_S: Final = 0.25  # 32 ticks.


class FrameLoop:
    """Owns the accumulator and the order of a frame: receive, accumulate, tick, send, present.

    The caller owns the socket and the clock. Each frame it calls `begin`, samples its input, and calls
    `finish`. The session is None while the player is in the menus.
    """

    def __init__(self, registry: Registry) -> None:
        self.accumulator_s = 0.0
        self._positions: Final = registry.store(Position)
        self._previous: Final = registry.store(PreviousPosition)
        self._now_s = 0.0

    @property
    def has_ticks_due(self) -> bool:
        return self.accumulator_s >= DT

    @property
    def alpha(self) -> float:
        """The fraction of a tick that is left in the accumulator after `finish`."""
        return self.accumulator_s / DT

    def begin(self, session: Session | None, datagrams: list[bytes], now_s: float) -> None:
        """Takes in what has arrived, and adds the time since the last frame to the accumulator."""
        frame_s, self._now_s = now_s - self._now_s, now_s
        if session is None:
            return
        for datagram in datagrams:
            session.receive(datagram, now_s)
        session.update(now_s)
        # Time beyond the cap is dropped. Catching up would make the next frame slower still.
        self.accumulator_s = min(self.accumulator_s + frame_s * session.pace, ACCUMULATOR_MAX_S)

    def finish(
        self,
        session: Session | None,
        tick: Callable[[Session], None],
        send: Callable[[], None],
        interpolated: bool = True,
    ) -> int:
        """Runs the ticks that are due, and returns how many. `tick` calls the session's `step` once.

        If `interpolated` is off, the frame shows the last tick unblended, and only when a tick has run.
        """
        if session is None:
            self.accumulator_s = 0.0
            return 0
        ticks = 0
        while self.accumulator_s >= DT:
            self.accumulator_s -= DT
            # Saved before each tick, not each frame, so that a frame blends across the last tick alone.
            for entity, position in self._positions.items():
                self._previous[entity].at = position.at
            tick(session)
            ticks += 1
        send()  # Commands are sent first, so that they do not wait for rendering.
        if interpolated:
            session.present(self.alpha)
        elif ticks or not session.pace:
            session.present(1.0)
        return ticks

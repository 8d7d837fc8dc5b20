"""A run and a jump, measured in the same way on the desktop and in the browser."""

from overtick_client.play.components import Position


class RunAndJump:
    """Hold W, and tap Space once `wants_jump` says so, until it `is_done`."""

    def __init__(self, game):
        position, tick = game.registry.store(Position)[game.player], game._tick
        self._start, self._places, self._has_jumped = position.at, [], False

        def watched(session):
            tick(session)
            self._places.append(position.at)

        game._tick = watched

    def wants_jump(self):
        jumped, self._has_jumped = self._has_jumped, len(self._places) >= 32
        return self._has_jumped and not jumped

    def is_done(self):
        return len(self._places) >= 96

    def result(self):
        """The distance after 32 ticks, and the jump's height."""
        return [self._places[31].distance(self._start), max(at.z for at in self._places) - self._start.z]

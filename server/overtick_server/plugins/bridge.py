"""The bridge: the little of a server that the handles of all plug-ins share."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import cycle

from overtick_server.core.host import Host
from overtick_server.plugins.values import Role

_PIECE_IDS = range(400_000, 420_000)  # Above every projectile's.


@dataclass
class Bridge:
    host: Host
    role_of: Callable[[bytes], Role]
    is_simulating: bool = False
    deferred: deque[Callable[[], None]] = field(default_factory=deque)
    # An id is reused as late as possible, so that its last audience has heard of its removal.
    piece_ids: Iterator[int] = field(default_factory=lambda: cycle(_PIECE_IDS))

    def act(self, action: Callable[[], None]) -> None:
        """Runs what adds, removes or moves players. In the middle of a tick, that waits for its end."""
        if self.is_simulating:
            self.deferred.append(action)
        else:
            action()

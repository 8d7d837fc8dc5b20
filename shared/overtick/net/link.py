"""Network simulator: seeded delay, jitter, loss, reordering and duplicates, for tests and the lab."""

import heapq
import random
from dataclasses import dataclass
from typing import Generic, TypeVar

Item = TypeVar("Item")

REORDER_S = 0.03


@dataclass
class Conditions:
    """The conditions in one direction. Links may share one object, and it may be changed at any time."""

    delay_s: float = 0.0
    jitter_s: float = 0.0  # Each item comes up to this much earlier or later, so items may cross.
    loss_ratio: float = 0.0
    burst_length: float = 1.0  # The mean number lost in a row. It leaves the ratio as it is.
    reorder_ratio: float = 0.0  # The share that is held back by REORDER_S.
    duplicate_ratio: float = 0.0
    outage: bool = False


class SimulatedLink(Generic[Item]):
    """One direction of a simulated network path."""

    def __init__(self, conditions: Conditions, seed: int = 0) -> None:
        self.conditions = conditions
        self._random = random.Random(seed)
        self._in_flight: list[tuple[float, int, Item]] = []
        self._count = 0
        self._losing = False

    def send(self, item: Item, now_s: float) -> None:
        conditions, chance = self.conditions, self._random.random
        if conditions.outage or self._loses():
            return
        for _ in range(2 if chance() < conditions.duplicate_ratio else 1):
            delay_s = max(0.0, conditions.delay_s + conditions.jitter_s * (chance() * 2 - 1))
            if chance() < conditions.reorder_ratio:
                delay_s += REORDER_S
            self._count += 1
            heapq.heappush(self._in_flight, (now_s + delay_s, self._count, item))

    def due(self, now_s: float) -> list[Item]:
        """What has arrived by now, in order of arrival."""
        arrived = []
        while self._in_flight and self._in_flight[0][0] <= now_s:
            arrived.append(heapq.heappop(self._in_flight)[2])
        return arrived

    def _loses(self) -> bool:
        # Repeating the last outcome for a while makes bursts, and drawing afresh keeps the loss ratio.
        if self._random.random() * self.conditions.burst_length < 1:
            self._losing = self._random.random() < self.conditions.loss_ratio
        return self._losing

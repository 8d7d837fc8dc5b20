"""The world of a recording: its replicated components and its movers, at any tick."""

from math import ceil

from overtick.maps.level import Level
from overtick.protocol.payloads import COMPONENT_TYPES
from overtick.protocol.poses import Pose, blend
from overtick.replay.segments import Segment, Segments
from overtick.sim.map_logic.system import MapLogic
from overtick.sim.pickups import Pickups
from overtick.sim.registry import MATCH
from overtick.sim.replicated import MatchState
from overtick.sim.world import World


class RecordedWorld:
    """Nothing is simulated. Seeking and playing both come through `go_to`."""

    def __init__(self, segments: Segments, level: Level) -> None:
        rules = segments.recording.header.rules
        assert rules.traits is not None
        self.segments = segments
        self.world = World(level, rules, rules.traits)
        self._map_logic = MapLogic(self.world)
        Pickups(self.world)  # This places the items.
        self._segment: Segment | None = None
        self._applied = 0

    def go_to(self, tick: int) -> None:
        world, segment = self.world, self.segments.at(tick)
        if segment is not self._segment or tick < world.tick:
            self._segment, self._applied = segment, 0
            for kind in COMPONENT_TYPES:
                world.registry.store(kind).clear()
            world.publish(MATCH, MatchState())
        while self._applied < len(segment.updates) and segment.updates[self._applied][0] <= tick:
            update = segment.updates[self._applied][1]
            self._applied += 1
            if not isinstance(update.component, int):
                world.publish(update.entity, update.component)
            elif update.key[1] is not MatchState:
                world.retract(*update.key)
        world.tick = tick
        world.changed.clear()
        self._map_logic.place(world)

    def pose(self, actor: int, time: float, alpha: float) -> Pose | None:
        """`time` is in ticks. `alpha` places a rider on a mover, as in live play."""
        tick = ceil(time)
        track, earlier = self.segments.track(actor, tick), self.segments.track(actor, tick - 1)
        if track is None:
            return None
        after = track.pose(tick)
        return blend(earlier.pose(tick - 1) if earlier else after, after, time, self.world.space, alpha)

"""Scripted input for a swarm client: runs about, jumps, and fires hitscan weapons at the players in sight."""

from random import Random
from typing import Final

from overtick.geom.angles import angles_of, cosine, direction, sine, to_degrees, yaw_from_degrees
from overtick.geom.contents import LAVA, MASK_PLAYER, SLIME
from overtick.geom.ranking import INDEX_MASK, rank
from overtick.geom.vec import ZERO
from overtick.protocol.poses import DEAD, Pose
from overtick.sim.components import MAXS, MINS, Body
from overtick.sim.firing import can_fire
from overtick.sim.slide import STEP_HEIGHT
from overtick.sim.space import NOBODY, Space
from overtick.sim.weapons import ARC, LANCE, MAUL, SCATTER, STINGER, WEAPONS, usable
from overtick.sim.world import World
from overtick_client.play.intent import Intent
from overtick_client.play.live_match import LiveMatch

_THINK_TICKS: Final = 16
_BUMPING_REACH: Final = 256.0
_LOOK_AHEAD: Final = 96.0
_DROP_MAX: Final = 400.0
_SIGHT_LINES_MAX: Final = 4
_AIM_ERROR_DEGREES: Final = 1.5  # With this error some shots graze and some miss, as a person's do.
_HITSCAN: Final = [ARC, LANCE, SCATTER, STINGER, MAUL]


class ScriptedPlayer:
    def __init__(self, seed: int, peaceful: bool) -> None:
        self._random: Final = Random(seed)
        self._peaceful: Final = peaceful
        self._intent: Final = Intent()
        self._heading = 0
        self.target = 0
        self._watched: list[int] = []
        self._think_in = seed % _THINK_TICKS
        self._yaw_error = self._pitch_error = 0.0

    def intent(self, match: LiveMatch) -> Intent:
        return self.decide(match.world, match.body, match.remote_poses, match.watched is None)

    def attention(self, match: LiveMatch) -> list[int] | None:
        """The players to interpolate in the next tick: the target and those nearby.

        None means all of them, which a decision or a shot needs.
        """
        shoots = self.target != 0 and can_fire(match.world, match.actor, match.world.tick + 2)
        return None if shoots or self.is_about_to_think() else self._watched

    def is_about_to_think(self) -> bool:
        return self._think_in <= 0

    def decide(self, world: World, body: Body, poses: dict[int, Pose], may_act: bool) -> Intent:
        """Unless it `may_act`, the player neither thinks nor fires, and only keeps moving and aiming."""
        intent = self._intent
        self._think_in -= 1
        if self._think_in < 0 and may_act:
            self._think_in = _THINK_TICKS
            self._think(world, body, [pose for pose in poses.values() if not pose.has(DEAD)])

        target = poses.get(self.target)
        yaw, intent.fire = self._heading, False
        if target is not None and not target.has(DEAD):
            yaw, pitch = angles_of(target.position - body.eye())
            intent.pitch = to_degrees(pitch) + self._pitch_error
            weapon = WEAPONS[world.pawn(body.entity).inventory.weapon]
            in_reach = weapon.speed == 0.0 and target.position.distance(body.position) < weapon.reach
            intent.fire = in_reach and may_act
        intent.yaw = to_degrees(yaw) + self._yaw_error
        intent.forward, intent.side = cosine(self._heading - yaw), -sine(self._heading - yaw)
        return intent

    def _think(self, world: World, body: Body, others: list[Pose]) -> None:
        random, intent = self._random, self._intent
        at = body.position
        foes = {pose.entity: pose for pose in others if not world.are_allies(body.entity, pose.entity)}
        enemies = [rank(pose.position.distance(at), pose.entity) for pose in foes.values()]
        nearest = [foes[key & INDEX_MASK] for key in sorted(enemies)[:_SIGHT_LINES_MAX]]
        self._steer(world.space, body, nearest)
        intent.jump = random.random() < 0.08
        intent.select = next(
            (weapon for weapon in _HITSCAN if usable(world.pawn(body.entity).inventory, weapon)), MAUL
        )
        self._yaw_error = random.uniform(-_AIM_ERROR_DEGREES, _AIM_ERROR_DEGREES)
        self._pitch_error = random.uniform(-_AIM_ERROR_DEGREES, _AIM_ERROR_DEGREES)
        self.target = 0
        for pose in nearest:
            if not self._peaceful and world.space.is_clear(body.eye(), pose.position):
                self.target = pose.entity
                break
        near = [other.entity for other in others if other.position.distance(at) < _BUMPING_REACH]
        self._watched = near if self.target in near else [self.target, *near]

    def _steer(self, space: Space, body: Body, nearest: list[Pose]) -> None:
        random = self._random
        if random.random() < 0.15:
            self._heading += yaw_from_degrees(random.uniform(-90.0, 90.0))
        elif nearest and not self.target and random.random() < 0.1:
            self._heading = angles_of(nearest[0].position - body.position)[0]
        for _ in range(4):
            if _is_open(space, body, self._heading):
                break
            self._heading = yaw_from_degrees(random.uniform(0.0, 360.0))


def _is_open(space: Space, body: Body, heading: int) -> bool:
    """Whether there is room ahead, and safe ground under it."""
    start = body.position.raised(STEP_HEIGHT * 2.0)
    end = start.along(direction(heading, 0), _LOOK_AHEAD)
    ahead = space.trace(start, end, MINS, MAXS, MASK_PLAYER, NOBODY)
    below = ahead.end.raised(-_DROP_MAX)
    floor = space.trace(ahead.end, below, ZERO, ZERO, MASK_PLAYER | LAVA | SLIME, NOBODY)
    return ahead.fraction > 0.5 and floor.fraction < 1.0 and not floor.contents & (LAVA | SLIME)

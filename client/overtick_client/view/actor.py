"""A player or creature as this frame shows it, whether predicted or interpolated."""

from typing import Final

from overtick.geom.angles import to_degrees
from overtick.geom.vec import ZERO, Vec3
from overtick.protocol import poses
from overtick.sim.components import AIR, EYE_HEIGHT, EYE_HEIGHT_CROUCHED, SWIMMING
from overtick.sim.weapons import STINGER
from overtick_client.match_view import MatchView
from overtick_client.view.transform import Transform


class Actor:
    """Angles are in degrees."""

    def __init__(self, entity: int, position: Vec3, yaw: float = 0.0, pitch: float = 0.0) -> None:
        self.entity: Final = entity
        self.position: Final = position
        self.yaw: Final = yaw
        self.pitch: Final = pitch
        self.velocity = ZERO
        self.weapon = STINGER
        self.teleports = 0
        self.alive = self.grounded = True
        self.crouched = self.riding = self.swimming = False
        self.protected = self.shielded = self.overdriven = False

    def eye_height(self) -> float:
        return EYE_HEIGHT_CROUCHED if self.crouched else EYE_HEIGHT

    def aim(self) -> Transform:
        return Transform(self.position.raised(self.eye_height())).yawed(self.yaw).pitched(self.pitch)


def own_actor(match: MatchView, yaw: float, pitch: float) -> Actor:
    body, vitals, tick = match.body, match.vitals, match.world.tick
    actor = Actor(match.actor, match.position(), yaw, pitch)
    actor.velocity, actor.weapon, actor.teleports = body.velocity, match.inventory.weapon, body.teleports
    actor.alive, actor.crouched, actor.swimming = vitals.alive(), body.crouched, body.depth >= SWIMMING
    actor.grounded, actor.riding = body.ground != AIR, body.ground in match.world.space.movers_by_entity
    actor.protected = tick < vitals.protected_until
    actor.shielded = tick < vitals.shield_until
    actor.overdriven = tick < vitals.overdrive_until
    return actor


def remote_actor(pose: poses.Pose) -> Actor:
    actor = Actor(pose.entity, pose.position, to_degrees(pose.yaw), to_degrees(pose.pitch))
    actor.velocity, actor.weapon, actor.teleports = pose.velocity, pose.weapon, pose.flags >> 8
    actor.alive, actor.crouched = not pose.has(poses.DEAD), pose.crouched
    actor.swimming = pose.has(poses.SWIMS)
    actor.grounded, actor.riding = pose.has(poses.GROUNDED), pose.has(poses.RIDING)
    actor.protected = pose.has(poses.PROTECTED)
    actor.shielded = pose.has(poses.SHIELDED)
    actor.overdriven = pose.has(poses.OVERDRIVEN)
    return actor

"""The player's rig: poses the trunk from its stance, and the arms and legs by inverse kinematics."""

from math import cos, radians, sin, sqrt
from typing import Final

from overtick.geom.vec import UP, Vec3
from overtick.sim.components import MINS
from overtick_client.view.actor import Actor
from overtick_client.view.animation import Renderable
from overtick_client.view.easing import clamp, mix, smoothstep
from overtick_client.view.scene import Instances, Tint
from overtick_client.view.transform import Transform
from overtick_client.view.weapons import LOOKS

_ANKLE_HEIGHT: Final = 3.5
_GUN_SCALE: Final = 0.9
_SHOULDER_TURN: Final = -24.0  # The left shoulder leads, to reach the barrel.
_COLLAPSE_S: Final = 0.35


class Limb:
    """Two-bone inverse kinematics: two models joined by a hinge."""

    def __init__(self, upper: str, upper_length: float, lower: str, lower_length: float) -> None:
        self._upper: Final = upper
        self._lower: Final = lower
        self._upper_length: Final = upper_length
        self._lower_length: Final = lower_length

    def draw(self, layer: Instances, tint: Tint, root: Vec3, target: Vec3, bend: Vec3) -> Vec3:
        """Reaches from the root for the target, with the joint towards `bend`. Returns the limb's end."""
        upper, lower = self._upper_length, self._lower_length
        line = (target - root).unit()
        reach = clamp(root.distance(target), abs(upper - lower) + 1.0, upper + lower - 0.05)
        axis = bend.cross(line).unit()
        along = (upper * upper - lower * lower + reach * reach) / (2.0 * reach)
        joint = root.along(line, along).along(line.cross(axis), sqrt(upper * upper - along * along))
        end = root.along(line, reach)
        thigh, shin = (joint - root) * (1.0 / upper), (end - joint) * (1.0 / lower)
        layer.add(self._upper, Transform(root, thigh, axis, thigh.cross(axis)), tint)
        layer.add(self._lower, Transform(joint, shin, axis, shin.cross(axis)), tint)
        return end


_LEG: Final = Limb("thigh", 13.6, "shin", 13.4)
_ARM: Final = Limb("upper_arm", 9.5, "forearm", 10.5)


def draw_player(layer: Instances, actor: Actor, anim: Renderable, tint: Tint, time_s: float) -> None:
    stance, limp = anim.stance, smoothstep(anim.since_death_s / _COLLAPSE_S)
    floor = Transform(actor.position.raised(MINS.z)).yawed(actor.yaw + anim.twist)
    breath = 0.25 * sin(2.2 * time_s) * (1.0 - limp)
    bounce = 0.07 * stance.stride * anim.pace * cos(2.0 * anim.cycle) + breath
    hips = floor.moved(-0.12 * stance.lean, 0.0, stance.hip_height + bounce)
    pelvis = hips.pitched(-stance.lean * mix(0.4, 1.0, limp))
    layer.add("pelvis", pelvis, tint)
    _draw_leg(layer, tint, anim, floor, pelvis, 1.0)
    _draw_leg(layer, tint, anim, floor, pelvis, -1.0)

    pitch = actor.pitch * (1.0 - limp)
    waist = Transform(pelvis.point(0.0, 0.0, 2.0)).yawed(actor.yaw)
    spine = waist.pitched(0.35 * pitch - stance.lean + 1.5 * anim.gun.recoil())
    chest = spine.yawed((_SHOULDER_TURN + 5.0 * anim.pace * sin(anim.cycle)) * (1.0 - limp))
    layer.add("chest", chest, tint)
    head = Transform(chest.point(0.2, 0.0, 16.2)).yawed(actor.yaw).pitched(0.7 * pitch - stance.lean * limp)
    layer.add("head", head.yawed(40.0 * limp), tint)

    aim = Transform(chest.point(0.0, 0.0, 12.5)).yawed(actor.yaw).pitched(pitch)
    gun = aim.moved(11.5 - 0.7 * anim.gun.recoil(), -4.0, -2.5).scaled(_GUN_SCALE)
    if actor.alive:
        anim.gun.draw(layer, gun, actor, 0.0)
    _draw_arm(layer, tint, chest, gun.point(7.0, 1.6, -3.4), 1.0, limp)
    _draw_arm(layer, tint, chest, gun.point(-1.0, -0.4, -4.6), -1.0, limp)
    anim.muzzle = gun.point(LOOKS[actor.weapon].length, 0.0, 0.0)


def _draw_leg(
    layer: Instances, tint: Tint, anim: Renderable, floor: Transform, pelvis: Transform, side: float
) -> None:
    rest = anim.stance.left_foot if side > 0.0 else anim.stance.right_foot
    stride = anim.stance.stride * anim.pace
    swing, rise = side * sin(anim.cycle), side * cos(anim.cycle)
    # The heel kicks up behind, and the foot comes down in front.
    lift = 0.62 * stride * max(0.0, rise - 0.45 * swing + 0.2)
    course = radians(anim.course - anim.twist)
    ahead, aside = stride * swing * cos(course), stride * swing * sin(course)
    target = floor.point(rest.x + ahead, rest.y + aside, rest.z + lift + _ANKLE_HEIGHT)
    knee = pelvis.forward.along(pelvis.left, 0.22 * side).along(UP, 0.1)
    ankle = _LEG.draw(layer, tint, pelvis.point(0.0, 3.7 * side, -0.4), target, knee)
    toe_down = min(5.0 * (rest.z + lift), 62.0)
    foot = Transform(ankle, floor.forward, floor.left).yawed(10.0 * side).pitched(-toe_down)
    layer.add("foot", foot, tint)


def _draw_arm(layer: Instances, tint: Tint, chest: Transform, grip: Vec3, side: float, limp: float) -> None:
    target = grip.lerp(chest.point(-2.0, 23.0 * side, 12.0 + 8.0 * side), limp)
    elbow = (chest.left * (0.7 * side) - chest.up).along(chest.forward, -0.3)
    _ARM.draw(layer, tint, chest.point(0.0, 8.8 * side, 12.4), target, elbow)

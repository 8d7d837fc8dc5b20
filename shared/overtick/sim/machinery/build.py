"""Makes a level's entities into machines, and wires each to its targets."""

from typing import Final

from overtick.maps.entities import DOOR_UNLINKED
from overtick.maps.level import Entity, Level
from overtick.sim.events import Milestone
from overtick.sim.machinery.device import Device, mover_of, solid_of
from overtick.sim.machinery.runners import Bobber, Crusher, Train
from overtick.sim.machinery.sliders import Button, Door, Lift
from overtick.sim.machinery.triggers import Counter, Hint, Landmark, Relay, Trigger
from overtick.sim.machinery.volumes import Hazard, Pad, Teleporter

_PRIZES: Final = ("item_", "weapon_", "ammo_", "enemy_")


def build_devices(level: Level, mode: str) -> list[Device]:
    entities = [entity for entity in level.entities if entity.kind and entity.in_mode(mode)]
    named: dict[str, list[Entity]] = {}
    for entity in entities:
        if entity.text("targetname"):
            named.setdefault(entity.text("targetname"), []).append(entity)
    corners = {name: found[0] for name, found in named.items() if found[0].kind == "path_corner"}

    doors = [entity for entity in entities if entity.kind == "func_door"]
    devices: list[Device] = [Door(parts, mode == "expedition") for parts in _linked(doors, level.dialect)]
    for entity in entities:
        device = _device(entity, named.get(entity.text("target"), []), corners, level)
        if device is not None:
            devices.append(device)
    _wire(devices)
    return devices


def _device(entity: Entity, targets: list[Entity], corners: dict[str, Entity], level: Level) -> Device | None:
    match entity.kind:
        case "func_plat":
            return Lift(entity)
        case "func_button":
            return Button(entity)
        case "func_train":
            return Train(entity, corners)
        case "func_crusher":
            return Crusher(entity)
        case "func_bobbing":
            return Bobber(entity)
        case "func_wall" | "func_illusionary":
            wall = Device([entity])
            wall.movers = [mover_of(entity)]
            return wall
        case "trigger_multiple" | "trigger_once" | "trigger_secret":
            return Trigger(entity)
        case "trigger_relay":
            return Relay([entity])
        case "trigger_counter":
            return Counter(entity)
        case "trigger_hint":
            return Hint(entity)
        case "trigger_checkpoint":
            return Landmark(entity, Milestone.CHECKPOINT)
        case "trigger_changelevel":
            return Landmark(entity, Milestone.EXIT)
        case "trigger_teleport":
            return Teleporter(entity, [target for target in targets if target.solid is None], level.world)
        case "trigger_push":
            return Pad(entity, targets)
        case "trigger_hurt" | "trigger_spikes":
            return Hazard(entity)
    # An item fires its targets when it is taken, and an enemy when it is beaten.
    return (
        Device([entity])
        if entity.kind.startswith(_PRIZES) and (targets or entity.text("killtarget"))
        else None
    )


def _wire(devices: list[Device]) -> None:
    named: dict[str, list[Device]] = {}
    for device in devices:
        for name in _values(device, "targetname"):
            named.setdefault(name, []).append(device)
    for device in devices:
        device.targets = [other for name in _values(device, "target") for other in named.get(name, [])]
        device.victims = [other for name in _values(device, "killtarget") for other in named.get(name, [])]


def _values(device: Device, key: str) -> list[str]:
    return sorted({part.text(key) for part in device.parts if part.text(key)})


def _linked(doors: list[Entity], dialect: str) -> list[list[Entity]]:
    groups: list[list[Entity]] = []
    while doors:
        group, doors = doors[:1], doors[1:]
        for member in group:
            joining = [door for door in doors if _move_as_one(member, door, dialect)]
            group.extend(joining)
            doors = [door for door in doors if door not in joining]
        groups.append(group)
    return groups


def _move_as_one(door: Entity, other: Entity, dialect: str) -> bool:
    if door.text("team") and door.text("team") == other.text("team"):
        return True
    if dialect in ("quake2", "quake3") or (door.flags | other.flags) & DOOR_UNLINKED:
        return False
    one, two = solid_of(door), solid_of(other)
    before, after = one.mins - two.maxs, two.mins - one.maxs
    return max(*before.xyz(), *after.xyz()) <= 0.0

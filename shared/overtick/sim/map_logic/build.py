"""Makes a level's entities into machines, and wires each to its targets."""

from typing import Final

from overtick.geom.box_index import BoxIndex, numbers_in_mask
from overtick.maps.entities import DOOR_UNLINKED
from overtick.maps.level import Entity, Level
from overtick.sim.events import Milestone
from overtick.sim.map_logic.entity import LogicEntity, mover_of, solid_of
from overtick.sim.map_logic.runners import Bobber, Corner, Crusher, Train
from overtick.sim.map_logic.sliders import Button, Door, Lift
from overtick.sim.map_logic.triggers import Counter, Hint, Landmark, Relay, Trigger
from overtick.sim.map_logic.volumes import Arrival, Hazard, Pad, Teleporter, arrivals_at
from overtick.sim.traits import Traits

_PRIZES: Final = ("item_", "weapon_", "ammo_", "enemy_")


def build_devices(level: Level, traits: Traits) -> list[LogicEntity]:
    entities = [entity for entity in level.entities if entity.kind and entity.in_mode(traits.map_mode)]
    named: dict[str, list[Entity]] = {}
    for entity in entities:
        if entity.text("targetname"):
            named.setdefault(entity.text("targetname"), []).append(entity)
    # What depends on a name alone is worked out once, however many machines use that name.
    corners = {name: Corner(found[0]) for name, found in named.items() if found[0].kind == "path_corner"}
    exits = {entity.text("target") for entity in entities if entity.kind == "trigger_teleport"}
    arrivals = {name: arrivals_at(named.get(name, []), level.world) for name in exits}

    doors = [entity for entity in entities if entity.kind == "func_door"]
    devices: list[LogicEntity] = [Door(parts, traits.locked_doors) for parts in _linked(doors, level.dialect)]
    for entity in entities:
        device = _device(entity, named.get(entity.text("target"), []), corners, arrivals)
        if device is not None:
            devices.append(device)
    _wire(devices)
    return devices


def _device(
    entity: Entity, targets: list[Entity], corners: dict[str, Corner], arrivals: dict[str, list[Arrival]]
) -> LogicEntity | None:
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
            wall = LogicEntity([entity])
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
            return Teleporter(entity, arrivals[entity.text("target")])
        case "trigger_push":
            return Pad(entity, targets)
        case "trigger_hurt" | "trigger_spikes":
            return Hazard(entity)
    # An item fires its targets when it is taken, and an enemy when it is beaten.
    return (
        LogicEntity([entity])
        if entity.kind.startswith(_PRIZES) and (targets or entity.text("killtarget"))
        else None
    )


def _wire(devices: list[LogicEntity]) -> None:
    named: dict[str, list[LogicEntity]] = {}
    for device in devices:
        for name in _values(device, "targetname"):
            named.setdefault(name, []).append(device)
    shared: dict[tuple[str, ...], list[LogicEntity]] = {}
    for device in devices:
        device.targets = _called(_values(device, "target"), named, shared)
        device.victims = _called(_values(device, "killtarget"), named, shared)


def _called(
    names: list[str], named: dict[str, list[LogicEntity]], shared: dict[tuple[str, ...], list[LogicEntity]]
) -> list[LogicEntity]:
    """Machines that ask for the same names get the same list."""
    key = tuple(names)
    if key not in shared:
        shared[key] = [device for name in names for device in named.get(name, [])]
    return shared[key]


def _values(device: LogicEntity, key: str) -> list[str]:
    return sorted({part.text(key) for part in device.parts if part.text(key)})


def _linked(doors: list[Entity], dialect: str) -> list[list[Entity]]:
    """Doors move as one if they share a team or, in some dialects, touch. Sets of them are bit masks."""
    index = BoxIndex([(solid_of(door).mins, solid_of(door).maxs) for door in doors])
    teams: dict[str, int] = {}
    linkable = 0
    for number, door in enumerate(doors):
        if door.text("team"):
            teams[door.text("team")] = teams.get(door.text("team"), 0) | 1 << number
        if dialect not in ("quake2", "quake3") and not door.flags & DOOR_UNLINKED:
            linkable |= 1 << number
    groups: list[list[Entity]] = []
    grouped = 0
    for first in range(len(doors)):
        if grouped >> first & 1:
            continue
        grouped |= 1 << first
        group = [first]
        for member in group:
            joining, solid = teams.get(doors[member].text("team"), 0), solid_of(doors[member])
            if linkable >> member & 1:
                joining |= index.touching(solid.mins, solid.maxs) & linkable
            group.extend(numbers_in_mask(joining & ~grouped))
            grouped |= joining
        groups.append([doors[member] for member in group])
    return groups

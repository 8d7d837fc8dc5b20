"""Builds the logic entities of a level, and links each to its targets."""

from typing import Final

from overtick.geom.box_index import BoxIndex, numbers_in_mask
from overtick.maps.entities import DOOR_UNLINKED
from overtick.maps.level import Entity, Level
from overtick.sim.events import Milestone
from overtick.sim.map_logic.binary_movers import Door, Lift, PushButton
from overtick.sim.map_logic.entity import LogicEntity, mover_of, solid_of
from overtick.sim.map_logic.path_movers import BobbingPlatform, Crusher, PathCorner, Train
from overtick.sim.map_logic.triggers import Counter, HintTrigger, MilestoneTrigger, Relay, Trigger
from overtick.sim.map_logic.volumes import Hazard, JumpPad, Teleporter, TeleportExit, exits_at
from overtick.sim.traits import Traits

_FIRING_KINDS: Final = ("item_", "weapon_", "ammo_", "enemy_")


def build_logic_entities(level: Level, traits: Traits) -> list[LogicEntity]:
    entities = [entity for entity in level.entities if entity.kind and entity.in_mode(traits.map_mode)]
    named: dict[str, list[Entity]] = {}
    for entity in entities:
        if entity.text("targetname"):
            named.setdefault(entity.text("targetname"), []).append(entity)
    # What depends on a name alone is worked out once, however many entities use that name.
    corners = {name: PathCorner(found[0]) for name, found in named.items() if found[0].kind == "path_corner"}
    exits = {entity.text("target") for entity in entities if entity.kind == "trigger_teleport"}
    destinations = {name: exits_at(named.get(name, []), level.world) for name in exits}

    doors = [entity for entity in entities if entity.kind == "func_door"]
    logics: list[LogicEntity] = [Door(parts, traits.locked_doors) for parts in _linked(doors, level.dialect)]
    for entity in entities:
        logic = _logic_for(entity, named.get(entity.text("target"), []), corners, destinations)
        if logic is not None:
            logics.append(logic)
    _wire(logics)
    return logics


def _logic_for(
    entity: Entity,
    targets: list[Entity],
    corners: dict[str, PathCorner],
    destinations: dict[str, list[TeleportExit]],
) -> LogicEntity | None:
    match entity.kind:
        case "func_plat":
            return Lift(entity)
        case "func_button":
            return PushButton(entity)
        case "func_train":
            return Train(entity, corners)
        case "func_crusher":
            return Crusher(entity)
        case "func_bobbing":
            return BobbingPlatform(entity)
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
            return HintTrigger(entity)
        case "trigger_checkpoint":
            return MilestoneTrigger(entity, Milestone.CHECKPOINT)
        case "trigger_changelevel":
            return MilestoneTrigger(entity, Milestone.EXIT)
        case "trigger_teleport":
            return Teleporter(entity, destinations[entity.text("target")])
        case "trigger_push":
            return JumpPad(entity, targets)
        case "trigger_hurt" | "trigger_spikes":
            return Hazard(entity)
    # An item fires its targets when it is taken, and an enemy when it is beaten.
    fires = entity.kind.startswith(_FIRING_KINDS) and (targets or entity.text("killtarget"))
    return LogicEntity([entity]) if fires else None


def _wire(logics: list[LogicEntity]) -> None:
    named: dict[str, list[LogicEntity]] = {}
    for logic in logics:
        for name in _values(logic, "targetname"):
            named.setdefault(name, []).append(logic)
    # Entities that ask for the same names share one list.
    wanted = {_values(logic, key) for logic in logics for key in ("target", "killtarget")}
    shared = {names: [logic for name in names for logic in named.get(name, [])] for names in wanted}
    for logic in logics:
        logic.targets = shared[_values(logic, "target")]
        logic.kill_targets = shared[_values(logic, "killtarget")]


def _values(logic: LogicEntity, key: str) -> tuple[str, ...]:
    return tuple(sorted({part.text(key) for part in logic.parts if part.text(key)}))


def _linked(doors: list[Entity], dialect: str) -> list[list[Entity]]:
    """Groups the doors that move as one: they share a team or, in some dialects, touch. Sets are masks."""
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

"""Map validation: the report of `overtick-map check` on spawn points, items and what bots can reach."""

from msgspec import Struct

from overtick.errors import UserError
from overtick.maps.diagnostics import quoted
from overtick.maps.level import Entity, Level
from overtick.sim.modes.catalogue import traits_of
from overtick.sim.modes.spawning import spawn_entities, spawn_point_at
from overtick.sim.registry import FIRST_PLACED
from overtick.sim.rules import ModeName, Rules
from overtick.sim.simulation import Simulation
from overtick.sim.traits import Objective
from overtick.sim.world import World
from overtick_server.bots.navigation.graph import NavGraph
from overtick_server.core.instance import MatchInstance
from overtick_server.maptool.soak import SoakReport


class MapReport(Struct):
    """`problem` says why the map cannot be played in this mode, if it cannot.

    `guesses` says what each texture was taken for, of those that only an unusual name explains.
    """

    name: str
    title: str
    mode: str
    modes: list[str]
    brushes: int
    spawns: int
    stuck_spawns: int
    items: int
    reachable_items: int
    exit_reachable: bool | None
    problem: str | None
    warnings: list[str]
    pictures: int
    guesses: dict[str, str]
    soak: SoakReport | None = None


def pickups_of(level: Level, mode: ModeName) -> list[Entity]:
    world = World(level, Rules(mode), traits_of(mode))
    Simulation(world, lambda moment, cone: [])
    return [level.entities[entity - FIRST_PLACED] for entity in world.items]


def objectives_of(level: Level, mode: ModeName) -> list[Entity]:
    """The flags, and then the exits."""
    kinds = ("item_flag_red", "item_flag_blue", "trigger_changelevel")
    return [entity for kind in kinds for entity in level.of_kind(kind, traits_of(mode).map_mode)]


def is_reachable(entity: Entity, navigation: NavGraph) -> bool:
    return FIRST_PLACED + entity.index in navigation.goals


def check(level: Level, mode: ModeName, navigation: NavGraph) -> MapReport:
    traits = traits_of(mode)
    has_exit = traits.objective is Objective.EXIT
    spawns, items = spawn_entities(level, traits), pickups_of(level, mode)
    stuck = [spawn for spawn in spawns if spawn_point_at(level, spawn.origin, spawn.yaw) is None]
    exits = level.of_kind("trigger_changelevel", traits.map_mode)
    missed = [entity for entity in items + objectives_of(level, mode) if not is_reachable(entity, navigation)]
    notes = [_note(spawn, "is inside solid") for spawn in stuck]
    notes += [_note(entity, "is out of a bot's reach") for entity in missed if spawns]
    return MapReport(
        name=level.name,
        title=level.title,
        mode=mode,
        modes=level.modes,
        brushes=level.brush_count,
        spawns=len(spawns),
        stuck_spawns=len(stuck),
        items=len(items),
        reachable_items=sum(item not in missed for item in items),
        exit_reachable=any(door not in missed for door in exits) if has_exit else None,
        problem=_problem(level, mode),
        warnings=level.warnings + notes,
        pictures=len(level.bundle.pictures),
        guesses=level.textures.guesses,
    )


def describe(report: MapReport) -> str:
    lines = [
        f"{report.title} ({report.name}), as {report.mode}",
        f"modes    {' '.join(report.modes) or 'none'}",
        f"brushes  {report.brushes}",
        f"spawns   {report.spawns}, {report.stuck_spawns} stuck",
        f"items    {report.items}, {report.reachable_items} reachable",
    ]
    if report.pictures:
        lines.append(f"pictures {report.pictures}")
    lines += [f"guess    {quoted(texture)} is {what}" for texture, what in report.guesses.items()]
    if report.exit_reachable is not None:
        lines.append(f"exit     {'reachable' if report.exit_reachable else 'not reachable'}")
    if report.problem:
        lines.append(f"problem  {report.problem}")
    if soak := report.soak:
        causes = ", ".join(f"{count} {cause}" for cause, count in soak.deaths.items())
        places = "".join(f", at {x} {y} {z}" for x, y, z in soak.stuck_at)
        lines += [
            f"soak     {soak.seconds:g} s with {soak.bots} bots: {soak.kills} kills, top score {soak.score}",
            f"deaths   {causes or 'none'}",
            f"stuck    {soak.stuck_bots} bots{places}; {soak.inside_solid} ticks inside solid",
        ]
    return "\n".join(lines + [f"warning  {warning}" for warning in report.warnings])


def _note(entity: Entity, fault: str) -> str:
    x, y, z = entity.origin.xyz()
    return f"line {entity.line}: {entity.classname} at {x:.0f} {y:.0f} {z:.0f} {fault}"


def _problem(level: Level, mode: ModeName) -> str | None:
    try:
        MatchInstance(level, Rules(mode))
    except UserError as error:
        return str(error)
    return None

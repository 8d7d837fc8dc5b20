"""The map loader: builds a Level from a .map, a .bsp, or a bundle of either.

There are two sets of rules. The bare text of a .map is read by the first, which never change, since servers
and replays hold such text. A bundle also gets its shaders, guesses from names, and `foreign_extras`.
"""

import gc
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from overtick.geom.angles import yaw_from_degrees
from overtick.geom.brush import box_brush
from overtick.geom.contents import TRIGGER
from overtick.geom.solid import Solid
from overtick.geom.vec import ZERO
from overtick.maps import foreign, foreign_extras
from overtick.maps.bsp import Bsp, is_bsp
from overtick.maps.bsp_geometry import BspGeometryBuilder
from overtick.maps.bundle import MAGIC, Bundle, decode_bundle, encode_bundle
from overtick.maps.diagnostics import MapDiagnostics, quoted
from overtick.maps.entities import CLASSES, EntityClass
from overtick.maps.geometry import AS_TEXTURED, GeometryBuilder
from overtick.maps.level import MODES, Entity, Level, numbers_in
from overtick.maps.limits import FILE_BYTES_MAX, LOGIC_ENTITIES_MAX, SHADERS_MAX
from overtick.maps.parse import MapParser, ParsedEntity
from overtick.maps.texture_table import TextureTable

_GRAVITY = 800.0  # Quake's default, and ours.
# Bundles a map with what it needs for these textures.
Gather = Callable[[bytes, list[str]], Bundle]


def load_level(name: str, source: bytes) -> Level:
    """Loads a level's `source`. Raises UserError if it cannot be read; lesser faults become warnings."""
    with _without_collector():
        report = MapDiagnostics(name)
        bundle = decode_bundle(source, report) if source.startswith(MAGIC) else None
        bundle = Bundle(source) if is_bsp(source) else bundle
        return _ParsedMap(bundle.map if bundle else source, report).level(name, bundle, source)


def import_level(name: str, content: bytes, gather: Gather) -> Level:
    """Does the same for a map as its maker saved it, and bundles it if it needs more than its text."""
    with _without_collector():
        parsed = _ParsedMap(content, MapDiagnostics(name))
        bundle = gather(parsed.bsp.trimmed() if parsed.bsp else content, parsed.textures())
        return parsed.level(name, bundle, None)


@contextmanager
def _without_collector() -> Iterator[None]:
    """Loading makes no garbage, and the collector's searches would add a third to its time."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


class _ParsedMap:
    def __init__(self, content: bytes, report: MapDiagnostics) -> None:
        if len(content) > FILE_BYTES_MAX:
            raise report.error(f"the file is over the limit of {FILE_BYTES_MAX >> 20} MiB")
        self._content, self._report = content, report
        self.bsp = Bsp(content, report) if is_bsp(content) else None
        parser = MapParser(self.bsp.entities if self.bsp else content, report)
        self._entities = _exported(parser.entities())
        self._brush_count = len(self.bsp.brushes) if self.bsp else parser.brush_count
        self._dialect = foreign.QUAKE3 if self.bsp else foreign.dialect_of(self._entities, parser.text)
        if self._dialect == foreign.QUAKE3:
            _forget_face_flags(self._entities)

    def textures(self) -> list[str]:
        """The most used come first, so that they are the last to lose their pictures to a limit."""
        names = [face.texture for each in self._entities for brush in each.brushes for face in brush]
        names += [patch.texture for each in self._entities for patch in each.patches]
        if self.bsp:
            names = [self.bsp.shaders[surface.shader].name for surface in self.bsp.surfaces]
        return [name for name, _ in Counter(names).most_common(SHADERS_MAX)]

    def level(self, name: str, bundle: Bundle | None, source: bytes | None) -> Level:
        report, bsp, table = self._report, self.bsp, TextureTable(bundle)
        was_rewritten = bundle is not None and foreign_extras.rewrite(self._entities)
        geometry = BspGeometryBuilder(report, table, bsp) if bsp else GeometryBuilder(report, table)
        entities = _EntityBuilder(report, self._dialect, geometry).build(self._entities)
        _check_targets(entities, report)
        world = Solid(entities[0].shape.brushes)
        if bundle is not None and self._dialect == foreign.QUAKE3:
            was_rewritten |= foreign_extras.leave_out_buried(entities, world, report)
        text_suffices = not (bsp or was_rewritten or table.differs or report.was_spared)
        bundle = bundle or Bundle(self._content)
        if source is None:
            source = bundle.map if text_suffices and not bundle.pictures else encode_bundle(bundle)
        if len(source) > FILE_BYTES_MAX:
            raise report.error(f"with its shaders it is over the limit of {FILE_BYTES_MAX >> 20} MiB")
        parts = (self._dialect, entities, world, self._brush_count, report.warnings())
        return Level(name, source, *parts, bundle, table, bsp, text_suffices)


def _exported(all_parsed: list[ParsedEntity]) -> list[ParsedEntity]:
    """Removes the TrenchBroom layers that are marked "omit from export", with everything inside them."""
    members: dict[str, list[ParsedEntity]] = {}
    for parsed in all_parsed:
        parent = parsed.keys.get("_tb_group") or parsed.keys.get("_tb_layer", "")
        members.setdefault(parent, []).append(parsed)
    default_layer = members.pop("", [])
    omitted = [parsed for parsed in all_parsed if parsed.keys.get("_tb_layer_omit_from_export") == "1"]
    for world in [parsed for parsed in omitted if parsed.keys.get("classname") == "worldspawn"]:
        # Worldspawn holds the default layer, and stays without it.
        world.brushes, world.patches = [], []
        omitted.remove(world)
        omitted += [b for b in default_layer if b is not world and b.keys.get("_tb_type") != "_tb_layer"]
    for parsed in omitted:
        omitted += members.pop(parsed.keys.get("_tb_id", ""), [])
    gone = set(omitted)
    return [parsed for parsed in all_parsed if parsed not in gone]


def _forget_face_flags(all_parsed: list[ParsedEntity]) -> None:
    """Clears the face flags. Quake 3 uses shaders instead, so its editors leave stale bits in them."""
    for face in (face for parsed in all_parsed for brush in parsed.brushes for face in brush):
        face.content_flags = face.surface_flags = 0


class _EntityBuilder:
    def __init__(self, report: MapDiagnostics, dialect: str, geometry: GeometryBuilder) -> None:
        self._report = report
        self._dialect = dialect
        self._geometry = geometry

    def build(self, all_parsed: list[ParsedEntity]) -> list[Entity]:
        pairs = [(parsed, self._entity(parsed)) for parsed in all_parsed]
        world = next((entity for _, entity in pairs if entity.kind == "worldspawn"), None)
        if world is None:
            raise self._report.error("it has no worldspawn entity, so it is not a level")
        if world.number("gravity") not in (0.0, _GRAVITY):
            self._warn(world, f"its own gravity is ignored, and {_GRAVITY:.0f} holds")
        entities = [world]
        for parsed, entity in pairs:
            if _is_static(entity):
                self._geometry.add(parsed, world.shape, _contents(entity))
                continue
            if entity.kind and CLASSES[entity.kind].box is None:
                self._give_solid(entity, parsed)
            entity.index = len(entities)
            entities.append(entity)
        if len([e for e in entities if e.kind.startswith(("func_", "trigger_"))]) > LOGIC_ENTITIES_MAX:
            raise self._report.error(f"over the limit of {LOGIC_ENTITIES_MAX:,} movers and triggers")
        return entities

    def _warn(self, entity: Entity, text: str) -> None:
        self._report.warn(entity.line, text)

    def _entity(self, parsed: ParsedEntity) -> Entity:
        entity = Entity(parsed.line, parsed.keys)
        entity.kind = self._kind(entity, self._geometry.has_shape(parsed))
        if not entity.kind:
            return entity
        self._place(entity)
        entity.flags = int(entity.number("spawnflags"))
        foreign.translate(entity, self._dialect)
        self._restrict_modes(entity, CLASSES[entity.kind])
        self._fill_keys(entity, CLASSES[entity.kind])
        return entity

    def _kind(self, entity: Entity, has_shape: bool) -> str:
        kind = foreign.kind_of(entity.classname)
        if kind is not None:
            return kind
        name = entity.classname
        if not has_shape and foreign_extras.IGNORED.fullmatch(name):
            return ""
        what = f"unknown entity {quoted(name)}" if name else "entity with no classname"
        for near in get_close_matches(name[:48], CLASSES, 1, 0.85):
            what += f" (the nearest is {near})"
        stays = has_shape and not name.startswith("trigger_")
        self._warn(entity, f"{what}; {'it stands still as a wall' if stays else 'it is left out'}")
        return "func_wall" if stays else ""

    def _place(self, entity: Entity) -> None:
        origin = entity.vector("origin")
        if origin is None and "origin" in entity.keys:
            self._warn(entity, f"origin {quoted(entity.text('origin'))} is not three usable numbers")
        entity.origin = origin or ZERO
        self._geometry.check_extent(entity.origin, entity.line)
        entity.yaw = yaw_from_degrees(entity.number("angle") or (entity.vector("angles") or ZERO).y)

    def _restrict_modes(self, entity: Entity, row: EntityClass) -> None:
        key = "_modes" if entity.kind == "worldspawn" else "modes"
        listed = entity.text(key).lower().replace(",", " ").split()
        for word in listed:
            if word not in MODES:
                self._warn(entity, f"unknown mode {quoted(word)}; the modes are {', '.join(MODES)}")
        if entity.kind != "worldspawn":
            entity.modes &= set(row.modes) & set(listed or MODES)

    def _fill_keys(self, entity: Entity, row: EntityClass) -> None:
        for key in row.keys:
            value = entity.text(key.name).strip()
            if key.choices and value:
                entity.keys[key.name] = value.lower()
                if value.lower() not in key.choices:
                    self._warn(entity, f"{key.name} {quoted(value)} is not {' or '.join(key.choices)}")
                    del entity.keys[key.name]
            elif not isinstance(key.default, str):
                if value and not numbers_in(value):
                    self._warn(entity, f"{key.name} {quoted(value)} is not a usable number")
                if key.default and not entity.number(key.name):
                    entity.keys[key.name] = str(key.default)

    def _give_solid(self, entity: Entity, parsed: ParsedEntity) -> None:
        shape = entity.shape
        self._geometry.add(parsed, shape, _contents(entity))
        brushes = shape.brushes or [piece.brush for piece in shape.pieces]
        if not (brushes or shape.facets or shape.models):
            self._warn(entity, f"{quoted(entity.classname)} has no brushes, so it is left out")
            entity.kind = ""
            return
        solid = Solid(brushes)
        if entity.kind.startswith("trigger_") and self._dialect in (foreign.QUAKE, foreign.QUAKE2):
            solid = Solid([box_brush(solid.mins, solid.maxs, TRIGGER)])
        entity.solid = solid
        entity.origin = solid.mins.lerp(solid.maxs, 0.5)


def _is_static(entity: Entity) -> bool:
    """Whether an entity never changes and is in every mode, so that it can be merged into the world."""
    if entity.kind in ("func_wall", "func_illusionary"):
        return len(entity.modes) == len(MODES) and not entity.text("targetname")
    return entity.kind in ("worldspawn", "func_detail")


def _contents(entity: Entity) -> int:
    if entity.kind.startswith("trigger_"):
        return TRIGGER
    return 0 if entity.kind == "func_illusionary" else AS_TEXTURED


def _check_targets(entities: list[Entity], report: MapDiagnostics) -> None:
    names = {entity.text("targetname") for entity in entities}
    for entity in entities:
        target = entity.text("target")
        if entity.kind and target and target not in names:
            report.warn(entity.line, f"nothing is named {quoted(target)}, the target of this {entity.kind}")
        elif not target and entity.kind in ("trigger_teleport", "func_train"):
            report.warn(entity.line, f"this {entity.kind} has no target")

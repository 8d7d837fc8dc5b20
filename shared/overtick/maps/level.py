"""A loaded map: its still geometry and its entities, in Overtick's own terms."""

from hashlib import sha256
from typing import Final

from overtick.geom.angles import direction, turn_between, yaw_from_degrees
from overtick.geom.solid import Solid
from overtick.geom.vec import UP, ZERO, Vec3
from overtick.maps.bsp import Bsp
from overtick.maps.bundle import Bundle
from overtick.maps.geometry import EntityGeometry
from overtick.maps.texture_table import TextureTable
from overtick.text import plain

ARENA_MODES: Final = ("dm", "tdm", "duel", "elimination")
MODES: Final = ("dm", "tdm", "duel", "ctf", "elimination", "expedition")
PLAYERS_MAX: Final = 64
NUMBER_MAX: Final = 1e7


def numbers_in(text: str) -> list[float]:
    """The numbers in a key's value; empty if any word is not one, or is absurdly large."""
    try:
        numbers = [float(word) for word in text.split()]
    except ValueError:
        return []
    return numbers if all(abs(number) <= NUMBER_MAX for number in numbers) else []


class Entity:
    """One entity. `kind` names its row in the entity table, or is "" for one that does nothing here.

    `keys` are in lower case, and hold the table's defaults. `origin` is where a spawned player's origin
    goes, an item's centre, or the centre of a brush entity, whose `solid` is in world space as built.
    """

    def __init__(self, line: int, keys: dict[str, str]) -> None:
        self.line = line
        self.keys = keys
        self.classname = keys.get("classname", "").strip().lower()
        self.kind = ""
        self.index = 0
        self.origin = ZERO
        self.yaw = 0
        self.flags = 0
        self.modes: frozenset[str] = frozenset(MODES)
        self.shape = EntityGeometry()
        self.solid: Solid | None = None

    def text(self, key: str, default: str = "") -> str:
        return self.keys.get(key, default)

    def number(self, key: str, default: float = 0.0) -> float:
        numbers = numbers_in(self.text(key))
        return numbers[0] if numbers else default

    def vector(self, key: str) -> Vec3 | None:
        numbers = numbers_in(self.text(key))
        return Vec3(numbers[0], numbers[1], numbers[2]) if len(numbers) == 3 else None

    def in_mode(self, mode: str) -> bool:
        return mode in self.modes

    def direction(self) -> Vec3:
        """Where `angle` (-1 is up, -2 down) or else `angles` points."""
        angles = self.vector("angles") or ZERO
        yaw = self.number("angle") or angles.y
        if yaw == -1.0 or yaw == -2.0:
            return UP if yaw == -1.0 else -UP
        return direction(yaw_from_degrees(yaw), turn_between(0, yaw_from_degrees(-angles.x)))


class Level:
    """Never changes once loaded. `entities[0]` is worldspawn, and `entities[n].index` is n.

    `dialect` is the game that the map was made for: overtick, quake, quake2 or quake3. `source` is what is
    hashed and sent: a bundle, or a .map's text if that is all there is to it. `text_suffices` says whether
    the bundle's map alone gives the same level, but for its pictures.
    """

    def __init__(
        self,
        name: str,
        source: bytes,
        dialect: str,
        entities: list[Entity],
        world: Solid,
        brush_count: int,
        warnings: list[str],
        bundle: Bundle,
        textures: TextureTable,
        bsp: Bsp | None,
        text_suffices: bool,
    ) -> None:
        self.bundle: Final = bundle
        self.textures: Final = textures
        self.bsp: Final = bsp
        self.text_suffices: Final = text_suffices
        self.name: Final = name
        self.source: Final = source
        self.digest: Final = sha256(source).hexdigest()
        self.dialect: Final = dialect
        self.entities: Final = entities
        self.brush_count: Final = brush_count
        self.warnings: Final = warnings
        self.world: Final = world
        self.title: Final = plain(entities[0].text("message").replace("\\n", " "), 48) or name
        self.modes: Final = _modes(entities)
        self.players: Final = _players(entities)
        self._by_name: Final[dict[str, list[Entity]]] = {}
        for entity in entities:
            if entity.text("targetname"):
                self._by_name.setdefault(entity.text("targetname"), []).append(entity)

    def of_kind(self, kind: str, mode: str) -> list[Entity]:
        return [entity for entity in self.entities if entity.kind == kind and entity.in_mode(mode)]

    def named(self, name: str, mode: str) -> list[Entity]:
        """The entities that a `target` of this name means."""
        return [entity for entity in self._by_name.get(name, []) if entity.in_mode(mode)]


def _modes(entities: list[Entity]) -> list[str]:
    listed = entities[0].text("_modes").lower().replace(",", " ").split()
    if not any(mode in MODES for mode in listed):
        kinds = {entity.kind for entity in entities}
        listed = []
        if {"info_player_start", "trigger_changelevel"} <= kinds:
            listed.append("expedition")
        if "info_player_deathmatch" in kinds or (
            not listed and any(k.startswith("info_player") for k in kinds)
        ):
            listed += ARENA_MODES
        if {"item_flag_red", "item_flag_blue"} <= {each.kind for each in entities if each.in_mode("ctf")}:
            listed.append("ctf")
    return [mode for mode in MODES if mode in listed]


def _players(entities: list[Entity]) -> int:
    spawns = [entity for entity in entities if entity.kind == "info_player_deathmatch"]
    return max(1, min(PLAYERS_MAX, int(entities[0].number("_players")) or len(spawns) or 4))

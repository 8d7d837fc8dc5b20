"""The .map parser: reads the text into entities, with their keys, brushes and patches."""

import io
import re
from typing import Final

from overtick.geom.vec import Vec3
from overtick.maps.diagnostics import MapDiagnostics, quoted
from overtick.maps.limits import (
    BRUSHES_MAX,
    ENTITIES_MAX,
    FACES_PER_BRUSH_MAX,
    PATCH_SIDE_MAX,
)
from overtick.threads import let_others_run

_DIGITS: Final = r"[-+.\deE\s]*+"
_ROW: Final = rf"\s*+\({_DIGITS}\)"
_TEXTURE: Final = r'\s*+(?:"(?P<quoted>[^"\n]*+)"|(?P<bare>\S++))'
_BLANK: Final = re.compile(r"(?:\s++|(?://|;)[^\n]*+)*+")
# \" is a quote, unless the line ends right after it: then it closes a path that ends in a backslash.
_STRING: Final = r'"((?:[^"\\\n]++|\\"(?![ \t]*+(?:\n|//))|\\)*+)"'
_PAIR: Final = re.compile(rf"{_STRING}[ \t]*+{_STRING}")
_FACE: Final = re.compile(
    rf"(?P<points>(?:{_ROW}){{3}})(?P<matrix>\s*+\((?:{_ROW}){{2}}\s*+\))?{_TEXTURE}(?P<tail>[-+.\deE\s\[\]]*+)"
)
_PRIMITIVE: Final = re.compile(r"(brushDef3?|patchDef[23])\s*+\{", re.IGNORECASE)
_BRUSH_START: Final = re.compile(r"\{\s*+\(")
_PATCH: Final = re.compile(rf"{_TEXTURE}(?P<size>{_ROW})(?P<grid>[-+.\deE\s()]*+)")
_BRACE: Final = re.compile(r'"[^"\n]*+"|(?://|;)[^\n]*+|(?<!\S)([{}])(?=[\s{}(]|//|$)')
_BRACKETS: Final = str.maketrans("()[]", "    ")

_UNDECODED: Final = re.compile(r"[\udc80-\udcff][^\n]*+")
_UNDECODED_LINES_LISTED_MAX: Final = 10

_FIRST_FACES_MAX: Final = 128  # The first rules refuse a map with a brush of more faces.
_PLAYS: Final = "Overtick plays Quake 3's .bsp, or the .map that this was made from"
_FOREIGN: Final = (
    (rb"\x1d\x00\x00\x00|BSP2|2PSB", f"a compiled map of Quake; {_PLAYS}"),
    (rb"\x1e\x00\x00\x00", f"a compiled map of Half-Life; {_PLAYS}"),
    (rb"IBSP\x26|QBSP", f"a compiled map of Quake 2; {_PLAYS}"),
    (rb"FBSP", f"a compiled map of Warsow; {_PLAYS}"),
    (rb"RBSP", f"a compiled map of Jedi Knight or Soldier of Fortune; {_PLAYS}"),
    (rb"VBSP", f"a compiled map of the Source engine; {_PLAYS}"),
    (rb"IBSP", f"a compiled map of an unknown version, or one that is cut off; {_PLAYS}"),
    (rb"PK\x03\x04", "a zip archive; if it is a pack, its name must end in .pk3"),
    (rb"PACK|\x1f\x8b", "an archive; unpack the .map from it first"),
    (rb"WAD[23]|[IP]WAD", "a .wad, not a .map"),
    (rb"\xff\xfe|\xfe\xff", "UTF-16 text; save it as UTF-8"),
    (rb"\s*versioninfo", "a Hammer .vmf; export it as a .map"),
    (rb"\s*Version \d", "a Doom 3 or Quake 4 map; Overtick reads the formats of Quake 1, 2 and 3"),
    (rb"[^\x00]{0,255}\x00", "binary data, not the text of a .map"),
)

STANDARD: Final = 5
PRIMITIVE: Final = 6
VALVE: Final = 11


class BrushFace:
    """One face of a brush, as written.

    `mapping` holds the texture's numbers. Their count tells the format: STANDARD, PRIMITIVE or VALVE.
    """

    def __init__(
        self, line: int, points: list[Vec3], texture: str, mapping: list[float], flags: list[float]
    ) -> None:
        self.line = line
        self.points = points
        self.texture = texture
        self.mapping = mapping
        self.has_flags = bool(flags)
        self.content_flags = int(flags[0]) if flags else 0
        self.surface_flags = int(flags[1]) if flags else 0


class Patch:
    """A grid of control points; `uvs` has the same shape, with u and v as x and y."""

    def __init__(self, line: int, texture: str, points: list[list[Vec3]], uvs: list[list[Vec3]]) -> None:
        self.line = line
        self.texture = texture
        self.points = points
        self.uvs = uvs


class ParsedEntity:
    """One entity as written. Keys and texture names are in lower case; a brush is a list of faces."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.keys: dict[str, str] = {}
        self.brushes: list[list[BrushFace]] = []
        self.patches: list[Patch] = []


class MapParser:
    """Parses one file. An unreadable line, brush or patch is a warning; a truncated file is an error."""

    def __init__(self, source: bytes, report: MapDiagnostics) -> None:
        for signature, what in _FOREIGN:
            if re.match(signature, source):
                raise report.error(f"this is {what}")
        self.text = _decoded(source, "replace")
        if "\ufffd" in self.text:
            _warn_of_encoding(source, report)
        self.brush_count = 0
        self._report = report
        self._at = 0
        self._line = 1

    def entities(self) -> list[ParsedEntity]:
        # A rough count comes first, so that an oversized map is refused before its faces are parsed.
        for count, _ in enumerate(_BRUSH_START.finditer(self.text)):
            let_others_run()
            self._check_count(count + 1)
        entities: list[ParsedEntity] = []
        while self._peek():
            if self._peek() != "{":
                cause = "a brace is missing or doubled" if entities else "this is not a .map file"
                raise self._report.error(f"{cause}: expected '{{', found {self._rest()}", self._line)
            if len(entities) == ENTITIES_MAX:
                raise self._report.error(f"over the limit of {ENTITIES_MAX:,} entities", self._line)
            entities.append(self._entity())
        if not entities:
            raise self._report.error("the file is empty")
        return entities

    def _check_count(self, brush_count: int) -> None:
        if brush_count > BRUSHES_MAX:
            raise self._report.error(f"over the limit of {BRUSHES_MAX:,} brushes")

    def _entity(self) -> ParsedEntity:
        entity = ParsedEntity(self._line)
        self._move_to(self._at + 1)
        while (mark := self._peek()) != "}":
            let_others_run()
            if not mark:
                cause = "the file is cut off, or a '}' is missing: the entity that starts here never ends"
                raise self._report.error(cause, entity.line)
            if mark == "{":
                self._brush_or_patch(entity)
            elif pair := self._take(_PAIR):
                entity.keys[pair[1].strip().lower()] = pair[2].replace('\\"', '"')
            else:
                self._report.warn(self._line, f'expected "key" "value", found {self._rest()}; skipped')
                self._move_to(self._line_end())
        self._move_to(self._at + 1)
        return entity

    def _brush_or_patch(self, entity: ParsedEntity) -> None:
        line = self._line
        self._move_to(self._at + 1)
        self._peek()
        primitive = self._take(_PRIMITIVE)
        depth = 1 if primitive is None else 2
        try:
            if primitive is not None and primitive[1].lower().startswith("patch"):
                entity.patches.append(self._patch(line))
            else:
                entity.brushes.append(self._faces(line))
        except ValueError as problem:
            self._report.warn(self._line, f"{problem}; the shape that starts on line {line} is left out")
        self._close(depth, line)

    def _faces(self, line: int) -> list[BrushFace]:
        self.brush_count += 1
        self._check_count(self.brush_count)
        faces: list[BrushFace] = []
        while self._peek() != "}":
            self._report.was_spared |= len(faces) == _FIRST_FACES_MAX
            if len(faces) == FACES_PER_BRUSH_MAX:
                raise ValueError(f"this brush is over the limit of {FACES_PER_BRUSH_MAX} faces")
            match = _FACE.match(self.text, self._at)
            face = None if match is None else _face(match, self._line)
            if match is None or face is None:
                raise ValueError(f"cannot read the face {self._rest()}")
            faces.append(face)
            self._move_to(match.end())
        if not faces:
            raise ValueError("a brush has no faces")
        return faces

    def _patch(self, line: int) -> Patch:
        self._peek()
        match = _PATCH.match(self.text, self._at)
        size = [] if match is None else _numbers(match["size"])
        if match is None or len(size) < 2:
            raise ValueError("cannot read a patch's texture and size")
        rows, columns = int(size[0]), int(size[1])
        if max(rows, columns) > PATCH_SIDE_MAX:
            raise self._report.error(f"this patch is over the limit of {PATCH_SIDE_MAX} points a side", line)
        n = _numbers(match["grid"])
        if min(rows, columns) < 3 or rows % 2 == 0 or columns % 2 == 0 or len(n) != rows * columns * 5:
            raise ValueError(f"a patch needs odd sides of 3 or more, and all its {rows} x {columns} points")
        self._move_to(match.end())
        starts = [range(row * columns * 5, (row + 1) * columns * 5, 5) for row in range(rows)]
        points = [[Vec3(n[at], n[at + 1], n[at + 2]) for at in row] for row in starts]
        uvs = [[Vec3(n[at + 3], n[at + 4], 0.0) for at in row] for row in starts]
        return Patch(line, _texture(match), points, uvs)

    def _close(self, depth: int, line: int) -> None:
        """Moves past the brace that ends the shape, whatever comes before it."""
        while depth:
            if self._peek() == "}":
                self._move_to(self._at + 1)
                depth -= 1
            elif match := _BRACE.search(self.text, self._at):
                self._move_to(match.end())
                depth += 1 if match[1] == "{" else -1 if match[1] == "}" else 0
            else:
                raise self._report.error("the file is cut off: the brush that starts here never ends", line)

    def _peek(self) -> str:
        """Skips spaces and comments. The next character, or "" at the end."""
        self._take(_BLANK)
        return self.text[self._at : self._at + 1]

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.text, self._at)
        if match is not None:
            self._move_to(match.end())
        return match

    def _move_to(self, position: int) -> None:
        self._line += self.text.count("\n", self._at, position)
        self._at = position

    def _line_end(self) -> int:
        end = self.text.find("\n", self._at)
        return len(self.text) if end < 0 else end

    def _rest(self) -> str:
        return quoted(self.text[self._at : self._at + 80].partition("\n")[0])


def _decoded(source: bytes, errors: str) -> str:
    return io.TextIOWrapper(io.BytesIO(source), encoding="utf-8-sig", errors=errors).read()


def _warn_of_encoding(source: bytes, report: MapDiagnostics) -> None:
    """Warns of the first few lines that are not UTF-8.

    An old texture name may be on every face, and a warning for each would stop the map from loading.
    """
    text = _decoded(source, "surrogateescape")
    for count, match in enumerate(_UNDECODED.finditer(text), 1):
        line = text.count("\n", 0, match.start()) + 1
        report.warn(line, "this line is not UTF-8, so some of its letters are lost; save the map as UTF-8")
        if count == _UNDECODED_LINES_LISTED_MAX:
            break


def _face(match: re.Match[str], line: int) -> BrushFace | None:
    n, tail = _numbers(match["points"]), _numbers(match["tail"])
    size = PRIMITIVE if match["matrix"] else VALVE if "[" in match["tail"] else STANDARD
    if size == PRIMITIVE:
        tail = _numbers(match["matrix"]) + tail
    if len(n) != 9 or len(tail) < size:
        return None
    points = [Vec3(n[0], n[1], n[2]), Vec3(n[3], n[4], n[5]), Vec3(n[6], n[7], n[8])]
    # Hexen II adds one number where Quake 2 and 3 add three.
    return BrushFace(line, points, _texture(match), tail[:size], tail[size:] if len(tail) >= size + 3 else [])


def _texture(match: re.Match[str]) -> str:
    name: str = match["bare"] or match["quoted"]
    return name.lower().replace("\\", "/").removeprefix("textures/")


def _numbers(text: str) -> list[float]:
    """The numbers in a text. The list is empty if a word is not a number, or is absurdly large."""
    try:
        numbers = [float(word) for word in text.translate(_BRACKETS).split()]
    except ValueError:
        return []
    return numbers if all(abs(number) < 1e30 for number in numbers) else []

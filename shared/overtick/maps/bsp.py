"""Quake 3's compiled map format. Every index is checked here, so that its users need not."""

import re
import struct
from array import array
from math import isfinite
from typing import Any, Final, NamedTuple

from overtick.maps.diagnostics import MapDiagnostics
from overtick.maps.limits import BRUSHES_MAX, PATCH_SIDE_MAX, SHADERS_MAX, TRIANGLES_MAX
from overtick.maps.shaders import texture_name

POLYGON: Final = 1
PATCH: Final = 2
MESH: Final = 3
VERTEX: Final = struct.Struct("<10f4B")  # Position, uv, lightmap uv, normal and colour.
LIGHTMAP_SIDE: Final = 128

_SIGNATURE: Final = re.compile(rb"IBSP[\x2e\x2f]\x00\x00\x00")  # Quake Live's 47 only adds a lump.
_HEADER: Final = struct.Struct("<8s34I")
_LUMPS: Final = (
    *("entities", "shaders", "planes", "nodes", "leaves", "leaf surfaces", "leaf brushes", "models"),
    *("brushes", "sides", "vertices", "indices", "fogs", "surfaces", "lightmaps", "light grid", "visibility"),
)
_UNUSED: Final = ("nodes", "leaves", "leaf surfaces", "leaf brushes", "fogs", "visibility")
_RECORDS_MAX: Final = 1_000_000


class BspShader(NamedTuple):
    name: str
    surface_flags: int
    content_flags: int


class BspModel(NamedTuple):
    bounds: tuple[float, ...]
    surfaces: range
    brushes: range


class BspSurface(NamedTuple):
    """`lightmap` is negative for a surface that is lit by its vertices. Only a patch has a size."""

    shader: int
    kind: int
    vertices: range
    indices: range
    lightmap: int
    columns: int
    rows: int


def is_bsp(content: bytes) -> bool:
    return _SIGNATURE.match(content) is not None


class Bsp:
    """A brush is the range of its sides and its shader; a side is its plane and its shader."""

    def __init__(self, content: bytes, report: MapDiagnostics) -> None:
        self._report = report
        if len(content) < _HEADER.size:
            raise report.error("the file is cut off in its header")
        self._signature, *places = _HEADER.unpack_from(content)
        self.lumps: Final[dict[str, memoryview]] = {}
        for name, start, size in zip(_LUMPS, places[::2], places[1::2], strict=True):
            if start + size > len(content):
                raise report.error(f"the file is cut off: its {name} end past its end")
            self.lumps[name] = memoryview(content)[start : start + size * (name not in _UNUSED)]
        self._require(sum(map(len, self.lumps.values())) <= len(content), "its lumps overlap")
        self.entities: Final = bytes(self.lumps["entities"]).partition(b"\0")[0]
        self.shaders: Final = [
            BspShader(texture_name(name.partition(b"\0")[0].decode(errors="replace")), surface, contents)
            for name, surface, contents in self._records("shaders", "<64s2I", SHADERS_MAX)
        ]
        self.planes: Final = self._records("planes", "<4f")
        self._require(all(isfinite(sum(plane)) for plane in self.planes), "a plane is not a number")
        self.sides: Final = self._records("sides", "<2I")
        self._check_indices([plane for plane, _ in self.sides], len(self.planes), "plane")
        self._check_indices([shader for _, shader in self.sides], len(self.shaders), "shader")
        self.brushes: Final = self._brushes()
        self.surfaces: Final = self._surfaces()
        self.models: Final = self._models()

    def trimmed(self) -> bytes:
        """The file without the lumps that we do not read."""
        places, start = [], _HEADER.size
        for lump in self.lumps.values():
            places += [start, len(lump)]
            start += len(lump)
        return b"".join([_HEADER.pack(self._signature, *places), *self.lumps.values()])

    def _brushes(self) -> list[tuple[range, int]]:
        records = self._records("brushes", "<3I", BRUSHES_MAX)
        brushes = [(range(first, first + count), shader) for first, count, shader in records]
        self._check_ranges([sides for sides, _ in brushes], len(self.sides), "sides")
        self._check_indices([shader for _, shader in brushes], len(self.shaders), "shader")
        return brushes

    def _surfaces(self) -> list[BspSurface]:
        surfaces = [
            BspSurface(shader, kind, range(vertex, vertex + vertices), range(index, index + indices), *rest)
            for shader, kind, vertex, vertices, index, indices, *rest in self._records(
                "surfaces", "<I4x5Ii64x2I", TRIANGLES_MAX
            )
        ]
        self._check_indices([each.shader for each in surfaces], len(self.shaders), "shader")
        vertex_count = len(self.lumps["vertices"]) // VERTEX.size
        self._check_ranges([each.vertices for each in surfaces], vertex_count, "vertices")
        # Surfaces share runs of indices, so their sum is not bounded by the file's size.
        if sum(len(each.indices) for each in surfaces) > 3 * TRIANGLES_MAX:
            raise self._report.error(f"over the limit of {TRIANGLES_MAX:,} triangles")
        self._require(len(self.lumps["indices"]) % 4 == 0, "its indices are cut off")
        indices = array("I", bytes(self.lumps["indices"]))
        for surface in surfaces:
            if surface.kind == PATCH:
                sides = (surface.columns, surface.rows)
                is_whole = surface.columns * surface.rows == len(surface.vertices)
                is_odd = all(3 <= side <= PATCH_SIDE_MAX and side % 2 for side in sides)
                self._require(is_whole and is_odd, "a patch has an impossible size")
            elif surface.kind in (POLYGON, MESH):
                own = indices[surface.indices.start : surface.indices.stop]
                is_whole = len(own) == len(surface.indices) and len(own) % 3 == 0
                self._require(is_whole, "a surface's triangles are cut off")
                self._check_indices(own.tolist(), len(surface.vertices), "vertex")
        return surfaces

    def _models(self) -> list[BspModel]:
        models = [
            BspModel(tuple(bounds), range(surface, surface + surfaces), range(brush, brush + brushes))
            for *bounds, surface, surfaces, brush, brushes in self._records("models", "<6f4I", BRUSHES_MAX)
        ]
        self._require(bool(models), "it has no world model")
        self._check_ranges([model.surfaces for model in models], len(self.surfaces), "surfaces")
        self._check_ranges([model.brushes for model in models], len(self.brushes), "brushes")
        return models

    def _records(self, name: str, layout: str, limit: int = _RECORDS_MAX) -> list[tuple[Any, ...]]:
        count, rest = divmod(len(self.lumps[name]), struct.calcsize(layout))
        self._require(rest == 0, f"its {name} are cut off")
        if count > limit:
            raise self._report.error(f"over the limit of {limit:,} {name}")
        return list(struct.iter_unpack(layout, self.lumps[name]))

    def _check_indices(self, indices: list[int], count: int, what: str) -> None:
        self._require(max(indices, default=-1) < count, f"it names a {what} that it does not have")

    def _check_ranges(self, ranges: list[range], count: int, what: str) -> None:
        """Their sum is checked too, or a small file could ask for the same records without end."""
        fit = all(each.stop <= count for each in ranges if each) and sum(map(len, ranges)) <= count
        self._require(fit, f"it names {what} that it does not have")

    def _require(self, condition: bool, fault: str) -> None:
        if not condition:
            raise self._report.error(f"this .bsp is damaged: {fault}")

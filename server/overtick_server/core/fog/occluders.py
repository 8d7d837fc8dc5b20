"""Occluders: large flat rectangles inside a level's opaque brushes, in a grid that is seen from above."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i32

from overtick.geom.vec import Vec3
from overtick.threads import let_others_run

OCCLUDERS_MAX: Final = 16_383  # Of each kind. Past this, the smallest are left out.
WALL_FLOATS: Final = 6
_CELL_MIN: Final = 256.0
_CELLS_ACROSS_MAX: Final = 64


class Wall:
    """An upright rectangle from (x0, y0) to (x1, y1), at any yaw."""

    def __init__(self, x0: float, y0: float, x1: float, y1: float, bottom: float, top: float) -> None:
        self.x0: Final = x0
        self.y0: Final = y0
        self.x1: Final = x1
        self.y1: Final = y1
        self.bottom: Final = bottom
        self.top: Final = top


class Slab:
    """A box along the axes. As a floor it is flat and opaque. `terrain.py` has other uses for it."""

    def __init__(self, x0: float, y0: float, x1: float, y1: float, bottom: float, top: float) -> None:
        self.x0: Final = x0
        self.y0: Final = y0
        self.x1: Final = x1
        self.y1: Final = y1
        self.bottom: Final = bottom
        self.top: Final = top
        self.is_slope = False

    def spans(self, x: float, y: float, radius: float) -> bool:
        return (
            self.x0 <= x - radius
            and x + radius <= self.x1
            and self.y0 <= y - radius
            and y + radius <= self.y1
        )

    def is_within(self, x: float, y: float, radius: float) -> bool:
        gap_x, gap_y = max(0.0, max(self.x0 - x, x - self.x1)), max(0.0, max(self.y0 - y, y - self.y1))
        return gap_x * gap_x + gap_y * gap_y <= radius * radius


class Cell:
    def __init__(self) -> None:
        self.walls = vec[i32]()  # Their numbers, the tallest first.
        self.floors = vec[i32]()
        self.treads: Final[list[Slab]] = []  # The lowest first.
        self.ledges: Final[list[Slab]] = []  # The one with the lowest foot first.


class Occluders:
    """Leaving an occluder out is always safe, so a point beyond the grid just counts as in its last cell."""

    def __init__(
        self,
        mins: Vec3,
        maxs: Vec3,
        walls: list[Wall],
        floors: list[Slab],
        treads: list[Slab],
        ledges: list[Slab],
    ) -> None:
        self.size: Final = max(_CELL_MIN, max(maxs.x - mins.x, maxs.y - mins.y) / _CELLS_ACROSS_MAX)
        walls = sorted(walls, key=lambda each: each.bottom - each.top)[:OCCLUDERS_MAX]
        # A search reads many walls, so they lie in one flat vector, which takes the fewest cache lines.
        rows = [(each.bottom, each.top, each.x0, each.y0, each.x1, each.y1) for each in walls]
        self.walls: Final = vec[float]([value for row in rows for value in row])
        self.floors: Final = sorted(floors, key=lambda each: (each.x0 - each.x1) * (each.y1 - each.y0))
        self._west: Final = mins.x
        self._south: Final = mins.y
        self._columns: Final = int((maxs.x - mins.x) / self.size) + 1
        self._rows: Final = int((maxs.y - mins.y) / self.size) + 1
        self._cells: Final = [Cell() for _ in range(self._columns * self._rows)]
        for number, wall in enumerate(walls):
            let_others_run()
            for cell in self._cells_along(wall):
                cell.walls = append(cell.walls, i32(number))
        for number, floor in enumerate(self.floors[:OCCLUDERS_MAX]):
            for cell in self.cells_in(floor.x0, floor.y0, floor.x1, floor.y1):
                cell.floors = append(cell.floors, i32(number))
        for tread in sorted(treads, key=lambda each: each.bottom):
            for cell in self.cells_in(tread.x0, tread.y0, tread.x1, tread.y1):
                cell.treads.append(tread)
        for ledge in sorted(ledges, key=lambda each: each.bottom):
            let_others_run()
            for cell in self.cells_in(ledge.x0, ledge.y0, ledge.x1, ledge.y1):
                cell.ledges.append(ledge)

    def cell_at(self, x: float, y: float) -> Cell:
        return self._cells[self._row(y) * self._columns + self._column(x)]

    def cells_in(self, x0: float, y0: float, x1: float, y1: float) -> list[Cell]:
        cells: list[Cell] = []
        for row in range(self._row(y0), self._row(y1) + 1):
            for column in range(self._column(x0), self._column(x1) + 1):
                cells.append(self._cells[row * self._columns + column])
        return cells

    def ceiling_over(self, x: float, y: float, radius: float, z: float, highest: float) -> float:
        """How far up anything at height `z` can get within the radius, if it is not `highest`."""
        for number in self.cell_at(x, y).floors:
            floor = self.floors[int(number)]
            if z <= floor.top < highest and floor.spans(x, y, radius):
                highest = floor.top
        return highest - 0.01

    def _cells_along(self, wall: Wall) -> list[Cell]:
        """The cells near a wall. With this border, a search finds most walls from a shaft's axis alone."""
        cells: dict[Cell, None] = {}
        border = self.size * 0.25
        steps = int((abs(wall.x1 - wall.x0) + abs(wall.y1 - wall.y0)) / border) + 1
        for step in range(steps + 1):
            x, y = wall.x0 + (wall.x1 - wall.x0) * step / steps, wall.y0 + (wall.y1 - wall.y0) * step / steps
            cells.update(dict.fromkeys(self.cells_in(x - border, y - border, x + border, y + border)))
        return list(cells)

    def _column(self, x: float) -> int:
        return max(0, min(self._columns - 1, int((x - self._west) / self.size)))

    def _row(self, y: float) -> int:
        return max(0, min(self._rows - 1, int((y - self._south) / self.size)))

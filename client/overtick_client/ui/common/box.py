"""The rectangle and the point that the screens are laid out with."""

from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def mid_x(self) -> float:
        return self.x + self.w / 2

    @property
    def mid_y(self) -> float:
        return self.y + self.h / 2

    def contains(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def down(self, rows: int, gap: float = 4) -> "Box":
        """This box, moved down by some rows of its own height."""
        return self._replace(y=self.y + rows * (self.h + gap))

    def across(self, columns: int, gap: float = 8) -> "Box":
        return self._replace(x=self.x + columns * (self.w + gap))

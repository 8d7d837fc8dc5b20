"""Projection: where on the HUD a point of the world appears."""

from math import radians, tan
from typing import Final

from overtick.geom.vec import Vec3
from overtick_client.ui.common.canvas import UiCanvas
from overtick_client.view.scene import Camera

# A marker stays this far from the screen's edges, clear of the header and the gauges.
_INSET_X: Final = 56.0
_INSET_Y: Final = 132.0


class ScreenPoint:
    """If the point is not `in_view`, this is the place on the edge that lies towards it."""

    def __init__(self, x: float, y: float, in_view: bool, distance: float) -> None:
        self.x: Final = x
        self.y: Final = y
        self.in_view: Final = in_view
        self.distance: Final = distance


def project(canvas: UiCanvas, camera: Camera, point: Vec3) -> ScreenPoint:
    offset, axes = point - camera.eye, camera.transform
    ahead, right, down = offset.dot(axes.forward), -offset.dot(axes.left), -offset.dot(axes.up)
    middle_x, middle_y = canvas.width / 2, canvas.height / 2
    if ahead <= 1.0:  # The player turns to face it, so only its side matters.
        right = offset.length() + 1.0 if right >= 0.0 else -offset.length() - 1.0
        down *= 0.5
    to_edge = 1.0 / max(abs(right) / (middle_x - _INSET_X), abs(down) / (middle_y - _INSET_Y), 1e-9)
    scale = middle_y / tan(radians(camera.fov_y / 2)) / ahead if ahead > 1.0 else to_edge
    held = min(scale, to_edge)
    return ScreenPoint(middle_x + right * held, middle_y + down * held, scale < to_edge, offset.length())

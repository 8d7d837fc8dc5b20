"""2D drawing: shapes and text, in units that do not depend on the window's size."""

import ctypes
from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from imgui_bundle import ImVec2, imgui

from overtick_client.ui.common.box import Box, Point
from overtick_client.ui.common.palette import Palette
from overtick_client.ui.common.theme import INK, SLANT, WHITE, FontFace, fade

LEFT: Final = 0.0
CENTRE: Final = 0.5
RIGHT: Final = 1.0

_LINE_LENGTH_MAX: Final = 300  # More letters than fit across a menu.
_FLOATS_PER_VERTEX: Final = imgui.VERTEX_SIZE // 4
_FLOATS: Final = ctypes.c_float * (1 << 28)  # A view of a vertex buffer, longer than any.


class Shape:
    """Clockwise polygons. It is a class so that a cache can tell shapes apart without reading them."""

    def __init__(self, polygons: Iterable[Iterable[Point]]) -> None:
        self.polygons: Final = [list(polygon) for polygon in polygons]


class UiCanvas:
    """A `width` by `height` drawing area in the middle of the window, with `scale` points to a unit.

    Text goes straight to the draw list, so ImGui gives no meaning to a `%` or a `##` in it.
    """

    def __init__(
        self,
        fonts: list[imgui.ImFont],
        palette: Palette,
        window: Point,
        scale: float,
        width: float,
        height: float,
    ) -> None:
        self.fonts, self.scale, self.width, self.height = fonts, scale, width, height
        self.palette = palette
        self._left, self._top = (window[0] - width * scale) / 2, (window[1] - height * scale) / 2
        self._list = imgui.get_background_draw_list()

    @property
    def window(self) -> Box:
        left, top = -self._left / self.scale, -self._top / self.scale
        return Box(left, top, self.width - 2 * left, self.height - 2 * top)

    def at(self, x: float, y: float) -> ImVec2:
        return ImVec2(self._left + x * self.scale, self._top + y * self.scale)

    def mouse(self) -> Point:
        position = imgui.get_io().mouse_pos
        return (position.x - self._left) / self.scale, (position.y - self._top) / self.scale

    def rect(self, x: float, y: float, w: float, h: float, colour: int) -> None:
        self._list.add_rect_filled(self.at(x, y), self.at(x + w, y + h), colour)

    def gradient(self, box: Box, start: int, end: int, *, sideways: bool = False) -> None:
        corners = (start, end, end, start) if sideways else (start, start, end, end)
        top_left, bottom_right = self.at(box.x, box.y), self.at(box.right, box.bottom)
        self._list.add_rect_filled_multi_color(top_left, bottom_right, *corners)

    def slanted_box(self, x: float, y: float, w: float, h: float, colour: int) -> None:
        """A box that leans to the right about its middle."""
        scale = self.scale
        left, top, lean = self._left + x * scale, round(self._top + y * scale), h * scale * SLANT / 2
        right, bottom = left + w * scale, top + max(round(h * scale), 1)
        top_left, top_right = ImVec2(left + lean, top), ImVec2(right + lean, top)
        bottom_left, bottom_right = ImVec2(left - lean, bottom), ImVec2(right - lean, bottom)
        self._list.add_quad_filled(top_left, top_right, bottom_right, bottom_left, colour)

    def panel(self, box: Box, colour: int, edge: int = 0) -> None:
        """A box with two corners cut off."""
        x, y, right, bottom, cut = box.x, box.y, box.right, box.bottom, min(14.0, box.h / 4)
        cut_corner = (right, bottom - cut), (right - cut, bottom)
        outline = [(x + cut, y), (right, y), *cut_corner, (x, bottom), (x, y + cut)]
        self.polygon(outline, colour)
        if edge:
            closed = imgui.ImDrawFlags_.closed
            self._list.add_polyline([self.at(*point) for point in outline], edge, 1.5 * self.scale, closed)

    def polygon(self, points: Iterable[Point], colour: int) -> None:
        """The points must be convex and clockwise."""
        self._list.add_convex_poly_filled([self.at(*point) for point in points], colour)

    def line(self, start: Point, end: Point, colour: int, thickness: float = 1.0) -> None:
        self._list.add_line(self.at(*start), self.at(*end), colour, thickness * self.scale)

    def disc(self, x: float, y: float, radius: float, colour: int) -> None:
        self._list.add_circle_filled(self.at(x, y), radius * self.scale, colour)

    def arc(
        self, centre: Point, radius: float, start: float, end: float, colour: int, thickness: float
    ) -> None:
        """Angles are radians, clockwise from the right."""
        self._list.path_arc_to(self.at(*centre), radius * self.scale, start, end)
        self._list.path_stroke(colour, thickness * self.scale)

    def icon(self, shape: Shape, x: float, y: float, size: float, colour: int) -> None:
        """Draws an icon `size` high, centred on a point. Shapes are defined 20 units high."""
        scale = self.scale
        for polygon in _placed(shape, self._left + x * scale, self._top + y * scale, size * scale / 20):
            self._list.add_concave_poly_filled(polygon, colour)  # type: ignore[arg-type]

    def picture(self, texture: imgui.ImTextureData, box: Box, tint: int = WHITE) -> None:
        """Fills the box, cropping what does not fit."""
        stretch: float = box.w / box.h * texture.height / texture.width
        u, v = (1 - min(stretch, 1.0)) / 2, (1 - min(1 / stretch, 1.0)) / 2
        corners = self.at(box.x, box.y), self.at(box.right, box.bottom)
        self._list.add_image(texture.get_tex_ref(), *corners, (u, v), (1 - u, 1 - v), tint)

    def measure(self, text: str, size: float, face: FontFace = FontFace.BOLD) -> float:
        return _extent(face, self._points(size), text, -1.0)[0] / self.scale

    def fit(self, text: str, size: float, width: float, face: FontFace = FontFace.BOLD) -> str:
        """The text, cut with an ellipsis if it is wider than `width`."""
        return _cut(face, self._points(size), text, width * self.scale)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: int = WHITE,
        align: float = LEFT,
        face: FontFace = FontFace.BOLD,
        *,
        slant: bool = False,
        shadow: bool = False,
        width_max: float | None = None,
    ) -> float:
        """Draws one line with its middle at height `y`, cut to `width_max`, and returns its width."""
        font, scale, points = self.fonts[face], self.scale, self._points(size)
        text = text if width_max is None else self.fit(text, size, width_max, face)
        width = _extent(face, points, text, -1.0)[0]
        left, top = self._left + x * scale - width * align, self._top + y * scale - points / 2
        first_vertex = len(self._list.vtx_buffer) if slant else 0
        if shadow:
            drop = 1 + points // 32
            shade = fade(INK, (colour >> 24) / 300)
            self._list.add_text(font, float(points), ImVec2(left + drop, top + drop), shade, text)
        self._list.add_text(font, float(points), ImVec2(left, top), colour, text)
        if slant:
            self._shear(first_vertex, top + points / 2)
        return width / scale

    def paragraph(
        self, text: str, x: float, y: float, width: float, size: float, colour: int = WHITE
    ) -> None:
        """Draws wrapped text from its top left corner."""
        font, points = self.fonts[FontFace.BODY], self._points(size)
        self._list.add_text(font, points, self.at(x, y), colour, text, width * self.scale)

    def paragraph_size(self, text: str, width: float, size: float) -> Point:
        w, h = _extent(FontFace.BODY, self._points(size), text, width * self.scale)
        return w / self.scale, h / self.scale

    def _points(self, size: float) -> int:
        # Whole sizes stay sharp, and keep the glyph atlas small.
        return int(size * self.scale + 0.5) or 1

    def _shear(self, first_vertex: int, pivot_y: float) -> None:
        """ImGui has no italics, so shear the glyphs that it has just laid down."""
        vertices = self._list.vtx_buffer
        end = len(vertices) * _FLOATS_PER_VERTEX
        floats = _FLOATS.from_address(vertices.data_address())
        for x in range(first_vertex * _FLOATS_PER_VERTEX, end, _FLOATS_PER_VERTEX):
            floats[x] += (pivot_y - floats[x + 1]) * SLANT


@lru_cache(maxsize=2048)
def _extent(face: FontFace, points: int, text: str, wrap: float) -> Point:
    imgui.push_font(imgui.get_io().fonts.fonts[face], points / imgui.get_style().font_scale_main)
    extent = imgui.calc_text_size(text, hide_text_after_double_hash=False, wrap_width=wrap)
    imgui.pop_font()
    return extent.x, extent.y


@lru_cache(maxsize=512)
def _cut(face: FontFace, points: int, text: str, width: float) -> str:
    shown = text = text[:_LINE_LENGTH_MAX]
    while text and _extent(face, points, shown, -1.0)[0] > width:
        text = text[:-1]
        shown = text + "…"
    return shown


@lru_cache(maxsize=256)
def _placed(shape: Shape, x: float, y: float, scale: float) -> list[list[ImVec2]]:
    return [[ImVec2(x + dx * scale, y + dy * scale) for dx, dy in polygon] for polygon in shape.polygons]

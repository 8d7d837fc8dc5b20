"""Debug geometry: the scene's lines, and the edges of the brushes that players collide with."""

from array import array

from overtick.geom.brush import Brush
from overtick.geom.contents import MASK_LIQUID, MASK_SHOT, TRIGGER
from overtick.geom.vec import ZERO
from overtick.maps.level import Level
from overtick_client.render import gl
from overtick_client.render.shaders import Shaders, attributes
from overtick_client.view.scene import Scene

_COLOURS = {TRIGGER: (1.0, 0.5, 0.05), MASK_LIQUID: (0.1, 0.4, 1.0), MASK_SHOT: (0.1, 1.0, 0.2)}
_CLIP_COLOUR = (1.0, 0.1, 0.7)


class LinePass:
    def __init__(self, ctx: gl.Context, shaders: Shaders, level: Level) -> None:
        self._ctx = ctx
        self._program = shaders.program("flat", "line")
        self._level = level
        self._wireframes: dict[int, gl.VertexArray] = {}  # Made when first shown.

    def draw(self, scene: Scene) -> None:
        if scene.show_collision:
            self._draw_wireframes(scene)
        if scene.lines:
            floats = array("f")
            for line in scene.lines:
                floats.extend((*line.start.xyz(), *line.colour, *line.end.xyz(), *line.colour))
            self._program["offset"] = ZERO.xyz()
            self._lines(floats).render(gl.LINES)

    def _draw_wireframes(self, scene: Scene) -> None:
        self._wireframes = self._wireframes or {
            entity.index: self._lines(_edges(entity.shape.brushes))
            for entity in self._level.entities
            if entity.shape.brushes
        }
        for entity, wireframe in self._wireframes.items():
            if entity not in scene.hidden_entities:
                self._program["offset"] = scene.mover_offsets.get(entity, ZERO).xyz()
                wireframe.render(gl.LINES)

    def _lines(self, floats: "array[float]") -> gl.VertexArray:
        content = attributes(self._program, self._ctx.buffer(floats), {"in_position": 3, "in_colour": 3})
        return self._ctx.vertex_array(self._program, [content])


def _edges(brushes: list[Brush]) -> "array[float]":
    floats = array("f")
    for brush in brushes:
        colour = next((colour for mask, colour in _COLOURS.items() if brush.contents & mask), _CLIP_COLOUR)
        for polygon in brush.polygons:
            for index, corner in enumerate(polygon):
                start, end = corner.xyz(), polygon[index - 1].xyz()
                if start < end:  # Every edge comes twice, once each way.
                    floats.extend((*start, *colour, *end, *colour))
    return floats

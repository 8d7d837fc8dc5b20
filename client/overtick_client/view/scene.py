"""The scene: one frame's picture as plain data, which the view fills and the renderer draws."""

from typing import Final

from librt.vecs import append, vec

from overtick.geom.vec import ZERO, Vec3
from overtick_client.view.sprites import Sprites
from overtick_client.view.transform import Transform

Colour = tuple[float, float, float]  # Linear light: 1 is white, and more than 1 glows.

WHITE: Colour = (1.0, 1.0, 1.0)
LIGHTS_MAX: Final = 8
# The viewmodel has a fixed field of view of its own. This is 1 / tan(half of its vertical angle).
VIEWMODEL_ZOOM: Final = 1.9
FLOATS_PER_INSTANCE: Final = 17


class Camera:
    """Angles are degrees: yaw anticlockwise from +X, pitch positive up, and `fov_y` the whole height."""

    def __init__(self, eye: Vec3 = ZERO, yaw: float = 0.0, pitch: float = 0.0, fov_y: float = 74.0) -> None:
        self.eye: Final = eye
        self.yaw: Final = yaw
        self.pitch: Final = pitch
        self.fov_y: Final = fov_y
        self.transform: Final = Transform(eye).yawed(yaw).pitched(pitch)


class Light:
    """A dynamic light, for one frame. It falls to nothing at its radius."""

    def __init__(self, position: Vec3, radius: float, colour: Colour) -> None:
        self.position: Final = position
        self.radius: Final = radius
        self.colour: Final = colour


class Line:
    """A debug line. Walls hide it."""

    def __init__(self, start: Vec3, end: Vec3, colour: Colour) -> None:
        self.start: Final = start
        self.end: Final = end
        self.colour: Final = colour


class Tint:
    """How a model is painted: `glow` scales its lamps, and `flash` (0 to 1) turns all of it white."""

    def __init__(self, accent: Colour, glow: float = 1.0, flash: float = 0.0) -> None:
        self.accent: Final = Vec3(accent[0], accent[1], accent[2])
        self.glow: Final = glow
        self.flash: Final = flash


class Instances:
    """Placed models, by the model's name, already in the layout that the shader reads."""

    def __init__(self) -> None:
        self.floats: Final[dict[str, vec[float]]] = {}

    def add(self, model: str, transform: Transform, tint: Tint) -> None:
        floats = self.floats[model] if model in self.floats else vec[float]()
        floats = _with(_with(_with(floats, transform.forward), transform.left), transform.up)
        floats = _with(_with(floats, transform.origin), tint.accent)
        self.floats[model] = append(append(floats, tint.glow), tint.flash)


def _with(floats: vec[float], vector: Vec3) -> vec[float]:
    return append(append(append(floats, vector.x), vector.y), vector.z)


class Scene:
    """Everything that is drawn over the level, and the camera that sees it."""

    def __init__(self, camera: Camera, time_s: float = 0.0, sprites: Sprites | None = None) -> None:
        self.camera: Final = camera
        self.time_s: Final = time_s  # The sum of the frames' own times.
        # By the entity's index in the level: how far it stands from where the map drew it.
        self.mover_offsets: Final[dict[int, Vec3]] = {}
        self.hidden_entities: Final[set[int]] = set()  # Brush entities that are not in this mode.
        self.lights: list[Light] = []  # At most LIGHTS_MAX, the most visible first.
        self.lines: Final[list[Line]] = []
        self.show_collision = False  # F1's wireframe.
        self.through_walls = False  # Whether hidden players show as silhouettes.
        self.liquid = 0  # The liquid bits of `geom.contents` at the eye.
        self.near: Final = Instances()
        self.far: Final = Instances()  # Drawn with plainer meshes.
        self.viewmodel: Final = Instances()  # The first-person weapon, in the camera's frame.
        self.sprites: Final = Sprites() if sprites is None else sprites

"""Debug ghosts: boxes in the scene for the server's position of the player, and for lag compensation."""

from typing import Final

from overtick.geom.vec import Vec3
from overtick.protocol.poses import blend
from overtick.sim.components import MINS, Hitbox
from overtick.sim.events import Event, Fired
from overtick.sim.space import Space
from overtick.sim.weapons import WEAPONS
from overtick_client.play.live_match import LiveMatch
from overtick_client.view import palette
from overtick_client.view.scene import Colour, Line, Scene

SERVER: Final = palette.CYAN
REWOUND: Final = palette.GOLD
REWOUND_AND_HIT: Final = palette.GREEN
_RECORD_GAP_TICKS_MAX: Final = 8


class Ghosts:
    """The two ghosts that the F2 panel switches on. They read live netcode, which the view may not."""

    def __init__(self) -> None:
        self.server_ghost = self.rewind_ghosts = False
        self._shot: ShotGhosts | None = None
        self._eye: Vec3 | None = None  # The camera of the frame before, from which a shot was aimed.

    def draw(self, scene: Scene, match: LiveMatch, events: list[Event]) -> None:
        """Adds the ghosts' lines to a scene. Call it in every frame."""
        if self._shot and self._shot.match is not match:
            self._shot = None
        if self.server_ghost:
            _draw_server_ghost(scene, match)
        if self.rewind_ghosts:
            for shot in events:
                if isinstance(shot, Fired) and shot.actor == match.actor and not WEAPONS[shot.weapon].speed:
                    self._shot = ShotGhosts(match, shot, self._eye or scene.camera.eye)
            if self._shot:
                self._shot.draw(scene)
        self._eye = scene.camera.eye


def _draw_server_ghost(scene: Scene, match: LiveMatch) -> None:
    ghost = Hitbox(match.actor, match.server_position(), match.body.crouched)
    _draw_box(scene, ghost, SERVER)
    ghost_feet, feet = ghost.position.raised(MINS.z + 1.0), match.position().raised(MINS.z + 1.0)
    scene.lines.append(Line(ghost_feet, feet, SERVER))


class ShotGhosts:
    """The hitboxes of one shot. Only those that the shooter could see are kept, so none is given away."""

    def __init__(self, match: LiveMatch, shot: Fired, eye: Vec3) -> None:
        self.match: Final = match
        self._shot: Final = shot
        self._eye: Final = eye
        self._tick: Final = match.world.tick
        self._rewound: Final = [box for box in match.last_shot if _in_sight(match.world.space, eye, box)]
        self._awaited = [hitbox.entity for hitbox in self._rewound]
        self._unrewound: Final[list[Hitbox]] = []  # Where they had got to when the server ran the shot.

    def draw(self, scene: Scene) -> None:
        self._collect(self.match)
        scene.lines.append(Line(self._eye, self._shot.end, REWOUND))
        for hitbox in self._rewound:
            _draw_box(scene, hitbox, REWOUND_AND_HIT if hitbox.entity == self._shot.victim else REWOUND)
        for hitbox in self._unrewound:
            _draw_box(scene, hitbox, SERVER)

    def _collect(self, match: LiveMatch) -> None:
        """Reads the server's poses once interpolation has reached them, so that none shows the future."""
        if self._awaited and match.view_tick() >= self._tick:
            for entity in self._awaited:
                record = match.interpolation.first_pose_from(entity, self._tick)
                if record is not None and record.tick - self._tick <= _RECORD_GAP_TICKS_MAX:
                    hitbox = blend(record, record, float(record.tick), match.world.space, 1.0)
                    if _in_sight(match.world.space, self._eye, hitbox):
                        self._unrewound.append(hitbox)
            self._awaited = []


def _in_sight(space: Space, eye: Vec3, hitbox: Hitbox) -> bool:
    return space.is_clear(eye, hitbox.position) or space.is_clear(eye, hitbox.eye())


def _draw_box(scene: Scene, hitbox: Hitbox, colour: Colour) -> None:
    low, high = hitbox.position + MINS.raised(0.5), hitbox.position + hitbox.maxs()
    corners = [low, Vec3(high.x, low.y, low.z), high.with_z(low.z), Vec3(low.x, high.y, low.z)]
    for index, corner in enumerate(corners):
        before = corners[index - 1]
        scene.lines.append(Line(corner, before, colour))
        scene.lines.append(Line(corner, corner.with_z(high.z), colour))
        scene.lines.append(Line(corner.with_z(high.z), before.with_z(high.z), colour))

"""Hit markers and damage direction indicators, drawn around the crosshair."""

import math
from collections import deque
from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.damage import FATAL
from overtick.sim.events import Died, Event, Hit
from overtick_client.ui.common.canvas import CENTRE, UiCanvas
from overtick_client.ui.common.theme import AMBER, RED, WHITE, fade

_MARKER_S: Final = 0.25
_TALLY_S: Final = 0.9
_INDICATOR_S: Final = 1.1
_INDICATORS_MAX: Final = 4


class HitMarkers:
    def __init__(self) -> None:
        self._hit_s = self._kill_s = -math.inf
        self._tally = 0  # The total damage of hits in quick succession.
        self._damage_sources: deque[tuple[float, Vec3]] = deque(maxlen=_INDICATORS_MAX)

    def on_event(self, event: Event, actor: int, now_s: float) -> None:
        if isinstance(event, Died) and event.killer == actor != event.actor:
            self._kill_s = now_s
        elif isinstance(event, Hit) and event.attacker == actor != event.actor:
            self._tally = event.damage + (self._tally if now_s - self._hit_s < _TALLY_S else 0)
            self._hit_s = now_s
        elif isinstance(event, Hit) and event.actor == actor and event.attacker not in (0, actor):
            self._damage_sources.append((now_s, event.source))

    def draw(self, canvas: UiCanvas, position: Vec3, yaw_radians: float, now_s: float) -> None:
        x, y = canvas.width / 2, canvas.height / 2
        if (left := 1 - (now_s - self._kill_s) / (2 * _MARKER_S)) > 0:
            _marker(canvas, 18 - 8 * left, 13, fade(RED, 2 * left))
        elif (left := 1 - (now_s - self._hit_s) / _MARKER_S) > 0:
            _marker(canvas, 12 - 3 * left, 7, fade(WHITE, 2 * left))
        if (left := 1 - (now_s - self._hit_s) / _TALLY_S) > 0 and self._tally < FATAL:
            colour = fade(AMBER, 3 * left)
            canvas.text(str(self._tally), x + 48, y - 34, 22, colour, CENTRE, slant=True, shadow=True)
        for when_s, source in self._damage_sources:
            if (left := 1 - (now_s - when_s) / _INDICATOR_S) > 0:
                angle = screen_bearing(source - position, yaw_radians)
                canvas.arc((x, y), 112, angle - 0.34, angle + 0.34, fade(RED, 1.3 * left), 4)
                rim = ((angle - 0.1, 113), (angle, 132), (angle + 0.1, 113))
                points = [(x + math.cos(a) * r, y + math.sin(a) * r) for a, r in rim]
                canvas.polygon(points, fade(RED, 1.3 * left))


def screen_bearing(offset: Vec3, yaw_radians: float) -> float:
    """The angle on screen of a direction, in radians clockwise from the right. Straight ahead is up."""
    return yaw_radians - math.atan2(offset.y, offset.x) - math.pi / 2


def _marker(canvas: UiCanvas, gap: float, length: float, colour: int) -> None:
    x, y, far = canvas.width / 2, canvas.height / 2, gap + length
    for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        canvas.line((x + dx * gap, y + dy * gap), (x + dx * far, y + dy * far), colour, 2.4)

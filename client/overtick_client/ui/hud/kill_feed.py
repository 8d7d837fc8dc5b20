"""The kill feed."""

from collections import deque
from typing import Final, NamedTuple

from overtick.sim.events import Died
from overtick.sim.kinds import Cause
from overtick.sim.weapons import WEAPONS
from overtick.sim.world import World
from overtick_client.profile.settings import ColourSettings
from overtick_client.ui.common import icons
from overtick_client.ui.common.canvas import RIGHT, UiCanvas
from overtick_client.ui.common.standings import colour_of, name_of
from overtick_client.ui.common.theme import AMBER, CYAN, GLASS, WHITE, fade
from overtick_client.ui.hud.vitals import EDGE

_LINES_MAX: Final = 5
_SHOWN_S: Final = 5.0
_SIZE: Final = 16
_NAME_WIDTH_MAX: Final = 110


class _KillLine(NamedTuple):
    until_s: float
    death: Died
    killer: str  # Names are kept, since either player may leave while the line is shown.
    victim: str


class KillFeed:
    def __init__(self) -> None:
        self._lines: deque[_KillLine] = deque(maxlen=_LINES_MAX)

    def add(self, world: World, death: Died, now_s: float) -> None:
        killer = "" if death.killer in (0, death.actor) else name_of(world, death.killer)
        self._lines.append(_KillLine(now_s + _SHOWN_S, death, killer, name_of(world, death.actor)))

    def draw(
        self, canvas: UiCanvas, world: World, viewer: int, colours: ColourSettings, now_s: float
    ) -> None:
        while self._lines and self._lines[0].until_s < now_s:
            self._lines.popleft()
        right = canvas.width - EDGE
        for row, (until_s, death, killer, victim) in enumerate(self._lines):
            y, opacity = 26 + 26 * row, (until_s - now_s) * 3
            killer, victim = (canvas.fit(name, _SIZE, _NAME_WIDTH_MAX) for name in (killer, victim))
            icon_x = right - 38 - canvas.measure(victim, _SIZE)
            left = icon_x - 38 - canvas.measure(killer, _SIZE) if killer else icon_x - 26
            canvas.slanted_box(left, y - 12, right - left, 23, fade(GLASS, opacity))
            if viewer in (death.actor, death.killer):
                colour = AMBER if viewer == death.actor else CYAN
                canvas.slanted_box(right + 2, y - 12, 4, 23, fade(colour, opacity))
            icon = icons.WEAPONS[WEAPONS[death.cause].name] if death.cause <= Cause.PULSE else icons.SKULL
            canvas.icon(icon, icon_x, y, 15, fade(WHITE, opacity))
            for name, actor, x in ((killer, death.killer, icon_x - 27), (victim, death.actor, right - 11)):
                canvas.text(name, x, y, _SIZE, fade(colour_of(world, actor, viewer, colours), opacity), RIGHT)

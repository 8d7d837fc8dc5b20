"""The kill feed, which also has a line for each player who joins, leaves or changes side."""

from collections import deque
from typing import Final

from overtick.sim.events import Announced, Died, Event, Signalled
from overtick.sim.kinds import Cause, Signal
from overtick.sim.weapons import WEAPONS
from overtick.sim.world import World
from overtick.text import plain
from overtick_client.ui.common import icons
from overtick_client.ui.common.canvas import RIGHT, Shape, UiCanvas
from overtick_client.ui.common.palette import Palette
from overtick_client.ui.common.standings import name_of
from overtick_client.ui.common.theme import AMBER, CYAN, GLASS, WHITE, fade, pale
from overtick_client.ui.hud.vitals import EDGE

_LINES_MAX: Final = 5
_SHOWN_S: Final = 5.0
_SIZE: Final = 16
_NAME_WIDTH_MAX: Final = 110.0
_TEXT_WIDTH_MAX: Final = 280.0
_ORDERS: Final = {Signal.ATTACK: "Attack", Signal.DEFEND: "Defend", Signal.FOLLOW: "Follow me"}


class _Line:
    """It keeps its words and colours, since a player may leave or change side while it is shown."""

    def __init__(self, now_s: float, text: str, colour: int) -> None:
        self.until_s: Final = now_s + _SHOWN_S
        self.text: Final = text
        self.colour: Final = colour
        self.icon: Shape | None = None
        self.killer = ""
        self.killer_colour = self.mark = 0


class KillFeed:
    def __init__(self) -> None:
        self._lines: deque[_Line] = deque(maxlen=_LINES_MAX)

    def on_event(self, world: World, viewer: int, event: Event, palette: Palette, now_s: float) -> None:
        if isinstance(event, Died) and event.actor in world.players:
            self._lines.append(_kill_line(world, viewer, event, palette, now_s))
        elif isinstance(event, Announced) and not event.banner:
            self._lines.append(_Line(now_s, plain(event.text, 80), pale(palette.hue(event.hue))))
        elif isinstance(event, Signalled) and event.signal in _ORDERS:
            self._lines.append(_Line(now_s, f"{name_of(world, event.actor)}: {_ORDERS[event.signal]}", AMBER))

    def draw(self, canvas: UiCanvas, now_s: float) -> None:
        while self._lines and self._lines[0].until_s < now_s:
            self._lines.popleft()
        right = canvas.width - EDGE
        for row, line in enumerate(self._lines):
            y, opacity, icon = 26 + 26 * row, (line.until_s - now_s) * 3, line.icon
            text = canvas.fit(line.text, _SIZE, _TEXT_WIDTH_MAX if icon is None else _NAME_WIDTH_MAX)
            killer = canvas.fit(line.killer, _SIZE, _NAME_WIDTH_MAX)
            icon_x = right - 38 - canvas.measure(text, _SIZE)
            left = icon_x - 38 - canvas.measure(killer, _SIZE) if killer else icon_x - 26
            left = icon_x + 16 if icon is None else left
            canvas.slanted_box(left, y - 12, right - left, 23, fade(GLASS, opacity))
            canvas.text(text, right - 11, y, _SIZE, fade(line.colour, opacity), RIGHT)
            if icon is not None:
                canvas.icon(icon, icon_x, y, 15, fade(WHITE, opacity))
                canvas.text(killer, icon_x - 27, y, _SIZE, fade(line.killer_colour, opacity), RIGHT)
            if line.mark:
                canvas.slanted_box(right + 2, y - 12, 4, 23, fade(line.mark, opacity))


def _kill_line(world: World, viewer: int, death: Died, palette: Palette, now_s: float) -> _Line:
    line = _Line(now_s, name_of(world, death.actor), palette.name(world, death.actor, viewer))
    line.icon = icons.WEAPONS[WEAPONS[death.cause].name] if death.cause <= Cause.PULSE else icons.SKULL
    line.killer = "" if death.killer in (0, death.actor) else name_of(world, death.killer)
    line.killer_colour = palette.name(world, death.killer, viewer)
    line.mark = AMBER if viewer == death.actor else CYAN if viewer == death.killer else 0
    return line

"""Item timers, for spectators: when the armours, the mega health and the power-ups come back."""

from math import ceil
from typing import Final

from overtick.sim.items import ITEMS, ItemGroup, group_of
from overtick.sim.units import TICK_RATE
from overtick.sim.world import World
from overtick_client.ui.common import icons
from overtick_client.ui.common.canvas import RIGHT, UiCanvas
from overtick_client.ui.common.theme import AMBER, CYAN, GLASS, GREEN, MUTED, VIOLET, WHITE, FontFace
from overtick_client.ui.hud.vitals import EDGE

_ROWS_MAX: Final = 8
_LOOKS: Final = {
    ItemGroup.POWER_UP: (icons.BOLT, VIOLET),
    ItemGroup.MEGA_HEALTH: (icons.HEALTH, CYAN),
    ItemGroup.HEAVY_ARMOUR: (icons.ARMOUR, AMBER),
}
_TIMED: Final = [index for group in _LOOKS for index, kind in enumerate(ITEMS) if group_of(kind) is group]


def draw_item_timers(canvas: UiCanvas, world: World) -> None:
    timed = sorted(
        (_TIMED.index(item.kind), entity) for entity, item in world.items.items() if item.kind in _TIMED
    )
    for row, (place, entity) in enumerate(timed[:_ROWS_MAX]):
        kind, taken, y = ITEMS[_TIMED[place]], world.taken.get(entity), 104 + 25 * row
        icon, colour = _LOOKS[group_of(kind)]
        wait_s = 0 if taken is None else ceil(max(taken.back_tick - world.tick, 0) / TICK_RATE)
        canvas.slanted_box(EDGE, y - 11, 176, 22, GLASS)
        canvas.icon(icon, EDGE + 15, y, 14, MUTED if wait_s else colour)
        canvas.text(kind.title, EDGE + 30, y, 15, face=FontFace.BODY)
        canvas.text(str(wait_s) if wait_s else "UP", EDGE + 166, y, 16, WHITE if wait_s else GREEN, RIGHT)

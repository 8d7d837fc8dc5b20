"""The bottom of the HUD: health, armour, power-ups and weapons."""

from typing import Final

from imgui_bundle import imgui

from overtick.sim.components import Inventory, Vitals
from overtick.sim.items import HEALTH_FULL
from overtick.sim.units import TICK_RATE
from overtick.sim.weapons import INFINITE_AMMO, MAUL, WEAPONS
from overtick_client.ui.common import icons
from overtick_client.ui.common.canvas import CENTRE, RIGHT, Shape, UiCanvas
from overtick_client.ui.common.theme import (
    AMBER,
    CYAN,
    GLASS,
    GREEN,
    INK,
    LINE,
    MUTED,
    RED,
    VIOLET,
    WHITE,
    FontFace,
)
from overtick_client.view.weapons import LOOKS

EDGE: Final = 26
_HEIGHT: Final = 56
_HEALTH_LOW: Final = 30
_COLOURS: Final = [
    imgui.color_convert_float4_to_u32([light**0.4 for light in (*look.colour, 1)]) for look in LOOKS
]


def draw_vitals(canvas: UiCanvas, vitals: Vitals) -> None:
    health = RED if vitals.health <= _HEALTH_LOW else CYAN if vitals.health > HEALTH_FULL else WHITE
    _gauge(canvas, EDGE, icons.HEALTH, vitals.health, RED if health == RED else CYAN, health)
    _gauge(canvas, EDGE + 158, icons.ARMOUR, vitals.armor, GREEN, WHITE if vitals.armor else MUTED)


def _gauge(canvas: UiCanvas, x: float, icon: Shape, amount: int, accent: int, ink: int) -> None:
    y = canvas.height - EDGE - _HEIGHT
    canvas.slanted_box(x, y, 150, _HEIGHT - 7, GLASS)
    canvas.icon(icon, x + 26, y + 25, 22, accent)
    canvas.text(str(amount), x + 136, y + 24, 50, ink, RIGHT, slant=True)
    if amount < HEALTH_FULL:
        canvas.slanted_box(x - 6, y + 51, 150, 5, GLASS)
    for share, colour in ((amount / HEALTH_FULL, accent), (amount / HEALTH_FULL - 1, WHITE)):
        if share > 0:
            canvas.slanted_box(x - 6, y + 51, 150 * min(share, 1.0), 5, colour)


def draw_power_ups(canvas: UiCanvas, vitals: Vitals, tick: int) -> None:
    y = canvas.height - EDGE - 16
    for icon, until, colour in (
        (icons.BOLT, vitals.overdrive_until, VIOLET),
        (icons.SHIELD, vitals.shield_until, CYAN),
    ):
        if until > tick:
            x = canvas.width / 2 - 50
            canvas.slanted_box(x, y - 16, 100, 32, GLASS)
            canvas.icon(icon, x + 22, y, 22, colour)
            canvas.text(f"{(until - tick) / TICK_RATE:.1f}", x + 42, y, 24, colour, slant=True)
            y -= 36


def draw_weapons(canvas: UiCanvas, inventory: Inventory) -> None:
    """The weapon in hand, with the others that are owned stacked above it."""
    held, x, y = inventory.weapon, canvas.width - EDGE - 196, canvas.height - EDGE - _HEIGHT
    weapon, ammo, colour = WEAPONS[held], inventory.ammo[held], _COLOURS[held]
    endless = held == MAUL or ammo == INFINITE_AMMO
    canvas.slanted_box(x, y, 196, _HEIGHT - 7, GLASS)
    canvas.icon(icons.WEAPONS[weapon.name], x + 50, y + 18, 24, colour)
    canvas.text(weapon.name.upper(), x + 48, y + 40, 12, WHITE, CENTRE, FontFace.LABEL)
    ink = WHITE if endless or ammo > weapon.ammo_pickup * 0.6 else AMBER if ammo else RED
    canvas.text("∞" if endless else str(ammo), x + 182, y + 24, 50, ink, RIGHT, slant=True)
    canvas.slanted_box(x - 6, y + 51, 196, 5, colour if endless else GLASS)
    if not endless and ammo > 0:
        canvas.slanted_box(x - 6, y + 51, 196 * min(ammo / weapon.ammo_max, 1.0), 5, colour)
    for index in reversed(range(len(WEAPONS))):
        if inventory.owns(index):
            y -= 24
            _slot(canvas, inventory, index, canvas.width - EDGE - 92, y - 4)


def _slot(canvas: UiCanvas, inventory: Inventory, index: int, x: float, y: float) -> None:
    ammo, held = inventory.ammo[index], index == inventory.weapon
    counted = index != MAUL and ammo != INFINITE_AMMO
    colour = LINE if counted and not ammo else _COLOURS[index]
    canvas.slanted_box(x, y, 96, 21, colour if held else GLASS)
    canvas.text(str(index + 1), x + 7, y + 10.5, 12, INK if held else MUTED)
    canvas.icon(icons.WEAPONS[WEAPONS[index].name], x + 39, y + 10.5, 14, INK if held else colour)
    if counted:
        canvas.text(str(ammo), x + 90, y + 10.5, 16, INK if held else WHITE if ammo else RED, RIGHT)

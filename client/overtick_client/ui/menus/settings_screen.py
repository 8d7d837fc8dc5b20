"""The settings, on five tabs. Every change is made in place and takes effect at once."""

import math
from collections.abc import Callable
from typing import Final

from overtick.text import NAME_LENGTH_MAX
from overtick_client.profile.settings import COLOUR_PRESETS, CrosshairStyle, PlayerSettings, Quality, Settings
from overtick_client.ui.common import icons, widgets
from overtick_client.ui.common.canvas import CENTRE, Box
from overtick_client.ui.common.choices import MenuAction
from overtick_client.ui.common.crosshair import draw_crosshair
from overtick_client.ui.common.menu import Menu
from overtick_client.ui.common.text_entry import field
from overtick_client.ui.common.theme import CYAN, LINE, PANEL, from_hex
from overtick_client.ui.common.widgets import choice, slider, toggle
from overtick_client.ui.menus import page
from overtick_client.ui.menus.bindings_tab import BindingsTab

_ROW: Final = Box(page.MARGIN, 196, 720, 44)
_SIDE: Final = Box(830, 196, 370, 332)
_PERCENT: Final = "{:.0%}"
_COLOURS: Final = {
    "#ffffff": "White",
    "#ff3c50": "Red",
    "#ff3264": "Rose",
    "#ffb000": "Amber",
    "#ffe632": "Yellow",
    "#3cff64": "Green",
    "#00e6d2": "Teal",
    "#32b4ff": "Sky",
    "#3c8cff": "Blue",
    "#ff50ff": "Magenta",
}
_PRESETS: Final = {colours: name for name, colours in COLOUR_PRESETS.items()}
_STYLES: Final[dict[CrosshairStyle, str]] = {
    "cross": "Cross",
    "cross_dot": "Cross and dot",
    "dot": "Dot",
    "circle": "Circle",
}
_QUALITIES: Final[dict[Quality, str]] = {
    "auto": "Automatic",
    "low": "Low",
    "medium": "Medium",
    "high": "High",
}
_FRAME_CAPS: Final = {0: "Off"} | {n: f"{n} fps" for n in (30, 60, 120, 128, 144, 165, 240, 256, 360, 500)}
_DPIS: Final = {dpi: str(dpi) for dpi in (400, 600, 800, 1000, 1200, 1600, 2400, 3200, 6400)}


class SettingsScreen:
    def __init__(self, menu: Menu) -> None:
        self._menu = menu
        self._tabs: dict[str, Callable[[Settings], None]] = {
            "Player": self._player,
            "Aim": self._aim,
            "Keys": BindingsTab(menu).draw,
            "Video": self._video,
            "Sound": self._sound,
        }
        self._tab = "Player"
        self._typed_name = ""

    def draw(self, settings: Settings, over_match: bool) -> MenuAction | None:
        menu = self._menu
        menu.page("settings", first=self._tab)
        if over_match:
            page.shade(menu.canvas)
        else:
            page.backdrop(menu)
        page.title(menu.canvas, "Settings", "Saved with this profile")
        self._tab = widgets.tabs(menu, list(self._tabs), self._tab, Box(page.MARGIN + 4, 140, 138, 36))
        self._tabs[self._tab](settings)
        leaves = widgets.button(menu, "Back", page.BACK)
        sound = "Sound off" if settings.sound.on else "Sound on"
        page.footer(menu, [(menu.control_label("s"), sound), ("Tab", "Next")])
        return MenuAction.BACK if leaves else None

    def _player(self, settings: Settings) -> None:
        menu, crosshair, colours = self._menu, settings.crosshair, settings.colours
        name = self._typed_name if menu.editing else settings.player.name
        self._typed_name, _ = field(
            menu,
            "Name",
            _ROW,
            name,
            NAME_LENGTH_MAX,
            "What other players see, from the next time that you join.",
        )
        settings.player = PlayerSettings(self._typed_name)
        crosshair.style = choice(menu, "Crosshair", _ROW.down(1), crosshair.style, _STYLES)
        crosshair.size = slider(menu, "Crosshair size", _ROW.down(2), crosshair.size, (0.5, 3, 0.1), _PERCENT)
        crosshair.colour = choice(menu, "Crosshair colour", _ROW.down(3), crosshair.colour, _COLOURS)
        hint = "Enemy and team colours that stay apart with each kind of colour blindness."
        pair = (colours.enemy, colours.team)
        colours.enemy, colours.team = choice(menu, "Colour preset", _ROW.down(4), pair, _PRESETS, hint)
        colours.enemy = choice(menu, "Enemy colour", _ROW.down(5), colours.enemy, _COLOURS)
        colours.team = choice(menu, "Team colour", _ROW.down(6), colours.team, _COLOURS)
        self._side("Preview")
        for label, colour, x in (("Enemy", colours.enemy, -110), ("Team", colours.team, 110)):
            menu.canvas.icon(icons.FIGURE, _SIDE.mid_x + x, _SIDE.mid_y, 170, from_hex(colour))
            widgets.caption(menu.canvas, label, _SIDE.mid_x + x, _SIDE.bottom - 52, align=CENTRE)
        draw_crosshair(menu.canvas, crosshair, _SIDE.mid_x, _SIDE.mid_y)

    def _aim(self, settings: Settings) -> None:
        menu, look = self._menu, settings.look
        hint = "On Quake's scale: 0.022 degrees for each count of the mouse."
        look.sensitivity = slider(
            menu, "Sensitivity", _ROW, look.sensitivity, (0.05, 10, 0.05), "{:.2f}", hint
        )
        look.mouse_dpi = choice(
            menu, "Mouse DPI", _ROW.down(1), look.mouse_dpi, _DPIS, "Only used to work out cm/360."
        )
        look.invert = toggle(menu, "Invert up and down", _ROW.down(2), look.invert)
        speed, dead_zone = look.stick_degrees_per_s, look.stick_dead_zone
        look.stick_degrees_per_s = slider(
            menu, "Stick turn speed", _ROW.down(3), speed, (60, 720, 10), "{:.0f}°/s"
        )
        look.stick_dead_zone = slider(
            menu, "Stick dead zone", _ROW.down(4), dead_zone, (0, 0.5, 0.01), _PERCENT
        )
        self._side("One full turn")
        self._readout(f"{look.cm_per_360:.1f}", "cm / 360°")

    def _video(self, settings: Settings) -> None:
        menu, video, loop = self._menu, settings.video, settings.loop
        video.full_screen = toggle(menu, "Full screen", _ROW, video.full_screen)
        hint = "Limits frames to the monitor's rate: no tearing, a little more delay."
        loop.limit_fps_to_monitor = toggle(menu, "Vsync", _ROW.down(1), loop.limit_fps_to_monitor, hint)
        video.frame_cap = choice(menu, "Frame cap", _ROW.down(2), video.frame_cap, _FRAME_CAPS)
        hint = "Medium and high add bloom and anti-aliasing. Automatic is low without a GPU."
        video.quality = choice(menu, "Quality", _ROW.down(3), video.quality, _QUALITIES, hint)
        scale, hint = video.render_scale, "The world's resolution. Lower is faster; the HUD stays sharp."
        video.render_scale = slider(
            menu, "Render scale", _ROW.down(4), scale, (0.25, 2, 0.05), _PERCENT, hint
        )
        view, hint = video.field_of_view, "Across a 16:9 window. A wider window sees more."
        video.field_of_view = slider(menu, "Field of view", _ROW.down(5), view, (60, 130, 1), "{:.0f}°", hint)
        video.view_bob = toggle(menu, "View bob", _ROW.down(6), video.view_bob)
        hint = "The size of the HUD, chat and the lab. Menus always fill the window."
        video.ui_scale = slider(
            menu, "UI scale", _ROW.down(7), video.ui_scale, (0.5, 2, 0.05), _PERCENT, hint
        )
        self._side("Field of view")
        self._readout(f"{video.field_of_view:.0f}°", "across", video.field_of_view / 360)

    def _sound(self, settings: Settings) -> None:
        menu, sound = self._menu, settings.sound
        sound.on = toggle(menu, "Play sound", _ROW, sound.on)
        sound.master = slider(menu, "Master volume", _ROW.down(1), sound.master, (0, 1, 0.05), _PERCENT)
        sound.effects = slider(menu, "Effects", _ROW.down(2), sound.effects, (0, 1, 0.05), _PERCENT)
        sound.interface = slider(menu, "Interface", _ROW.down(3), sound.interface, (0, 1, 0.05), _PERCENT)
        self._side("Volume")
        self._readout(f"{sound.master:.0%}" if sound.on else "Off", "master", sound.master * sound.on)

    def _side(self, caption: str) -> None:
        self._menu.canvas.panel(_SIDE, PANEL, LINE)
        widgets.caption(self._menu.canvas, caption, _SIDE.x + 22, _SIDE.y + 24)

    def _readout(self, figure: str, unit: str, share: float = 1.0) -> None:
        canvas, centre = self._menu.canvas, (_SIDE.mid_x, _SIDE.mid_y + 10)
        canvas.arc(centre, 110, 0, math.tau, LINE, 6)
        canvas.arc(centre, 110, -math.pi * (0.5 + share), -math.pi * (0.5 - share), CYAN, 6)
        canvas.text(figure, centre[0], centre[1] - 8, 64, align=CENTRE, slant=True)
        widgets.caption(canvas, unit, centre[0], centre[1] + 36, align=CENTRE)

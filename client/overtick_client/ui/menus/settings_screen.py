"""Settings screen, with six tabs. Every change is made in place and takes effect at once."""

import math
from collections.abc import Callable
from functools import cache
from typing import Final

from overtick.text import NAME_LENGTH_MAX
from overtick_client.platform.interface import Platform
from overtick_client.profile.settings import (
    COLOUR_PRESETS,
    CrosshairStyle,
    PlayerSettings,
    Quality,
    Settings,
    WeaponPlace,
)
from overtick_client.ui.common import icons, widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import CENTRE
from overtick_client.ui.common.choices import MenuAction
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.crosshair import draw_crosshair
from overtick_client.ui.common.form import Form
from overtick_client.ui.common.theme import CYAN, LINE, PANEL, from_hex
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
_WEAPON_PLACES: Final[dict[WeaponPlace, str]] = {
    "right": "On the right",
    "small": "Small",
    "centre": "In the centre",
    "hidden": "Hidden",
}
_FRAME_CAPS: Final = {0: "Off"} | {n: f"{n} fps" for n in (30, 60, 120, 128, 144, 165, 240, 256, 360, 500)}
_DPIS: Final = {dpi: str(dpi) for dpi in (400, 600, 800, 1000, 1200, 1600, 2400, 3200, 6400)}


class SettingsScreen:
    def __init__(self, ui: UiContext, platform: Platform) -> None:
        self._displays = cache(platform.list_displays or list)
        self._ui, bindings = ui, BindingsTab(ui)
        self._tabs: dict[str, Callable[[Form, Settings], None]] = {
            "Player": self._player,
            "Aim": self._aim,
            "Keys": lambda _, settings: bindings.draw(settings),
            "Video": self._video,
            "HUD": self._hud,
            "Sound": self._sound,
        }
        self._tab = "Player"
        self._typed_name = ""

    def draw(self, settings: Settings, over_match: bool) -> MenuAction | None:
        ui = self._ui
        ui.begin_page("settings", first=self._tab)
        if over_match:
            page.dim_match(ui.canvas)
        else:
            page.backdrop(ui)
        page.title(ui.canvas, "Settings", "Saved with this profile")
        self._tab = widgets.tabs(ui, list(self._tabs), self._tab, Box(page.MARGIN + 4, 140, 138, 36))
        self._tabs[self._tab](Form(ui, _ROW), settings)
        leaves = widgets.button(ui, "Back", page.BACK)
        sound = "Sound off" if settings.sound.on else "Sound on"
        page.footer(ui, [(ui.control_label("s"), sound), ("Tab", "Next")])
        return MenuAction.BACK if leaves else None

    def _player(self, form: Form, settings: Settings) -> None:
        ui, crosshair, colours = self._ui, settings.crosshair, settings.colours
        name = self._typed_name if ui.editing else settings.player.name
        hint = "What other players see, from the next time that you join."
        self._typed_name, _ = form.field("Name", name, NAME_LENGTH_MAX, hint)
        settings.player = PlayerSettings(self._typed_name)
        crosshair.style = form.choice("Crosshair", crosshair.style, _STYLES)
        crosshair.size = form.slider("Crosshair size", crosshair.size, (0.5, 3, 0.1), _PERCENT)
        crosshair.colour = form.choice("Crosshair colour", crosshair.colour, _COLOURS)
        hint = "Enemy and team colours that stay apart with each kind of colour blindness."
        pair = (colours.enemy, colours.team)
        colours.enemy, colours.team = form.choice("Colour preset", pair, _PRESETS, hint)
        hint = "For modes without teams. Red and blue always wear their own colours."
        colours.enemy = form.choice("Enemy colour", colours.enemy, _COLOURS, hint)
        colours.team = form.choice("Team colour", colours.team, _COLOURS, hint)
        settings.replays.record = form.toggle("Record your own matches", settings.replays.record)
        self._side("Preview")
        for label, colour, x in (("Enemy", colours.enemy, -110), ("Team", colours.team, 110)):
            ui.canvas.icon(icons.FIGURE, _SIDE.mid_x + x, _SIDE.mid_y, 170, from_hex(colour))
            widgets.caption(ui.canvas, label, _SIDE.mid_x + x, _SIDE.bottom - 52, align=CENTRE)
        draw_crosshair(ui.canvas, crosshair, _SIDE.mid_x, _SIDE.mid_y)

    def _aim(self, form: Form, settings: Settings) -> None:
        look = settings.look
        hint = "On Quake's scale: 0.022 degrees for each count of the mouse."
        look.sensitivity = form.slider("Sensitivity", look.sensitivity, (0.05, 10, 0.05), "{:.2f}", hint)
        hint = "At 100%, the mouse moves your aim over the screen as it does unzoomed."
        look.zoom_sensitivity = form.slider(
            "Zoom sensitivity", look.zoom_sensitivity, (0.2, 3, 0.05), _PERCENT, hint
        )
        look.mouse_dpi = form.choice("Mouse DPI", look.mouse_dpi, _DPIS, "Only used to work out cm/360.")
        look.invert = form.toggle("Invert up and down", look.invert)
        speed, dead_zone = look.stick_degrees_per_s, look.stick_dead_zone
        look.stick_degrees_per_s = form.slider("Stick turn speed", speed, (60, 720, 10), "{:.0f}°/s")
        look.stick_dead_zone = form.slider("Stick dead zone", dead_zone, (0, 0.5, 0.01), _PERCENT)
        self._readout("One full turn", f"{look.cm_per_360:.1f}", "cm / 360°")

    def _video(self, form: Form, settings: Settings) -> None:
        video, loop = settings.video, settings.loop
        video.full_screen = form.toggle("Full screen", video.full_screen)
        if displays := self._displays():
            numbers = {number: str(number) for number in range(1, len(displays) + 1)}
            video.display = form.choice("Display", video.display, numbers)
            sizes = displays[video.display - 1 if video.display in numbers else 0]
            names = {"auto": "Automatic"} | {f"{w}x{h}": f"{w} x {h}" for w, h in sizes}
            hint = "The window's size, or the display's mode in full screen."
            video.resolution = form.choice("Resolution", video.resolution, names, hint)
        hint = "Limits frames to the monitor's rate: no tearing, a little more delay."
        loop.limit_fps_to_monitor = form.toggle("Vsync", loop.limit_fps_to_monitor, hint)
        video.frame_cap = form.choice("Frame cap", video.frame_cap, _FRAME_CAPS)
        hint = "Medium and high add bloom and anti-aliasing. Automatic is low without a GPU."
        video.quality = form.choice("Quality", video.quality, _QUALITIES, hint)
        hint = "The world's resolution. Lower is faster; the HUD stays sharp."
        video.render_scale = form.slider("Render scale", video.render_scale, (0.25, 2, 0.05), _PERCENT, hint)
        hint = "Across a 16:9 window. A wider window sees more."
        video.field_of_view = form.slider("Field of view", video.field_of_view, (60, 130, 1), "{:.0f}°", hint)
        self._readout("Field of view", f"{video.field_of_view:.0f}°", "across", video.field_of_view / 360)

    def _hud(self, form: Form, settings: Settings) -> None:
        video, hud = settings.video, settings.hud
        video.weapon = form.choice("Weapon", video.weapon, _WEAPON_PLACES, "Where your own weapon is drawn.")
        video.view_bob = form.toggle("View bob", video.view_bob)
        hint = "The size of the HUD, chat and the lab. Menus always fill the window."
        video.ui_scale = form.slider("UI scale", video.ui_scale, (0.5, 2, 0.05), _PERCENT, hint)
        hud.frame_rate = form.toggle("Show the frame rate", hud.frame_rate)
        hud.ping = form.toggle("Show the ping", hud.ping)
        hud.speed = form.toggle("Show your speed", hud.speed, "Under the crosshair. A plain run is 320.")
        self._readout("UI scale", f"{video.ui_scale:.0%}", "of usual", video.ui_scale / 2)

    def _sound(self, form: Form, settings: Settings) -> None:
        sound = settings.sound
        sound.on = form.toggle("Play sound", sound.on)
        sound.master = form.slider("Master volume", sound.master, (0, 1, 0.05), _PERCENT)
        sound.effects = form.slider("Effects", sound.effects, (0, 1, 0.05), _PERCENT)
        sound.hits = form.slider("Hit sound", sound.hits, (0, 1, 0.05), _PERCENT, "The tone when you hit.")
        sound.ambient = form.slider("Ambience", sound.ambient, (0, 1, 0.05), _PERCENT)
        sound.interface = form.slider("Interface", sound.interface, (0, 1, 0.05), _PERCENT)
        volume = f"{sound.master:.0%}" if sound.on else "Off"
        self._readout("Volume", volume, "master", sound.master * sound.on)

    def _side(self, caption: str) -> None:
        self._ui.canvas.panel(_SIDE, PANEL, LINE)
        widgets.caption(self._ui.canvas, caption, _SIDE.x + 22, _SIDE.y + 24)

    def _readout(self, caption: str, figure: str, unit: str, share: float = 1.0) -> None:
        self._side(caption)
        canvas, centre = self._ui.canvas, (_SIDE.mid_x, _SIDE.mid_y + 10)
        canvas.arc(centre, 110, 0, math.tau, LINE, 6)
        canvas.arc(centre, 110, -math.pi * (0.5 + share), -math.pi * (0.5 - share), CYAN, 6)
        canvas.text(figure, centre[0], centre[1] - 8, 64, align=CENTRE, slant=True)
        widgets.caption(canvas, unit, centre[0], centre[1] + 36, align=CENTRE)

"""A player's settings, as plain data. Screens change them in place, and the game reads them in each frame."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from overtick.text import NAME_LENGTH_MAX, plain
from overtick_client.profile.bindings import Bindings, default_bindings, with_defaults

SETTINGS_VERSION = 1

Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]
Volume = Annotated[float, Meta(ge=0, le=1)]
Quality = Literal["auto", "low", "medium", "high"]
WeaponPlace = Literal["right", "small", "centre", "hidden"]
Resolution = Annotated[str, Meta(pattern=r"^(auto|[1-9]\d{2,3}[xX][1-9]\d{2,3})$")]
CrosshairStyle = Literal["cross", "dot", "circle", "cross_dot"]

# Enemy and team colours that stay apart for each kind of colour vision.
COLOUR_PRESETS = {
    "Standard": ("#3cff64", "#32b4ff"),
    "Red enemies": ("#ff3c50", "#32b4ff"),
    "Deuteranopia": ("#ffb000", "#3c8cff"),
    "Protanopia": ("#ffe632", "#3c8cff"),
    "Tritanopia": ("#ff3264", "#00e6d2"),
}
_TEAM_SHADES = ("#ff2846", "#3296ff")
_COLOUR_BLIND = [COLOUR_PRESETS[name] for name in ("Deuteranopia", "Protanopia", "Tritanopia")]


class LoopFlags(Struct):
    """The three switches of the game loop; `Game.iterate` shows what each one does."""

    render_separate_from_physics: bool = True
    input_synced_with_physics: bool = True
    limit_fps_to_monitor: bool = False


class PlayerSettings(Struct):
    name: str = "Player"

    def __post_init__(self) -> None:
        self.name = plain(self.name, NAME_LENGTH_MAX) or "Player"


class LookSettings(Struct):
    sensitivity: Annotated[float, Meta(ge=0.05, le=30)] = 2.5
    zoom_sensitivity: Annotated[float, Meta(ge=0.1, le=4)] = (
        1.0  # At 1, aim moves over the screen as unzoomed.
    )
    mouse_dpi: Annotated[int, Meta(ge=100, le=50_000)] = 800
    invert: bool = False
    stick_degrees_per_s: Annotated[float, Meta(ge=30, le=900)] = 240.0
    stick_dead_zone: Annotated[float, Meta(ge=0, le=0.6)] = 0.15

    @property
    def degrees_per_count(self) -> float:
        """This is Quake's scale, so that a sensitivity carries over from games that share it."""
        return 0.022 * self.sensitivity

    @property
    def cm_per_360(self) -> float:
        return 360 / self.degrees_per_count / self.mouse_dpi * 2.54


class VideoSettings(Struct):
    field_of_view: Annotated[float, Meta(ge=60, le=130)] = 100.0  # degrees across a 16:9 window
    view_bob: bool = True
    weapon: WeaponPlace = "right"
    full_screen: bool = False
    display: Annotated[int, Meta(ge=1, le=16)] = 1
    resolution: Resolution = "auto"  # The window as it opens, or in full screen the desktop's own.
    frame_cap: Annotated[int, Meta(ge=0, le=2000)] = 0  # 0 is off
    quality: Quality = "auto"  # low on a software renderer, else high
    render_scale: Annotated[float, Meta(ge=0.25, le=2)] = 1.0
    ui_scale: Annotated[float, Meta(ge=0.5, le=2)] = 1.0

    @property
    def size(self) -> tuple[int, int] | None:
        width, _, height = self.resolution.lower().partition("x")
        return (int(width), int(height)) if height else None


class HudSettings(Struct):
    frame_rate: bool = False
    ping: bool = False
    speed: bool = False


class Crosshair(Struct):
    style: CrosshairStyle = "cross"
    size: Annotated[float, Meta(ge=0.25, le=4)] = 1.0
    colour: Colour = "#ffffff"


class ColourSettings(Struct):
    enemy: Colour = COLOUR_PRESETS["Standard"][0]
    team: Colour = COLOUR_PRESETS["Standard"][1]

    @property
    def teams(self) -> tuple[str, str]:
        """The shades of red and of blue. A preset for colour blindness lends them its own two."""
        own = self.enemy, self.team
        return own if own in _COLOUR_BLIND else _TEAM_SHADES


class AudioSettings(Struct):
    on: bool = True
    master: Volume = 0.8
    effects: Volume = 1.0
    interface: Volume = 1.0
    hits: Volume = 1.0
    ambient: Volume = 1.0


class ReplaySettings(Struct):
    record: bool = True
    limit_mb: Annotated[int, Meta(ge=1, le=1_000_000)] = 200


class Settings(Struct):
    version: int = SETTINGS_VERSION
    player: PlayerSettings = field(default_factory=PlayerSettings)
    loop: LoopFlags = field(default_factory=LoopFlags)
    look: LookSettings = field(default_factory=LookSettings)
    video: VideoSettings = field(default_factory=VideoSettings)
    hud: HudSettings = field(default_factory=HudSettings)
    crosshair: Crosshair = field(default_factory=Crosshair)
    colours: ColourSettings = field(default_factory=ColourSettings)
    sound: AudioSettings = field(default_factory=AudioSettings)
    replays: ReplaySettings = field(default_factory=ReplaySettings)
    keys: Bindings = field(default_factory=default_bindings)

    def __post_init__(self) -> None:
        self.keys = with_defaults(self.keys)


@lru_cache(maxsize=16)
def rgb(colour: str) -> tuple[float, float, float]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255

"""A level's theme: its sky, sun, fog and accent colours, which the worldspawn's keys can override."""

from dataclasses import dataclass, replace
from math import cos, radians, sin
from zlib import crc32

from overtick.geom.contents import LAVA
from overtick.geom.vec import Vec3
from overtick.maps.foreign import OVERTICK
from overtick.maps.level import Entity, Level
from overtick.materials.colour import GAMMA, Accents, Colour, srgb


@dataclass(frozen=True)
class Sky:
    """The parameters of sky_paint.frag. Each number runs from 0, for none of that feature, to 1."""

    zenith: Colour
    middle: Colour
    horizon: Colour
    cloud: Colour
    clouds: float = 0.5
    stars: float = 0.0
    aurora: float = 0.0
    ground: float = 1.0


@dataclass(frozen=True)
class LevelTheme:
    sky: Sky
    accents: Accents
    sun: Colour
    sky_light: Colour
    fog: Colour
    ambient: Colour = (0.12, 0.15, 0.23)
    towards_sun: Vec3 = Vec3(0.58, 0.42, 0.7).unit()  # noqa: RUF009
    fog_distance: float = 9000.0


_CYAN, _AMBER = srgb(0x38D8FF), srgb(0xFF9A30)
THEMES = {
    "dusk": LevelTheme(
        Sky(srgb(0x18245E), srgb(0x6A4C9C), srgb(0xFF9C64), srgb(0xFFA488), stars=0.35),
        (_CYAN, _AMBER),
        sun=srgb(0xFFCE94, 2.5),
        sky_light=srgb(0x88ACF4, 0.68),
        fog=srgb(0xB4809C),
        towards_sun=Vec3(0.66, 0.45, 0.6).unit(),
    ),
    "dawn": LevelTheme(
        Sky(srgb(0x28589C), srgb(0x84A4D4), srgb(0xFFC8B0), srgb(0xFFD8D0), stars=0.1),
        (srgb(0x30E8C8), srgb(0xFF7890)),
        sun=srgb(0xFFD8B8, 2.0),
        sky_light=srgb(0xA0BCF0, 0.8),
        fog=srgb(0xD0B8C4),
        towards_sun=Vec3(-0.66, 0.45, 0.6).unit(),
    ),
    "day": LevelTheme(
        Sky(srgb(0x1450C0), srgb(0x4898EC), srgb(0xC8E8FC), srgb(0xFFFFFF, 1.3)),
        (_CYAN, _AMBER),
        sun=srgb(0xFFECCC, 1.8),
        sky_light=srgb(0x9CC0F8, 0.8),
        fog=srgb(0xA8CCF0),
    ),
    "night": LevelTheme(
        Sky(srgb(0x080C28), srgb(0x1C2860), srgb(0x6048A0), srgb(0x6878C0), clouds=0.3, stars=1.0),
        (_CYAN, srgb(0xFF50B4)),
        sun=srgb(0xB4CCFF, 1.15),
        sky_light=srgb(0x7884E0, 0.6),
        fog=srgb(0x3C3878),
    ),
    "ember": LevelTheme(
        Sky(srgb(0x24122C), srgb(0x84303C), srgb(0xFF8434), srgb(0xF87040), clouds=0.65, stars=0.15),
        (_AMBER, _CYAN),
        sun=srgb(0xFFB880, 2.1),
        sky_light=srgb(0xB098C8, 0.65),
        fog=srgb(0xA05048),
        towards_sun=Vec3(0.45, -0.66, 0.6).unit(),
    ),
    "aurora": LevelTheme(
        Sky(
            srgb(0x081430), srgb(0x10385C), srgb(0x30889C), srgb(0x5CA0B8), clouds=0.1, stars=1.0, aurora=1.0
        ),
        (srgb(0x40FFB0), srgb(0xC070FF)),
        sun=srgb(0xCCE4FF, 1.3),
        sky_light=srgb(0x74BCD8, 0.65),
        fog=srgb(0x286078),
    ),
    "space": LevelTheme(
        Sky(srgb(0x080820), srgb(0x181444), srgb(0x3C2878), srgb(0x9048B8), clouds=0, stars=1.0, ground=0),
        (_CYAN, srgb(0xFF50B4)),
        sun=srgb(0xFFF0E0, 1.8),
        sky_light=srgb(0x8C8CE8, 0.6),
        fog=srgb(0x282058),
        fog_distance=20000.0,
    ),
}
_NORMAL_SUNLIGHT = 250.0
_NO_FOG = 1e6


def theme_of(level: Level) -> LevelTheme:
    world = level.entities[0]
    theme = THEMES.get(world.text("_sky").strip().lower()) or THEMES[_fitting_theme(level)]
    if level.bsp:  # Its pictures and light are dark, and our fog would wash them out.
        theme = replace(theme, fog_distance=_NO_FOG)
    first, second = theme.accents
    theme = replace(
        theme,
        accents=(colour_of(world, "_accent") or first, colour_of(world, "_accent2") or second),
        fog_distance=world.number("_fog") if world.number("_fog") >= 64 else theme.fog_distance,
    )
    if level.dialect != OVERTICK:  # Other games' maps lack the glowing trim that lights our shadows.
        theme = replace(theme, ambient=_scaled(theme.ambient, 1.7))
    return _with_lighting_keys(theme, world)


def colour_of(entity: Entity, key: str) -> Colour | None:
    """Reads an sRGB key, whose channels run to 1 or to 255, and returns it as linear colour."""
    given = entity.vector(key)
    if given is None or max(given.xyz()) <= 0:
        return None
    top = 1.0 if max(given.xyz()) <= 1 else max(255.0, *given.xyz())
    red, green, blue = ((max(channel, 0.0) / top) ** GAMMA for channel in given.xyz())
    return red, green, blue


def heading(yaw: float, pitch: float) -> Vec3:
    level = cos(radians(pitch))
    return Vec3(cos(radians(yaw)) * level, sin(radians(yaw)) * level, sin(radians(pitch)))


def _with_lighting_keys(theme: LevelTheme, world: Entity) -> LevelTheme:
    # Other games' maps ask for brightnesses that suit their own dark textures, so the range is narrow.
    strength = min(max(world.number("_sunlight", _NORMAL_SUNLIGHT), 0.0) / _NORMAL_SUNLIGHT, 2.0) ** 0.5
    tint = colour_of(world, "_sunlight_color")
    sun = _scaled(tint, max(theme.sun)) if tint else theme.sun
    least = min(max(world.number("_minlight") or world.number("light"), 0.0), 128.0) / 128
    mangle = world.vector("_sunlight_mangle") or world.vector("_sun_mangle")
    return replace(
        theme,
        sun=_scaled(sun, strength),
        ambient=_scaled(theme.ambient, 1 + least / 2),
        towards_sun=-heading(mangle.x, mangle.y) if mangle else theme.towards_sun,
    )


def _scaled(colour: Colour, factor: float) -> Colour:
    return colour[0] * factor, colour[1] * factor, colour[2] * factor


def _fitting_theme(level: Level) -> str:
    textures = {face.texture.lower() for piece in level.entities[0].shape.pieces for face in piece.faces}
    textures |= {shader.name for shader in level.bsp.shaders} if level.bsp else set()
    skies = " ".join(sorted(name for name in textures if "sky" in name or "skies" in name))
    if any(word in skies for word in ("void", "space", "nebula", "star", "black")):
        return "space"
    if any(brush.contents & LAVA for brush in level.world.brushes):
        return "ember"
    return ("dusk", "dawn", "day")[crc32(skies.encode(errors="replace")) % 3]

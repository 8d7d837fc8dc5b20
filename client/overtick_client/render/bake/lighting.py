"""The lightmap bake from end to end: lamps, sun, sky, two bounces and ambient occlusion."""

from collections.abc import Iterator

import numpy as np

from overtick.maps.foreign import OVERTICK
from overtick.maps.level import Level
from overtick.maps.textures import SKYBOX
from overtick.materials.canvas import Floats
from overtick.materials.catalogue import MATERIALS
from overtick_client.render.bake.atlas import Atlas
from overtick_client.render.bake.grid import SampleGrid
from overtick_client.render.bake.lamps import glowing_lamps, placed_lamps
from overtick_client.render.bake.result import Baked, encoded, unbaked
from overtick_client.render.bake.sun import sunlit
from overtick_client.render.bake.transport import FinalGather, direct_light
from overtick_client.render.bake.voxels import Voxels
from overtick_client.render.faces import Faces, Flags, dots, vectors
from overtick_client.render.theme import LevelTheme, theme_of

_SCENERY_MARGIN = 640.0  # Farther than this from every entity, only the sun casts shadows.
_DRAFT = 0.14
_BOUNCE = 0.85
_SUN_SAMPLES = ((-0.375, -0.125), (0.125, -0.375), (0.375, 0.125), (-0.125, 0.375))


def bakes(level: Level) -> Iterator[Baked]:
    """Yields a quick draft, and then the finished bake."""
    faces, theme = Faces(level), theme_of(level)
    if not (faces.kinds != SKYBOX).any():
        yield unbaked(theme)
        return
    colours = _mean_colours(faces, theme)
    for detail in (_DRAFT, 1.0):
        yield _Bake(level, faces, theme, detail).finish(*colours)


class _Bake:
    """`detail` is the share that it may use of the budgets for voxels, luxels and glowing lamps."""

    def __init__(self, level: Level, faces: Faces, theme: LevelTheme, detail: float) -> None:
        self._level, self._faces, self._theme, self._detail = level, faces, theme, detail
        play_area = _play_area(level, faces)
        solid = faces.points[faces.kinds[faces.owners] != SKYBOX]
        low = np.maximum(solid.min(axis=0) - 64, play_area.min(axis=0) - _SCENERY_MARGIN)
        high = np.minimum(solid.max(axis=0) + 64, play_area.max(axis=0) + _SCENERY_MARGIN)
        self._voxels = Voxels(level.world.brushes, low, np.maximum(high, low), detail)
        seen = _faces_any(faces, play_area) | (faces.entities > 0)
        self._atlas = atlas = Atlas(faces, _coarseness(faces, seen, play_area), detail)
        starts, self._known = self._ray_starts()
        self._known &= faces.kinds[atlas.faces] != SKYBOX
        self._luxels = np.flatnonzero(self._known)
        self._starts = starts[self._luxels]
        self._inner = seen[atlas.faces[self._luxels]]

    def finish(self, albedos: Floats, glows: dict[str, Floats]) -> Baked:
        atlas, sun = self._atlas, self._sun()
        light = self._light(sun, albedos, glows)
        grid = SampleGrid(self._voxels, 8)
        probes, reached = grid.average(self._starts[self._inner], light[self._luxels][self._inner], spread=8)
        probes[~reached] = np.add(self._theme.ambient, self._theme.sky_light)
        # Luxels inside walls still show at the edges, through filtering.
        both, known = atlas.filled(*atlas.blurred(np.concatenate([light, sun], axis=1), self._known, 0.3))
        both[~known, :3] = probes[grid.index(atlas.places[~known])] * 0.7
        both[~known, 3:] = sun[~known]
        lightmap = np.zeros((*atlas.shape, 4), np.uint8)
        lightmap[atlas.cells] = encoded(both[:, :3], both[:, 3].clip(0, 1))
        frame = np.zeros((2, 4), np.float32)
        frame[:, :3] = grid.corner, 1 / (grid.shape * grid.size)
        return Baked(lightmap, atlas.uvs, self._with_sun(probes, grid), frame)

    def _ray_starts(self) -> tuple[Floats, Flags]:
        """A point in free air in front of each luxel, and whether there is one."""
        atlas, size = self._atlas, self._voxels.size
        # A slope is a staircase of voxels, which grazing rays must clear.
        tilt = np.abs(atlas.normals).sum(axis=1, keepdims=True)
        close = atlas.places + atlas.normals * np.where(tilt > 1.01, (tilt + 1) / 2, 0.3) * size
        farther = close + atlas.normals * (0.7 * size)
        starts = np.where(self._voxels.is_solid(close)[:, None], farther, close)
        return starts, ~self._voxels.is_solid(starts)

    def _sun(self) -> Floats:
        """A column of how much of each luxel the sun reaches."""
        atlas, towards = self._atlas, self._theme.towards_sun
        facing = np.flatnonzero(atlas.normals @ towards.xyz() > 0)
        lifted = atlas.places[facing] + atlas.normals[facing] * 0.5
        samples = [lifted + atlas.across[facing] * x + atlas.up[facing] * y for x, y in _SUN_SAMPLES]
        sun = np.zeros((len(atlas.places), 1), np.float32)
        lit = sunlit(self._faces, towards, np.concatenate(samples))
        sun[facing, 0] = lit.reshape(len(samples), -1).mean(axis=0)
        return sun

    def _light(self, sun: Floats, albedos: Floats, glows: dict[str, Floats]) -> Floats:
        """Returns all light but the direct sun, at every luxel that is not inside a wall."""
        atlas, theme, luxels, starts = self._atlas, self._theme, self._luxels, self._starts
        normals, inner = atlas.normals[luxels], self._inner
        direct = direct_light(placed_lamps(self._level), starts, normals, self._voxels)
        if self._level.dialect != OVERTICK:
            direct = _normalised(direct, inner)
        direct += self._glow(glows)
        direct /= 1 + direct.max(axis=1, keepdims=True) / 4
        grid = SampleGrid(self._voxels, 4)
        around = FinalGather(atlas, luxels, starts, self._voxels, grid)
        openness = around.openness[:, None]
        # Slightly directional ambient light keeps edges visible where nothing else shines.
        lean = 1 + normals @ vectors([(0.16, 0.08, 0.2)]).T
        soft = around.sky[:, None] * vectors([theme.sky_light]) + openness * lean * vectors([theme.ambient])
        sunshine = sun[luxels] * (normals @ vectors([theme.towards_sun.xyz()]).T) * vectors([theme.sun])
        albedo = albedos[atlas.faces[luxels]] * _BOUNCE
        bounced: Floats = np.zeros_like(soft)
        for _ in range(2):
            leaving = (direct + soft + sunshine + bounced) * albedo
            bounced = around.gather(grid.average(starts[inner], leaving[inner], spread=1)[0])
        gathered = np.zeros((len(atlas.places), 4), np.float32)
        gathered[luxels] = np.concatenate([soft + bounced, openness], axis=1)
        for _ in range(2):
            gathered, _ = atlas.blurred(gathered, self._known)
        gathered[luxels, :3] += direct
        return gathered[:, :3] * (0.3 + 0.7 * gathered[:, 3:] ** 2)

    def _glow(self, glows: dict[str, Floats]) -> Floats:
        """Glowing faces make thousands of lamps, but soft ones: one luxel in four is enough."""
        atlas, even = self._atlas, self._atlas.even[self._luxels]
        light, chosen = np.zeros_like(atlas.places), self._luxels[even]
        lamps = glowing_lamps(self._faces, glows, self._detail)
        light[chosen] = direct_light(lamps, self._starts[even], atlas.normals[chosen], self._voxels)
        return atlas.filled(light, self._known & atlas.even)[0][self._luxels]

    def _with_sun(self, probes: Floats, grid: SampleGrid) -> np.ndarray:
        centres = grid.centres()
        free = centres[~self._voxels.is_solid(centres)]
        lit = sunlit(self._faces, self._theme.towards_sun, free)[:, None].astype(np.float32)
        both = np.concatenate([probes, grid.average(free, lit, spread=1)[0]], axis=1)
        return both.reshape(*grid.shape, 4).transpose(2, 1, 0, 3).astype(np.float16)


def _play_area(level: Level, faces: Faces) -> Floats:
    """Samples the play area: a point at every entity, and another a jump above it."""
    origins = [entity.origin for entity in level.entities[1:] if entity.kind]
    points = vectors([origin.raised(rise).xyz() for origin in origins for rise in (0.0, 192.0)])
    corners = faces.points[:: len(faces.points) // 500 + 1]  # For a map with few entities.
    return points if len(points) > 8 else np.concatenate([points, corners])


def _faces_any(faces: Faces, points: Floats) -> Flags:
    """Which faces have any of the points in front. The rest are mostly the outside of the level's shell."""
    heights = dots(faces.normals, faces.points[faces.starts])
    normals, alike = np.unique(faces.normals, axis=0, return_inverse=True)
    farthest = np.array([(points @ normal).max() for normal in normals])
    return farthest[alike] > heights


def _coarseness(faces: Faces, seen: Flags, play_area: Floats) -> Floats:
    """How many times wider than the finest each face's luxels are: scenery needs few."""
    lows, highs = faces.extent(faces.points)
    gap = np.full(len(lows), np.inf, np.float32)
    for point in np.unique(play_area // 128, axis=0) * 128 + 64:
        np.minimum(gap, np.maximum(lows - point, point - highs).max(axis=1), out=gap)
    cases = [faces.kinds == SKYBOX, ~seen, gap > 900, gap > 400]
    return np.select(cases, [64, 8, 6, 2], 1).astype(np.float32)


def _mean_colours(faces: Faces, theme: LevelTheme) -> tuple[Floats, dict[str, Floats]]:
    """Each face's colour, and each material's glow."""
    pictures = {name: MATERIALS[name].paint(theme.accents)[::3, ::3] for name in sorted(set(faces.materials))}
    colours = {name: picture[..., :3].mean(axis=(0, 1)) for name, picture in pictures.items()}
    glows = {name: (each[..., :3] * each[..., 3:]).mean(axis=(0, 1)) for name, each in pictures.items()}
    return np.array([colours[name] for name in faces.materials]), glows


def _normalised(direct: Floats, inner: Flags) -> Floats:
    """Other games' lights are tuned for gloom, so this lifts their darks and matches our exposure."""
    brightness = direct.max(axis=1, keepdims=True)
    lit = brightness[inner & direct.any(axis=1)]
    if not len(lit):
        return direct
    usual = float(np.clip(np.percentile(lit, 70), 0.05, 8.0))
    normalised: Floats = direct * 0.9 / np.sqrt(usual * (brightness + usual / 8))
    return normalised

"""Draws the triggers that a player must be able to see: checkpoints, the exit and spikes."""

from math import sin
from typing import Final

from overtick.geom.solid import Solid
from overtick.geom.vec import UP, Vec3
from overtick.sim.world import World
from overtick_client.view import palette
from overtick_client.view.palette import dimmed
from overtick_client.view.scene import Tint
from overtick_client.view.scene_builder import SceneBuilder
from overtick_client.view.sprites import BEAM, HALO
from overtick_client.view.transform import Transform

_SPIKES_MAX: Final = 150  # In one trigger. A larger one gets larger spikes.
_SPIKE_SPACING: Final = 16.0
_SPIKE_HEIGHT: Final = 18.0
_GATE_RADIUS: Final = 45.0
_FLOOR_REACH: Final = 128.0


class Landmarks:
    def __init__(self, world: World) -> None:
        checkpoints, spikes = _triggers(world, "trigger_checkpoint"), _triggers(world, "trigger_spikes")
        self._checkpoints: Final = {index: _floor_under(world, solid) for index, solid in checkpoints}
        self._gates: Final = [_gate_in(world, solid) for _, solid in _triggers(world, "trigger_changelevel")]
        self._spikes: Final = [spike for _, solid in spikes for spike in _spikes_in(solid)]

    def draw(self, builder: SceneBuilder, checkpoint: int) -> None:
        for index, floor in self._checkpoints.items():
            _draw_checkpoint(builder, floor, index == checkpoint)
        for gate in self._gates:
            _draw_gate(builder, gate)
        tint = Tint(palette.RED)
        for spike in self._spikes:
            layer = builder.layer(spike.origin, 2.0 * spike.up.z * _SPIKE_HEIGHT)
            if layer is not None:
                layer.add("spike", spike, tint)


def _triggers(world: World, kind: str) -> list[tuple[int, Solid]]:
    entities = world.level.of_kind(kind, world.traits.map_mode)
    return [(entity.index, entity.solid) for entity in entities if entity.solid is not None]


def _floor_under(world: World, solid: Solid) -> Vec3:
    centre = solid.mins.lerp(solid.maxs, 0.5)
    floor = world.space.ray(centre, centre.with_z(solid.mins.z - _FLOOR_REACH))
    return floor.end if floor.fraction < 1.0 else centre.with_z(solid.mins.z)


def _gate_in(world: World, solid: Solid) -> Transform:
    """The exit's gate faces the way that its trigger is thinnest, as a doorway does."""
    size = solid.maxs - solid.mins
    return Transform(_floor_under(world, solid).raised(_GATE_RADIUS)).yawed(0.0 if size.x <= size.y else 90.0)


def _spikes_in(solid: Solid) -> list[Transform]:
    size = solid.maxs - solid.mins
    spacing = _SPIKE_SPACING
    while max(size.x, spacing) * max(size.y, spacing) > _SPIKES_MAX * spacing * spacing:
        spacing *= 1.25
    across, along = max(1, round(size.x / spacing)), max(1, round(size.y / spacing))
    upright = Transform(solid.mins).scaled(spacing / _SPIKE_SPACING)
    up = UP * (max(12.0, min(size.z, 2.0 * spacing)) / _SPIKE_HEIGHT)
    xs = [size.x * (x + 0.5) / across for x in range(across)]
    ys = [size.y * (y + 0.5) / along for y in range(along)]
    feet = [solid.mins + Vec3(x, y, 0.0) for x in xs for y in ys]
    return [Transform(foot, upright.forward, upright.left, up) for foot in feet]


def _draw_checkpoint(builder: SceneBuilder, floor: Vec3, reached: bool) -> None:
    layer = builder.layer(floor.raised(40.0), 64.0)
    if layer is None:
        return
    colour = palette.MINT if reached else palette.GOLD
    tint = Tint(colour, 1.0 if reached else 0.6)
    gem = Transform(floor.raised((36.0 if reached else 20.0) + 2.0 * sin(2.0 * builder.time_s)))
    layer.add("beacon", Transform(floor), tint)
    layer.add("shard", gem.yawed(builder.time_s * (220.0 if reached else 50.0)).scaled(1.3), tint)
    builder.glow(gem.origin, 22.0, dimmed(colour, 0.3 if reached else 0.1))
    if reached:
        builder.immediate.add(BEAM, floor, UP * 36.0, dimmed(colour, 0.3), 3.0)


def _draw_gate(builder: SceneBuilder, gate: Transform) -> None:
    layer = builder.layer(gate.origin, 2.0 * _GATE_RADIUS)
    if layer is None:
        return
    layer.add("gate", gate.rolled(18.0 * builder.time_s), Tint(palette.CYAN))
    builder.glow(gate.origin, 40.0, dimmed(palette.CYAN, 0.3))
    builder.light(gate.origin, 200.0, palette.CYAN)
    for index in range(3):
        inward = (0.45 * builder.time_s + index / 3.0) % 1.0
        colour = dimmed(palette.CYAN, inward * 0.8)
        builder.immediate.add(HALO, gate.origin, gate.forward, colour, 38.0 * (1.0 - inward))

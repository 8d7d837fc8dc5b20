"""Every model, by name."""

from functools import cache

from overtick_client.view.models.kit import Shape
from overtick_client.view.models.machines import machine_parts
from overtick_client.view.models.pickups import pickup_parts
from overtick_client.view.models.player import player_parts
from overtick_client.view.models.weapons import weapon_parts


@cache
def catalogue() -> dict[str, Shape]:
    shapes = player_parts() | weapon_parts() | pickup_parts() | machine_parts()
    return {name: Shape(shape.fine.welded(), shape.plain.welded()) for name, shape in shapes.items()}

"""Every model, by name."""

from functools import cache

from overtick_client.view.models.kit import Shape
from overtick_client.view.models.machines import creature_parts, landmark_parts
from overtick_client.view.models.mesh import Mesh
from overtick_client.view.models.pickups import pickup_parts
from overtick_client.view.models.player import player_parts
from overtick_client.view.models.weapons import weapon_parts


@cache
def catalogue() -> dict[str, Shape]:
    shapes = player_parts() | weapon_parts() | pickup_parts() | creature_parts() | landmark_parts()
    return {name: Shape(shape.fine.welded(), shape.plain.welded()) for name, shape in shapes.items()}


def outlines() -> dict[str, Mesh]:
    """Returns the outline meshes, which only players and creatures have."""
    return {name: catalogue()[name].plain.shell() for name in player_parts() | creature_parts()}

"""Runs a level's machines. All their state is in `world.machines`, so a client can predict them."""

from overtick.sim.components import Body
from overtick.sim.world import World


class Machinery:
    def __init__(self, world: World) -> None:
        """Builds the mode's machines, and adds the solid ones to `world.space` as Movers."""

    def place(self, world: World) -> None:
        """Puts the movers where the facts have them at `world.tick`. A client calls it before a replay."""

    def advance(self, world: World) -> None:
        """First in a tick: moves the movers, carries their riders, and pushes or crushes what is in the way."""

    def touch(self, world: World, body: Body) -> None:
        """After a living actor has moved: sets off what it touches."""

    def settle(self, world: World) -> None:
        """Last in a tick: answers and empties `world.struck`, and fires the targets that are due."""

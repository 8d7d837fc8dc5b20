"""The survey's working map: a spot every few steps, and the links that have been found between them."""

from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.map_logic.entity import LogicEntity
from overtick.sim.world import World
from overtick_server.bots.navigation.berths import Berth, Stage
from overtick_server.bots.navigation.graph import (
    ABOARD,
    AFLOAT,
    BLAST,
    BLAST_GATE,
    NO_GATE,
    PORTAL,
    Link,
    Node,
)
from overtick_server.bots.navigation.grid import Grid
from overtick_server.bots.navigation.terrain import Terrain
from overtick_server.bots.navigation.trials import Trial, Trials
from overtick_server.bots.navigation.zones import Zone

CELL: Final = 32.0  # A player's width, so no ground that bears one can lie between two spots.
_SWIM_CELL: Final = 72.0
_SAME_FLOOR: Final = 28.0


class Spot(Node):
    def __init__(self, index: int, position: Vec3, flags: int, berth: Berth | None) -> None:
        super().__init__(index, position, flags)
        self.berth: Final = berth  # Without which it is not there.
        self.portal: Zone | None = None


class Chart:
    """`berth` is how the movers are posed just now. What is found then may depend on it."""

    def __init__(self, world: World, devices: list[LogicEntity]) -> None:
        self.stage: Final = Stage(world.space, devices)
        self.terrain: Final = Terrain(world.space, devices, world.rules.mode == "expedition")
        self.trials: Final = Trials(world, self.stage, self.terrain)
        self.spots: Final[list[Spot]] = []
        self.flights: Final[list[tuple[Link, list[Vec3]]]] = []  # With the paths that they took.
        self.berth: Berth | None = None
        self._grid: Final[Grid[Spot]] = Grid(CELL)
        self._portals: Final[dict[Zone, Spot]] = {}

    def pose(self, berth: Berth | None, near: Vec3) -> None:
        self.berth = berth
        self.stage.pose(berth, near)

    def around(self, mins: Vec3, maxs: Vec3, margin: float) -> list[Spot]:
        return self._grid.around(mins, maxs, margin)

    def find(self, position: Vec3) -> Spot | None:
        """The spot that already stands for this place."""
        if self.terrain.is_water(position):
            for spot in self.around(position, position, _SWIM_CELL):
                near = spot.flags & AFLOAT and spot.position.distance(position) < _SWIM_CELL
                if near and self.terrain.reaches(position, spot.position):
                    return spot
            return None
        for spot in self._grid.at(position):
            if abs(spot.position.z - position.z) < _SAME_FLOOR and not spot.flags & AFLOAT:
                return spot
        return None

    def spot_at(self, position: Vec3, portal: Zone | None = None) -> Spot:
        if portal is None:
            return self.find(position) or self.add(position)
        if portal not in self._portals:
            spot = self._portals[portal] = Spot(len(self.spots), position, PORTAL, None)
            spot.portal = portal
            self.spots.append(spot)
        return self._portals[portal]

    def add(self, position: Vec3) -> Spot:
        berth = self.stage.berth_under(position)
        flags = (AFLOAT if self.terrain.is_water(position) else 0) | (0 if berth is None else ABOARD)
        if berth is None and self.berth is not None:
            self.stage.pose(None, position)
            berth = self.berth if self.stage.space.is_solid(position, self.terrain.maxs) else None
            self.stage.pose(self.berth, position)
        spot = Spot(len(self.spots), position, flags, berth)
        self.spots.append(spot)
        self._grid.add(spot, position, position)
        return spot

    def link(self, kind: int, start: Spot, end: Spot, target: Vec3, cost: int) -> Link | None:
        """Adds a link, unless one joins the two already."""
        if end is start or any(link.end == end.index for link in start.links):
            return None
        berth = end.berth or self.berth
        gate = NO_GATE if berth is None or berth is start.berth else berth.index
        start.links.append(
            Link(kind, start.index, end.index, target, cost, BLAST_GATE if kind == BLAST else gate)
        )
        return start.links[-1]

    def link_flight(self, kind: int, start: Spot, target: Vec3, trial: Trial, toll: int) -> None:
        afloat = self.terrain.is_water(trial.end)
        end = self.spot_at(trial.end if afloat or trial.portal is not None else target, trial.portal)
        link = self.link(kind, start, end, target, trial.cost + toll)
        if link is not None:
            self.flights.append((link, trial.path))

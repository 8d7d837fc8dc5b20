"""A simulation for testing map logic: no match controller, no network, and players who stay dead."""

from harness.maps import level_of, room
from overtick.geom.angles import yaw_from_degrees
from overtick.geom.vec import Vec3
from overtick.sim.command import FULL, Command
from overtick.sim.modes.catalogue import traits_of
from overtick.sim.rules import Rules
from overtick.sim.simulation import Simulation
from overtick.sim.units import ticks
from overtick.sim.world import World

HALL = room((-1024, -1024, 0), (1024, 1024, 512))
STILL = Command()


def walking(degrees):
    return Command(forward=FULL, yaw=yaw_from_degrees(degrees))


class BareSimulation:
    """Checks after every tick that nobody is alive inside solid."""

    def __init__(self, *parts, mode="dm", tick=0, level=None):
        self.world = World(level or level_of(*parts), Rules(mode=mode), traits_of(mode), tick)
        self.simulation = Simulation(self.world, lambda *_: [])
        self.map_logic = self.simulation.map_logic
        self.events = []
        self.changes = 0

    def add(self, x, y, floor=0):
        actor = len(self.world.bodies) + 1
        body = self.world.add_actor(actor, Vec3(float(x), float(y), floor + 24.03125))
        self.world.vitals[actor].health = 100
        return body

    def put(self, body, x, y, floor=0):
        body.teleport(Vec3(float(x), float(y), floor + 24.03125), 0, Vec3(0.0, 0.0, 0.0))

    def run(self, seconds, command=STILL):
        """The first player follows the command, and the others stand."""
        for _ in range(ticks(seconds)):
            self.step({actor: command if actor == 1 else STILL for actor in self.world.bodies})

    def step(self, commands):
        world = self.world
        world.space.hitboxes = self._living()
        for actor, command in commands.items():
            world.pawn(actor).command = command
        self.simulation.step([])
        self.events += world.events
        self.changes += len(world.changed)
        world.events, world.changed = [], []
        for body in self._living():
            assert not world.space.is_solid(body.position, body.maxs()), f"inside solid at tick {world.tick}"

    def health(self, body):
        return self.world.vitals[body.entity].health

    def offset(self, number=0):
        """Of a mover, counting in the order of the file."""
        return sorted(self.world.space.movers, key=lambda mover: mover.entity)[number].offset.xyz()

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def _living(self):
        return [body for actor, body in self.world.bodies.items() if self.world.vitals[actor].alive()]

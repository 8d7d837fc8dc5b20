"""Bots on a small map, with no network."""

from harness.maps import level_of
from overtick.geom.angles import yaw_from_degrees
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.kinds import Team
from overtick.sim.units import ticks
from overtick.sim.weapons import INFINITE_AMMO, give
from overtick_server.bots.navigation.store import navigation_for
from overtick_server.maptool.soak import SoakMonitor, endless_match


class Drill:
    """Bots with no navigation stand where they are put, and shoot. `commands` drives the people."""

    def __init__(self, *parts, skills=(3,), mode="dm", seed=0, walks=True):
        self.level = level_of(*parts)
        self.navigation = navigation_for(self.level, mode)
        navigation = self.navigation if walks else None
        self.instance = endless_match(self.level, mode, navigation, list(skills), seed)
        self.world = self.instance.world
        self.bots = list(self.world.bodies.values())
        self.bot = self.bots[0]
        self.commands = {}
        self.events = []
        self.monitor = SoakMonitor()

    def person(self, team=Team.NONE):
        actor = self.instance.add_player("person", team)
        self.instance.controller.on_map_loaded(actor)
        return self.world.bodies[actor]

    def start(self):
        """Spawns everyone, and forgets what that sounded like."""
        assert self.until(lambda: all(vitals.alive() for vitals in self.world.vitals.values()), 5)
        for vitals in self.world.vitals.values():
            vitals.protected_until = 0
        self.events.clear()

    def put(self, body, x, y, floor=0, yaw=0):
        body.teleport(Vec3(float(x), float(y), floor + 24.03125), yaw_from_degrees(yaw), ZERO)

    def arm(self, body, *weapons):
        """With these alone."""
        inventory = self.world.inventories[body.entity]
        inventory.owned, inventory.weapon = 1, weapons[0]
        for weapon in weapons:
            give(inventory, weapon, INFINITE_AMMO)

    def toughen(self, body):
        self.world.vitals[body.entity].health = 30_000

    def until(self, condition, seconds):
        for _ in range(ticks(seconds)):
            self.instance.step(dict(self.commands))
            self.monitor.after_tick(self.instance)
            self.events += self.instance.events
            if condition():
                return True
        return False

    def run(self, seconds):
        self.until(lambda: False, seconds)

    def happens(self, kind, seconds, **fields):
        def is_it(event):
            return isinstance(event, kind) and all(getattr(event, k) == v for k, v in fields.items())

        return self.until(lambda: any(map(is_it, self.instance.events)), seconds)

    def seen(self, kind, actor=None):
        return [e for e in self.events if isinstance(e, kind) and actor in (None, e.actor)]

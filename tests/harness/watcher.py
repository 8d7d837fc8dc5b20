"""A stepped match, seen through one client's View."""

import numpy as np

from harness.maps import level_of, room, spawn
from harness.stepper import Stepper
from overtick.geom.vec import Vec3
from overtick.sim.rules import Rules
from overtick.sim.units import DT
from overtick.sim.weapons import give
from overtick_client.ui.lab.ghosts import Ghosts
from overtick_client.view.animation import Renderable
from overtick_client.view.options import ViewOptions
from overtick_client.view.scene import FLOATS_PER_INSTANCE
from overtick_client.view.sprites import FLOATS_PER_SPRITE
from overtick_client.view.view import View

WARMUP = Rules(warmup_s=600)  # No match starts, so nobody is moved from where a test put them.


def hall(*parts):
    return level_of(*room(), spawn(-400, -400), spawn(400, 400), spawn(-400, 400), *parts)


class Watcher:
    """`me` starts at the origin, looking along +X. `scene` is the last frame's."""

    def __init__(self, *parts, rules=WARMUP, conditions=None, frame_ticks=2):
        self.match = Stepper(hall(*parts), rules)
        self.me = self.match.join("me", conditions)
        self.view, self.options, self.frame_ticks = View(self.me.match), ViewOptions(), frame_ticks
        self.ghosts = Ghosts()
        self.match.put(self.me, (0, 0, 24.1))
        self.run(0.2)

    def add(self, position, yaw=0.0):
        other = self.match.join("other")
        self.match.put(other, position, yaw)
        self.run(0.2)
        return other

    def arm(self, client, weapon):
        give(client.inventory, weapon, 100)
        client.intent.select = weapon
        self.run(0.4)

    def frames(self, seconds):
        for _ in range(max(1, round(seconds / DT / self.frame_ticks))):
            self.match.step(self.frame_ticks)
            me, events, self.me.events = self.me, self.me.events, []
            self.view.refresh_renderables()
            frame_s = DT * self.frame_ticks
            self.scene = self.view.frame(events, me.intent.yaw, me.intent.pitch, frame_s, self.options)
            self.ghosts.draw(self.scene, me.match, events)
            yield self.scene

    def run(self, seconds):
        return [*self.frames(seconds)][-1]

    def shoot(self, client):
        client.intent.fire = True
        self.match.step()
        client.intent.fire = False

    def renderable(self, client):
        return self.me.match.world.registry.store(Renderable)[client.actor]


class Placed:
    def __init__(self, row):
        self.forward, self.left, self.up, self.origin = (Vec3(*row[at : at + 3]) for at in (0, 3, 6, 9))
        self.accent, self.glow, self.flash = tuple(row[12:15]), row[15], row[16]


def placed(scene, model, layers=("near", "far")):
    floats = [value for layer in layers for value in getattr(scene, layer).floats.get(model, [])]
    starts = range(0, len(floats), FLOATS_PER_INSTANCE)
    return [Placed(floats[at : at + FLOATS_PER_INSTANCE]) for at in starts]


def sprites(pool, shape):
    """The positions and vectors of the sprites of one shape that are showing."""
    rows = np.array(pool.floats).reshape(-1, FLOATS_PER_SPRITE)[: pool.count()].tolist()
    live = [row for row in rows if row[2] == shape and row[0] + row[1] >= pool.now_s]
    return [(Vec3(*row[4:7]), Vec3(*row[8:11])) for row in live]

"""One bot in an expedition, where any hit costs a life: it stops to clear the way, and then goes on."""

from random import Random
from typing import Final

from overtick.geom.vec import ZERO
from overtick.sim.command import FIRE, KEEP_WEAPON, Command
from overtick.sim.components import AIR, SWIMMING
from overtick.sim.kinds import MatchStage
from overtick.sim.weapons import MORTAR, ROCKET, STINGER
from overtick.sim.world import World
from overtick_server.bots.expedition.itinerary import Itinerary
from overtick_server.bots.expedition.lookout import Lookout
from overtick_server.bots.footwork import Footwork, Missile
from overtick_server.bots.gunnery import Gunner, best_weapon
from overtick_server.bots.navigation.graph import Navigation
from overtick_server.bots.navigation.pilots import Controls
from overtick_server.bots.navigation.terrain import Terrain
from overtick_server.bots.navigation.traveller import Traveller
from overtick_server.bots.navigation.zones import DEADLY
from overtick_server.bots.senses import LOOK_TICKS
from overtick_server.bots.skills import Skill

_ELBOW_ROOM: Final = 88.0
_BOLT_BERTH: Final = 48.0
_TOO_NEAR: Final = 240.0
_BRAKING_S: Final = 0.05
_BRAKING_SLACK: Final = 2.0
_STEP_DOWN_MAX: Final = 48.0


class Adventurer:
    """It reads only what a client knows too, so it can play through a connection as well as on the server."""

    def __init__(self, world: World, terrain: Terrain, actor: int, skill: Skill, random: Random) -> None:
        self.itinerary: Itinerary | None = None
        self._world: Final = world
        self._terrain: Final = terrain
        self._body: Final = world.bodies[actor]
        self._random: Final = random
        self._lookout: Final = Lookout(world, actor, skill)
        self._gunner: Final = Gunner(world, actor, skill, random)
        self._footwork: Final = Footwork(world, terrain, actor, random)
        self._controls: Final = Controls()
        self._teleports = -1
        self._stands = False

    def guide(self, navigation: Navigation) -> None:
        world, actor = self._world, self._body.entity
        traveller = Traveller(world, navigation, self._terrain, actor, self._random)
        self.itinerary = Itinerary(world, navigation, actor, traveller)

    def start_life(self) -> None:
        self._footwork.stop()
        if self.itinerary is not None:
            self.itinerary.traveller.go(None)

    def enter_portal(self) -> None:
        self._footwork.stop()
        if self.itinerary is not None:
            self.itinerary.traveller.enter_portal()

    def plan(self, budget: int) -> int:
        busy = self._stands or self._footwork.is_moving() or not self._world.vitals[self._body.entity].alive()
        return budget if self.itinerary is None or busy else self.itinerary.traveller.plan(budget)

    def think(self, missiles: list[Missile], stage: MatchStage) -> Command:
        world, body, gunner, controls = self._world, self._body, self._gunner, self._controls
        if body.teleports != self._teleports:
            self._teleports, gunner.yaw, gunner.pitch = body.teleports, body.facing, 0
        controls.release()
        if self.itinerary is None or not world.vitals[body.entity].alive() or stage is MatchStage.OVER:
            return controls.command(gunner.yaw, gunner.pitch)
        traveller = self.itinerary.traveller
        if (world.tick + body.entity) % LOOK_TICKS == 0:
            self._decide(self.itinerary, missiles)
        if self._footwork.is_moving():
            self._footwork.steer(controls)
        elif not self._stands:
            traveller.steer(controls)
        if body.ground != AIR and not traveller.is_committed() and self._heads_for_danger():
            controls.run(body, ZERO, 0.0)
        buttons = FIRE if self._aim(traveller) else 0
        return controls.command(gunner.yaw, gunner.pitch, buttons, self._weapon(traveller))

    def _decide(self, itinerary: Itinerary, missiles: list[Missile]) -> None:
        body, traveller = self._body, itinerary.traveller
        self._lookout.look(itinerary.leads)
        self._stands = False
        if traveller.is_committed() or (body.ground == AIR and body.depth < SWIMMING):
            return
        if body.ground == 0:
            self._stands = self._lookout.is_worth_stopping()
            if not self._footwork.is_moving():
                self._evade(missiles)
        itinerary.update()
        if traveller.goal is None and not itinerary.leads and not self._footwork.is_moving():
            self._make_way()
        if self._stands or self._footwork.is_moving():
            traveller.reroute()

    def _heads_for_danger(self) -> bool:
        """A route can go wrong: a platform leaves, or a friend is in the way."""
        body, terrain = self._body, self._terrain
        lean = (body.velocity * _BRAKING_S).along(self._controls.wish, _BRAKING_SLACK)
        ahead = terrain.sweep(body.position, body.position + lean).end
        floor = terrain.sweep(ahead, ahead.raised(-_STEP_DOWN_MAX))
        is_safe = (floor.fraction < 1.0 or terrain.is_water(floor.end)) and terrain.harm(floor.end) < DEADLY
        return not is_safe and terrain.harm(body.position) < DEADLY

    def _evade(self, missiles: list[Missile]) -> None:
        """Steps out of a bolt's way, or back from an enemy that is too near."""
        at, foe = self._body.position, self._lookout.glimpse
        for bolt in missiles:
            is_hostile = bolt.owner in self._world.creatures
            if is_hostile and bolt.nearest_to(at).distance(at) < _BOLT_BERTH and bolt.threatens(at):
                self._footwork.dodge(bolt)
                return
        if foe is not None and foe.position.distance(at) < _TOO_NEAR:
            self._footwork.circle(foe.position, 2.0 * _TOO_NEAR)

    def _weapon(self, traveller: Traveller) -> int:
        """Rockets are kept for jumping."""
        if traveller.wants_rocket():
            return ROCKET
        foe, inventory = self._lookout.glimpse, self._world.inventories[self._body.entity]
        if foe is None and inventory.weapon != ROCKET:
            return KEEP_WEAPON
        best = best_weapon(
            inventory, _TOO_NEAR if foe is None else foe.position.distance(self._body.position)
        )
        return STINGER if best in (ROCKET, MORTAR) else best

    def _make_way(self) -> None:
        body = self._body
        for hitbox in self._world.space.hitboxes_near(body.position, _ELBOW_ROOM, body.entity):
            self._footwork.circle(hitbox.position, 4.0 * _ELBOW_ROOM)

    def _aim(self, traveller: Traveller) -> bool:
        """Returns whether to fire."""
        body, gunner, foe = self._body, self._gunner, self._lookout.glimpse
        heading = traveller.heading()
        if traveller.wants_rocket():
            gunner.watch(body.position.along(gunner.view().with_z(0.0).unit(), 4.0).raised(-64.0))
        elif foe is not None and body.depth < SWIMMING:
            return gunner.engage(foe) and self._world.inventories[body.entity].weapon != ROCKET
        elif traveller.mark is not None:
            return gunner.watch(traveller.mark)
        elif heading is not None and (heading - body.position).flat_length() > 8.0:
            gunner.watch(heading.with_z(body.eye().z))
        return False

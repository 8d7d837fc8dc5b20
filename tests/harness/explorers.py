"""Clients that play an expedition by themselves, from nothing but what their connection tells them."""

from random import Random

from overtick.geom.angles import to_degrees
from overtick.sim.command import CROUCH, FIRE, FULL, JUMP, KEEP_WEAPON
from overtick.sim.events import Launched, Spawned, Teleported
from overtick.sim.map_logic.build import build_logic_entities
from overtick_client.play.intent import Intent
from overtick_server.bots.bot import Bot
from overtick_server.bots.combat_movement import Missile
from overtick_server.bots.expedition.brain import ExpeditionBrain
from overtick_server.bots.navigation.store import navigation_for
from overtick_server.bots.navigation.terrain import Terrain
from overtick_server.bots.skills import SKILLS


class Autopilot:
    """A client's script: a bot's brain, at the keys and the mouse."""

    def __init__(self, client, skill=4, seed=0):
        world = client.match.world
        terrain = Terrain(world.space, build_logic_entities(world.level, world.traits), platforming=True)
        self.brain = ExpeditionBrain(Bot(world, terrain, client.actor, SKILLS[skill], Random(seed)))
        self.brain.set_navigation(navigation_for(world.level, "expedition"))
        self._told = len(client.events)

    def __call__(self, client):
        for event in client.events[self._told :]:
            if event.actor == client.actor and isinstance(event, Spawned):
                self.brain.start_life()
            elif event.actor == client.actor and isinstance(event, Launched | Teleported):
                self.brain.enter_portal()
        self._told = len(client.events)
        self.brain.plan(160)
        flying = client.match.projectiles()
        missiles = [Missile(entity, path.owner, at, path.velocity) for entity, path, at in flying]
        command = self.brain.think(missiles, client.match.world.match.stage)
        buttons = (bool(command.buttons & button) for button in (JUMP, CROUCH, FIRE))
        angles = to_degrees(command.yaw), to_degrees(command.pitch)
        select = None if command.select == KEEP_WEAPON else command.select
        client.intent = Intent(command.forward / FULL, command.side / FULL, *buttons, *angles, select)
        return client.intent


def set_out(match, count=1, conditions=None, skill=4):
    clients = [match.join(f"explorer {number}", conditions) for number in range(count)]
    for client in clients:
        client.script = Autopilot(client, skill, match.random.getrandbits(32))
    return clients

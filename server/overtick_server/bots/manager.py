"""Bot management: adds and removes a match's bots, passes events to them and collects their commands."""

from random import Random
from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.command import Command
from overtick.sim.events import (
    Event,
    Fired,
    Hit,
    Jumped,
    Landed,
    Launched,
    PickedUp,
    Signalled,
    Spawned,
    Splashed,
    Teleported,
)
from overtick.sim.kinds import Signal
from overtick.sim.projectiles import position_at
from overtick.sim.simulation import Simulation
from overtick.sim.traits import Objective
from overtick.sim.weapons import WEAPONS
from overtick_server.bots.arena_brain import ArenaBrain
from overtick_server.bots.bot import Bot
from overtick_server.bots.brain import Brain
from overtick_server.bots.combat_movement import Missile
from overtick_server.bots.expedition.brain import ExpeditionBrain
from overtick_server.bots.navigation.graph import NavGraph
from overtick_server.bots.navigation.terrain import Terrain
from overtick_server.bots.perception import Noise
from overtick_server.bots.skills import Skill

DEFAULT_SKILL: Final = 3
_SEARCH_NODES_PER_TICK: Final = 110
_MISSILE_TICKS: Final = 4
_SHOT_EARSHOT: Final = 1400.0
_EARSHOT: Final = 600.0
_NAMES: Final = """
    Ampere Baud Carrier Decibel Echo Farad Gauss Hertz Impulse Jitter Kelvin Lumen Morse Nyquist Ohm Phase
    Quartz Relay Static Triode Uplink Volt Watt Xenon Yagi Zener Anode Beacon Cathode Dipole Ember Flux
    Glitch Harmonic Ion Joule Klystron Latch Maser Notch Octave Parity Quanta Ripple Sonar Toggle Umbra Vector
    Wavelet Yotta Zenith Balun Chirp Dynamo Fresnel Gamma Helix Lambda Magnet Neon Photon Radar Sigma Torque
""".split()  # noqa: SIM905


class BotManager:
    """Bots stand, aim and shoot until they are given the map's navigation."""

    def __init__(self, simulation: Simulation, random: Random) -> None:
        self.commands: dict[int, Command] = {}  # Each bot's latest command.
        world = simulation.world
        self._world: Final = world
        self._terrain: Final = Terrain(world.space, simulation.map_logic.entities, world.traits.platforming)
        self._random: Final = random
        self._navigation: NavGraph | None = None
        self._brains: Final[dict[int, Brain]] = {}
        self._planners: Final[list[Brain]] = []  # The bot whose search was cut short comes first.
        self._missiles: list[Missile] = []

    def set_navigation(self, navigation: NavGraph) -> None:
        self._navigation = navigation
        for brain in self._planners:
            brain.set_navigation(navigation)

    def next_name(self) -> str:
        taken = {player.name for player in self._world.players.values()}
        return self._random.choice([name for name in _NAMES if name not in taken] or _NAMES)

    def add(self, actor: int, skill: Skill) -> None:
        bot = Bot(self._world, self._terrain, actor, skill, Random(self._random.getrandbits(32)))
        brain = ExpeditionBrain(bot) if self._world.traits.objective is Objective.EXIT else ArenaBrain(bot)
        if self._navigation is not None:
            brain.set_navigation(self._navigation)
        self._brains[actor] = brain
        self._planners.append(brain)

    def remove(self, actor: int) -> None:
        self._planners.remove(self._brains.pop(actor))

    def send_to(self, actor: int, destination: Vec3 | None) -> None:
        """Has an arena bot go there and stay, or with None choose its own goals again."""
        brain = self._brains.get(actor)
        if isinstance(brain, ArenaBrain) and brain.tactics is not None:
            brain.tactics.destination = destination

    def think(self, events: list[Event]) -> dict[int, Command]:
        """Returns each bot's command for the next tick, given the events of the last."""
        if not self._brains:
            return {}
        for event in events:
            self._dispatch(event)
        if self._world.tick % _MISSILE_TICKS == 0:
            self._missiles = self._find_missiles()
        self._plan()
        stage = self._world.match.stage
        self.commands = {actor: brain.think(self._missiles, stage) for actor, brain in self._brains.items()}
        return self.commands

    def _dispatch(self, event: Event) -> None:
        brain, body = self._brains.get(event.actor), self._world.bodies.get(event.actor)
        if brain is not None:
            if isinstance(event, Spawned):
                brain.start_life()
            elif isinstance(event, (Launched, Teleported)):
                brain.enter_portal()
            elif isinstance(event, Hit) and event.attacker and isinstance(brain, ArenaBrain):
                brain.notice_hit(event.attacker, event.source)
        if isinstance(event, Signalled) and event.signal is not Signal.PING:
            for mate in self._planners:
                if isinstance(mate, ArenaBrain) and self._world.are_allies(event.actor, mate.actor):
                    mate.take_order(event)
        if body is not None and isinstance(event, (Fired, PickedUp, Jumped, Landed, Launched, Splashed)):
            reach = _SHOT_EARSHOT if isinstance(event, Fired) else _EARSHOT
            noise = Noise(body.entity, body.position, reach, event.item if isinstance(event, PickedUp) else 0)
            for listener in self._planners:
                if isinstance(listener, ArenaBrain):
                    listener.hear(noise)

    def _find_missiles(self) -> list[Missile]:
        return [
            Missile(entity, path.owner, position_at(path, float(self._world.tick)), path.velocity)
            for entity, path in self._world.projectiles.items()
            if WEAPONS[path.weapon].splash > 64.0 or path.owner in self._world.creatures
        ]

    def _plan(self) -> None:
        """Shares one search budget among all bots, in turn."""
        budget, planners = _SEARCH_NODES_PER_TICK, self._planners
        for place, brain in enumerate(planners):
            budget = brain.plan(budget)
            if budget <= 0:
                planners[:] = planners[place:] + planners[:place]
                return

"""Match instance: one match on one map, with its simulation, controller and bots, and no network."""

from collections import deque
from random import Random
from typing import Final

from overtick.maps.level import Level
from overtick.sim.command import Command
from overtick.sim.events import Event
from overtick.sim.kinds import Team
from overtick.sim.modes.catalogue import traits_of
from overtick.sim.modes.controller import MatchController
from overtick.sim.modes.saved_player import SavedPlayer
from overtick.sim.rules import Rules
from overtick.sim.simulation import LateShot, Simulation
from overtick.sim.world import ComponentKey, World
from overtick.text import NAME_LENGTH_MAX, plain
from overtick_server.bots.manager import BotManager
from overtick_server.bots.skills import SKILLS
from overtick_server.core.departures import BOT_SOURCE, Departures
from overtick_server.core.lag_compensation import HIT_MARGIN, LagCompensation
from overtick_server.core.roster_lines import RosterLines


class MatchInstance:
    """Raises UserError if the map cannot be played by these rules.

    After each `step`, `events`, `changed` and `poses` say what that tick did.
    """

    def __init__(self, level: Level, rules: Rules, seed: int = 0, tick: int = 0) -> None:
        random = Random(seed)
        self.first_tick: Final = tick
        self.world: Final = World(level, rules, traits_of(rules.mode), tick)
        self._lag_compensation: Final = LagCompensation(self.world)
        self.simulation: Final = Simulation(self.world, self._lag_compensation.rewind, HIT_MARGIN)
        self.controller: Final = MatchController(self.simulation, random)
        self.bot_manager: Final = BotManager(self.simulation, random)
        self.departures: Final = Departures(rules.lives)
        self._roster_lines: Final = RosterLines(self.world)
        self.driven: dict[int, Command] = {}  # For the next step: commands in place of some bots' own.
        self.events: list[Event] = []
        self.changed: list[ComponentKey] = []
        self.poses: list[bytes] = []
        # An id is reused as late as possible: rewound shots and events in flight name its last holder.
        self._free_actors: Final = deque(range(1, self.controller.mode.last_player_id + 1))

    def add_player(self, name: str, wish: Team = Team.NONE, saved: SavedPlayer | None = None) -> int:
        """The player spawns after `controller.arrive`."""
        actor = self._free_actors.popleft()
        self.controller.join(actor, self._unique_name(name), False, wish, saved or SavedPlayer())
        return actor

    def add_bot(self, skill: int, name: str = "") -> int:
        actor = self._free_actors.popleft()
        name = self._unique_name(name or self.bot_manager.next_name())
        self.controller.join(actor, name, True, Team.NONE, self.departures.recall(None, BOT_SOURCE))
        self.bot_manager.add(actor, SKILLS[skill])
        return actor

    def remove(self, actor: int) -> SavedPlayer:
        if self.world.players[actor].bot:
            self.bot_manager.remove(actor)
        self._free_actors.append(actor)
        return self.controller.remove(actor)

    def step(self, commands: dict[int, Command], late_shots: list[LateShot] | None = None) -> None:
        """Runs one tick. A person stands still, unless they or their pawn are given a command."""
        of_bots = self.bot_manager.think(self.events)
        if self.driven:
            commands, self.driven = self.driven | commands, {}
        self.run(of_bots | commands if commands else of_bots, late_shots or [])

    def run(self, commands: dict[int, Command], late_shots: list[LateShot]) -> None:
        """Runs one tick in which the bots do not think."""
        world = self.world
        for driven in [self.controller.mode.commands(), commands]:
            for actor, command in driven.items():
                world.pawn(actor).command = command
        world.space.hitboxes = [pawn.body for pawn in world.pawns if pawn.vitals.alive()]

        self.simulation.step(late_shots)
        self.controller.step()
        self._roster_lines.update()
        self.poses = self._lag_compensation.record()
        self.events, world.events = world.events, []
        self.changed, world.changed = world.changed, []

    def _unique_name(self, wanted: str) -> str:
        taken = {player.name.casefold() for player in self.world.players.values()}
        name = base = plain(wanted, NAME_LENGTH_MAX) or "Player"
        number = 1
        while name.casefold() in taken:
            number += 1
            name = f"{base[: NAME_LENGTH_MAX - 6]} ({number})"
        return name

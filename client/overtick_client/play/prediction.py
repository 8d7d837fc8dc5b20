"""Runs the player's own commands ahead of the server, and replays them when the server disagrees."""

from typing import Final

from overtick.protocol.commands import COMMANDS_MAX, encode_command, join_commands
from overtick.protocol.own_state import is_respawn, read_state, write_state
from overtick.protocol.timing import AHEAD_TICKS_MAX
from overtick.sim.command import Command
from overtick.sim.components import Figure
from overtick.sim.events import Effect, Event, Exploded
from overtick.sim.facts import Fact
from overtick.sim.firing import Cone
from overtick.sim.simulation import Simulation
from overtick.sim.world import FactKey, World

REPLAY_TICKS_MAX: Final = AHEAD_TICKS_MAX

Facts = dict[FactKey, Fact]


class _Tick:
    """A command, and what was predicted to come of it."""

    def __init__(self, command: Command, facts: Facts) -> None:
        self.command: Final = command
        self.encoded: Final = encode_command(command)
        self.state: list[int] = []
        self.facts = facts


class Prediction:
    """Owns the world's tick, its own actor, and the facts that it can foresee: items, machines, own shots."""

    def __init__(self, world: World, actor: int) -> None:
        self.corrections = 0  # Snapshots that disagreed about the player, spawns aside.
        self.others: list[Figure] = []  # The living, as on screen.
        self.body: Final = world.add_actor(actor)
        self._world: Final = world
        self._actor: Final = actor
        self._targets: list[Figure] = []
        self._simulation: Final = Simulation(world, self._rewind)
        self._ticks: dict[int, _Tick] = {}
        self._facts: Facts = {}  # Replaced, never changed, so that ticks can share one.
        self._confirmed: Final[Facts] = {}
        self._agreed: Facts | None = None  # Known to equal the confirmed ones, which spares comparing.
        self._last = Command()

    def step(self, command: Command, targets: list[Figure]) -> list[Event]:
        """Returns the effects of this tick. A shot in it is tried against `targets`."""
        self._targets, self._last = targets, command
        self._ticks.pop(self._world.tick - REPLAY_TICKS_MAX, None)
        return [event for event in self._run(_Tick(command, self._facts)) if isinstance(event, Effect)]

    def confirm(self, key: FactKey, fact: Fact | None) -> None:
        """The server's word on a fact that is predicted."""
        self._agreed = None
        if fact is None:
            self._confirmed.pop(key, None)
        else:
            self._confirmed[key] = fact

    def agrees(self, tick: int, state: list[int]) -> bool:
        """Whether the server's state at that tick is what was predicted. Counts a correction if it is not."""
        predicted = self._ticks.get(tick)
        if predicted is None:
            return False
        if predicted.state != state:
            self.corrections += 0 if is_respawn(predicted.state, state) else 1
            return False
        if predicted.facts is not self._agreed and predicted.facts == self._confirmed:
            self._agreed = predicted.facts
        return predicted.facts is self._agreed

    def replay(self, tick: int, state: list[int], until_tick: int) -> list[Event]:
        """Starts again from the server's state. Returns the blasts on the way: all else was shown already."""
        world = self._world
        world.tick = tick
        write_state(world, self._actor, state)
        if self._facts is not self._agreed:
            self._restore_facts()
        self._simulation.machinery.place(world)

        known, self._ticks, self._targets = self._ticks, {}, []
        blasts: list[Event] = []
        while world.tick < until_tick:
            entry = known.get(world.tick + 1) or _Tick(self._last.at_rest(), self._facts)
            blasts += [event for event in self._run(entry) if isinstance(event, Exploded)]
        # Commands that the server has yet to acknowledge may still count for their shots.
        for past in range(tick - COMMANDS_MAX, tick + 1):
            if past in known:
                self._ticks[past] = known[past]
        return blasts

    def commands_after(self, acked_tick: int) -> bytes:
        """Every command that the server may lack. Asking again for a lost one would take too long."""
        newest = self._world.tick
        first = newest + 1
        while (
            first > max(min(acked_tick + 1, newest), newest - COMMANDS_MAX + 1) and first - 1 in self._ticks
        ):
            first -= 1
        return join_commands([self._ticks[tick].encoded for tick in range(first, newest + 1)])

    def _restore_facts(self) -> None:
        for entity, kind in self._facts.keys() - self._confirmed.keys():
            self._world.retract(entity, kind)
        for key, fact in self._confirmed.items():
            if self._facts.get(key) is not fact:
                self._world.publish(key[0], fact)
        self._facts = self._agreed = self._confirmed.copy()

    def _run(self, entry: _Tick) -> list[Event]:
        world = self._world
        world.changed.clear()
        world.space.figures = [*self.others, self.body] if world.vitals[self._actor].alive() else self.others
        self._simulation.step({self._actor: entry.command}, [])
        if world.changed:
            self._facts = self._facts.copy()
            for key in world.changed:
                fact = world.registry.store(key[1]).get(key[0])
                if fact is None:
                    self._facts.pop(key, None)
                else:
                    self._facts[key] = fact
        entry.state, entry.facts = read_state(world, self._actor), self._facts
        self._ticks[world.tick] = entry
        events, world.events = world.events, []
        return events

    def _rewind(self, moment: int, cone: Cone) -> list[Figure]:
        return self._targets

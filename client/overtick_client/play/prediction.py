"""Runs the player's own commands ahead of the server, and replays them when the server disagrees."""

from typing import Final

from overtick.protocol.commands import COMMANDS_MAX, encode_command, join_commands
from overtick.protocol.player_state import is_respawn, read_state, write_state
from overtick.protocol.timing import AHEAD_TICKS_MAX
from overtick.sim.command import Command
from overtick.sim.components import Hitbox
from overtick.sim.events import Effect, Event, Exploded
from overtick.sim.firing import Cone
from overtick.sim.replicated import ReplicatedComponent
from overtick.sim.simulation import Simulation
from overtick.sim.world import ComponentKey, World

REPLAY_TICKS_MAX: Final = AHEAD_TICKS_MAX

Facts = dict[ComponentKey, ReplicatedComponent]


class _Tick:
    """A command, and what was predicted to come of it."""

    def __init__(self, command: Command, components: Facts) -> None:
        self.command: Final = command
        self.encoded: Final = encode_command(command)
        self.state: list[int] = []
        self.components = components


class Prediction:
    """Owns the world's tick, its own actor, and the facts that it can foresee: items, machines, own shots."""

    def __init__(self, world: World, actor: int) -> None:
        self.corrections = 0  # Snapshots that disagreed about the player, spawns aside.
        self.others: list[Hitbox] = []  # The living, as on screen.
        self.body: Final = world.add_actor(actor)
        self._world: Final = world
        self._actor: Final = actor
        self._targets: list[Hitbox] = []
        self._simulation: Final = Simulation(world, self._rewind)
        self._ticks: dict[int, _Tick] = {}
        self._components: Facts = {}  # Replaced, never changed, so that ticks can share one.
        self._confirmed: Final[Facts] = {}
        self._agreed: Facts | None = None  # Known to equal the confirmed ones, which spares comparing.
        self._last = Command()

    def step(self, command: Command, targets: list[Hitbox]) -> list[Event]:
        """Returns the effects of this tick. A shot in it is tried against `targets`."""
        self._targets, self._last = targets, command
        self._ticks.pop(self._world.tick - REPLAY_TICKS_MAX, None)
        return [event for event in self._run(_Tick(command, self._components)) if isinstance(event, Effect)]

    def confirm(self, key: ComponentKey, component: ReplicatedComponent | None) -> None:
        """The server's word on a fact that is predicted."""
        self._agreed = None
        if component is None:
            self._confirmed.pop(key, None)
        else:
            self._confirmed[key] = component

    def agrees(self, tick: int, state: list[int]) -> bool:
        """Whether the server's state at that tick is what was predicted. Counts a correction if it is not."""
        predicted = self._ticks.get(tick)
        if predicted is None:
            return False
        if predicted.state != state:
            self.corrections += 0 if is_respawn(predicted.state, state) else 1
            return False
        if predicted.components is not self._agreed and predicted.components == self._confirmed:
            self._agreed = predicted.components
        return predicted.components is self._agreed

    def replay(self, tick: int, state: list[int], until_tick: int) -> list[Event]:
        """Starts again from the server's state. Returns the blasts on the way: all else was shown already."""
        world = self._world
        world.tick = tick
        write_state(world, self._actor, state)
        if self._components is not self._agreed:
            self._restore_components()
        self._simulation.map_logic.place(world)

        known, self._ticks, self._targets = self._ticks, {}, []
        blasts: list[Event] = []
        while world.tick < until_tick:
            entry = known.get(world.tick + 1) or _Tick(self._last.at_rest(), self._components)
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

    def _restore_components(self) -> None:
        for entity, kind in self._components.keys() - self._confirmed.keys():
            self._world.retract(entity, kind)
        for key, component in self._confirmed.items():
            if self._components.get(key) is not component:
                self._world.publish(key[0], component)
        self._components = self._agreed = self._confirmed.copy()

    def _run(self, entry: _Tick) -> list[Event]:
        world = self._world
        world.changed.clear()
        world.space.hitboxes = [*self.others, self.body] if world.vitals[self._actor].alive() else self.others
        self._simulation.step({self._actor: entry.command}, [])
        if world.changed:
            self._components = self._components.copy()
            for key in world.changed:
                component = world.registry.store(key[1]).get(key[0])
                if component is None:
                    self._components.pop(key, None)
                else:
                    self._components[key] = component
        entry.state, entry.components = read_state(world, self._actor), self._components
        self._ticks[world.tick] = entry
        events, world.events = world.events, []
        return events

    def _rewind(self, time_subticks: int, cone: Cone) -> list[Hitbox]:
        return self._targets

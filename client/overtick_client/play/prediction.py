"""Client-side prediction and reconciliation: runs commands early, and replays them when it was wrong."""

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

Components = dict[ComponentKey, ReplicatedComponent]


class _PredictedTick:
    """A command, and the player state and components that were predicted to result from it."""

    def __init__(self, command: Command, components: Components) -> None:
        self.command: Final = command
        self.encoded: Final = encode_command(command)
        self.state: list[int] = []
        self.components = components


class Prediction:
    """Owns the world's tick, the player's actor, and the predicted items, map logic and own projectiles."""

    def __init__(self, world: World, actor: int) -> None:
        self.corrections = 0  # Counts the mispredictions of the player's state, except respawns.
        self.others: list[Hitbox] = []  # The hitboxes of the other living actors, as they are drawn.
        self.body: Final = world.add_actor(actor)
        self._pawn: Final = world.pawn(actor)
        self._world: Final = world
        self._actor: Final = actor
        self._targets: list[Hitbox] = []
        self._simulation: Final = Simulation(world, self._rewind)
        self._ticks: dict[int, _PredictedTick] = {}
        # This is replaced and never changed in place, so that ticks can share one.
        self._components: Components = {}
        self._confirmed: Final[Components] = {}
        # The predicted components that are known to equal the confirmed ones. It saves comparing them again.
        self._agreed: Components | None = None
        self._last = Command()

    def step(self, command: Command, targets: list[Hitbox]) -> list[Event]:
        """Returns the effects of this tick. A shot in it is tried against `targets`."""
        self._targets, self._last = targets, command
        self._ticks.pop(self._world.tick - REPLAY_TICKS_MAX, None)
        events = self._run(_PredictedTick(command, self._components))
        return [event for event in events if isinstance(event, Effect)]

    def confirm(self, key: ComponentKey, component: ReplicatedComponent | None) -> None:
        """Stores the server's value of a predicted component. None means that it was removed."""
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
        """Reconciliation: resets to the server's state at `tick`, and replays the commands after it.

        Returns the explosions of the replayed ticks. Their other effects were shown when first predicted.
        """
        world = self._world
        world.tick = tick
        write_state(world, self._actor, state)
        if self._components is not self._agreed:
            self._restore_components()
        self._simulation.map_logic.place(world)

        known, self._ticks, self._targets = self._ticks, {}, []
        explosions: list[Event] = []
        while world.tick < until_tick:
            entry = known.get(world.tick + 1) or _PredictedTick(self._last.at_rest(), self._components)
            explosions += [event for event in self._run(entry) if isinstance(event, Exploded)]
        # Unacknowledged commands are kept for resending, since a late shot still fires.
        for past in range(tick - COMMANDS_MAX, tick + 1):
            if past in known:
                self._ticks[past] = known[past]
        return explosions

    def commands_after(self, acked_tick: int) -> bytes:
        """Encodes every unacknowledged command, since resending a lost one on request would be too late."""
        newest = self._world.tick
        first, oldest = newest + 1, max(min(acked_tick + 1, newest), newest - COMMANDS_MAX + 1)
        while first > oldest and first - 1 in self._ticks:
            first -= 1
        return join_commands([self._ticks[tick].encoded for tick in range(first, newest + 1)])

    def _restore_components(self) -> None:
        for entity, kind in self._components.keys() - self._confirmed.keys():
            self._world.retract(entity, kind)
        for key, component in self._confirmed.items():
            if self._components.get(key) is not component:
                self._world.publish(key[0], component)
        self._components = self._agreed = self._confirmed.copy()

    def _run(self, entry: _PredictedTick) -> list[Event]:
        world = self._world
        world.changed.clear()
        world.space.hitboxes = [*self.others, self.body] if self._pawn.vitals.alive() else self.others
        self._pawn.command = entry.command
        self._simulation.step([])
        if world.changed:
            self._components = self._components.copy()
            for key in world.changed:
                component = world.registry.store(key[1]).get(key[0])
                if component is None:
                    self._components.pop(key, None)
                else:
                    self._components[key] = component
        entry.state, entry.components = read_state(self._pawn), self._components
        self._ticks[world.tick] = entry
        events, world.events = world.events, []
        return events

    def _rewind(self, time_subticks: int, cone: Cone) -> list[Hitbox]:
        return self._targets

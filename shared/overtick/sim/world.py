"""The world: the state of a match at one tick."""

from collections.abc import Callable
from typing import Final

from msgspec.structs import replace

from overtick.geom.vec import ZERO, Vec3
from overtick.maps.level import Level
from overtick.sim import replicated
from overtick.sim.components import Body, Inventory, Item, Pawn, Vitals
from overtick.sim.events import Event
from overtick.sim.kinds import Cause, MatchStage, Team
from overtick.sim.registry import ACTOR_MAX, MATCH, Registry
from overtick.sim.rules import Rules
from overtick.sim.space import Space
from overtick.sim.traits import Traits
from overtick.sim.weapons import changed_weapons

ComponentKey = tuple[int, type[replicated.ReplicatedComponent]]
_VOID_DEPTH: Final = 512.0


class World:
    """Holds data alone. The systems in this package change it, and `Simulation` runs them in order.

    The server's world holds every actor. A client's holds its own player, and the replicated components.
    """

    def __init__(self, level: Level, rules: Rules, traits: Traits, tick: int = 0) -> None:
        self.level: Final = level
        self.rules: Final = rules
        self.traits: Final = traits  # Those of the mode that `rules` names.
        self.score_to_win: Final = traits.score_limit if rules.score_limit is None else rules.score_limit
        self.weapons: Final = changed_weapons(traits.weapons)  # Damage and reloading are read from these.
        # The server may set this, to change the damage of a hit: victim, attacker, damage, cause.
        self.damage_filter: Callable[[int, int, int, Cause], int] | None = None
        self.tick = tick
        self.space: Final = Space(level.world)
        self.mins, self.maxs = _bounds(level)
        self.void_z: Final = self.mins.z - _VOID_DEPTH

        self.pawns: Final[list[Pawn]] = []  # In the order in which the actors came.
        self._pawn_slots: Final[list[Pawn | None]] = [None] * (ACTOR_MAX + 1)

        self.registry: Final = Registry()
        self.bodies: Final = self.registry.store(Body)
        self.vitals: Final = self.registry.store(Vitals)
        self.inventories: Final = self.registry.store(Inventory)
        self.items: Final = self.registry.store(Item)
        # The replicated components. Read them here, and change them only with `publish` and `retract`.
        self.matches: Final = self.registry.store(replicated.MatchState)
        self.players: Final = self.registry.store(replicated.PlayerInfo)
        self.scores: Final = self.registry.store(replicated.Score)
        self.taken: Final = self.registry.store(replicated.ItemRespawn)
        self.logic_states: Final = self.registry.store(replicated.LogicState)
        self.projectiles: Final = self.registry.store(replicated.Projectile)
        self.flags: Final = self.registry.store(replicated.Flag)
        self.ballots: Final = self.registry.store(replicated.Ballot)
        self.creatures: Final = self.registry.store(replicated.Creature)
        self.explorers: Final = self.registry.store(replicated.Explorer)
        self.collectibles: Final = self.registry.store(replicated.Collectibles)
        self.survivors: Final = self.registry.store(replicated.Survivors)
        self.summaries: Final = self.registry.store(replicated.Summary)
        self.hud_pieces: Final = self.registry.store(replicated.HudPiece)

        # These lists say what has happened since the owner of the world last emptied them.
        self.events: list[Event] = []
        self.changed: list[ComponentKey] = []
        self.struck: list[tuple[int, int]] = []  # Movers that were shot, and by whom.
        self.publish(MATCH, replicated.MatchState())

    @property
    def match(self) -> replicated.MatchState:
        return self.matches[MATCH]

    def publish(self, entity: int, component: replicated.ReplicatedComponent) -> None:
        store = self.registry.store(type(component))
        if store.get(entity) != component:
            store[entity] = component
            self.changed.append((entity, type(component)))

    def retract(self, entity: int, kind: type[replicated.ReplicatedComponent]) -> None:
        if self.registry.store(kind).pop(entity, None) is not None:
            self.changed.append((entity, kind))

    def add_actor(self, actor: int, position: Vec3 = ZERO) -> Body:
        """Adds a body with no health: it takes no part until it is spawned."""
        body = self.bodies[actor] = Body(actor, position)
        earlier, pawn = self._pawn_slots[actor], Pawn(body)
        if earlier is None:
            self.pawns.append(pawn)
        else:
            self.pawns[self.pawns.index(earlier)] = pawn
        self._pawn_slots[actor] = pawn
        self.outfit(actor, pawn.vitals, pawn.inventory)
        return body

    def pawn(self, actor: int) -> Pawn:
        pawn = self._pawn_slots[actor]
        assert pawn is not None, "the actor has left"
        return pawn

    def outfit(self, actor: int, vitals: Vitals, inventory: Inventory) -> None:
        """Replaces an actor's vitals and inventory, in the registry and in their pawn."""
        pawn = self.pawn(actor)
        pawn.vitals = self.vitals[actor] = vitals
        pawn.inventory = self.inventories[actor] = inventory

    def disown(self, actor: int) -> None:
        """Removes an actor's projectiles and pending credit, so they cannot count for someone else."""
        for entity, path in list(self.projectiles.items()):
            if path.owner == actor:
                self.retract(entity, replicated.Projectile)
        for entity, state in list(self.logic_states.items()):
            if state.owed and state.activator == actor:
                self.publish(entity, replace(state, activator=0))
        for vitals in self.vitals.values():
            if vitals.last_attacker == actor:
                vitals.last_attacker = 0

    def remove_actor(self, actor: int) -> None:
        self.disown(actor)
        for component in self.registry.components(actor):
            if isinstance(component, replicated.ReplicatedComponent):
                self.retract(actor, type(component))
        self.registry.destroy(actor)
        self.pawns.remove(self.pawn(actor))
        self._pawn_slots[actor] = None

    def team_of(self, actor: int) -> Team:
        player = self.players.get(actor)
        return Team.NONE if player is None else player.team

    def are_allies(self, actor: int, other: int) -> bool:
        if actor in self.creatures:
            return other in self.creatures
        team = self.team_of(actor)
        return team is not Team.NONE and team is self.team_of(other)

    def has_won(self, actor: int) -> bool:
        """Whether the player or their team won the match, or the round that has just ended."""
        match = self.match
        return match.winner == actor or Team.NONE != match.winning_team == self.team_of(actor)

    def is_combat_disabled(self) -> bool:
        """Whether nobody can fire or be hurt, as in a countdown or after the match."""
        stage = self.match.stage
        return stage is not MatchStage.LIVE and stage is not MatchStage.WARMUP

    def is_available(self, item: int) -> bool:
        taken = self.taken.get(item)
        return taken is None or taken.back_tick <= self.tick


def _bounds(level: Level) -> tuple[Vec3, Vec3]:
    corners = [level.world.mins, level.world.maxs]
    for entity in level.entities:
        if entity.solid is not None:
            corners += [entity.solid.mins, entity.solid.maxs]
    xs, ys, zs = [c.x for c in corners], [c.y for c in corners], [c.z for c in corners]
    return Vec3(min(xs), min(ys), min(zs)), Vec3(max(xs), max(ys), max(zs))

"""Visibility: keeps each player's `Sight` current, within a fixed budget for each tick.

A client draws an enemy at a past tick, where the server knew their place exactly, but from a camera that has
run on by its latency. So the enemy's volume is just their body, and the camera's is all that it can reach.

Both are made a little too large, and so hold for some ticks. When one is renewed, all that was hidden with it
is proved again at once, which is quick. Hiding more takes a search, and can wait.
"""

from typing import Final

from overtick.geom.contents import MASK_PLAYER, MASK_SHOT
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.components import AIR, MAXS, MAXS_CROUCHED, MINS, Body
from overtick.sim.events import Event, Hit, PickedUp
from overtick.sim.map_logic.entity import LogicEntity
from overtick.sim.movement import SPEED
from overtick.sim.projectiles import position_at
from overtick.sim.registry import ACTOR_MAX
from overtick.sim.replicated import PlayerInfo, Projectile
from overtick.sim.units import DT
from overtick.sim.weapons import WEAPONS
from overtick.sim.world import ComponentKey, World
from overtick_server.core.fog.occluders import Occluders
from overtick_server.core.fog.reach import Reach
from overtick_server.core.fog.shaft import Shaft, Volume
from overtick_server.core.fog.sight import Prover, Sight, Thing

_BODY_RADIUS: Final = 32.0  # It holds the model with its gun, which is wider than the hitbox.
_OVERHEAD: Final = 8.0
_ITEM_RADIUS: Final = 32.0
_RUN_PER_TICK: Final = 2.0
_LEAD: Final = 0.9
_HOLD_TICKS_MIN: Final = 2
_HOLD_TICKS_MAX: Final = 16
_SEARCHES_PER_TICK: Final = 10
_SEARCHES_SAVED_MAX: Final = 48  # For bursts, as when a player spawns.
_SEARCHES_RESERVED: Final = 24  # These are only for keeping hidden what already is.
_RETRY_TICKS_MIN: Final = 12
_RETRIES_PER_TICK_MAX: Final = 128


class _Target:
    """The volume that holds an actor's body, for as long as the origin stays near where it was."""

    def __init__(self, body: Body, at: Vec3, margin: float, lowest: float, top: float) -> None:
        self.actor: Final = body.entity
        self.volume: Final = Volume(at.x, at.y, _BODY_RADIUS + margin, lowest + MINS.z, top)
        self._margin: Final = margin
        self._lowest: Final = lowest
        self._highest: Final = at.z + margin
        self._teleports: Final = body.teleports

    def holds(self, body: Body) -> bool:
        at = body.position
        x, y = at.x - self.volume.x, at.y - self.volume.y
        is_near = x * x + y * y <= self._margin * self._margin and self._lowest <= at.z <= self._highest
        return is_near and body.teleports == self._teleports


class Visibility:
    """After every tick, `want` each sight and then `update`. Allies are never hidden."""

    def __init__(self, world: World, logics: list[LogicEntity], occluders: Occluders) -> None:
        self._sights: list[Sight] = []
        self._sight_slots: Final[list[Sight | None]] = [None] * (ACTOR_MAX + 1)
        self._world: Final = world
        self._occluders: Final = occluders
        self._reach: Final = Reach(world, logics, occluders)
        self._prover: Final = Prover(Shaft(occluders))
        self._by_actor: Final[list[_Target | None]] = [None] * (ACTOR_MAX + 1)
        self._projectiles: Final[dict[int, Thing]] = {}
        self._hold_ticks = _HOLD_TICKS_MIN
        self._has_teams: Final = world.traits.teams
        self._next_pair = 0

    def want(self, actor: int, delay_s: float) -> None:
        """Asks for a player's sight in this tick. `delay_s` is how far their camera runs ahead."""
        sight = self._sight_slots[actor]
        if sight is None:
            sight = self._sight_slots[actor] = Sight(actor)
            self._sights.append(sight)
        if sight.wanted_tick != self._world.tick or delay_s > sight.wanted_delay_s:
            sight.wanted_tick, sight.wanted_delay_s = self._world.tick, delay_s

    def sight(self, actor: int) -> Sight:
        sight = self._sight_slots[actor]
        assert sight is not None, "nobody wants this sight"
        return sight

    def update(self, changed: list[ComponentKey], events: list[Event]) -> None:
        prover, tick = self._prover, self._world.tick
        for unwanted in [sight for sight in self._sights if sight.wanted_tick != tick]:
            self._sights.remove(unwanted)
            self._sight_slots[unwanted.actor] = None
        sights = self._sights
        # A crowd has many more pairs to prove, so its volumes are made to hold for longer.
        self._hold_ticks = max(_HOLD_TICKS_MIN, min(_HOLD_TICKS_MAX, len(self._world.pawns) // 4))
        prover.searches_left = min(_SEARCHES_SAVED_MAX, prover.searches_left + _SEARCHES_PER_TICK)
        for event in events:
            if isinstance(event, Hit) and (pushed := self._sight_slots[event.actor]) is not None:
                pushed.until_tick = 0  # The push changes where they can get to.
        renewed = [sight for sight in sights if self._renew(sight)]
        targets = self._update_targets(sights, changed)
        self._update_things(sights, changed, events)
        for sight in renewed:
            for target in targets:
                if sight.hidden[target.actor]:
                    sight.check(target.actor, target.volume, prover)
            for thing in list(sight.things.values()):
                sight.check_thing(self._refreshed(thing), prover)
        self._hide_more(sights, targets)

    def _renew(self, sight: Sight) -> bool:
        """Returns whether the sight needed new volumes."""
        world, pawn = self._world, self._world.pawn(sight.actor)
        body, is_alive = pawn.body, pawn.vitals.alive()
        is_same = body.teleports == sight.teleports and is_alive == sight.is_alive
        if is_same and world.tick < sight.until_tick and sight.wanted_delay_s <= sight.delay_s:
            return False
        # Each player has their own turn, so that the renewals of a crowd spread over the ticks.
        ticks = self._hold_ticks - (world.tick + sight.actor) % self._hold_ticks
        sight.until_tick, sight.delay_s = world.tick + ticks, sight.wanted_delay_s + DT
        sight.teleports, sight.is_alive = body.teleports, is_alive
        sight.place(self._reach.camera_volumes(body, sight.delay_s + ticks * DT))
        return True

    def _update_targets(self, sights: list[Sight], changed: list[ComponentKey]) -> list[_Target]:
        targets: list[_Target] = []
        for entity, kind in changed:
            if kind is PlayerInfo:
                self._reveal_unless_enemy(entity, sights)
        for pawn in self._world.pawns:
            body, actor = pawn.body, pawn.body.entity
            target = self._by_actor[actor]
            if body.flying:
                if target is not None:
                    self._reveal_unless_enemy(actor, sights)
                continue
            if target is None or not target.holds(body):
                target = self._by_actor[actor] = self._target_of(body)
                for sight in sights:
                    if sight.hidden[actor]:
                        sight.check(actor, target.volume, self._prover)
            targets.append(target)
        return targets

    def _reveal_unless_enemy(self, actor: int, sights: list[Sight]) -> None:
        """A player may have changed sides, or left play. Both count in both directions."""
        world, body, own = self._world, self._world.bodies.get(actor), self._sight_slots[actor]
        is_out = body is None or body.flying
        if is_out:
            self._by_actor[actor] = None
        for sight in sights:
            if is_out or world.are_allies(sight.actor, actor):
                sight.set_hidden(actor, False)
        if own is not None:
            for other in world.players:
                if world.are_allies(actor, other):
                    own.set_hidden(other, False)

    def _target_of(self, body: Body) -> _Target:
        at, margin = body.position, self._hold_ticks * _RUN_PER_TICK
        lowest, level = at.z, self._world.level.world
        if body.ground == AIR and body.velocity.z < 0.0:
            lowest = level.trace(at, at.raised(-margin), MINS, MAXS_CROUCHED, MASK_PLAYER).end.z
        # A volume that lies ahead of a runner holds for twice as long.
        ahead = body.velocity.with_z(0.0) * (_LEAD * margin / max(SPEED, body.velocity.flat_length()))
        at = level.trace(at, at + ahead, MINS, MAXS_CROUCHED, MASK_PLAYER).end
        top = at.z + MAXS.z + _OVERHEAD + margin
        top = self._occluders.ceiling_over(at.x, at.y, _BODY_RADIUS + margin, at.z, top)
        return _Target(body, at, margin, lowest, top)

    def _update_things(self, sights: list[Sight], changed: list[ComponentKey], events: list[Event]) -> None:
        """A thing starts hidden from those who cannot see its actor, if they cannot see it either."""
        world = self._world
        for entity, kind in changed:
            if kind is Projectile:
                path, thing = world.projectiles.get(entity), self._projectiles.get(entity)
                if thing is not None:
                    thing.volume_tick, thing.is_gone = 0, path is None
                    self._check_again(self._refreshed(thing), sights)
                    if path is None:
                        del self._projectiles[entity]
                elif path is not None:
                    self._projectiles[entity] = Thing(entity, path.owner, self._flight_volume(path))
                    self._projectiles[entity].volume_tick = world.tick
                    self._add_thing(self._projectiles[entity], sights)
        for event in events:
            if isinstance(event, PickedUp):
                at = world.items[event.item].position
                volume = Volume(at.x, at.y, _ITEM_RADIUS, at.z - 15.0, at.z + _ITEM_RADIUS)
                self._add_thing(Thing(event.item, event.actor, volume), sights)

    def _add_thing(self, thing: Thing, sights: list[Sight]) -> None:
        for sight in sights:
            if sight.hidden[thing.actor] or thing.entity in sight.things:
                sight.check_thing(thing, self._prover)

    def _check_again(self, thing: Thing, sights: list[Sight]) -> None:
        for sight in sights:
            if thing.entity in sight.things:
                sight.check_thing(thing, self._prover)

    def _refreshed(self, thing: Thing) -> Thing:
        world = self._world
        path, taken = world.projectiles.get(thing.entity), world.taken.get(thing.entity)
        if path is not None and thing.volume_tick != world.tick:
            thing.volume, thing.volume_tick = self._flight_volume(path), world.tick
        elif path is None and (taken is None or taken.back_tick <= world.tick):
            thing.is_gone = True
        return thing

    def _flight_volume(self, path: Projectile) -> Volume:
        """It holds the projectile and its blast until every sight has been renewed."""
        tick, level = float(self._world.tick), self._world.level.world
        start = position_at(path, tick)
        end = level.trace(start, position_at(path, tick + self._hold_ticks + 1.0), ZERO, ZERO, MASK_SHOT).end
        glow = 8.0 + WEAPONS[path.weapon].splash * 0.5
        lower = start if start.z < end.z else end
        bottom = level.trace(lower, lower + Vec3(0.0, 0.0, -glow), ZERO, ZERO, MASK_SHOT).end.z
        return Volume(
            start.x, start.y, (end - start).flat_length() + glow, bottom, max(start.z, end.z) + glow
        )

    def _hide_more(self, sights: list[Sight], targets: list[_Target]) -> None:
        """Goes round the visible pairs."""
        pairs, prover = len(sights) * len(targets), self._prover
        reserved = min(prover.searches_left, _SEARCHES_RESERVED)
        prover.searches_left -= reserved
        for _ in range(min(_RETRIES_PER_TICK_MAX, (pairs + _RETRY_TICKS_MIN - 1) // _RETRY_TICKS_MIN)):
            self._next_pair = (self._next_pair + 1) % pairs
            sight, target = sights[self._next_pair // len(targets)], targets[self._next_pair % len(targets)]
            actor = target.actor
            if (
                not sight.hidden[actor]
                and actor != sight.actor
                and not (self._has_teams and self._world.are_allies(sight.actor, actor))
            ):
                sight.check(actor, target.volume, prover)
        prover.searches_left += reserved

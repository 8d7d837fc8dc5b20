"""Expedition: up to four players, with a few lives each, try to reach the exit of a world."""

from msgspec.structs import replace

from overtick.geom.contents import MASK_PLAYER
from overtick.sim.command import Command
from overtick.sim.components import MAXS, MINS
from overtick.sim.enemies import HEALTH, SPECIES_BY_KIND, Enemy
from overtick.sim.events import Died, Event, Milestone, PickedUp, Reached
from overtick.sim.items import KIND_BY_NAME
from overtick.sim.kinds import TICK_MAX, MatchStage, Team
from overtick.sim.modes.base import GameMode, Leader
from overtick.sim.modes.saved_player import SavedPlayer
from overtick.sim.modes.savepoint import Savepoint
from overtick.sim.modes.spawning import SpawnPoint, spawn_point_at
from overtick.sim.registry import ACTOR_MAX, FIRST_PLACED, MATCH
from overtick.sim.replicated import Collectibles, Creature, Explorer, ItemRespawn, MatchState
from overtick.sim.space import NOBODY
from overtick.sim.traits import ARENA_SPAWNS, START_SPAWNS, Objective, Traits
from overtick.sim.units import ticks
from overtick.sim.weapons import INFINITE_AMMO, STINGER, WEAPONS, give

LIVES_AFTER_LOSS = 3
LIVES_MAX = 9
ENEMIES_MAX = 200
INVINCIBLE_TICKS = ticks(2)
_CORPSE_TICKS = ticks(2)
_TREASURE = KIND_BY_NAME["item_treasure"]
_LIFE = KIND_BY_NAME["item_life"]


class Expedition(GameMode):
    """The players are the red team, and share their keys and their treasure."""

    traits = Traits(
        "expedition",
        "Expedition",
        "Up to four players reach the exit of each world together.",
        score_limit=0,
        default_map="world1",
        map_mode="expedition",
        spawn_points=(START_SPAWNS, ARENA_SPAWNS),
        campaign=True,
        objective=Objective.EXIT,
        players_min=1,
        players_max=4,
        warmup=False,
        limits=False,
        respawn_s=1.0,
        waiting_text="Back at the next checkpoint",
        self_damage=False,
        one_hit=True,
        firing_ends_protection=False,
        doors_hurt=False,  # Any damage kills here, and a closing door should not.
        health_items=False,  # They would be of no use.
        items_in_instagib=True,
        item_respawn_s=5,  # Whatever a passage needs must be back for the next try.
        locked_doors=True,
        fills_with_bots=False,
        platforming=True,
    )
    last_player_id = ACTOR_MAX - ENEMIES_MAX

    def setup(self) -> None:
        self.enemies: dict[int, Enemy] = {}
        self._corpses: dict[int, int] = {}
        self._checkpoint = 0  # The last checkpoint that anyone reached.
        self._checkpoint_tick = 0
        self._keys = 0
        treasure = sum(item.kind == _TREASURE for item in self.world.items.values())
        secrets = len(self.world.level.of_kind("trigger_secret", self.traits.map_mode))
        self.world.publish(MATCH, Collectibles(treasure_total=treasure, secrets_total=secrets))

    def join(self, actor: int, requested: Team) -> None:
        self.update_player(actor, team=Team.RED)
        if actor not in self.world.explorers:
            self.world.publish(actor, Explorer(self.world.rules.lives, self._checkpoint))
        self.world.vitals[actor].keys = self._keys

    def carry_over(self, saved: SavedPlayer, previous_match: MatchState) -> SavedPlayer:
        if saved.explorer is None:
            return SavedPlayer()
        lost = previous_match.stage is MatchStage.OVER and previous_match.winning_team is not Team.RED
        return SavedPlayer(explorer=Explorer(LIVES_AFTER_LOSS if lost else max(1, saved.explorer.lives)))

    def save(self, actor: int, saved: SavedPlayer) -> SavedPlayer:
        return replace(saved, explorer=self.world.explorers.get(actor))

    def restore(self, actor: int, saved: SavedPlayer) -> None:
        if (explorer := saved.explorer) is not None:
            is_revived = explorer.lives == 0 and self._checkpoint_tick > saved.left_tick
            self.world.publish(actor, Explorer(1, self._checkpoint) if is_revived else explorer)

    def begin(self) -> None:
        world, map_mode = self.world, self.traits.map_mode
        placed = [e for e in world.level.entities if e.kind in SPECIES_BY_KIND and e.in_mode(map_mode)]
        for actor, entity in zip(range(ACTOR_MAX, ACTOR_MAX - ENEMIES_MAX, -1), placed, strict=False):
            if point := spawn_point_at(world.level, entity.origin, entity.yaw):
                enemy = self.enemies[actor] = Enemy(world, entity, world.add_actor(actor, point.position))
                world.vitals[actor].health = HEALTH[enemy.species]
                world.publish(actor, Creature(enemy.species))

    def resume(self, savepoint: Savepoint) -> None:
        world = self.world
        checkpoints = [each.index for each in world.level.of_kind("trigger_checkpoint", self.traits.map_mode)]
        is_fresh = world.match.stage is MatchStage.LIVE and not self._checkpoint
        if not is_fresh or savepoint.digest != world.level.digest or savepoint.checkpoint not in checkpoints:
            return
        self._checkpoint, self._checkpoint_tick = savepoint.checkpoint, world.tick
        self._restore_world(savepoint)
        for actor, explorer in list(world.explorers.items()):
            world.publish(actor, replace(explorer, checkpoint=savepoint.checkpoint))
            world.vitals[actor].keys = savepoint.keys
            for index, weapon in enumerate(WEAPONS):
                if savepoint.owned >> index & 1:
                    give(world.inventories[actor], index, 2 * weapon.ammo_pickup)
            if world.vitals[actor].alive():
                self.spawn(actor)

    def _restore_world(self, savepoint: Savepoint) -> None:
        world = self.world
        taken = {entity for entity in savepoint.taken if entity in world.items}
        for entity in taken:
            world.publish(entity, ItemRespawn(TICK_MAX))
        for saved in savepoint.logic:
            if saved.entity in self.map_logic.by_entity:
                world.publish(saved.entity, saved.state_at(world.tick))
        self.map_logic.place(world)
        treasure = sum(world.items[entity].kind == _TREASURE for entity in taken)
        found = world.collectibles[MATCH]
        secrets = max(0, min(savepoint.secrets, found.secrets_total))
        world.publish(MATCH, replace(found, treasure=treasure, secrets=secrets))

    def may_spawn(self, actor: int) -> bool:
        return self.world.explorers[actor].lives > 0

    def spawn(self, actor: int) -> bool:
        """A new life keeps the weapons of the last, as the way ahead may need them."""
        inventory = self.world.inventories[actor]
        if not super().spawn(actor):
            return False
        if inventory.owns(STINGER):
            self.world.outfit(actor, self.world.vitals[actor], inventory)
        self.world.vitals[actor].protected_until = self.world.tick + INVINCIBLE_TICKS
        self.world.vitals[actor].health = 100
        return True

    def spawn_points_for(self, actor: int) -> list[SpawnPoint]:
        world, index = self.world, self.world.explorers[actor].checkpoint
        if index:
            at, yaw = world.level.entities[index].origin, world.level.entities[index].yaw
            floor = world.space.trace(at, at.raised(-256.0), MINS, MAXS, MASK_PLAYER, NOBODY)
            if point := spawn_point_at(world.level, floor.end if floor.fraction < 1.0 else at, yaw):
                return [point]
        return self.spawn_points[Team.NONE][:1]

    def equip(self, actor: int) -> None:
        self.arm(actor, STINGER, INFINITE_AMMO)

    def commands(self) -> dict[int, Command]:
        return {actor: enemy.command for actor, enemy in self.enemies.items()}

    def run_creatures(self) -> None:
        world = self.world
        players = [world.bodies[actor] for actor in world.explorers if world.vitals[actor].alive()]
        for actor, enemy in self.enemies.items():
            if world.vitals[actor].alive():
                enemy.act(world, players)

    def on_event(self, event: Event) -> None:
        if isinstance(event, Died) and event.actor in self.enemies:
            self._corpses[event.actor] = self.world.tick + _CORPSE_TICKS
            self.map_logic.fire(self.world, FIRST_PLACED + self.enemies.pop(event.actor).index, event.killer)
        elif isinstance(event, Died) and event.actor in self.world.explorers:
            self._add_lives(event.actor, -1)
        elif isinstance(event, PickedUp):
            self._collect(event.actor, self.world.items[event.item].kind)
        elif isinstance(event, Reached):
            self._reach(event)

    def step(self) -> None:
        world, playing = self.world, self.playing()
        for actor in [actor for actor, gone_tick in self._corpses.items() if world.tick >= gone_tick]:
            del self._corpses[actor]
            world.remove_actor(actor)
        self._share_keys()
        if world.match.stage is MatchStage.LIVE and playing and not any(map(self.may_spawn, playing)):
            self.finish(Leader(0))

    def leader(self) -> Leader:
        team = self.world.match.winning_team
        return Leader(int(team is Team.RED), team=team)

    def _share_keys(self) -> None:
        """A key that one player has gained or used since the last tick is gained or used by all."""
        holders = [self.world.vitals[actor] for actor in self.world.explorers]
        changed = 0
        for vitals in holders:
            changed |= vitals.keys ^ self._keys
        self._keys ^= changed
        for vitals in holders:
            vitals.keys = self._keys

    def _collect(self, actor: int, kind: int) -> None:
        if kind == _LIFE:
            self._add_lives(actor, 1)
        elif kind == _TREASURE:
            found = self.world.collectibles[MATCH]
            self.world.publish(MATCH, replace(found, treasure=found.treasure + 1))
            self.scoreboard.award(actor, 1)
            if found.treasure + 1 == found.treasure_total:
                for explorer in list(self.world.explorers):
                    self._add_lives(explorer, 1)

    def _reach(self, event: Reached) -> None:
        world, index = self.world, event.entity - FIRST_PLACED
        if event.milestone is Milestone.EXIT:
            self.finish(Leader(1, team=Team.RED))
        elif event.milestone is Milestone.SECRET:
            found = world.collectibles[MATCH]
            world.publish(MATCH, replace(found, secrets=found.secrets + 1))
        elif event.milestone is Milestone.CHECKPOINT and world.explorers[event.actor].checkpoint != index:
            self._checkpoint, self._checkpoint_tick = index, world.tick
            for actor, explorer in list(world.explorers.items()):
                if actor == event.actor or explorer.lives == 0:
                    world.publish(actor, Explorer(max(1, explorer.lives), index))
        elif event.milestone is Milestone.CHECKPOINT and event in world.events:
            world.events.remove(event)  # A return to one's own checkpoint is not announced.

    def _add_lives(self, actor: int, lives: int) -> None:
        explorer = self.world.explorers[actor]
        self.world.publish(actor, replace(explorer, lives=max(0, min(LIVES_MAX, explorer.lives + lives))))
        if lives > 0:
            self.world.events.append(Reached(actor, Milestone.EXTRA_LIFE))

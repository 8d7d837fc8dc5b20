"""The base class of game modes: the methods that the match controller calls, and their defaults."""

from random import Random
from typing import Any, ClassVar, NamedTuple

from msgspec.structs import replace

from overtick.errors import UserError
from overtick.sim.command import Command
from overtick.sim.events import Event
from overtick.sim.kinds import MatchStage, Team
from overtick.sim.modes import spawning
from overtick.sim.modes.saved_player import SavedPlayer
from overtick.sim.modes.savepoint import Savepoint
from overtick.sim.modes.scoreboard import Scoreboard
from overtick.sim.modes.spawning import SPAWNING_TEAMS, SpawnPoint, spawn_entities, spawn_points
from overtick.sim.registry import ACTOR_MAX, MATCH
from overtick.sim.replicated import MatchState
from overtick.sim.simulation import Simulation
from overtick.sim.traits import Traits
from overtick.sim.units import ticks
from overtick.sim.weapons import INFINITE_AMMO, LANCE, STINGER, give

SPAWN_HEALTH = 125
PROTECTED_TICKS = ticks(1.5)


class Leader(NamedTuple):
    """The player or team that is ahead. In a tie there is neither a player nor a team."""

    score: int
    player: int = 0
    team: Team = Team.NONE


class GameMode:
    """A mode overrides only the methods in which it differs. It runs on the server alone.

    The constructor raises UserError for a map that the mode cannot be played on.
    """

    traits: ClassVar[Traits]
    last_player_id = ACTOR_MAX  # The ids above this are kept for the mode's own creatures.

    def __init__(self, simulation: Simulation, scoreboard: Scoreboard, random: Random) -> None:
        self.world = world = simulation.world
        self.map_logic = simulation.map_logic
        self.scoreboard = scoreboard
        self.random = random
        self.teams_locked = False  # Players then get the team that they ask for, and nobody is moved.
        self.reserved_spawn_points: dict[int, SpawnPoint] = {}  # Each is used for one spawn.
        level, traits = world.level, world.traits
        self.spawn_points = {team: spawn_points(level, traits, team) for team in SPAWNING_TEAMS}
        if not all(self.spawn_points.values()):
            fault = "only spawn points inside solid" if spawn_entities(level, traits) else "no spawn point"
            raise UserError(f"map {level.name} cannot be played as {traits.name}: it has {fault}")
        self.setup()

    def setup(self) -> None:
        """Creates the mode's own state, once for each match. Raises UserError for an unfit map."""

    def join(self, actor: int, requested: Team) -> None:
        """Puts a player who wants to play on a team, or in the queue."""
        self.update_player(actor, team=Team.NONE)

    def team_for(self, actor: int, requested: Team) -> Team:
        """The team that a player would be on after asking for one."""
        return self.world.team_of(actor)

    def carry_over(self, saved: SavedPlayer, previous_match: MatchState) -> SavedPlayer:
        """Returns what a player keeps in this match from the one before."""
        return SavedPlayer()

    def save(self, actor: int, saved: SavedPlayer) -> SavedPlayer:
        """Adds the mode's own part to what is kept of a player who leaves."""
        return saved

    def restore(self, actor: int, saved: SavedPlayer) -> None:
        """Gives a joining player the mode's own part of what was saved."""

    def resume(self, savepoint: Savepoint) -> None:
        """Goes on from a savepoint of the player who owns the server, if the mode has any."""

    def on_leave_play(self, actor: int) -> None:
        """Takes a player out of play, before they leave, spectate or change team."""
        self.world.disown(actor)
        self.world.vitals[actor].health = 0

    def winner_by_forfeit(self, actor: int) -> Leader | None:
        """Returns who wins if this player quits a match that is under way, or None if the match goes on."""
        return None

    def choose_for_rebalance(self, actors: list[int]) -> int:
        """Picks the player whose removal disturbs play least.

        It prefers a bot, then a queued player, then one of the larger team, and last of all the newest.
        """
        world = self.world
        teams = [player.team for player in world.players.values()]

        def rank(actor: int) -> tuple[int, ...]:
            player = world.players[actor]
            is_dead_bot = player.bot and not world.vitals[actor].alive()
            return player.bot, player.queue, teams.count(player.team), not self.is_busy(actor), is_dead_bot

        return max(reversed(actors), key=rank)

    def is_busy(self, actor: int) -> bool:
        """Whether the player is doing something for the team, so that another should be moved instead."""
        return False

    def may_rebalance(self, actor: int) -> bool:
        """Whether the server may now put the player on the other team, or remove a bot that it can spare."""
        return self.world.match.stage is not MatchStage.OVER

    def begin(self) -> None:
        """Called just before the match starts, when scores and items have been reset."""

    def clock_end_tick(self, deadline_tick: int) -> int:
        """Returns the tick that the clock counts down to. It is called when a countdown ends."""
        return deadline_tick

    def may_spawn(self, actor: int) -> bool:
        """Whether a dead player may respawn now. One who may not flies about and watches."""
        return True

    def spawn(self, actor: int) -> bool:
        """Starts a player's new life. Returns False if there is no room just now."""
        reserved = self.reserved_spawn_points.pop(actor, None)
        points = [reserved] if reserved else self.spawn_points_for(actor)
        point = spawning.choose_spawn_point(self.world, actor, points, self.random)
        if point is not None:
            spawning.spawn(self.world, actor, point, SPAWN_HEALTH, PROTECTED_TICKS)
            self.world.bodies[actor].speed_percent = 100
            if self.world.rules.instagib:
                self.arm(actor, LANCE, INFINITE_AMMO)
            else:
                self.equip(actor)
        return point is not None

    def spawn_points_for(self, actor: int) -> list[SpawnPoint]:
        return self.spawn_points[self.world.team_of(actor)]

    def equip(self, actor: int) -> None:
        self.arm(actor, STINGER, 100)

    def commands(self) -> dict[int, Command]:
        """Returns this tick's commands for the mode's own creatures."""
        return {}

    def run_creatures(self) -> None:
        """Lets those creatures think and attack. It is called once a tick while the match is live."""

    def on_event(self, event: Event) -> None:
        """Called for each event while the match is live."""

    def step(self) -> None:
        """Called once a tick, in every stage."""

    def leader(self) -> Leader:
        ranking = sorted((self.scoreboard.stats[actor].points, actor) for actor in self.playing())
        if not ranking:
            return Leader(0)
        points, actor = ranking[-1]
        return Leader(points, 0 if len(ranking) > 1 and ranking[-2][0] == points else actor)

    def next_order(self) -> list[int]:
        """The order in which the players join the next match."""
        return list(self.world.players)

    def playing(self) -> list[int]:
        return [actor for actor, player in self.world.players.items() if player.team is not Team.SPECTATOR]

    def arm(self, actor: int, weapon: int, ammo: int) -> None:
        inventory = self.world.inventories[actor]
        give(inventory, weapon, ammo)
        inventory.weapon = weapon

    def finish(self, winner: Leader) -> None:
        tick = self.world.tick
        self.update_match(
            stage=MatchStage.OVER, ends_tick=tick, winner=winner.player, winning_team=winner.team
        )

    def update_player(self, actor: int, **changes: Any) -> None:
        self.world.publish(actor, replace(self.world.players[actor], **changes))

    def update_match(self, **changes: Any) -> None:
        self.world.publish(MATCH, replace(self.world.match, **changes))

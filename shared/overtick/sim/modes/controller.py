"""The course of a match in any mode: warm-up, countdown, respawns, limits and overtime."""

from random import Random

from overtick.geom.vec import ZERO
from overtick.sim.damage import recent_attacker
from overtick.sim.events import Died, Event, Fired, Hit
from overtick.sim.kinds import Cause, MatchStage, Team
from overtick.sim.modes.catalogue import MODES
from overtick.sim.modes.saved_player import SavedPlayer
from overtick.sim.modes.scoreboard import PlayerStats, Scoreboard
from overtick.sim.registry import MATCH
from overtick.sim.replicated import ItemRespawn, MatchState, PlayerInfo, Projectile
from overtick.sim.simulation import Simulation
from overtick.sim.units import TICK_RATE, ticks

COUNTDOWN_TICKS = ticks(3)
_LOADING_TICKS = ticks(10)  # The longest that a match waits for people who are loading its map.
_SCORE_REFRESH_TICKS = 256  # Accuracy and ping drift all the time, so they are not sent at once.
_RESPAWN_CHECK_TICKS = 8


class MatchController:
    """Runs on the server alone, after each step of the simulation. Raises UserError for an unfit map."""

    def __init__(self, simulation: Simulation, random: Random) -> None:
        self.world = world = simulation.world
        self.scoreboard = Scoreboard(world)
        self.mode = MODES[world.rules.mode](simulation, self.scoreboard, random)
        self._absent: dict[int, Team] = {}  # The people who are loading the map, and their wishes.
        self._reload_deadlines: dict[int, int] = {}  # Of those who play while a new connection loads it.
        self._respawn_ticks = ticks(world.traits.respawn_s)
        self._spawn_ticks: dict[int, int] = {}
        self._unannounced: list[Died] = []  # Counted between ticks, and told with the next.
        self._cleared_tick = 0  # Scores from before this, as of a warm-up, no longer count.
        self._is_wrapped_up = False
        self._deadline_tick = 0
        self._patience_tick = world.tick + _LOADING_TICKS
        self._is_waiting = True  # For the people who were there when the map opened, to load it.
        # What is left of the warm-up. It stands still without enough players, and no one can wind it back.
        self._warmup_ticks = world.rules.warmup_s * TICK_RATE

    def join(self, actor: int, name: str, bot: bool, wish: Team, saved: SavedPlayer) -> None:
        """A person takes part only after `arrive`, and holds a place till then only as the map opens."""
        point = self.mode.spawn_points[Team.NONE][0]
        body = self.world.add_actor(actor)
        body.teleport(point.position, point.yaw, ZERO)
        body.flying = True
        self.world.publish(actor, PlayerInfo(name, Team.SPECTATOR, bot, ready=bot))
        self.scoreboard.stats[actor] = (
            saved.player_stats if saved.left_tick >= self._cleared_tick else PlayerStats()
        )
        self.scoreboard.publish(actor)
        self._spawn_ticks[actor] = saved.spawn_tick
        self.mode.restore(actor, saved)
        if not bot:
            self._absent[actor] = wish
        if wish is not Team.SPECTATOR and (bot or self._is_waiting):
            self.mode.join(actor, wish)

    def reconnect(self, actor: int) -> None:
        """The player stays in play, but must `arrive` again in good time."""
        if actor not in self._absent:
            self._reload_deadlines.setdefault(actor, self.world.tick + _LOADING_TICKS)

    def arrive(self, actor: int) -> None:
        self._reload_deadlines.pop(actor, None)
        wish = self._absent.pop(actor, Team.SPECTATOR)
        if wish is not Team.SPECTATOR and self.wish_of(actor) is Team.SPECTATOR:
            self.mode.join(actor, wish)

    def save(self, actor: int) -> SavedPlayer:
        player_stats, spawn_tick = self.scoreboard.stats[actor], self._spawn_ticks.get(actor, 0)
        return self.mode.save(actor, SavedPlayer(self.world.tick, player_stats, spawn_tick))

    def withdraw(self, actor: int) -> None:
        """A player quits play, by whatever way. That may forfeit the match; to quit alive is to die."""
        world = self.world
        is_playing = world.team_of(actor) is not Team.SPECTATOR
        if is_playing and self._is_under_way() and (winner := self.mode.winner_by_forfeit(actor)):
            self.mode.finish(winner)
        dies = world.vitals[actor].alive() and not world.is_combat_disabled()
        self.mode.leave(actor)
        self._spawn_ticks.setdefault(actor, world.tick + self._respawn_ticks)
        if dies:
            death = Died(actor, recent_attacker(world, actor), Cause.HURT, world.bodies[actor].position)
            self._count(death, world.match.stage is MatchStage.LIVE)
            self._unannounced.append(death)

    def leave(self, actor: int) -> SavedPlayer:
        """By itself it costs the player nothing: `withdraw` first, unless the server needs the place."""
        saved = self.save(actor)
        self.mode.leave(actor)
        self.world.remove_actor(actor)
        self._absent.pop(actor, None)
        self._reload_deadlines.pop(actor, None)
        self._spawn_ticks.pop(actor, None)
        del self.scoreboard.stats[actor]
        return saved

    def choose_team(self, actor: int, wish: Team) -> None:
        """NONE asks to play on any team. A change of sides that cannot be granted changes nothing."""
        if actor in self._absent:
            self._give_up_place(actor, wish)
            return
        wants_to_play = self.wish_of(actor) is not Team.SPECTATOR
        stays = wish is Team.NONE or self.world.team_of(actor) in (wish, self.mode.team_for(actor, wish))
        if self._is_over() or (wants_to_play and stays and wish is not Team.SPECTATOR):
            return
        self.withdraw(actor)
        if self._is_over() and wish is not Team.SPECTATOR:
            return  # A forfeit is no way onto the winning team.
        self.mode.update_player(actor, team=Team.SPECTATOR, queue=0)
        if wish is not Team.SPECTATOR:
            self.mode.join(actor, wish)

    def wish_of(self, actor: int) -> Team:
        """The team that the player is on or waits for; SPECTATOR only for one who does not want to play."""
        player = self.world.players[actor]
        return self._absent.get(actor, Team.NONE if player.queue else player.team)

    def set_ready(self, actor: int, ready: bool) -> None:
        self.mode.update_player(actor, ready=ready)

    def all_ready(self) -> bool:
        return all(self.world.players[actor].ready for actor in self.mode.playing())

    def step(self) -> None:
        world = self.world
        before = world.match
        self._check_loading()
        if before.stage is MatchStage.LIVE:
            self.mode.run_creatures()
        deaths = self._count_events()
        self.mode.step()
        if world.match.stage is MatchStage.WARMUP:
            self._warm_up()
        elif world.match.stage is not MatchStage.OVER:
            self._play(deaths or world.match is not before)
        if self._is_over() and not self._is_wrapped_up:
            self._is_wrapped_up = True
            for actor, player in list(world.players.items()):
                self.set_ready(actor, player.bot)
                self.scoreboard.publish(actor)
        if deaths or world.tick % _RESPAWN_CHECK_TICKS == 0:
            self._respawn()
        if (actor := world.tick % _SCORE_REFRESH_TICKS) in world.players:
            self.scoreboard.publish(actor)

    def _check_loading(self) -> None:
        """Frees the places of those who take too long over the map, unless no one else is waiting."""
        world = self.world
        if self._is_waiting:
            anyone_waits = any(not p.bot and actor not in self._absent for actor, p in world.players.items())
            if not self._absent or (anyone_waits and world.tick >= self._patience_tick):
                self._is_waiting = False
                for actor, wish in self._absent.items():
                    self._give_up_place(actor, wish)
        for actor, deadline_tick in list(self._reload_deadlines.items()):
            if world.tick >= deadline_tick:
                del self._reload_deadlines[actor]
                self.withdraw(actor)
                self._give_up_place(actor, self.wish_of(actor))

    def _give_up_place(self, actor: int, wish: Team) -> None:
        """The player watches, and gets the wish on arriving."""
        self._absent[actor] = wish
        self.mode.update_player(actor, team=Team.SPECTATOR, queue=0)

    def _is_over(self) -> bool:
        return self.world.match.stage is MatchStage.OVER

    def _is_under_way(self) -> bool:
        """From the end of the first countdown, and between rounds too."""
        match = self.world.match
        return (
            match.stage not in (MatchStage.WARMUP, MatchStage.OVER) and self.world.tick >= match.started_tick
        )

    def _count_events(self) -> bool:
        """Returns whether anyone died."""
        events, live = self.world.events, self.world.match.stage is MatchStage.LIVE
        for event in tuple(events):
            self._count(event, live)
        events += self._unannounced
        self._unannounced.clear()
        return any(isinstance(event, Died) for event in events)

    def _count(self, event: Event, live: bool) -> None:
        stats = self.scoreboard.stats
        if isinstance(event, Fired) and event.actor in stats:
            stats[event.actor].shots += 1
        elif isinstance(event, Hit) and event.attacker in stats and event.attacker != event.actor:
            stats[event.attacker].hits += event.cause <= Cause.PULSE
        elif isinstance(event, Died):
            self._count_death(event)
        if live:
            self.mode.on_event(event)

    def _count_death(self, death: Died) -> None:
        stats = self.scoreboard.stats
        if death.actor in stats:
            stats[death.actor].deaths += 1
            self.scoreboard.publish(death.actor)
        if death.killer in stats and death.killer != death.actor:
            stats[death.killer].kills += 1
            if self.world.match.stage is MatchStage.WARMUP:
                self.scoreboard.award(death.killer, 1)  # For practice: the start clears it.

    def _warm_up(self) -> None:
        world, mode = self.world, self.mode
        playing = mode.playing()
        one_sided = world.traits.teams and len({world.team_of(actor) for actor in playing}) < 2
        if len(playing) < world.traits.players_min or one_sided or self._is_waiting:
            mode.update_match(ends_tick=0)
        elif not self._warmup_ticks or self.all_ready() or not world.traits.warmup:
            self._begin(COUNTDOWN_TICKS if world.rules.warmup_s and world.traits.warmup else 0)
        else:
            mode.update_match(ends_tick=world.tick + self._warmup_ticks)
            self._warmup_ticks -= 1

    def _begin(self, countdown_ticks: int) -> None:
        world = self.world
        start_tick = world.tick + countdown_ticks
        limited = world.rules.time_limit_s and world.traits.limits
        self._deadline_tick = start_tick + world.rules.time_limit_s * TICK_RATE if limited else 0
        world.publish(MATCH, MatchState(started_tick=start_tick))
        self.scoreboard.clear()
        self._cleared_tick = world.tick
        for item in list(world.taken):
            world.retract(item, ItemRespawn)
        self.mode.map_logic.reset(world)
        self.mode.begin()
        self._count_down(countdown_ticks)

    def _count_down(self, countdown_ticks: int) -> None:
        world = self.world
        self.mode.update_match(stage=MatchStage.COUNTDOWN, ends_tick=world.tick + countdown_ticks)
        for projectile in list(world.projectiles):
            world.retract(projectile, Projectile)
        for actor in world.players:
            world.vitals[actor].health = 0
            self._spawn_ticks[actor] = 0
        world.space.hitboxes = [
            hitbox for hitbox in world.space.hitboxes if hitbox.entity not in world.players
        ]
        self._respawn()

    def _play(self, score_may_have_changed: bool) -> None:
        world, match = self.world, self.world.match
        if match.stage is MatchStage.COUNTDOWN and world.tick >= match.ends_tick:
            self._spawn_ticks = {actor: 0 for actor in world.players if not world.vitals[actor].alive()}
            self._respawn()  # Whoever changed sides in the countdown is in time for the round.
            self.mode.update_match(
                stage=MatchStage.LIVE, ends_tick=self.mode.clock_end_tick(self._deadline_tick)
            )
            self._warmup_ticks = world.rules.warmup_s * TICK_RATE
        elif match.stage is MatchStage.ROUND_OVER and world.tick >= match.ends_tick:
            self._count_down(COUNTDOWN_TICKS)
        if world.traits.limits and (
            score_may_have_changed or world.tick % TICK_RATE == match.started_tick % TICK_RATE
        ):
            self._check_limits()

    def _check_limits(self) -> None:
        """A tie at either limit goes to overtime, which the next lead ends."""
        leader, goal = self.mode.leader(), self.world.score_to_win
        if 0 < goal <= leader.score or 0 < self._deadline_tick <= self.world.tick:
            if leader.player or leader.team is not Team.NONE:
                self.mode.finish(leader)
            else:
                self.mode.update_match(overtime=True)

    def _respawn(self) -> None:
        """Brings back the dead whose wait is over, and lets those who may not play fly and watch."""
        world = self.world
        for actor, player in world.players.items():
            body, vitals = world.bodies[actor], world.vitals[actor]
            if player.team is Team.SPECTATOR:
                body.flying, vitals.health = True, 0
            elif (
                not vitals.alive() and actor not in self._absent and world.match.stage is not MatchStage.OVER
            ):
                if world.tick < self._spawn_ticks.setdefault(actor, world.tick + self._respawn_ticks):
                    continue
                if not self.mode.may_spawn(actor):
                    body.flying = True
                elif self.mode.spawn(actor):
                    del self._spawn_ticks[actor]

"""The match controller: players join, load the map, change teams and leave, and events reach the mode."""

from random import Random

from overtick.geom.vec import ZERO
from overtick.sim.damage import recent_attacker
from overtick.sim.events import Announced, Died, Event, KillerStatus
from overtick.sim.kinds import Cause, Hue, MatchStage, Team
from overtick.sim.modes.catalogue import MODES
from overtick.sim.modes.match_flow import MatchFlow
from overtick.sim.modes.medals import award_medals
from overtick.sim.modes.saved_player import SavedPlayer
from overtick.sim.modes.scoreboard import PlayerStats, Scoreboard
from overtick.sim.registry import MATCH
from overtick.sim.replicated import PlayerInfo, Survivors
from overtick.sim.simulation import Simulation
from overtick.sim.units import ticks

_LOADING_TICKS = ticks(10)  # The longest that a match waits for people who are loading its map.
_SCORE_REFRESH_TICKS = 256  # Accuracy and ping drift all the time, so they are not sent at once.
_RESPAWN_CHECK_TICKS = 8


class MatchController:
    """Runs on the server alone, after each step of the simulation. Raises UserError for an unfit map.

    `requested` is always the team that a player asked for: NONE for any team, or SPECTATOR to watch.
    """

    def __init__(self, simulation: Simulation, random: Random) -> None:
        self.world = world = simulation.world
        self.scoreboard = Scoreboard(world)
        self.mode = MODES[world.rules.mode](simulation, self.scoreboard, random)
        self._loading: dict[int, Team] = {}  # The people who are loading the map, and their teams.
        self._reload_deadlines: dict[int, int] = {}  # For players whose new connection is loading the map.
        self.flow = MatchFlow(self.mode, self._loading)
        self._pending_deaths: list[Died] = []  # Deaths between ticks, announced with the next tick.
        self._has_published_result = False
        self._wait_until_tick = world.tick + _LOADING_TICKS
        self._is_waiting = True  # The people who were present when the map opened are still loading it.

    def join(self, actor: int, name: str, bot: bool, requested: Team, saved: SavedPlayer) -> None:
        """Adds a player. A person spectates until loaded, unless a new map waits for them."""
        point = self.mode.spawn_points[Team.NONE][0]
        body = self.world.add_actor(actor)
        body.teleport(point.position, point.yaw, ZERO)
        body.flying = True
        self.world.publish(actor, PlayerInfo(name, Team.SPECTATOR, bot, ready=bot))
        is_current = saved.left_tick >= self.flow.cleared_tick
        self.scoreboard.add(actor, saved.stats if is_current else PlayerStats())
        self.flow.spawn_ticks[actor] = saved.spawn_tick
        self.mode.restore(actor, saved)
        if not bot:
            self._loading[actor] = requested
        if requested is not Team.SPECTATOR and (bot or self._is_waiting):
            self.mode.join(actor, requested)

    def reconnect(self, actor: int) -> None:
        """A player has a new connection. They stay in play, but must load the map before a deadline."""
        if actor not in self._loading:
            self._reload_deadlines.setdefault(actor, self.world.tick + _LOADING_TICKS)

    def on_map_loaded(self, actor: int) -> None:
        """A person has loaded the map, and now gets the team that they asked for."""
        self._reload_deadlines.pop(actor, None)
        requested = self._loading.pop(actor, Team.SPECTATOR)
        if requested is not Team.SPECTATOR and self.requested_team(actor) is Team.SPECTATOR:
            self.mode.join(actor, requested)

    def save(self, actor: int) -> SavedPlayer:
        stats, spawn_tick = self.scoreboard.stats[actor], self.flow.spawn_ticks.get(actor, 0)
        return self.mode.save(actor, SavedPlayer(self.world.tick, stats, spawn_tick))

    def quit_play(self, actor: int) -> None:
        """Takes a player out of play. This may forfeit the match, and counts as a death if they are alive."""
        world = self.world
        is_playing = world.team_of(actor) is not Team.SPECTATOR
        if is_playing and self._is_under_way() and (winner := self.mode.winner_by_forfeit(actor)):
            self.mode.finish(winner)
            world.events.append(Announced(actor, f"{world.players[actor].name} forfeits", Hue.AMBER))
        dies = world.vitals[actor].alive() and not world.is_combat_disabled()
        self.mode.on_leave_play(actor)
        self.flow.start_respawn_wait(actor)
        if dies:
            death = Died(actor, recent_attacker(world, actor), Cause.HURT, world.bodies[actor].position)
            self._count(death, world.match.stage is MatchStage.LIVE)
            self._pending_deaths.append(death)

    def remove(self, actor: int) -> SavedPlayer:
        """Removes a player with no penalty. Call `quit_play` first, unless the server needs the place."""
        saved = self.save(actor)
        self.mode.on_leave_play(actor)
        self.world.remove_actor(actor)
        self._loading.pop(actor, None)
        self._reload_deadlines.pop(actor, None)
        self.flow.spawn_ticks.pop(actor, None)
        del self.scoreboard.stats[actor]
        return saved

    def choose_team(self, actor: int, requested: Team) -> None:
        """NONE asks to play on any team. A change of sides that cannot be granted changes nothing."""
        if actor in self._loading:
            self._give_up_place(actor, requested)
            return
        wants_to_play = self.requested_team(actor) is not Team.SPECTATOR
        team = self.world.team_of(actor)
        stays = requested is Team.NONE or team in (requested, self.mode.team_for(actor, requested))
        if self.flow.is_over() or (wants_to_play and stays and requested is not Team.SPECTATOR):
            return
        self.quit_play(actor)
        if self.flow.is_over() and requested is not Team.SPECTATOR:
            return  # A player must not get onto the winning team by forfeiting.
        self.mode.update_player(actor, team=Team.SPECTATOR, queue=0)
        if requested is not Team.SPECTATOR:
            self.mode.join(actor, requested)

    def force_team(self, actor: int, team: Team) -> None:
        """Puts a player on red or blue, whatever the balance. It does not count as a death."""
        if actor in self._loading:
            self._loading[actor] = team
        is_placed = actor not in self._loading or self.world.team_of(actor) is not Team.SPECTATOR
        if is_placed and self.world.team_of(actor) is not team and not self.flow.is_over():
            self.mode.on_leave_play(actor)
            self.mode.update_player(actor, team=team, queue=0)

    def requested_team(self, actor: int) -> Team:
        """The team that the player is on or waits for; SPECTATOR only for one who does not want to play."""
        player = self.world.players[actor]
        return self._loading.get(actor, Team.NONE if player.queue else player.team)

    def check_limits(self) -> None:
        """Call it after points were given between two ticks."""
        if self.world.match.stage is MatchStage.LIVE and self.world.traits.limits:
            self.flow.check_limits()

    def set_ready(self, actor: int, ready: bool) -> None:
        self.mode.update_player(actor, ready=ready)

    def step(self) -> None:
        world = self.world
        before = world.match
        self._check_loading()
        if before.stage is MatchStage.LIVE:
            self.mode.run_creatures()
        deaths = self._count_events()
        self.mode.step()
        self.flow.step(self._is_waiting, deaths or world.match is not before)
        if self.flow.is_over() and not self._has_published_result:
            self._has_published_result = True
            for actor, player in list(world.players.items()):
                self.set_ready(actor, player.bot)
                self.scoreboard.publish(actor)
                self.scoreboard.publish_summary(actor)
        if deaths or world.tick % _RESPAWN_CHECK_TICKS == 0:
            self.flow.respawn()
            if world.traits.shows_survivors:
                living = [world.team_of(actor) for actor in world.players if world.vitals[actor].alive()]
                world.publish(MATCH, Survivors(living.count(Team.RED), living.count(Team.BLUE)))
        if (actor := world.tick % _SCORE_REFRESH_TICKS) in world.players:
            self.scoreboard.publish(actor)

    def _check_loading(self) -> None:
        """Frees the places of players who take too long to load the map, unless nobody is waiting."""
        world = self.world
        if self._is_waiting:
            anyone_waits = any(not p.bot and actor not in self._loading for actor, p in world.players.items())
            if not self._loading or (anyone_waits and world.tick >= self._wait_until_tick):
                self._is_waiting = False
                for actor, requested in self._loading.items():
                    self._give_up_place(actor, requested)
        for actor, deadline_tick in list(self._reload_deadlines.items()):
            if world.tick >= deadline_tick:
                del self._reload_deadlines[actor]
                self.quit_play(actor)
                self._give_up_place(actor, self.requested_team(actor))

    def _give_up_place(self, actor: int, requested: Team) -> None:
        """Makes a loading player a spectator, who gets the requested team once loaded."""
        self._loading[actor] = requested
        self.mode.update_player(actor, team=Team.SPECTATOR, queue=0)

    def _is_under_way(self) -> bool:
        """Whether the first countdown is over and the match is not. The time between rounds counts."""
        match = self.world.match
        has_started = self.world.tick >= match.started_tick
        return has_started and match.stage not in (MatchStage.WARMUP, MatchStage.OVER)

    def _count_events(self) -> bool:
        """Returns whether anyone died."""
        events, live = self.world.events, self.world.match.stage is MatchStage.LIVE
        for event in tuple(events):
            self._count(event, live)
        events += self._pending_deaths
        self._pending_deaths.clear()
        return any(isinstance(event, Died) for event in events)

    def _count(self, event: Event, live: bool) -> None:
        world = self.world
        self.scoreboard.record(event)
        if isinstance(event, Died) and event.killer != event.actor and event.killer in world.players:
            killer = world.vitals[event.killer]
            world.events.append(KillerStatus(event.actor, killer.health, killer.armor))
        if live:
            if event.actor in world.players:
                award_medals(world, self.scoreboard.stats, event)
            self.mode.on_event(event)

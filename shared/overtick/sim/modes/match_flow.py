"""The match's state machine, which all modes share: warm-up, countdown, respawns, limits and overtime."""

from overtick.sim.kinds import MatchStage, Team
from overtick.sim.modes.base import GameMode
from overtick.sim.registry import MATCH
from overtick.sim.replicated import ItemRespawn, MatchState, Projectile
from overtick.sim.units import TICK_RATE, ticks

COUNTDOWN_TICKS = ticks(3)


class MatchFlow:
    """Moves a match from stage to stage. The caller keeps `loading`, the players who cannot spawn yet."""

    def __init__(self, mode: GameMode, loading: dict[int, Team]) -> None:
        self.world, self.mode = mode.world, mode
        self.spawn_ticks: dict[int, int] = {}  # The first tick at which each dead player may respawn.
        self.cleared_tick = 0  # Scores from before this tick, such as a warm-up's, no longer count.
        self.bots_are_ready = True  # While this is False, a warm-up with a bot in it does not end.
        self.lone_player_is_ready = False  # Whether the only person in a match need not say so.
        self.awaits_owner = False  # While this is True, the warm-up does not end.
        self._loading = loading
        self._deadline_tick = 0
        # The warm-up time that is left. It stands still without enough players, and nobody can reset it.
        self._warmup_ticks = self.world.rules.warmup_s * TICK_RATE

    def step(self, is_waiting: bool, score_may_have_changed: bool) -> None:
        """The warm-up does not end while the match `is_waiting` for people to load the map."""
        if self.world.match.stage is MatchStage.WARMUP:
            self._warm_up(is_waiting or self.awaits_owner)
        elif not self.is_over():
            self._play(score_may_have_changed)

    def is_over(self) -> bool:
        return self.world.match.stage is MatchStage.OVER

    def start_respawn_wait(self, actor: int) -> int:
        """Returns the tick at which the wait ends. A wait that has already begun goes on."""
        return self.spawn_ticks.setdefault(actor, self.world.tick + ticks(self.world.traits.respawn_s))

    def _warm_up(self, is_waiting: bool) -> None:
        world, mode = self.world, self.mode
        playing = mode.playing()
        people = [world.players[actor] for actor in playing if not world.players[actor].bot]
        awaits_bots = not self.bots_are_ready and len(people) < len(playing)
        is_alone = self.lone_player_is_ready and len(people) == 1
        all_ready = is_alone or all(person.ready for person in people)
        one_sided = world.traits.teams and len({world.team_of(actor) for actor in playing}) < 2
        if len(playing) < world.traits.players_min or one_sided or is_waiting or awaits_bots:
            mode.update_match(ends_tick=0)
        elif not self._warmup_ticks or all_ready or not world.traits.warmup:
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
        self.mode.scoreboard.clear()
        self.cleared_tick = world.tick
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
            self.spawn_ticks[actor] = 0
        world.space.hitboxes = [box for box in world.space.hitboxes if box.entity not in world.players]
        self.respawn()

    def _play(self, score_may_have_changed: bool) -> None:
        world, match = self.world, self.world.match
        if match.stage is MatchStage.COUNTDOWN and world.tick >= match.ends_tick:
            self.spawn_ticks = {actor: 0 for actor in world.players if not world.vitals[actor].alive()}
            self.respawn()  # Whoever changed sides in the countdown is in time for the round.
            ends_tick = self.mode.clock_end_tick(self._deadline_tick)
            self.mode.update_match(stage=MatchStage.LIVE, ends_tick=ends_tick)
            self._warmup_ticks = world.rules.warmup_s * TICK_RATE
        elif match.stage is MatchStage.ROUND_OVER and world.tick >= match.ends_tick:
            self._count_down(COUNTDOWN_TICKS)
        is_whole_second = world.tick % TICK_RATE == match.started_tick % TICK_RATE
        if world.traits.limits and (score_may_have_changed or is_whole_second):
            self.check_limits()

    def check_limits(self) -> None:
        """A tie at either limit goes to overtime, which the next lead ends."""
        leader, goal = self.mode.leader(), self.world.score_to_win
        if 0 < goal <= leader.score or 0 < self._deadline_tick <= self.world.tick:
            if leader.player or leader.team is not Team.NONE:
                self.mode.finish(leader)
            else:
                self.mode.update_match(overtime=True)

    def respawn(self) -> None:
        """Respawns the dead whose wait is over. Players who may not spawn become flying observers."""
        world = self.world
        for actor, player in world.players.items():
            body, vitals = world.bodies[actor], world.vitals[actor]
            if player.team is Team.SPECTATOR:
                body.flying, vitals.health = True, 0
            elif not vitals.alive() and actor not in self._loading and not self.is_over():
                if world.tick < self.start_respawn_wait(actor):
                    continue
                if not self.mode.may_spawn(actor):
                    body.flying = True
                elif self.mode.spawn(actor):
                    del self.spawn_ticks[actor]

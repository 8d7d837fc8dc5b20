"""Capture the flag: bring the other team's flag to your own while that is at home."""

from msgspec.structs import replace

from overtick.errors import UserError
from overtick.geom.contents import LAVA, MASK_PLAYER, SLIME, TRIGGER
from overtick.geom.vec import Vec3
from overtick.sim.components import MAXS_CROUCHED, MINS
from overtick.sim.events import Died, Event, FlagMove, FlagMoved
from overtick.sim.kinds import Cause, MatchStage, Team
from overtick.sim.map_logic.volumes import Hazard, Teleporter
from overtick.sim.modes.teams import TeamDeathmatch
from overtick.sim.pickups import REACH, REST_HEIGHT, resting_place
from overtick.sim.registry import FIRST_PLACED
from overtick.sim.replicated import Flag
from overtick.sim.space import NOBODY
from overtick.sim.traits import ARENA_SPAWNS, BASE_SPAWNS, START_SPAWNS, Objective, Traits
from overtick.sim.units import snapped, ticks

RETURN_TICKS = ticks(30)
CAPTURE_POINTS = 5
RETURN_POINTS = 1


class CaptureTheFlag(TeamDeathmatch):
    traits = Traits(
        "ctf",
        "Capture the flag",
        "Bring the enemy's flag to your own, while yours is at home.",
        score_limit=5,
        default_map="bastion",
        map_mode="ctf",
        spawn_points=(BASE_SPAWNS, ARENA_SPAWNS, START_SPAWNS),
        team_spawns=True,
        objective=Objective.FLAGS,
        teams=True,
    )

    def setup(self) -> None:
        world = self.world
        self._homes: dict[int, Flag] = {}
        for team in (Team.RED, Team.BLUE):
            colour = team.name.lower()
            stands = world.level.of_kind(f"item_flag_{colour}", self.traits.map_mode)
            if not stands:
                name = world.level.name
                raise UserError(f"map {name} cannot be played as {self.traits.name}: it has no {colour} flag")
            self._homes[FIRST_PLACED + stands[0].index] = Flag(team, resting_place(world, stands[0]))
        self.begin()

    def begin(self) -> None:
        for entity, home in self._homes.items():
            self.world.publish(entity, home)

    def on_leave_play(self, actor: int) -> None:
        super().on_leave_play(actor)
        self._drop(actor, lost=False)

    def is_busy(self, actor: int) -> bool:
        return self._carried_by(actor) is not None

    def on_event(self, event: Event) -> None:
        super().on_event(event)
        if isinstance(event, Died):
            self._drop(event.actor, lost=event.cause in (Cause.FALL, Cause.HURT, Cause.CRUSH))

    def score(self, actor: int, points: int) -> None:
        self.scoreboard.award(actor, points)  # Only captures count for the team.

    def step(self) -> None:
        super().step()
        if self.world.match.stage is not MatchStage.LIVE:
            return
        for entity, flag in list(self.world.flags.items()):
            if flag.return_tick and self.world.tick >= flag.return_tick:
                self._send_home(entity, 0, FlagMove.RETURNED)
            elif not flag.carrier:
                near = self.world.space.hitboxes_near(flag.position, 64.0, 0)
                first = self.world.tick % max(1, len(near))  # The order rotates, so that it favours nobody.
                for hitbox in near[first:] + near[:first]:
                    # Once one player has moved it, it is no longer here for the others.
                    is_here = self.world.flags[entity] is flag
                    if is_here and hitbox.touches(flag.position - REACH, flag.position + REACH):
                        self._touch(entity, hitbox.entity)

    def _touch(self, entity: int, actor: int) -> None:
        flag, team = self.world.flags[entity], self.world.team_of(actor)
        if not self.world.vitals[actor].alive():
            return
        if team is not flag.team:
            self.world.publish(entity, replace(flag, carrier=actor, return_tick=0))
            self._announce(FlagMoved(actor, flag.team, FlagMove.TAKEN))
        elif not flag.at_home:
            self.scoreboard.award(actor, RETURN_POINTS)
            self._send_home(entity, actor, FlagMove.RETURNED)
        elif (carried := self._carried_by(actor)) is not None:
            self.scoreboard.award(actor, CAPTURE_POINTS)
            self.score_team(team, 1)
            self._send_home(carried, actor, FlagMove.CAPTURED)

    def _drop(self, actor: int, lost: bool) -> None:
        """Drops the player's flag. A flag that would land where nobody could fetch it returns home."""
        entity, space = self._carried_by(actor), self.world.space
        if entity is None:
            return
        start = self.world.bodies[actor].position
        floor = space.trace(start, start.with_z(self.world.void_z), MINS, MAXS_CROUCHED, MASK_PLAYER, NOBODY)
        feet = floor.end.raised(MINS.z + 1.0)
        is_unsafe = space.level.contents(feet, LAVA | SLIME) or self._crosses_volume(start, floor.end)
        if lost or floor.fraction == 1.0 or is_unsafe:
            self._send_home(entity, 0, FlagMove.RETURNED)
        else:
            team, place = self._homes[entity].team, snapped(feet.raised(REST_HEIGHT))
            self.world.publish(entity, Flag(team, place, return_tick=self.world.tick + RETURN_TICKS))
            self._announce(FlagMoved(actor, team, FlagMove.DROPPED))

    def _crosses_volume(self, start: Vec3, end: Vec3) -> bool:
        """Whether a player who fell that way would be hurt or teleported, as at the bottom of a pit."""
        for logic in self.map_logic.entities:
            state = logic.state(self.world)
            hurts = isinstance(logic, Hazard) and logic.damage > 0 and not state.count
            teleports = isinstance(logic, Teleporter) and self.world.tick < state.until_tick
            if (hurts or teleports) and logic.sensor is not None and not state.removed:
                trace = logic.sensor.trace(start, end, MINS, MAXS_CROUCHED, TRIGGER)
                if trace.start_solid or trace.fraction < 1.0:
                    return True
        return False

    def _send_home(self, entity: int, actor: int, move: FlagMove) -> None:
        self.world.publish(entity, self._homes[entity])
        self._announce(FlagMoved(actor, self._homes[entity].team, move))

    def _announce(self, event: FlagMoved) -> None:
        self.world.events.append(event)
        if event.actor in self.scoreboard.stats:
            self.scoreboard.stats[event.actor].flags[event.move] += 1

    def _carried_by(self, actor: int) -> int | None:
        return next((entity for entity, flag in self.world.flags.items() if flag.carrier == actor), None)

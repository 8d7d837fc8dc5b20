"""Medals: awards for streaks, quick kills, rockets that hit in mid-air, and defending the flag."""

from typing import Final

from overtick.sim.components import AIR, MINS
from overtick.sim.events import Awarded, Died, Event, Hit
from overtick.sim.kinds import Cause, Medal
from overtick.sim.modes.scoreboard import PlayerStats
from overtick.sim.units import TICK_RATE
from overtick.sim.weapons import ROCKET
from overtick.sim.world import World

COMBO_TICKS: Final = 3 * TICK_RATE
STREAK_KILLS: Final = 5
DEFENCE_REACH: Final = 512.0
_MID_AIR_HEIGHT: Final = 32.0  # Of the feet. A jump rises 45.


def award_medals(world: World, stats: dict[int, PlayerStats], event: Event) -> None:
    """Call it before the mode hears of the event, as a dead carrier then still has the flag."""
    if isinstance(event, Hit):
        if event.attacker in stats and event.attacker != event.actor and _is_mid_air(world, event):
            _award(world, event.attacker, stats[event.attacker], Medal.MID_AIR)
    elif isinstance(event, Died):
        if event.actor in stats:
            stats[event.actor].streak = 0
        is_enemy = event.killer != event.actor and not world.are_allies(event.killer, event.actor)
        if event.killer in stats and is_enemy:
            _count_kill(world, event, stats[event.killer])


def _count_kill(world: World, death: Died, stats: PlayerStats) -> None:
    stats.combo = stats.combo + 1 if world.tick - stats.kill_tick <= COMBO_TICKS else 1
    stats.kill_tick = world.tick
    if stats.combo > 1:
        _award(world, death.killer, stats, Medal.DOUBLE_KILL if stats.combo == 2 else Medal.TRIPLE_KILL)
    if world.vitals[death.killer].alive():  # A rocket that outlives its owner starts no streak.
        stats.streak += 1
        stats.best_streak = max(stats.best_streak, stats.streak)
        if stats.streak % STREAK_KILLS == 0:
            medal = Medal.STREAK if stats.streak == STREAK_KILLS else Medal.LONG_STREAK
            _award(world, death.killer, stats, medal)
    if _defends_flag(world, death):
        _award(world, death.killer, stats, Medal.DEFENCE)


def _is_mid_air(world: World, hit: Hit) -> bool:
    """A blast can do a direct hit's damage only with overdrive, and then it is further from the body."""
    body = world.bodies.get(hit.actor)
    if hit.cause is not Cause.ROCKET or hit.damage < world.weapons[ROCKET].damage or body is None:
        return False
    below = body.position.raised(MINS.z - _MID_AIR_HEIGHT)
    is_direct = hit.source.distance(body.position) < 48.0
    return is_direct and body.ground == AIR and not body.depth and world.space.is_clear(body.position, below)


def _defends_flag(world: World, death: Died) -> bool:
    for flag in world.flags.values():
        if flag.team is world.team_of(death.killer):
            is_near = not flag.carrier and flag.position.distance(death.position) < DEFENCE_REACH
            return is_near or flag.carrier == death.actor
    return False


def _award(world: World, actor: int, stats: PlayerStats, medal: Medal) -> None:
    stats.medals[medal.value] += 1
    world.events.append(Awarded(actor, medal))

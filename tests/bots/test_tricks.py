"""Strafe-jumps, rocket jumps and orders."""

import pytest

from harness.drills import Drill
from harness.maps import box, room, spawn
from overtick.geom.vec import Vec3
from overtick.sim.events import Signalled
from overtick.sim.kinds import Signal, Team
from overtick.sim.weapons import ROCKET

CORRIDOR = room((-1500, -128, 0), (1500, 128, 400)), spawn(-1400), spawn(1400)


@pytest.mark.parametrize(("skill", "hops"), [(3, False), (5, True)])
def test_only_the_top_skills_strafe_jump(skill, hops):
    drill = Drill(*CORRIDOR, skills=(skill,))
    drill.start()
    assert drill.until(lambda: drill.bot.velocity.flat_length() > 420, 20) == hops


@pytest.mark.parametrize(("skill", "jumps"), [(3, False), (5, True)])
def test_and_rocket_jump_to_a_ledge_that_the_stairs_reach_the_long_way_round(skill, jumps):
    ledge = box((-700, 100, 0), (300, 300, 128))
    stairs = [box((300 + 48 * step, 100, 0), (348 + 48 * step, 300, 112 - 16 * step)) for step in range(7)]
    drill = Drill(room((-700, -300, 0), (800, 300, 600)), ledge, *stairs, spawn(-600, -200), skills=(skill,))
    drill.start()
    drill.put(drill.bot, -650, -200)
    drill.arm(drill.bot, ROCKET)
    drill.instance.bot_manager.send_to(drill.bot.entity, Vec3(-400.0, 200.0, 152.0))
    assert drill.until(lambda: drill.bot.position.z > 150 and drill.bot.ground == 0, 20)
    assert (drill.bot.position.x < 200) == jumps


def test_a_bot_follows_whoever_orders_it_to_and_an_enemys_order_means_nothing():
    drill = Drill(*CORRIDOR, mode="tdm")
    people = {drill.world.team_of(each.entity): each for each in (drill.person(), drill.person(Team.RED))}
    drill.start()
    friend, enemy = (
        people[drill.world.team_of(drill.bot.entity)],
        people[drill.world.team_of(drill.bot.entity).other],
    )
    drill.world.vitals[enemy.entity].health, enemy.flying = 0, True
    drill.instance.controller.flow.spawn_ticks[enemy.entity] = 10**6
    drill.world.events += [Signalled(each.entity, Signal.FOLLOW, each.position) for each in (friend, enemy)]
    for x in (-1400, 1400):
        drill.put(friend, x, 0)
        drill.run(12)
        assert drill.bot.position.distance(friend.position) < 450

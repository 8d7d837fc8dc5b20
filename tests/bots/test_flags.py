import pytest

from harness.drills import Drill
from harness.maps import box, entity, room, spawn
from overtick.sim.damage import FATAL, hurt
from overtick.sim.events import Died, Fired, FlagMove, FlagMoved
from overtick.sim.kinds import Cause, Team
from overtick.sim.units import ticks
from overtick.sim.weapons import STINGER

FIELD = [
    room((-1280, -384, 0), (1280, 384, 256)),
    box((-16, -192, 0), (16, 192, 256)),
    entity("item_flag_red", origin=(-1100, 0, 16)),
    entity("item_flag_blue", origin=(1100, 0, 16)),
    spawn(-1200, 300, classname="info_player_red"),
    spawn(1200, -300, angle=180, classname="info_player_blue"),
]


def against_a_person(*parts):
    """The bot is red. The person, who is blue, stands out of the way on a shelf."""
    drill = Drill(*FIELD, box((1100, 200, 150), (1280, 384, 166)), *parts, mode="ctf")
    person = drill.person(Team.BLUE)
    drill.start()
    drill.put(person, 1260, 364, floor=166)
    return drill, person


def steal(drill, person):
    drill.put(person, -1100, 0)
    assert drill.happens(FlagMoved, 0.1, actor=person.entity, move=FlagMove.TAKEN)


def test_a_bot_takes_the_flag_and_brings_it_home():
    drill, _ = against_a_person()

    assert drill.happens(FlagMoved, 25, actor=drill.bot.entity, move=FlagMove.CAPTURED)


def test_a_bot_returns_its_flag_when_it_sees_it_fall():
    drill, person = against_a_person()
    steal(drill, person)
    drill.put(person, -600, -300)
    hurt(drill.world, person.entity, FATAL, Cause.STINGER)

    assert drill.happens(FlagMoved, 5, actor=drill.bot.entity, move=FlagMove.RETURNED)


def test_a_lone_carrier_whose_own_flag_is_away_goes_after_the_thief():
    drill, person = against_a_person()
    assert drill.happens(FlagMoved, 15, actor=drill.bot.entity, move=FlagMove.TAKEN)
    assert drill.until(lambda: drill.bot.position.x < -300, 10)
    steal(drill, person)
    drill.put(person, 1100, -200)

    assert drill.happens(Died, 40, actor=person.entity)
    assert drill.happens(FlagMoved, 25, actor=drill.bot.entity, move=FlagMove.CAPTURED)


def test_one_bot_in_three_defends_while_the_others_attack():
    drill = Drill(*FIELD, mode="ctf", skills=[3] * 6)
    drill.start()
    reds = [bot for bot in drill.bots if drill.world.team_of(bot.entity) is Team.RED]
    for bot in drill.bots:
        drill.toughen(bot)
        if bot not in reds:
            drill.put(bot, 50 * bot.entity, 0, floor=272)  # On the roof.
    raiders = set()
    drill.until(lambda: raiders.update(bot for bot in reds if bot.position.x > 200), 12)

    assert len(raiders) == 2


def test_an_attacker_leaves_an_item_that_is_near_only_through_a_wall():
    screen = box((-1280, 220, 0), (-100, 236, 256))
    drill, _ = against_a_person(screen, entity("weapon_rocket", origin=(-1200, 300, 16)))
    drill.put(drill.bot, -1200, 100)
    drill.arm(drill.bot, STINGER)

    assert drill.happens(FlagMoved, 11, actor=drill.bot.entity, move=FlagMove.TAKEN)


def after_no_capture(seconds):
    drill, person = against_a_person()
    drill.toughen(person)
    while drill.world.tick < ticks(seconds):
        drill.put(drill.bot, -1000, 300)
        drill.run(1)
    return drill, person


@pytest.mark.parametrize(("seconds", "waits"), [(82, True), (162, False)])
def test_in_a_deadlock_the_teams_take_turns_to_await_a_wave_at_home(seconds, waits):
    drill, _ = after_no_capture(seconds)
    hurt(drill.world, drill.bot.entity, FATAL, Cause.STINGER)

    assert drill.until(lambda: drill.bot.position.x > -400, 30) != waits
    assert drill.happens(FlagMoved, 25, actor=drill.bot.entity, move=FlagMove.TAKEN)


@pytest.mark.parametrize(("seconds", "x", "fires"), [(5, 300, True), (62, 300, False), (62, -600, True)])
def test_in_a_deadlock_a_raider_leaves_a_far_enemy_alone(seconds, x, fires):
    drill, person = after_no_capture(seconds)
    drill.put(drill.bot, -1000, 300)
    drill.put(person, x, 300)
    drill.arm(drill.bot, STINGER)
    drill.events.clear()
    drill.run(1.5)

    assert bool(drill.seen(Fired, drill.bot.entity)) == fires

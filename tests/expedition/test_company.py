"""Bots beside a person."""

from harness.maps import box, entity, level_of, spawn
from harness.scenes import FLOOR, HALL
from harness.stepper import Stepper
from overtick.sim.events import Died
from overtick.sim.kinds import MatchStage
from overtick.sim.rules import Rules
from overtick_server.bots.navigation.store import navigation_for
from overtick_server.core.roster import SlotConfig

VOID = (3000, 0, -490)


def with_a_bot(*parts, lives=3):
    way_out = entity("trigger_changelevel", box((800, 800, 0), (900, 900, 96)))
    level = level_of(HALL, spawn(-900, -900, classname="info_player_start"), way_out, *parts)
    match = Stepper(level, Rules("expedition", lives=lives), SlotConfig(bots=1))
    person = match.join()
    match.host.instance.bot_manager.set_navigation(navigation_for(level, "expedition"))
    match.until(lambda: len(match.world.players) == 2)
    bot = next(actor for actor in match.world.players if actor != person.actor)
    return match, person, match.world.bodies[bot]


def test_a_bot_follows_a_person_and_leaves_the_exit_and_the_treasure_alone():
    match, person, bot = with_a_bot(entity("item_treasure", origin=(0, -800, 24)))
    match.put(person, (-800, 700, FLOOR))
    match.run(12)

    assert 80 < bot.position.distance(person.body.position) < 340
    assert (match.world.match.stage, match.world.taken) == (MatchStage.LIVE, {})


def test_a_bot_makes_way_for_a_person_who_walks_up_to_it():
    match, person, bot = with_a_bot()
    match.put(person, (0, 0, FLOOR))
    match.run(6)
    x, y, z = bot.position.xyz()
    match.put(person, (x + 40, y, z))
    match.run(1)

    assert bot.position.distance(person.body.position) > 80


def test_a_bot_shoots_the_chaser_that_comes_for_them():
    match, person, bot = with_a_bot(entity("enemy_chaser", origin=(-350, -900, 25), angle=180))
    match.run(4)

    assert [death.killer for death in match.saw(Died)] == [bot.entity]
    assert person.vitals.alive()


def test_a_bot_goes_on_to_a_checkpoint_for_a_person_who_is_out_and_then_waits():
    checkpoint = entity("trigger_checkpoint", box((-200, -1024, 0), (-100, 1024, 96)))
    match, person, _ = with_a_bot(checkpoint, lives=1)
    match.put(person, VOID)
    match.until(lambda: not person.vitals.alive(), seconds=1)
    match.until(lambda: person.vitals.alive(), seconds=8)
    match.run(8)

    assert match.world.match.stage is MatchStage.LIVE

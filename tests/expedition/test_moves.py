"""Each move and lock: `check` finds the exit just when a bot does get there, with no life lost."""

import pytest

from harness.maps import box, entity, level_of, spawn
from overtick.sim.events import Died
from overtick.sim.kinds import MatchStage, Team
from overtick_server.bots.navigation.store import navigation_for
from overtick_server.maptool.check import check
from overtick_server.maptool.soak import endless_match

EXIT_X = 1300


def slab(start, end, low, high, texture="overtick/floor"):
    return box((start, -48, low), (end, 48, high), texture)


def course(*parts, gap=0, rise=0):
    """A corridor along +X, whose floor stops at 400, and goes on after `gap` and `rise` higher."""
    walls = [box((-216, side, -400), (1416, side + 16, 900)) for side in (-64, 48)]
    ends = [slab(-216, -200, 0, 900), slab(1400, 1416, 0, 900)]
    floors = [slab(-200, 400, -400, 0), slab(400 + gap, 1400, -400, rise)]
    way_out = entity("trigger_changelevel", slab(EXIT_X, 1400, rise, rise + 96))
    return level_of(*walls, *ends, *floors, spawn(classname="info_player_start"), way_out, *parts)


def item(name, x, floor=0):
    return entity(name, origin=(x, 0, floor + 24))


def door(x, **keys):
    return entity("func_door", slab(x, x + 16, 0, 900), angle=-1, speed=2000, wait=-1, **keys)


def crusher(wait):
    return entity("func_crusher", slab(400, 528, 128, 900), angle=-2, lip=644, speed=420, wait=wait)


def ferry():
    stops = [
        entity("path_corner", origin=(x, -48, -16), targetname=name, target=other, wait=1)
        for x, name, other in ((404, "near", "far"), (996, "far", "near"))
    ]
    return entity("func_train", slab(404, 504, -16, 0), target="near", speed=300, phase=0.2), *stops


def button(x):
    return entity("func_button", slab(x, x + 8, 16, 64), angle=180, target="gate", wait=-1)


LAUNCHER = item("weapon_rocket", -100)
PASSABLE = {
    "a crawl": lambda: course(slab(400, 700, 44, 900)),
    "a crusher": lambda: course(crusher(wait=1)),
    "a ferry": lambda: course(*ferry(), gap=700),
    "spikes": lambda: course(entity("trigger_spikes", slab(400, 480, 0, 16))),
    "a strafe-jump": lambda: course(gap=272),
    "a rocket jump up": lambda: course(LAUNCHER, rise=224),
    "a rocket jump across": lambda: course(LAUNCHER, gap=416),
    "a key": lambda: course(item("item_key_red", -150), door(600, key="red")),
    "a key for each door": lambda: course(
        item("item_key_red", -150), door(300, key="red"), item("item_key_red", 500), door(700, key="red")
    ),
    "a button": lambda: course(button(-200), door(600, targetname="gate")),
}
IMPASSABLE = {
    "a slit": lambda: course(slab(400, 700, 36, 900)),
    "a restless crusher": lambda: course(crusher(wait=0.1)),
    "a field of spikes": lambda: course(entity("trigger_spikes", slab(400, 900, 0, 16))),
    "a mild hurt, where any harm kills": lambda: course(entity("trigger_hurt", slab(400, 900, 0, 16), dmg=1)),
    "a chasm with no launcher": lambda: course(gap=416),
    "a cliff with the launcher on top": lambda: course(item("weapon_rocket", 600, 224), rise=224),
    "a cliff too high": lambda: course(LAUNCHER, rise=400),
    "a key behind its own door": lambda: course(door(600, key="red"), item("item_key_red", 800)),
    "a key of another colour": lambda: course(item("item_key_blue", -150), door(600, key="red")),
    "one key for two doors": lambda: course(
        item("item_key_red", -150), door(300, key="red"), door(700, key="red")
    ),
    "a button behind its own door": lambda: course(door(600, targetname="gate"), button(1392)),
}


@pytest.mark.parametrize("name", PASSABLE)
def test_the_exit_is_found_and_a_bot_gets_there_past(name):
    level = PASSABLE[name]()
    navigation = navigation_for(level, "expedition")
    instance, events = endless_match(level, "expedition", navigation, [3], seed=1), []
    while instance.world.match.stage is not MatchStage.OVER and instance.world.tick < 20 * 128:
        instance.step({})
        events += instance.events

    assert check(level, "expedition", navigation).exit_reachable
    assert instance.world.match.winning_team is Team.RED
    assert [event for event in events if isinstance(event, Died)] == []


@pytest.mark.parametrize("name", IMPASSABLE)
def test_the_exit_is_out_of_reach_past(name):
    level = IMPASSABLE[name]()

    assert check(level, "expedition", navigation_for(level, "expedition")).exit_reachable is False


def test_with_one_key_and_a_door_on_either_side_what_lies_behind_each_can_be_had():
    level = course(
        item("item_key_red", 100), door(-100, key="red"), item("item_life", -160), door(600, key="red")
    )
    report = check(level, "expedition", navigation_for(level, "expedition"))

    assert (report.reachable_items, report.exit_reachable) == (2, True)

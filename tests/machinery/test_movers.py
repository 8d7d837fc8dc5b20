import pytest

from harness.maps import box, entity, ramp
from harness.works import HALL, Works, walking
from overtick.sim.command import FIRE, Command
from overtick.sim.components import BLUE_KEY, RED_KEY
from overtick.sim.events import Died, HintShown, Milestone, Reached
from overtick.sim.kinds import Cause
from overtick.sim.weapons import STINGER

SHUT, OPEN = (0, 0, 0), (0, 0, 120)
MONTH = 128 * 3600 * 24 * 31


def door(**keys):
    return entity("func_door", box((100, -64, 0), (116, 64, 128)), **{"angle": -1, "speed": 240, **keys})


def switch(target, **keys):
    return entity("trigger_multiple", box((-316, -16, 0), (-284, 16, 64)), target=target, **keys)


def flick(works, body):
    works.put(body, -300, 0)
    works.run(2 / 128)
    works.put(body, -500, 0)


def lift(**keys):
    return entity("func_plat", box((-64, -64, 142), (64, 64, 158)), height=150, **keys)


def path(*corners, loop=True, **keys):
    names = [f"c{number}" for number in range(len(corners))]
    targets = [*names[1:], "c0" if loop else ""]
    return [
        entity("path_corner", origin=corner, targetname=name, target=target, **keys)
        for corner, name, target in zip(corners, names, targets, strict=True)
    ]


def train(height=16, **keys):
    return entity("func_train", box((0, 0, 0), (128, 128, height)), target="c0", **keys)


def crusher(**keys):
    return entity("func_crusher", box((-64, -64, 128), (64, 64, 256)), angle=-2, speed=256, **keys)


@pytest.mark.parametrize("tick", [0, MONTH])
def test_a_door_opens_for_a_player_stays_open_and_shuts_after_its_wait(tick):
    works = Works(HALL, door(), tick=tick)
    body = works.add(0, 0)
    works.run(1)
    assert works.offset() == SHUT

    works.put(body, 40, 0)
    works.run(0.25)
    assert works.offset()[2] == pytest.approx(60, abs=2)
    works.run(10)
    assert works.offset() == OPEN
    assert works.changes < 12

    works.put(body, -200, 0)
    works.run(1.4)
    assert works.offset() == OPEN
    works.run(2.2)
    assert works.offset() == SHUT


def test_doors_that_touch_move_as_one_unless_told_not_to():
    def pair(flags):
        left = entity("func_door", box((100, 0, 0), (116, 300, 128)), angle=90)
        right = entity("func_door", box((100, -64, 0), (116, 0, 128)), angle=270, spawnflags=flags)
        works = Works(HALL, left, right)
        works.add(60, 280)
        works.run(3)
        return works.offset(0), works.offset(1)

    assert pair(0) == ((0, 292, 0), (0, -56, 0))
    assert pair(4) == ((0, 292, 0), SHUT)


def test_a_door_that_closes_on_a_player_nips_and_reopens():
    works = Works(HALL, door(targetname="d", wait=1), switch("d"))
    body = works.add(-500, 0)
    flick(works, body)
    works.run(1)
    works.put(body, 108, 0)
    works.run(1.3)

    assert (works.health(body), works.offset()) == (98, OPEN)


def test_a_doors_nip_costs_no_life_on_an_expedition():
    works = Works(HALL, door(targetname="d", spawnflags=1, wait=-1), switch("d"), mode="expedition")
    body, victim = works.add(-500, 0), works.add(108, 0)
    flick(works, body)
    works.run(2)

    assert works.health(victim) == 100
    assert 56 <= works.offset()[2] < 58


def test_a_door_that_never_reverses_squeezes_until_the_way_is_clear():
    works = Works(HALL, door(targetname="d", spawnflags=1, wait=-1, dmg=20), switch("d"))
    body, victim = works.add(-500, 0), works.add(108, 0)
    assert works.offset() == OPEN
    flick(works, body)
    works.run(2)

    assert [(death.actor, death.cause) for death in works.seen(Died)] == [(victim.entity, Cause.CRUSH)]
    assert works.offset() == SHUT


def test_a_toggle_door_changes_with_each_firing():
    works = Works(HALL, door(targetname="d", spawnflags=32), switch("d"))
    body = works.add(-500, 0)
    for expected in (OPEN, SHUT, OPEN):
        flick(works, body)
        works.run(4)
        assert works.offset() == expected


def test_a_key_door_asks_once_then_takes_its_key_and_stays_open():
    works = Works(HALL, door(key="red"), mode="expedition")
    works.add(0, 0)
    vitals = works.world.vitals[1]
    vitals.keys = BLUE_KEY
    works.run(1, walking(0))
    assert works.offset() == SHUT
    assert works.seen(HintShown) == [HintShown(1, "You need the red key")]

    vitals.keys |= RED_KEY
    works.run(5, walking(0))
    assert (works.offset(), vitals.keys) == (OPEN, BLUE_KEY)
    assert [event.milestone for event in works.seen(Reached)] == [Milestone.UNLOCKED]


def test_a_key_door_opens_for_anyone_where_there_are_no_keys():
    works = Works(HALL, door(key="red"))
    works.add(60, 0)
    works.run(1)

    assert works.offset() == OPEN


@pytest.mark.parametrize(
    "parts",
    [
        [door(health=10)],
        [door(targetname="d"), entity("func_button", box((60, -16, 32), (68, 16, 64)), health=1, target="d")],
        [
            door(targetname="d"),
            entity("trigger_once", box((60, -16, 32), (68, 16, 64)), health=1, target="d"),
        ],
    ],
    ids=["door", "button", "trigger"],
)
def test_a_shot_sets_off_what_has_health_and_a_touch_does_not(parts):
    works = Works(HALL, *parts)
    body = works.add(0, 0)
    works.run(1, walking(0))
    assert works.offset() == SHUT

    works.put(body, 0, 0)
    inventory = works.world.inventories[1]
    inventory.weapon, inventory.owned, inventory.ammo[STINGER] = STINGER, 1 << STINGER, 10
    works.run(0.05, Command(buttons=FIRE))
    works.run(1)
    assert works.offset() == OPEN


def test_a_button_fires_when_it_arrives_and_then_comes_back():
    button = entity("func_button", box((20, -16, 16), (64, 16, 48)), target="d")
    works = Works(HALL, door(targetname="d"), button)
    works.add(3, 0)
    works.run(0.95)
    assert works.offset(0) == SHUT
    works.run(0.75)
    assert (works.offset(0), works.offset(1)) == (OPEN, (40, 0, 0))
    works.run(2, walking(180))
    assert works.offset(1) == SHUT


def test_a_lift_carries_its_rider_up_smoothly_and_waits_while_ridden():
    works = Works(HALL, lift())
    body = works.add(0, 0, floor=8)
    for _ in range(8 * 128):
        works.run(1 / 128)
        assert body.position.z - works.offset()[2] == 158 + 24.03125
    assert works.offset() == SHUT

    works.put(body, 500, 0)
    works.run(4.1)
    assert works.offset() == (0, 0, -150)


def test_a_named_lift_waits_at_the_top_and_turns_back_from_a_player_beneath():
    works = Works(HALL, lift(targetname="l"), switch("l"))
    body, beneath = works.add(-500, 0), works.add(0, 0)
    works.run(5)
    assert works.offset() == SHUT

    flick(works, body)
    works.run(1.5)
    assert (works.health(beneath), works.offset()) == (98, SHUT)
    works.put(beneath, 500, 0)
    works.run(4)
    assert works.offset() == (0, 0, -150)


def test_a_lift_turns_back_rather_than_press_its_rider_into_a_ceiling():
    works = Works(HALL, lift(), box((-8, -8, 120), (8, 8, 130)))
    body = works.add(0, 0, floor=8)
    works.run(0.6)

    assert works.health(body) == 98
    assert works.offset()[2] < -100


@pytest.mark.parametrize("tick", [0, MONTH])
def test_a_train_carries_a_rider_round_its_loop_and_waits_at_corners(tick):
    works = Works(HALL, train(), *path((0, 0, 100), (200, 0, 100), (200, 60, 180), wait=0.5), tick=tick)
    body = works.add(64, 64, floor=116)
    works.run(2.25)
    assert works.offset() == (200, 0, 100)
    works.run(1.5)
    assert works.offset() == (200, 60, 180)
    works.run(2.75)
    assert works.offset() == (0, 0, 100)
    works.run(2.25)
    assert body.position.xyz() == (264, 64, 140.03125)
    assert works.changes == 2  # The match, and the train's start.


def test_a_named_train_waits_to_be_fired_at_its_start_and_at_each_halt():
    works = Works(HALL, train(targetname="t"), switch("t"), *path((0, 0, 100), (100, 0, 100), wait=-1))
    body = works.add(-500, 0)
    for x in (0, 100, 0, 100, 0):
        works.run(2)
        assert works.offset() == (x, 0, 100)
        flick(works, body)


def test_a_train_stops_where_its_path_ends():
    works = Works(HALL, train(), *path((0, 0, 100), (100, 0, 100), loop=False))
    works.run(3)

    assert works.offset() == (100, 0, 100)


def test_a_train_wipes_a_rider_off_at_a_wall_unhurt():
    wall = box((200, -200, 117), (216, 200, 300))
    works = Works(HALL, wall, train(), *path((0, 0, 100), (400, 0, 100), loop=False))
    body = works.add(64, 64, floor=116)
    works.run(4.1)

    assert (works.offset(), works.health(body)) == ((400, 0, 100), 100)
    assert body.position.z < 25


def test_a_train_pushes_a_player_up_a_slope_and_stalls_against_a_wall():
    ground = ramp((200, -200, 0), (400, 200, 100)), box((400, -200, 0), (416, 200, 400))
    works = Works(HALL, *ground, train(300), *path((0, 0, 0), (600, 0, 0), loop=False))
    body = works.add(160, 64)
    works.run(3)

    assert body.position.x == pytest.approx(384, abs=1)
    assert works.offset()[0] == pytest.approx(240, abs=2)
    assert 0 < works.health(body) < 100


def test_a_crusher_kills():
    works = Works(HALL, crusher())
    works.add(0, 0)
    works.run(0.6)

    assert [death.cause for death in works.seen(Died)] == [Cause.CRUSH]
    assert works.offset() == (0, 0, -128)


def test_a_crusher_keeps_its_rhythm_and_squeezes_a_shielded_player_out():
    works, empty = Works(HALL, crusher()), Works(HALL, crusher())
    body = works.add(10, 0)
    works.world.vitals[1].shield_until = 10_000
    for _ in range(16):
        works.run(0.25)
        empty.run(0.25)
        assert works.offset() == empty.offset()

    assert (works.health(body), body.position.x) == (100, 82)


def test_phase_is_a_head_start():
    works = Works(HALL, crusher(), crusher(phase=0.5))
    works.run(1)

    assert (works.offset(0), works.offset(1)) == ((0, 0, -128), SHUT)


def test_a_bobbing_platform_swings_its_rider():
    works = Works(HALL, entity("func_bobbing", box((-64, -64, 100), (64, 64, 116)), speed=2))
    body = works.add(0, 0, floor=116)
    heights = []
    for _ in range(256):
        works.run(1 / 128)
        heights.append(body.position.z - 140.03125)

    assert (min(heights), max(heights)) == (-32, 32)


def test_a_reset_puts_everything_back():
    works = Works(HALL, door(wait=-1), entity("func_wall", box((0, 300, 0), (8, 308, 8)), targetname="w"))
    works.add(60, 0)
    works.run(1)
    works.map_logic.entities[1].remove(works.world)

    works.map_logic.reset(works.world)

    assert works.offset() == SHUT
    assert all(mover.present for mover in works.world.space.movers)

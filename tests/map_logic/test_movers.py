import pytest

from harness.bare_simulation import HALL, BareSimulation, walking
from harness.maps import box, entity, ramp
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


def flick(sim, body):
    sim.put(body, -300, 0)
    sim.run(2 / 128)
    sim.put(body, -500, 0)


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
    sim = BareSimulation(HALL, door(), tick=tick)
    body = sim.add(0, 0)
    sim.run(1)
    assert sim.offset() == SHUT

    sim.put(body, 40, 0)
    sim.run(0.25)
    assert sim.offset()[2] == pytest.approx(60, abs=2)
    sim.run(10)
    assert sim.offset() == OPEN
    assert sim.changes < 12

    sim.put(body, -200, 0)
    sim.run(1.4)
    assert sim.offset() == OPEN
    sim.run(2.2)
    assert sim.offset() == SHUT


def test_doors_that_touch_move_as_one_unless_told_not_to():
    def pair(flags):
        left = entity("func_door", box((100, 0, 0), (116, 300, 128)), angle=90)
        right = entity("func_door", box((100, -64, 0), (116, 0, 128)), angle=270, spawnflags=flags)
        sim = BareSimulation(HALL, left, right)
        sim.add(60, 280)
        sim.run(3)
        return sim.offset(0), sim.offset(1)

    assert pair(0) == ((0, 292, 0), (0, -56, 0))
    assert pair(4) == ((0, 292, 0), SHUT)


def test_a_door_that_closes_on_a_player_nips_and_reopens():
    sim = BareSimulation(HALL, door(targetname="d", wait=1), switch("d"))
    body = sim.add(-500, 0)
    flick(sim, body)
    sim.run(1)
    sim.put(body, 108, 0)
    sim.run(1.3)

    assert (sim.health(body), sim.offset()) == (98, OPEN)


def test_a_doors_nip_costs_no_life_on_an_expedition():
    sim = BareSimulation(HALL, door(targetname="d", spawnflags=1, wait=-1), switch("d"), mode="expedition")
    body, victim = sim.add(-500, 0), sim.add(108, 0)
    flick(sim, body)
    sim.run(2)

    assert sim.health(victim) == 100
    assert 56 <= sim.offset()[2] < 58


def test_a_door_that_never_reverses_squeezes_until_the_way_is_clear():
    sim = BareSimulation(HALL, door(targetname="d", spawnflags=1, wait=-1, dmg=20), switch("d"))
    body, victim = sim.add(-500, 0), sim.add(108, 0)
    assert sim.offset() == OPEN
    flick(sim, body)
    sim.run(2)

    assert [(death.actor, death.cause) for death in sim.seen(Died)] == [(victim.entity, Cause.CRUSH)]
    assert sim.offset() == SHUT


def test_a_toggle_door_changes_with_each_firing():
    sim = BareSimulation(HALL, door(targetname="d", spawnflags=32), switch("d"))
    body = sim.add(-500, 0)
    for expected in (OPEN, SHUT, OPEN):
        flick(sim, body)
        sim.run(4)
        assert sim.offset() == expected


def test_a_key_door_asks_once_then_takes_its_key_and_stays_open():
    sim = BareSimulation(HALL, door(key="red"), mode="expedition")
    sim.add(0, 0)
    vitals = sim.world.vitals[1]
    vitals.keys = BLUE_KEY
    sim.run(1, walking(0))
    assert sim.offset() == SHUT
    assert sim.seen(HintShown) == [HintShown(1, "You need the red key")]

    vitals.keys |= RED_KEY
    sim.run(5, walking(0))
    assert (sim.offset(), vitals.keys) == (OPEN, BLUE_KEY)
    assert [event.milestone for event in sim.seen(Reached)] == [Milestone.UNLOCKED]


def test_a_key_door_opens_for_anyone_where_there_are_no_keys():
    sim = BareSimulation(HALL, door(key="red"))
    sim.add(60, 0)
    sim.run(1)

    assert sim.offset() == OPEN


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
    sim = BareSimulation(HALL, *parts)
    body = sim.add(0, 0)
    sim.run(1, walking(0))
    assert sim.offset() == SHUT

    sim.put(body, 0, 0)
    inventory = sim.world.inventories[1]
    inventory.weapon, inventory.owned, inventory.ammo[STINGER] = STINGER, 1 << STINGER, 10
    sim.run(0.05, Command(buttons=FIRE))
    sim.run(1)
    assert sim.offset() == OPEN


def test_a_button_fires_when_it_arrives_and_then_comes_back():
    button = entity("func_button", box((20, -16, 16), (64, 16, 48)), target="d")
    sim = BareSimulation(HALL, door(targetname="d"), button)
    sim.add(3, 0)
    sim.run(0.95)
    assert sim.offset(0) == SHUT
    sim.run(0.75)
    assert (sim.offset(0), sim.offset(1)) == (OPEN, (40, 0, 0))
    sim.run(2, walking(180))
    assert sim.offset(1) == SHUT


def test_a_lift_carries_its_rider_up_smoothly_and_waits_while_ridden():
    sim = BareSimulation(HALL, lift())
    body = sim.add(0, 0, floor=8)
    for _ in range(8 * 128):
        sim.run(1 / 128)
        assert body.position.z - sim.offset()[2] == 158 + 24.03125
    assert sim.offset() == SHUT

    sim.put(body, 500, 0)
    sim.run(4.1)
    assert sim.offset() == (0, 0, -150)


def test_a_named_lift_waits_at_the_top_and_turns_back_from_a_player_beneath():
    sim = BareSimulation(HALL, lift(targetname="l"), switch("l"))
    body, beneath = sim.add(-500, 0), sim.add(0, 0)
    sim.run(5)
    assert sim.offset() == SHUT

    flick(sim, body)
    sim.run(1.5)
    assert (sim.health(beneath), sim.offset()) == (98, SHUT)
    sim.put(beneath, 500, 0)
    sim.run(4)
    assert sim.offset() == (0, 0, -150)


def test_a_lift_turns_back_rather_than_press_its_rider_into_a_ceiling():
    sim = BareSimulation(HALL, lift(), box((-8, -8, 120), (8, 8, 130)))
    body = sim.add(0, 0, floor=8)
    sim.run(0.6)

    assert sim.health(body) == 98
    assert sim.offset()[2] < -100


@pytest.mark.parametrize("tick", [0, MONTH])
def test_a_train_carries_a_rider_round_its_loop_and_waits_at_corners(tick):
    corners = path((0, 0, 100), (200, 0, 100), (200, 60, 180), wait=0.5)
    sim = BareSimulation(HALL, train(), *corners, tick=tick)
    body = sim.add(64, 64, floor=116)
    sim.run(2.25)
    assert sim.offset() == (200, 0, 100)
    sim.run(1.5)
    assert sim.offset() == (200, 60, 180)
    sim.run(2.75)
    assert sim.offset() == (0, 0, 100)
    sim.run(2.25)
    assert body.position.xyz() == (264, 64, 140.03125)
    assert sim.changes == 2  # The match, and the train's start.


def test_a_named_train_waits_to_be_fired_at_its_start_and_at_each_halt():
    sim = BareSimulation(HALL, train(targetname="t"), switch("t"), *path((0, 0, 100), (100, 0, 100), wait=-1))
    body = sim.add(-500, 0)
    for x in (0, 100, 0, 100, 0):
        sim.run(2)
        assert sim.offset() == (x, 0, 100)
        flick(sim, body)


def test_a_train_stops_where_its_path_ends():
    sim = BareSimulation(HALL, train(), *path((0, 0, 100), (100, 0, 100), loop=False))
    sim.run(3)

    assert sim.offset() == (100, 0, 100)


def test_a_train_wipes_a_rider_off_at_a_wall_unhurt():
    wall = box((200, -200, 117), (216, 200, 300))
    sim = BareSimulation(HALL, wall, train(), *path((0, 0, 100), (400, 0, 100), loop=False))
    body = sim.add(64, 64, floor=116)
    sim.run(4.1)

    assert (sim.offset(), sim.health(body)) == ((400, 0, 100), 100)
    assert body.position.z < 25


def test_a_train_pushes_a_player_up_a_slope_and_stalls_against_a_wall():
    ground = ramp((200, -200, 0), (400, 200, 100)), box((400, -200, 0), (416, 200, 400))
    sim = BareSimulation(HALL, *ground, train(300), *path((0, 0, 0), (600, 0, 0), loop=False))
    body = sim.add(160, 64)
    sim.run(3)

    assert body.position.x == pytest.approx(384, abs=1)
    assert sim.offset()[0] == pytest.approx(240, abs=2)
    assert 0 < sim.health(body) < 100


def test_a_crusher_kills():
    sim = BareSimulation(HALL, crusher())
    sim.add(0, 0)
    sim.run(0.6)

    assert [death.cause for death in sim.seen(Died)] == [Cause.CRUSH]
    assert sim.offset() == (0, 0, -128)


def test_a_crusher_keeps_its_rhythm_and_squeezes_a_shielded_player_out():
    sim, empty = BareSimulation(HALL, crusher()), BareSimulation(HALL, crusher())
    body = sim.add(10, 0)
    sim.world.vitals[1].shield_until = 10_000
    for _ in range(16):
        sim.run(0.25)
        empty.run(0.25)
        assert sim.offset() == empty.offset()

    assert (sim.health(body), body.position.x) == (100, 82)


def test_phase_is_a_head_start():
    sim = BareSimulation(HALL, crusher(), crusher(phase=0.5))
    sim.run(1)

    assert (sim.offset(0), sim.offset(1)) == ((0, 0, -128), SHUT)


def test_a_bobbing_platform_swings_its_rider():
    sim = BareSimulation(HALL, entity("func_bobbing", box((-64, -64, 100), (64, 64, 116)), speed=2))
    body = sim.add(0, 0, floor=116)
    heights = []
    for _ in range(256):
        sim.run(1 / 128)
        heights.append(body.position.z - 140.03125)

    assert (min(heights), max(heights)) == (-32, 32)


def test_a_reset_puts_everything_back():
    wall = entity("func_wall", box((0, 300, 0), (8, 308, 8)), targetname="w")
    sim = BareSimulation(HALL, door(wait=-1), wall)
    sim.add(60, 0)
    sim.run(1)
    sim.map_logic.entities[1].remove(sim.world)

    sim.map_logic.reset(sim.world)

    assert sim.offset() == SHUT
    assert all(mover.present for mover in sim.world.space.movers)

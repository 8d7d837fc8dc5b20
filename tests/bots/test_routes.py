"""A bot starts in the west, and a weapon that it wants lies in the east, beyond an obstacle."""

import pytest

from harness.drills import Drill
from harness.maps import box, entity, ramp, room, spawn
from overtick.sim.events import Hit, PickedUp
from overtick.sim.kinds import Team

HALL = room((-512, -128, 0), (512, 128, 512))
START = spawn(-448, 0)


def prize(floor=0, x=448, y=0):
    return entity("weapon_rocket", origin=(x, y, floor + 16))


def slab(west, east, bottom, top, texture="overtick/floor"):
    """From wall to wall."""
    return box((west, -128, bottom), (east, 128, top), texture)


def banks(gap):
    return [slab(-512, -gap // 2, 0, 128), slab(gap // 2, 512, 0, 128), spawn(-448, 0, 128), prize(128)]


def door(**keys):
    return entity("func_door", slab(0, 16, 0, 512), angle=-1, speed=600, **keys)


def button(x, **keys):
    return entity("func_button", box((x, 120, 16), (x + 32, 128, 48)), angle=90, **{"target": "d", **keys})


def riser(name, x):
    """A pillar that comes up out of the lava when its trigger is touched."""
    keys = {"angle": -2, "spawnflags": 1, "wait": -1, "speed": 400, "targetname": name}
    return entity("func_door", box((x, -48, 0), (x + 96, 48, 128)), **keys)


LEDGE = [START, slab(256, 512, 0, 192), prize(192)]
WALL = [START, slab(0, 16, 0, 512), prize()]
LOCKED = [START, door(targetname="d"), prize()]
LAVA = slab(-512, 512, 0, 32, "*lava")
STAIRS = [slab(256 - 24 * (12 - step), 256, 0, 16 * step) for step in range(1, 12)]
PAD = [
    entity("trigger_push", box((-32, -32, 0), (32, 32, 8)), target="top"),
    entity("target_position", origin=(240, 0, 300), targetname="top"),
]
TELEPORTER = [
    entity("trigger_teleport", box((-96, -32, 0), (-64, 32, 64)), target="far"),
    entity("info_teleport_destination", origin=(128, 0, 0), targetname="far"),
]
FERRY = [
    entity("func_train", box((0, 0, 0), (128, 128, 16)), target="west", speed=200),
    entity("path_corner", origin=(-320, -64, 112), targetname="west", target="east", wait=1.5),
    entity("path_corner", origin=(192, -64, 112), targetname="east", target="west", wait=1.5),
]
RISERS = [
    riser("a", -192),
    riser("b", 64),
    entity("trigger_once", slab(-400, -330, 128, 160), target="a"),
    entity("trigger_once", box((-176, -32, 128), (-112, 32, 160)), target="b"),
]
# Each is the obstacle, and what makes a way past it.
WAYS = {
    "stairs": (LEDGE, STAIRS),
    "ramp": (LEDGE, [ramp((-128, -128, 0), (256, 128, 192))]),
    "crates": (LEDGE, [slab(256 - 96 * (4 - step), 256, 0, 48 * step) for step in range(1, 4)]),
    "pad": (LEDGE, PAD),
    "thin lift": (LEDGE, [entity("func_plat", box((160, -48, 184), (256, 48, 192)), height=184)]),
    "flood": (LEDGE, [slab(-512, 256, 0, 184, "*water")]),
    "teleporter": (WALL, TELEPORTER),
    "button": (LOCKED, [button(-200)]),
    "button to shoot": (LOCKED, [entity("func_button", slab(-8, 0, 200, 232), health=1, target="d")]),
    "two buttons": (
        LOCKED,
        [
            button(-400, target="c", wait=-1),
            button(-150, target="c", wait=-1),
            entity("trigger_counter", targetname="c", target="d"),
        ],
    ),
    "stepping stone": ([*banks(448), LAVA], [box((-48, -48, 0), (48, 48, 128))]),
    "bridge that slides out from under the floor": (
        [*banks(448), LAVA, box((224, -128, 128), (512, -32, 512)), box((224, 32, 128), (512, 128, 512))],
        [
            entity(
                "func_door",
                slab(-224, 224, 104, 120),
                angle=0,
                spawnflags=1,
                wait=-1,
                speed=600,
                targetname="d",
            ),
            entity("trigger_once", slab(-400, -330, 128, 160), target="d"),
        ],
    ),
    "ferry": ([*banks(640), LAVA], FERRY),
    "rising pillars": ([*banks(640), LAVA], RISERS),
}
OPEN_WAYS = {
    "gap": [*banks(160), LAVA],
    "door": [START, door(), prize()],
    "dive": [START, slab(0, 32, 80, 512), slab(-512, 512, 0, 200, "*water"), prize()],
}


def fetches(drill, seconds=25):
    return drill.happens(PickedUp, seconds, actor=drill.bot.entity)


@pytest.mark.parametrize("name", WAYS)
def test_a_bot_gets_past_an_obstacle_by_what_the_map_offers_and_knows_when_nothing_does(name):
    obstacle, way = WAYS[name]
    drill = Drill(HALL, *obstacle, *way)

    assert not Drill(HALL, *obstacle).navigation.goals
    assert fetches(drill)
    assert not drill.seen(Hit)


@pytest.mark.parametrize("name", OPEN_WAYS)
def test_a_bot_jumps_opens_doors_and_dives(name):
    drill = Drill(HALL, *OPEN_WAYS[name])

    assert fetches(drill)
    assert not drill.seen(Hit)


@pytest.mark.parametrize(
    "hazard",
    [
        box((-256, -128, 0), (256, 64, 8), "*lava"),
        box((-256, -128, 0), (256, 64, 8), "*slime"),
        entity("trigger_hurt", box((-256, -128, 0), (256, 64, 256)), dmg=10),
        entity("trigger_spikes", box((-256, -128, 0), (256, 64, 16))),
    ],
    ids=["lava", "slime", "hurt", "spikes"],
)
def test_a_bot_goes_round_a_hazard(hazard):
    drill = Drill(HALL, START, hazard, prize())

    assert fetches(drill)
    assert not drill.seen(Hit)


def test_a_bot_does_not_leap_for_a_stone_that_has_been_taken_away():
    stone = entity("func_wall", box((-48, -48, 0), (48, 48, 128)), targetname="stone")
    drill = Drill(HALL, *banks(448), LAVA, stone)
    drill.start()
    drill.instance.simulation.map_logic.entities[0].remove(drill.world)
    drill.instance.bot_manager.set_navigation(drill.navigation)

    assert drill.navigation.goals
    assert not drill.happens(Hit, 8)


def test_a_bot_does_not_wait_to_ride_a_door_that_has_sunk_for_good():
    keys = {"angle": -2, "lip": 208, "wait": -1, "speed": 800, "targetname": "d"}
    trigger = entity("trigger_once", slab(-512, -400, 0, 64), target="d")
    drill = Drill(HALL, *LEDGE, entity("func_door", slab(128, 256, -200, 192), **keys), trigger)
    drill.start()
    drill.run(14)

    assert drill.navigation.goals
    assert not drill.monitor.stuck


def test_a_bot_drops_from_a_ledge():
    drill = Drill(HALL, slab(-512, -256, 0, 320), spawn(-448, 0, 320), spawn(0, 0), prize())
    drill.start()
    drill.put(drill.bot, -448, 0, floor=320)

    assert fetches(drill, 5)


def test_a_bot_leaves_an_item_in_a_pit_that_has_no_way_out():
    drill = Drill(HALL, slab(-512, 256, 0, 256), spawn(-448, 0, 256), spawn(0, 0, 256), prize())

    assert drill.navigation.goals
    assert not fetches(drill, 15)


def test_a_bot_goes_round_a_team_mate_who_stands_in_a_narrow_passage():
    passage = [box((-256, 56, 0), (256, 128, 512)), box((-256, -128, 0), (256, -56, 512))]
    drill = Drill(HALL, START, *passage, prize(), mode="tdm")
    enemy, mate = drill.person(Team.BLUE), drill.person(Team.RED)
    drill.start()
    drill.put(enemy, 0, 0, floor=528)
    drill.put(mate, 0, 0)

    assert fetches(drill, 4.5)


def test_a_bot_that_is_blown_off_its_route_finds_another():
    drill = Drill(HALL, *LEDGE, *STAIRS)
    assert drill.until(lambda: drill.bot.position.z > 150, 10)
    drill.put(drill.bot, -500, 110, floor=300)

    assert fetches(drill, 8)


def test_a_bot_that_is_shut_off_from_every_item_keeps_moving():
    drill = Drill(HALL, *WALL, spawn(200, 0), *[prize(y=y) for y in (-80, 80)])
    drill.start()
    drill.put(drill.bot, -200, 0)
    drill.run(15)

    assert drill.bot.position.x < 0
    assert not drill.monitor.stuck


def test_a_crowd_shares_one_doorway_without_a_jam():
    doorway = [box((0, 24, 0), (32, 128, 512)), box((0, -128, 0), (32, -24, 512))]
    drill = Drill(HALL, START, *doorway, prize(), skills=[3] * 6)
    drill.start()
    for vitals in drill.world.vitals.values():
        vitals.shield_until = 10**6

    assert drill.until(lambda: len({event.actor for event in drill.seen(PickedUp)}) > 2, 30)
    assert not drill.monitor.stuck


def test_a_bot_that_lands_on_a_bobbing_platform_finds_its_way_off():
    platform = entity("func_bobbing", box((-64, -64, 0), (64, 64, 16)), height=32, speed=4, angle=360)
    drill = Drill(HALL, START, prize(), platform)
    drill.start()
    drill.put(drill.bot, 0, 0, floor=16)

    assert fetches(drill, 8)


def test_a_bot_hunts_the_enemy_whose_death_opens_the_way_to_the_exit():
    start = entity("info_player_start", origin=(-200, 0, 24))
    way_out = [door(targetname="d", wait=-1), entity("trigger_changelevel", slab(448, 512, 0, 128))]
    hidden = [
        box((-416, -128, 0), (-400, 64, 512)),
        entity("enemy_turret", origin=(-480, -96, 24), target="d"),
    ]
    drill = Drill(HALL, start, *way_out, *hidden, mode="expedition")

    assert drill.until(lambda: drill.bot.position.x > 400, 40)
    assert not drill.world.creatures


def test_a_bot_waits_for_a_raised_lift_where_it_does_not_hold_it_up():
    """The way down is a drop on to the lift at its rest, from a waypoint that overhangs the shaft."""
    shaft = [slab(-512, 52, 0, 192), slab(148, 512, 184, 512), spawn(-448, 0, 192), prize()]
    drill = Drill(HALL, *shaft, entity("func_plat", slab(52, 148, 184, 192), height=184, speed=100))
    drill.start()
    drill.put(drill.bot, 100, 0, 8)
    drill.run(2)
    drill.put(drill.bot, -100, 0, 192)

    assert drill.until(lambda: drill.world.space.movers[0].offset.z < -100, 5)

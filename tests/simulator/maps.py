"""Small maps that hold a little of everything, and suit every mode. Small, so that players meet at once."""

from random import Random

from harness.maps import box, entity, map_text, ramp, spawn
from overtick.maps.entities import WEAPONS

NAMES = ("alpha", "beta", "gämma")
# Near the longest that a map may hold, in characters of one to four bytes.
HINTS = ("Mind the gap. %s {0} ##", "注意" * 195, "🕳" * 390)
_ITEMS = ("health", "health_mega", "armor", "overdrive", "shield", "treasure", "treasure", "life", "key_red")
_TRIGGER = "common/trigger"


def source_of(name):
    """A hall with a balcony along its north wall, and lava and a pit along its south wall."""
    number = NAMES.index(name)
    reach = 448 + 32 * number
    return map_text(
        *_hall(reach),
        *_hazards(bottomless=number != 1),
        *_ways_up(),
        *_logic_states(reach, number),
        *_bases(reach),
        *_items(Random(name)),
        *_expedition(reach),
        entity("trigger_hint", box((-160, -64, 0), (-96, 0, 64), _TRIGGER), message=HINTS[number]),
        entity("trigger_multiple", box((96, -64, 0), (160, 0, 64), _TRIGGER), message=HINTS[number - 1]),
        message=name,
    )


def _hall(reach):
    yield box((-reach, -192, -64), (reach, 320, 0))
    for west, east in ((-reach, -256), (-128, 128), (256, reach)):
        yield box((west, -320, -64), (east, -192, 0))
    yield box((-reach, -320, 320), (reach, 320, 336))
    for side in (-1, 1):
        x, y = side * (reach + 8), side * 328
        yield box((x - 8, -336, -256), (x + 8, 336, 336))
        yield box((-reach, y - 8, -256), (reach, y + 8, 336))


def _hazards(bottomless):
    yield box((-256, -320, -64), (-128, -192, -48))
    yield box((-256, -320, -48), (-128, -192, -8), "overtick/lava")
    if not bottomless:
        yield box((112, -320, -256), (272, -176, -240))
        yield entity("trigger_hurt", box((112, -320, -240), (272, -176, -128), _TRIGGER), dmg=1000)


def _ways_up():
    yield box((-160, 192, 0), (160, 320, 96))
    for step in range(1, 6):
        yield box((-352 + 32 * step, 192, 0), (-160, 320, 16 * step))
    yield ramp((264, 208, 0), (368, 320, 44))
    yield entity("func_plat", box((160, 224, 88), (256, 320, 96)), height=88, wait=1)
    yield entity("trigger_push", box((-32, 32, 0), (32, 96, 8), _TRIGGER), target="summit")
    yield entity("target_position", origin=(0, 208, 190), targetname="summit")


def _logic_states(reach, number):
    yield box((-16, -320, 0), (16, -224, 128))
    yield box((-16, -128, 0), (16, -96, 128))
    yield entity("func_door", box((-8, -224, 0), (8, -128, 128)), angle=-1, speed=300, wait=0.5, key="red")
    yield entity("trigger_teleport", box((reach - 48, 272, 0), (reach, 320, 64), _TRIGGER), target="arrival")
    yield entity("info_teleport_destination", origin=(64 - reach, -256, 0), targetname="arrival", angle=90)
    if number == 1:
        yield entity("func_crusher", box((320, -320, 96), (416, -224, 192)), angle=-2)
    if number == 2:
        yield entity("func_bobbing", box((160, -288, -16), (224, -224, 0)), height=48, speed=2)


def _bases(reach):
    for side, team in ((-1, "red"), (1, "blue")):
        yield entity(f"item_flag_{team}", origin=(side * (reach - 64), 0, 24))
        for y in (-112, 112):
            yield spawn(side * 288, y, angle=90 + 90 * side)
            yield spawn(side * (reach - 96), y, angle=90 + 90 * side, classname=f"info_player_{team}")


def _items(random):
    kinds = [f"weapon_{name}" for name in WEAPONS] + [f"item_{name}" for name in _ITEMS] + ["ammo_rocket"]
    places = [(x, y, 24) for x in (-272, -208, -80, 80, 208, 272) for y in (-40, 56, 144)]
    places += [(x, 272, 120) for x in (-96, 0, 96)]
    for kind, place in zip(kinds, random.sample(places, len(kinds)), strict=True):
        yield entity(kind, origin=place)


def _expedition(reach):
    yield spawn(96 - reach, 48, classname="info_player_start")
    yield entity("enemy_patroller", origin=(224, 0, 24), angle=90)
    yield entity("enemy_chaser", origin=(reach - 64, -128, 24), angle=180)
    yield entity("enemy_turret", origin=(128, 224, 120), angle=270)
    yield entity("trigger_checkpoint", box((-128, -176, 0), (-64, -112, 64), _TRIGGER))
    yield entity("trigger_secret", box((-32, 256, 96), (32, 320, 160), _TRIGGER))
    yield entity("trigger_changelevel", box((reach - 48, 32, 0), (reach, 96, 96), _TRIGGER))

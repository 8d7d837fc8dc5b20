"""What a map's file means beyond the first rules, and that its bare text still means what it did."""

import pytest

from harness.maps import box, box_faces, brush, entity, face, map_text, room, spawn
from overtick.geom import contents
from overtick.geom.vec import Vec3
from overtick.maps.bundle import Bundle
from overtick.maps.entities import CLASSES
from overtick.maps.foreign import kind_of
from overtick.maps.foreign_extras import ALIASES
from overtick.maps.load import import_level, load_level
from overtick.sim.map_logic.build import build_logic_entities
from overtick.sim.map_logic.volumes import Hazard, JumpPad, Teleporter
from overtick.sim.modes.catalogue import traits_of

CUBE = ((0, 0, 0), (64, 64, 64))
INSIDE = Vec3(32.0, 32.0, 32.0)


def imported(*parts):
    return import_level("m", map_text(*parts).encode(), lambda content, _: Bundle(content))


def logic_of(kind, *parts):
    logics = build_logic_entities(imported(room(), *parts), traits_of("dm"))
    (found,) = [logic for logic in logics if isinstance(logic, kind)]
    return found


@pytest.mark.parametrize(
    ("texture", "guess", "expected"),
    [
        ("mine_sky/night", "sky", contents.SKY),
        ("mine/water1", "water", contents.WATER),
        ("fogs/fog_red", "fog", 0),
        ("mine/botclip1", "a bot clip", contents.BOT_CLIP),
    ],
)
def test_an_unusual_name_is_guessed_but_stays_a_wall_in_bare_text(texture, guess, expected):
    level = imported(box(*CUBE, texture))
    assert (level.textures.guesses, level.text_suffices) == ({texture: guess}, False)
    assert load_level("m", level.source).world.contents(INSIDE, -1) == expected
    assert load_level("m", level.bundle.map).world.contents(INSIDE, -1) == contents.SOLID


@pytest.mark.parametrize(
    "texture", ["mine/husky_wall", "mine/water_stain_wall", "mine/clipboard", "mine/foggy"]
)
def test_a_map_that_needs_nothing_new_is_sent_as_its_text(texture):
    level = imported(box(*CUBE, texture), spawn(), entity("misc_model", origin=(0, 0, 0)))
    assert (level.source, level.warnings) == (
        map_text(box(*CUBE, texture), spawn(), entity("misc_model", origin=(0, 0, 0))).encode(),
        [],
    )


DESTINATION = entity("misc_teleporter_dest", origin=(0, 300, 32), targetname="there")


@pytest.mark.parametrize(
    "parts",
    [
        [entity("misc_teleporter", origin=(32, 32, 16), target="there"), DESTINATION],
        [
            entity("trigger_teleport", box(*CUBE), target="t"),
            entity("target_teleporter", origin=(0, 300, 32), targetname="t"),
        ],
        [
            entity("trigger_multiple", box(*CUBE), target="t"),
            entity("target_teleporter", targetname="t", target="there"),
            DESTINATION,
        ],
    ],
)
def test_other_games_teleporters_work(parts):
    teleporter = logic_of(Teleporter, *parts)
    assert teleporter.sensor.contents(INSIDE, -1)
    assert [arrival.position.xyz() for arrival in teleporter.arrivals] == [(0, 300, 33)]


def test_a_trigger_does_what_its_target_would_do_to_the_player():
    trigger = entity("trigger_multiple", box(*CUBE), target="t")
    push = entity("target_push", targetname="t", angle=-1, speed=600)
    assert logic_of(JumpPad, trigger, push).velocity.xyz() == (0, 0, 600)
    assert logic_of(Hazard, trigger, entity("target_kill", targetname="t")).damage >= 200


def test_a_trigger_with_no_brushes_is_a_relay_and_a_decal_is_no_wall():
    level = imported(entity("trigger_once"), entity("trigger_multiple"), entity("_decal", box(*CUBE)))
    assert [each.kind for each in level.entities[1:]] == ["trigger_counter", "trigger_relay", ""]
    assert (level.entities[1].number("count"), level.world.brushes, level.warnings) == (1, [], [])


def test_each_alias_leads_to_a_class_that_the_first_rules_know():
    assert {kind_of(known) for known in ALIASES} <= {*CLASSES, ""}
    assert imported(entity("weapon_electrobolt", origin=(0, 0, 0))).entities[1].kind == "weapon_lance"


@pytest.mark.parametrize(("count", "brushes"), [(130, 2), (300, 1)])
def test_a_brush_of_very_many_faces_never_refuses_the_map(count, brushes):
    spare = [face((0, 0, z), (0, 1, z), (1, 0, z)) for z in range(100, 100 + count)]
    level = imported(box(*CUBE), brush(box_faces(*CUBE) + spare))
    assert (len(level.world.brushes), level.text_suffices) == (brushes, False)


def test_flags_that_are_only_for_another_mode_do_not_list_ctf():
    flags = [entity(f"team_CTF_{side}flag", origin=(0, 0, 24), gametype="dd") for side in ("red", "blue")]
    assert "ctf" not in imported(spawn(), *flags).modes


def test_a_repeated_warning_is_one_line():
    (warning,) = imported(*[entity("gizmo")] * 9).warnings
    assert warning == "line 4: unknown entity 'gizmo'; it is left out (and 8 more, at 7, 10, 13, 16, 19...)"


def test_quake_3_has_no_item_that_is_buried_or_only_stands_for_a_gift():
    gift = entity("target_give", target="gun"), entity("weapon_shotgun", origin=(99, 0, 0), targetname="gun")
    items = [entity("weapon_plasmagun", origin=(x, 32, 32)) for x in (32, 132)]
    level = imported(box(*CUBE, "base/wall"), *gift, *items)
    assert [each.origin.x for each in level.entities[1:] if each.kind] == [132]
    assert len([each for each in load_level("m", level.bundle.map).entities[1:] if each.kind]) == 3


@pytest.mark.parametrize(
    ("texture", "size", "stays"),
    [("common/caulk", 0.125, False), ("common/caulk", 1, True), ("e8/wall", 0.125, True)],
)
def test_an_invisible_speck_is_left_out_but_stays_in_bare_text(texture, size, stays):
    level = imported(box((0, 0, 0), (size, size, size), texture))
    assert (len(level.world.brushes), level.text_suffices) == (stays, stays)
    assert len(load_level("m", level.source).world.brushes) == stays
    assert len(load_level("m", level.bundle.map).world.brushes) == 1


@pytest.mark.parametrize(("gravity", "count"), [(800, 0), (400, 1)])
def test_a_maps_own_gravity_is_warned_of(gravity, count):
    level = load_level("m", entity("worldspawn", box(*CUBE), gravity=gravity).encode())
    assert len([each for each in level.warnings if "gravity is ignored" in each]) == count

import pytest

from harness.maps import box, box_faces, brush, entity, level_of, spawn
from overtick.files.maps import read_level
from overtick.geom.contents import BOT_CLIP, LAVA, MASK_PLAYER, PLAYER_CLIP, SKY, SLIME, SOLID, TRIGGER, WATER
from overtick.geom.vec import UP, Vec3
from overtick.maps.entities import CLASSES
from overtick.maps.foreign import ALIASES
from overtick.maps.level import MODES
from overtick.maps.surfaces import surfaces

CUBE = ((0, 0, 0), (64, 64, 64))
INSIDE = Vec3(32.0, 32.0, 32.0)
FAR = ((900, 0, 0), (964, 64, 64))
QUAKE, QUAKE3, OURS = box(*FAR, "brick1"), box(*FAR, "common/caulk"), box(*FAR)
QUAKE2 = brush(box_faces(*FAR, "e1u1/floor", "0 0 0 1 1 0 0 0"))


def made_of(level):
    return level.world.contents(INSIDE), {s.kind for s in surfaces(level) if s.points[0].x < 100}


def only(game, classname, *brushes, **keys):
    return level_of(game, entity(classname, *brushes, **keys)).entities[1]


@pytest.mark.parametrize(
    ("names", "contents", "look"),
    [
        ("brick SLIME14 paperclip gothic/skull", SOLID, "solid"),
        ("{fence", SOLID, "cut-out"),
        ("CLIP common/clip e1u1/clip overtick/clip", PLAYER_CLIP, None),
        ("skip overtick/skip common/caulk common/weapclip common/full_clip", SOLID, None),
        (
            "hint hintskip origin common/hint common/skip common/nodraw common/nodrop common/areaportal",
            0,
            None,
        ),
        ("common/botclip common/donotenter", BOT_CLIP, None),
        ("sky4 skies/blue skies2/nebula overtick/sky", SKY, "sky"),
        ("*water *teleport liquids/clear overtick/water", WATER, "liquid"),
        ("*slime0 liquids/slime1 overtick/slime", SLIME, "liquid"),
        ("*LAVA1 liquids/hot_lava overtick/lava", LAVA, "liquid"),
        ("*waterskip common/watercaulk", WATER, None),
        ("common/lavacaulk", LAVA, None),
    ],
)
def test_a_texture_name_says_what_a_brush_is(names, contents, look):
    for name in names.split():
        assert made_of(level_of(box(*CUBE, name))) == (contents, {look} - {None}), name


@pytest.mark.parametrize(
    ("flags", "contents", "look"),
    [
        ("8 0 0", LAVA, "liquid"),
        ("32 0 0", WATER, "liquid"),
        ("65536 0 0", PLAYER_CLIP, None),
        ("134217728 0 0", SOLID, "solid"),
        ("0 4 0", SKY, "sky"),
        ("0 128 0", SOLID, None),
    ],
)
def test_quake_2_face_flags_say_what_a_brush_is(flags, contents, look):
    cube = brush(box_faces(*CUBE, "e1u1/plain", f"0 0 0 1 1 {flags}"))

    assert made_of(level_of(cube)) == (contents, {look} - {None})
    assert made_of(level_of(cube, QUAKE3)) == (SOLID, {"solid"})


@pytest.mark.parametrize(
    ("sides", "top", "contents"),
    [("brick", "*lava", SOLID), ("*water", "brick", WATER), ("common/nodraw", "liquids/lava", LAVA)],
)
def test_the_first_face_with_an_opinion_decides(sides, top, contents):
    level = level_of(brush(box_faces(*CUBE, sides)[:5] + box_faces(*CUBE, top)[5:]))

    assert level.world.contents(INSIDE) == contents


@pytest.mark.parametrize(
    ("classnames", "contents"),
    [
        ("func_group func_detail func_detail_wall func_detail_fence func_wall func_rotating", SOLID),
        ("func_illusionary func_detail_illusionary", 0),
    ],
)
def test_groups_and_detail_become_part_of_the_world(classnames, contents):
    for classname in classnames.split():
        level = level_of(entity(classname, box(*CUBE)))
        assert (made_of(level), len(level.entities)) == ((contents, {"solid"}), 1)


def test_the_classname_makes_a_trigger_whatever_it_wears():
    level = level_of(entity("trigger_once", box(*CUBE, "overtick/brick")))

    assert made_of(level) == (0, set())
    assert level.entities[1].solid.contents(INSIDE) == TRIGGER


def test_an_omitted_layer_takes_its_groups_and_entities_with_it():
    level = level_of(
        OURS,
        entity("func_group", box(*CUBE), _tb_type="_tb_layer", _tb_id=1, _tb_layer_omit_from_export=1),
        entity("func_group", box(*CUBE), _tb_type="_tb_group", _tb_id=2, _tb_layer=1),
        entity("item_armor", _tb_group=2),
        entity("func_group", _tb_type="_tb_layer", _tb_id=3),
        entity("item_health", _tb_layer=3),
    )

    assert [thing.kind for thing in level.entities] == ["worldspawn", "item_health"]
    assert (len(level.world.brushes), level.brush_count) == (1, 3)


def test_foreign_classes_become_our_nearest():
    assert set(ALIASES) - {""} <= set(CLASSES)
    assert only(QUAKE, "weapon_rocketlauncher").kind == "weapon_rocket"
    assert only(QUAKE, "item_armorInv").kind == "item_armor_heavy"
    assert only(QUAKE, "item_health", spawnflags=2).kind == "item_health_mega"
    assert only(QUAKE, "monster_dog").kind == "enemy_chaser"
    assert only(QUAKE, "light_torch_small_walltorch").kind == "light"
    assert only(QUAKE3, "team_CTF_blueflag").kind == "item_flag_blue"
    door = only(QUAKE, "func_door", box(*CUBE, "a"), spawnflags=8)
    assert door.text("key") == only(QUAKE, "item_key2").kind[9:]


@pytest.mark.parametrize(
    ("game", "classname", "origin"),
    [
        (QUAKE, "item_health", (16, 16, 16)),
        (QUAKE, "weapon_nailgun", (0, 0, 16)),
        (QUAKE2, "item_health", (0, 0, 0)),
        (QUAKE3, "item_health", (0, 0, 0)),
        (OURS, "item_health", (0, 0, 0)),
        (QUAKE, "info_player_deathmatch", (0, 0, 1)),
        (QUAKE3, "info_player_deathmatch", (0, 0, 9)),
    ],
    ids=range(7),
)
def test_origins_are_restated_as_centres(game, classname, origin):
    assert only(game, classname, origin=(0, 0, 0)).origin.xyz() == origin


def test_each_game_has_its_own_defaults_and_zero_selects_them():
    doors = [only(game, "func_door", box(*CUBE, "a"), speed=0, lip=2) for game in (QUAKE, QUAKE3)]

    numbers = [[door.number(key) for key in ("speed", "wait", "lip")] for door in doors]
    assert numbers == [[100, 3, 2], [400, 2, 2]]


@pytest.mark.parametrize(
    ("game", "keys", "modes"),
    [
        (QUAKE, {"spawnflags": 2048}, {"expedition"}),
        (QUAKE, {"spawnflags": 1792}, set(MODES) - {"expedition"}),
        (QUAKE, {"spawnflags": 256}, set(MODES)),
        (QUAKE3, {"notfree": 1}, {"tdm", "ctf", "elimination"}),
        (QUAKE3, {"gametype": "ffa,tournament"}, {"dm", "duel"}),
        (QUAKE3, {"!gametype": "ctf"}, set(MODES) - {"ctf"}),
        (OURS, {"modes": "CTF, tdm"}, {"ctf", "tdm"}),
    ],
    ids=range(7),
)
def test_flags_and_keys_keep_an_entity_to_some_modes(game, keys, modes):
    wall = only(game, "func_wall", box(*CUBE, "a"), targetname="wall", **keys)

    assert {mode for mode in MODES if wall.in_mode(mode)} == modes


def test_directions_come_from_angle_or_angles():
    def direction(**keys):
        return only(OURS, "trigger_push", box(*CUBE), **keys).direction()

    assert (direction(angle=-1), direction(angle=-2), direction(angles="-90 0 0")) == (UP, -UP, UP)
    assert (direction(angle=90), direction(angle=360)) == (Vec3(0.0, 1.0, 0.0), Vec3(1.0, 0.0, 0.0))


def test_modes_and_players_are_stated_or_follow_from_the_entities():
    instance = level_of(OURS, spawn(), spawn(), entity("item_flag_red"), entity("item_flag_blue"))
    world = level_of(OURS, entity("info_player_start"), entity("trigger_changelevel", box(*CUBE)))
    stated = level_of(OURS, spawn(), _modes="duel", _players=2)

    assert (instance.modes, instance.players) == (["dm", "tdm", "duel", "ctf", "elimination"], 2)
    assert world.modes == ["expedition"]
    assert (stated.modes, stated.players) == (["duel"], 2)


@pytest.mark.parametrize(
    ("name", "dialect", "brushes", "spawns"),
    [
        ("librequake/lqdm13", "quake", 246, 8),
        ("librequake/lqdm11", "quake", 426, 8),
        ("librequake/lqdm10", "quake", 1041, 10),
        ("librequake/lq_e0m7", "quake", 998, 4),
        ("librequake/lqdm3_a3", "quake", 116, 6),
        ("librequake/lq_greenwood", "quake", 377, 0),
        ("openarena/dm17ish", "quake3", 288, 23),
        ("openarena/oa_bases5", "quake3", 310, 12),
        ("ericw-tools/qbspfeatures", "quake", 71, 0),
        ("ericw-tools/q2_liquids", "quake2", 28, 0),
        ("trenchbroom/Heretic2Quark", "quake", 1, 0),
    ],
)
def test_public_maps_load_whole_with_room_at_every_spawn(sample_maps, name, dialect, brushes, spawns):
    level = read_level(sample_maps / f"{name}.map")
    points = [thing.origin for thing in level.entities if thing.kind == "info_player_deathmatch"]
    size = Vec3(-16.0, -16.0, -24.0), Vec3(16.0, 16.0, 32.0)

    assert (level.dialect, level.brush_count, len(points)) == (dialect, brushes, spawns)
    assert all(level.world.nudge(point, *size, MASK_PLAYER) for point in points)
    assert all("unknown entity" in warning for warning in level.warnings)

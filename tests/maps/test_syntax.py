import contextlib
import sys
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.maps import box, box_faces, brush, entity, face, level_of, map_text, room, spawn
from overtick.errors import UserError
from overtick.files.maps import cached_map, find_map, read_level, shipped_maps
from overtick.geom.vec import Vec3
from overtick.maps import limits
from overtick.maps.diagnostics import MapDiagnostics
from overtick.maps.load import load_level
from overtick.maps.parse import MapParser
from overtick.maps.surfaces import surfaces

CUBE = ((0, 0, 0), (64, 64, 64))
CLEAN = map_text(box(*CUBE), spawn(10, 20, 64), entity("item_armor", origin=(1, 2, 99)), message="Yard")
PATCH = """{ patchDef2 { overtick/wall ( 3 3 0 0 0 ) (
( ( 0 0 0 0 0 ) ( 0 64 0 0 1 ) ( 0 128 0 0 2 ) )
( ( 64 0 64 1 0 ) ( 64 64 64 1 1 ) ( 64 128 64 1 2 ) )
( ( 128 0 0 2 0 ) ( 128 64 0 2 1 ) ( 128 128 0 2 2 ) )
) } }
"""


def load(text):
    return load_level("test", text if isinstance(text, bytes) else text.encode())


def summary(level):
    things = [(thing.kind, thing.origin) for thing in level.entities]
    return level.title, level.warnings, things, level.world.mins, level.world.maxs


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n\n\t"),
        CLEAN.replace("\n", " "),
        CLEAN.replace("\n", " // a } comment {\n"),
        CLEAN.replace("\n", "\n; QuArK's ( comment\n"),
        CLEAN.replace("( ", "(").replace(" )", ")"),
        CLEAN.replace("( 64", "( 6.4e+1"),
        CLEAN.replace("overtick/floor", '"OVERTICK/Floor"'),
        CLEAN.upper().replace("YARD", "Yard"),
        CLEAN.replace("0 0 0 1 1", "[ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1"),
        CLEAN.replace("0 0 0 1 1", "[1 0 0 0] [0 -1 0 0] 0 1 1 0 0 0"),
        CLEAN.replace("0 0 0 1 1", "0 0 0 1 1 -1"),
        CLEAN.replace('"message"', '"message" "First"\n"message"'),
        CLEAN.replace('"message"', '"wad" "C:\\wads\\"\n"note" "{ // ; \\"quoted\\" }"\n"message"'),
        CLEAN.replace('"message"', '"author" "André \ufffd"\n"message"'),
    ],
    ids=range(17),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    assert summary(load(saved)) == summary(load(CLEAN))


def test_a_line_that_is_not_utf8_loads_with_a_warning_and_no_guess():
    level = load(CLEAN.replace("Yard", "Café éé").replace("\n", "\r\n").encode("cp1252"))

    assert level.title == "Caf\ufffd \ufffd\ufffd"
    [warning] = level.warnings
    assert warning.startswith(f"line {line_of(CLEAN, 'Yard')}: this line is not UTF-8")


def test_no_number_of_lines_that_are_not_utf8_refuses_a_map():
    assert len(load(b"// \xe9\n" * (limits.FAULTS_MAX + 1) + CLEAN.encode()).warnings) == 1


def test_escaped_quotes_stay_in_a_value_and_a_path_may_end_in_a_backslash():
    world = level_of(box(*CUBE), note='say \\"hi\\" now', wad="C:\\wads\\").entities[0]

    assert (world.text("note"), world.text("wad")) == ('say "hi" now', "C:\\wads\\")


@pytest.mark.parametrize("name", ["{fence", "*water1", "+0button", "__TB_empty", "1st/e_2", "(odd)"])
def test_a_texture_name_is_never_punctuation(name):
    assert {surface.texture for surface in surfaces(level_of(box(*CUBE, name)))} == {name.lower()}


@pytest.mark.parametrize(
    ("faces", "cause"),
    [
        (box_faces(*CUBE, "bad")[:5], "open"),
        (box_faces((0, 0, 0), (64, 64, -64), "bad"), "inside out"),
        (box_faces(*CUBE, "bad", "0 0 zero 1 1"), "cannot read the face"),
        (box_faces(*CUBE, "{bad", "0 0 0 1e999 1"), "cannot read the face"),
        (["( 1 2 ) bad\n", *box_faces(*CUBE)], "cannot read the face"),
    ],
)
def test_a_broken_brush_is_a_warning_with_its_line_and_the_rest_loads(faces, cause):
    text = map_text(box(*CUBE), brush(faces), box((100, 0, 0), (164, 64, 64)), spawn())

    level = load(text)

    assert len(level.warnings) == 1
    assert level.warnings[0].startswith(f"line {line_of(text, 'bad')}: ")
    assert cause in level.warnings[0]
    assert (len(level.world.brushes), level.brush_count, len(level.entities)) == (2, 3, 2)


@pytest.mark.parametrize(
    ("extra", "warnings"),
    [
        (face((0, 0, 0), (1, 1, 1), (2, 2, 2)), 1),
        (box_faces(*CUBE)[0], 1),
        (box_faces((0, 0, 0), (64, 64, 500))[5], 0),
    ],
)
def test_a_collinear_repeated_or_idle_face_leaves_its_brush_whole(extra, warnings):
    level = level_of(brush([*box_faces(*CUBE), extra]))

    assert level.world.maxs == Vec3(64.0, 64.0, 64.0)
    assert (len(surfaces(level)), len(level.warnings)) == (6, warnings)


@pytest.mark.parametrize("damage", [("( 3 3", "( 4 3"), ("( 0 64 0 0 1 )", ""), ("( 3 3 0 0 0 )", "")])
def test_a_broken_patch_is_a_warning(damage):
    level = load(map_text(PATCH.replace(*damage), box(*CUBE)))

    assert len(level.world.brushes) == 1
    assert "patch" in level.warnings[0]


@pytest.mark.parametrize(
    ("thing", "words"),
    [
        (entity("weapon_rockit", origin=(0, 0, 0)), "'weapon_rockit' (the nearest is weapon_rocket)"),
        (entity("item_armor", origin="1 nan 2"), "origin '1 nan 2'"),
        (entity("func_door", box(*CUBE), speed="fast"), "speed 'fast'"),
        (entity("func_door", box(*CUBE), key="gold"), "key 'gold'"),
        (entity("func_door"), "no brushes"),
        (entity("trigger_teleport", box(*CUBE), target="nowhere"), "nothing is named 'nowhere'"),
        (entity("item_armor", modes="deathmatch"), "unknown mode 'deathmatch'"),
        (entity("evil\x1b[2J"), "'evil[2j'"),
    ],
)
def test_a_faulty_entity_is_a_warning_with_its_line(thing, words):
    (warning,) = level_of(box(*CUBE), thing).warnings

    assert warning.startswith("line 12: ")
    assert words in warning


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "empty"),
        (b"\x1d\x00\x00\x00" + bytes(100), "compiled map of Quake"),
        (b"IBSP.\x00\x00\x00", "cut off"),
        (b"PK\x03\x04", "archive"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "binary"),
        (CLEAN.encode("utf-16"), "UTF-16"),
        (b"Version 2\n{", "Doom 3"),
        (b"<html>", r"line 1: this is not a \.map"),
        (spawn(), "no worldspawn"),
        (CLEAN + "}", "brace"),
        (CLEAN[: CLEAN.index("( 64")], "line 4: the file is cut off"),
        (CLEAN[:-3], "cut off"),
    ],
    ids=range(12),
)
def test_a_foreign_or_cut_off_file_gets_a_message_that_names_the_cause(source, cause):
    with pytest.raises(UserError, match=f"^map test.*{cause}"):
        load(source)


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: b" " * (limits.FILE_BYTES_MAX + 1), "64 MiB"),
        (lambda: map_text(box(*CUBE) * (limits.BRUSHES_MAX + 1)), "50,000 brushes"),
        (lambda: map_text("{ // hidden from the rough count\n}\n" * 50_001), "50,000 brushes"),
        (lambda: "{\n" + "junk\n" * (limits.FAULTS_MAX + 1), "100,000 faults; the first is on line 2"),
        (lambda: "{}" * (limits.ENTITIES_MAX + 1), "16,384 entities"),
        (
            lambda: map_text(entity("trigger_relay") * (limits.LOGIC_ENTITIES_MAX + 1)),
            "2,048 movers and triggers",
        ),
        (lambda: map_text(room(), spawn(x=-70_000)), "65,536 units"),
        (lambda: map_text(PATCH.replace("( 3 3", "( 3 9999")), "99 points"),
    ],
)
def test_a_map_past_a_limit_is_refused_with_that_limit(make, limit):
    with pytest.raises(UserError, match=f"over the limit of {limit}"):
        load(make())


def test_a_great_many_commented_out_braces_are_passed_over_once():
    assert summary(load(CLEAN + "// {\n" * 200_000)) == summary(load(CLEAN))


@pytest.mark.parametrize("far", [box((0, 0, 0), (70_000, 64, 64)), box((1e9, 0, 0), (2e9, 64, 64))])
def test_a_brush_that_lies_too_far_out_is_left_out(far):
    level = level_of(box(*CUBE), far)

    assert len(level.world.brushes) == 1
    assert any("65,536 units" in warning for warning in level.warnings)


def test_a_flood_of_warnings_is_cut_short():
    warnings = level_of(box(*CUBE), *(entity(f"x{number}") for number in range(600))).warnings

    assert len(warnings) == 501
    assert "not listed" in warnings[-1]


DAMAGEABLE = map_text(box(*CUBE), PATCH, entity("func_door", box(*CUBE), angle=90, spawnflags=1), spawn())


@given(st.integers(0, len(DAMAGEABLE)), st.integers(0, 40), st.text('{}()[]"\\\n -.e019/', max_size=6))
def test_any_damage_gives_a_level_or_a_message_and_never_a_crash(start, length, junk):
    with contextlib.suppress(UserError):
        level = load(DAMAGEABLE[:start] + junk + DAMAGEABLE[start + length :])
        assert all(len(surface.uvs) == len(surface.points) >= 3 for surface in surfaces(level))


def test_a_map_is_found_by_name_in_any_case_or_by_path(tmp_path):
    path = tmp_path / "My Yard.MAP"
    path.write_text(CLEAN)

    assert find_map("my yard", [tmp_path]) == find_map(str(path)) == path
    assert find_map(shipped_maps()[0].upper()).stem == shipped_maps()[0]
    assert read_level(path).name == "My Yard"


@pytest.mark.parametrize("name", ["nowhere", "", ".", "~no-such-user/x.map", "x" * 5000], ids=range(5))
def test_a_missing_map_is_a_message(name):
    with pytest.raises(UserError, match="map"):
        find_map(name)


def test_a_shipped_map_is_found_though_the_users_own_folder_cannot_be_read(tmp_path):
    assert find_map("foundry", [tmp_path / ("x" * 300)]).stem == "foundry"


def test_a_download_is_kept_in_the_cache_under_its_hash_alone(home):
    assert cached_map("ab" * 32).is_relative_to(home / "cache")
    with pytest.raises(UserError):
        cached_map("../../settings")


def test_another_thread_gets_turns_all_through_the_parsing():
    """A server reads maps in a thread, and compiled code gives way only by calling interpreted code."""
    calls = Counter()
    text = map_text(*(box((x, 0, 0), (x + 8, 8, 8)) for x in range(0, 800, 8)))

    sys.setprofile(lambda frame, event, _: calls.update([(event, frame.f_code.co_name)]))
    try:
        MapParser(text.encode(), MapDiagnostics("test")).entities()
    finally:
        sys.setprofile(None)

    assert calls["call", "let_others_run"] >= 200

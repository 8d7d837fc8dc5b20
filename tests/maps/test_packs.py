"""Finding maps in packs, and the shaders and pictures that go with them."""

import struct
from random import Random
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from harness.hosting import Hosted
from harness.maps import box, map_text, spawn
from harness.packs import picture, write_pack, yard
from harness.stepper import MemoryMapStore
from overtick.errors import UserError
from overtick.files import packs
from overtick.files.map_store import DiskMapStore
from overtick.files.maps import find_map, level_shot, map_name, own_maps_folder, read_level
from overtick.geom import contents
from overtick.geom.vec import Vec3
from overtick.maps.bundle import Bundle, encode_bundle
from overtick.maps.load import load_level
from overtick.maps.shaders import Shader, shaders_in
from overtick_server.config import RotationEntry

RED, BLUE = picture((255, 0, 0)), picture((0, 0, 255), "JPEG")
SCRIPT = """
// textures/mine/floor { surfaceparm sky }
textures/other { surfaceparm water { map x.tga } }
TEXTURES/Mine/Floor
{
    surfaceparm nomarks /* surfaceparm lava */
    cull none
    { map $lightmap }
    { map textures/mine/shine.tga
      tcGen environment }
    { map textures\\mine\\Main.TGA // The picture.
      blendFunc GL_DST_COLOR GL_ZERO }
    { animMap 5 textures/mine/lamp.tga textures/mine/lamp2.tga
      blendfunc add }
}
"""


def level_in(path):
    return read_level(find_map(path))


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_script_gives_the_main_picture_and_the_glow(ending):
    found = dict(shaders_in(SCRIPT.replace("\n", ending), {"mine/floor"}))
    assert found == {"mine/floor": Shader(["nomarks"], "mine/main", "mine/lamp", is_two_sided=True)}


def test_a_sky_with_very_many_parameters_still_fits_in_a_bundle():
    script = "mine/floor {\nskyparms - 512 -\n" + "surfaceparm nomarks\n" * 40 + "}"
    bundle = Bundle(yard().bsp(), dict(shaders_in(script, {"mine/floor"})))
    assert "sky" in load_level("m", encode_bundle(bundle)).bundle.shaders["mine/floor"].parameters


def test_a_map_is_found_by_its_pack_or_its_name_and_a_choice_is_asked_for():
    one = write_pack(own_maps_folder() / "One.PK3", {"Maps/Solo.BSP": yard().bsp()})
    two = write_pack(own_maps_folder() / "two.pk3", {"maps/a.bsp": yard().bsp(), "maps/b.bsp": yard().bsp()})
    given = [one, "one.pk3", "SOLO", f"{two}:B", "two.pk3:b", "b", str(find_map("b"))]
    assert [map_name(find_map(each)) for each in given] == ["solo"] * 3 + ["b"] * 4
    for unclear in (two, f"{two}:c"):
        with pytest.raises(UserError, match="NAME is one of a, b"):
            find_map(unclear)


def test_a_name_means_the_source_before_its_compiled_map_and_the_last_pack_before_the_others():
    for pack in ("a.pk3", "b.pk3"):
        write_pack(own_maps_folder() / pack, {"maps/m.bsp": yard().bsp(), "maps/n.bsp": yard().bsp()})
    for loose in ("m.bsp", "m.map"):
        (own_maps_folder() / loose).touch()
    assert (find_map("m").name, find_map("n").parent.name) == ("m.map", "b.pk3")


def test_pictures_come_from_the_pack_first_and_then_its_neighbours_in_any_case_and_format(tmp_path):
    own = {"maps/m.bsp": yard().bsp(), "scripts/m.shader": SCRIPT, "Textures/Mine/MAIN.jpg": BLUE}
    write_pack(tmp_path / "z.pk3", {"textures/mine/main.tga": RED, "textures/mine/lamp.tga": RED})
    (tmp_path / "broken.pk3").write_text("not a zip")
    level = level_in(write_pack(tmp_path / "m.pk3", own))
    assert level.bundle.pictures == {"mine/main": BLUE, "mine/lamp": RED}
    assert b"visibility" not in level.source
    assert load_level("m", level.source).bundle == level.bundle


def test_a_script_near_a_source_decides_what_is_solid_and_travels_with_it(tmp_path):
    for folder in ("maps", "scripts"):
        (tmp_path / folder).mkdir()
    (tmp_path / "scripts/a.shader").write_text("\ufefftextures/mine/goo {\nsurfaceparm slime\n}", "utf-8")
    (path := tmp_path / "maps/m.map").write_text(map_text(box((0, 0, 0), (8, 8, 8), "mine/goo"), spawn()))
    received = load_level("m", level_in(path).source)
    assert received.world.contents(Vec3(4.0, 4.0, 4.0), -1) == contents.SLIME


def test_a_map_cannot_have_a_picture_from_outside_the_games_folders_sent(tmp_path):
    for folder in ("maps", "holiday"):
        (tmp_path / folder).mkdir()
    (tmp_path / "holiday/me.png").write_bytes(RED)
    boxes = [
        box((0, 0, 0), (8, 8, 8), name) for name in ("holiday/me", "../holiday/me", "models/../holiday/me")
    ]
    (path := tmp_path / "maps/m.map").write_text(map_text(*boxes))
    assert level_in(path).bundle.pictures == {}


@pytest.mark.parametrize(
    ("text", "entry"),
    [("a.pk3:duel", {"map": "a.pk3", "mode": "duel"}), ("a.pk3:m", {"map": "a.pk3:m"})],
)
def test_in_a_rotation_a_packs_name_is_followed_by_a_map_or_a_mode(text, entry):
    assert RotationEntry.expand_shorthand(text) == entry


def test_a_client_downloads_a_packs_map_with_its_pictures_and_plays_it():
    write_pack(own_maps_folder() / "p.pk3", {"maps/m.bsp": yard().bsp(), "textures/mine/floor.tga": RED})
    server = Hosted('rotation = ["p.pk3:m:duel"]')
    client = server.join(map_store=MemoryMapStore())
    server.until(lambda: client.match.body and client.match.body.position.z < 25)
    assert client.match.world.level.bundle.pictures == {"mine/floor": RED}
    assert (client.match.world.rules.mode, client.match.body.position.z > 24) == ("duel", True)


def test_a_client_that_has_the_same_pack_downloads_nothing():
    files = {"maps/m.bsp": yard().bsp(), "textures/mine/floor.tga": RED}
    digest = level_in(write_pack(own_maps_folder() / "p.pk3", files)).digest
    assert DiskMapStore().find("m", digest).bundle.pictures == {"mine/floor": RED}
    assert DiskMapStore().find("m", "0" * 64) is None


@pytest.fixture(scope="module")
def bomb(tmp_path_factory):
    """A pack whose map unpacks to twice the memory cap."""
    path = tmp_path_factory.mktemp("bomb") / "p.pk3"
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as pack, pack.open("maps/m.bsp", "w") as entry:
        for _ in range(256):
            entry.write(bytes(1 << 20))
    return path.read_bytes()


@pytest.mark.usefixtures("memory_cap")
@pytest.mark.parametrize("seed", range(3))
def test_an_oversized_pack_is_refused_whatever_size_it_claims(tmp_path, bomb, seed):
    random, content = Random(seed), bytearray(bomb)
    for claimed in (
        256 << 20,
        random.randrange(65 << 20, 1 << 32),
        random.randrange(1 << 20),
        random.randrange(64 << 20),
    ):
        struct.pack_into("<I", content, bomb.rindex(b"PK\1\2") + 24, claimed)
        (path := tmp_path / f"{claimed}.pk3").write_bytes(content)
        with pytest.raises(UserError, match="over the limit of 64 MiB" if claimed > 64 << 20 else "Bad CRC"):
            level_in(path)


def test_only_a_map_in_the_users_folder_has_a_level_shot(tmp_path):
    files = {"maps/m.bsp": yard().bsp(), "maps/n.bsp": yard().bsp(), "Levelshots/M.jpg": BLUE}
    write_pack(own_maps_folder() / "p.pk3", files)
    elsewhere = write_pack(tmp_path / "q.pk3", files)
    assert [level_shot(name) for name in ("m", "n", f"{elsewhere}:m", "")] == [BLUE, None, None, None]


def test_a_pack_with_too_many_entries_or_an_unbounded_compression_is_refused(tmp_path, monkeypatch):
    with pytest.raises(UserError, match="deflate"):
        level_in(write_pack(tmp_path / "a.pk3", {"maps/m.bsp": yard().bsp()}, ZIP_BZIP2))
    with pytest.raises(UserError, match="directory is over the limit"):
        level_in(write_pack(tmp_path / "b.pk3", {f"{number}" + "x" * 60_000: b"" for number in range(150)}))
    monkeypatch.setattr(packs, "ENTRIES_MAX", 2)
    with pytest.raises(UserError, match="2 entries"):
        level_in(write_pack(tmp_path / "c.pk3", dict.fromkeys("abc", b"")))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.usefixtures("memory_cap")
def test_a_cut_or_altered_pack_is_refused_or_plays_and_writes_nothing(tmp_path, seed):
    files = {"maps/m.bsp": yard().bsp(), "scripts/m.shader": SCRIPT, "../../escaped.txt": "x"}
    folder = tmp_path / "a/b"
    whole, random, outcomes = write_pack(folder / "p.pk3", files).read_bytes(), Random(seed), set()
    for number in range(200):
        content = bytearray(whole[: random.randrange(len(whole))] if number % 10 == 0 else whole)
        for _ in range(random.randint(1, 3) if content else 0):
            content[random.randrange(len(content))] = random.choice((0, 1, 255, random.randrange(256)))
        (path := folder / f"{number}.pk3").write_bytes(content)
        try:
            outcomes.add(len(level_in(path).world.brushes))
        except UserError:
            outcomes.add("refused")
        path.unlink()
    assert outcomes == {1, "refused"}
    assert not list(tmp_path.rglob("escaped.txt"))

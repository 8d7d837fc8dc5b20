"""Quake 3's .bsp."""

import struct
from random import Random

import pytest

from harness.maps import entity, spawn
from harness.packs import BOT_CLIP, NO_DRAW, PLAYER_CLIP, SKY, WATER, yard
from overtick.errors import UserError
from overtick.geom import contents
from overtick.geom.vec import ZERO, Vec3
from overtick.maps.bundle import MAGIC, Bundle, encode_bundle
from overtick.maps.load import load_level
from overtick_client.render.bsp_light import own_light
from overtick_client.render.faces import Faces


@pytest.mark.parametrize(
    ("flags", "stored", "expected", "is_drawn"),
    [
        (0, 1, contents.SOLID, True),
        (SKY | 0xC30, 1, contents.SKY, True),
        (0, WATER, contents.WATER, True),
        (NO_DRAW, PLAYER_CLIP, contents.PLAYER_CLIP, False),
        (NO_DRAW, BOT_CLIP, contents.BOT_CLIP, False),
        (0, 0x40, 0, False),
    ],
)
def test_flags_decide_what_a_brush_is_whatever_its_name(flags, stored, expected, is_drawn):
    level = load_level("m", yard().box((0, 0, 0), (64, 64, 64), "liquids/lava", flags, stored).bsp())
    assert level.world.contents(Vec3(32.0, 32.0, 32.0), -1) == expected
    assert ("liquids/lava" in Faces(level).textures) == is_drawn


def test_a_model_is_solid_and_drawn_at_its_entitys_origin():
    compiler = yard()
    door = entity("func_door", model=compiler.model(), origin=(100, 0, 50), angle=-1)
    level = load_level("m", compiler.box((-8, -8, -8), (8, 8, 8)).bsp(door, spawn()))
    (found,), faces = level.of_kind("func_door", "dm"), Faces(level)
    assert (found.solid.mins.xyz(), found.solid.maxs.xyz()) == ((92, -8, 42), (108, 8, 58))
    assert faces.points[faces.entities[faces.owners] == found.index].mean(axis=0).tolist() == [100, 0, 58]


def test_a_patch_is_drawn_facing_up_where_it_collides():
    level = load_level("m", yard().hump(128, 128).bsp())
    faces = Faces(level)
    is_curve = faces.textures == "mine/curve"
    trace = level.world.trace(Vec3(0.0, 1.0, 200.0), Vec3(0.0, 1.0, -10.0), ZERO, ZERO, contents.SOLID)
    assert trace.end.z == pytest.approx(64, abs=0.5)
    assert faces.points[is_curve[faces.owners], 2].max() == pytest.approx(64)
    assert (faces.normals[:, 2] > 0).all()
    assert set(faces.counts) == {4}


@pytest.mark.parametrize(
    ("start", "game"),
    [
        (b"\x1d\0\0\0", "of Quake;"),
        (b"IBSP\x26\0\0\0", "Quake 2"),
        (b"FBSP\1\0\0\0", "Warsow"),
        (b"VBSP\x14\0\0\0", "Source"),
    ],
)
def test_another_games_compiled_map_is_named(start, game):
    with pytest.raises(UserError, match=game):
        load_level("m", start + bytes(200))


def test_a_bundle_from_a_later_release_asks_for_an_update():
    with pytest.raises(UserError, match="newer Overtick"):
        load_level("m", MAGIC + b"\x02")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.usefixtures("memory_cap")
def test_a_cut_or_altered_map_is_refused_or_can_be_drawn(seed):
    compiler, random = yard().hump(64, 64), Random(seed)
    door = entity("func_door", model=compiler.model())
    whole = compiler.box((0, 0, 0), (8, 8, 8), by_corners=True).bsp(door, spawn())
    before_lightmaps, outcomes = struct.unpack_from("<i", whole, 8 + 14 * 8)[0], set()
    values = [struct.pack("<i", each) for each in (-1, 0, 1, 7, 2**31 - 1)]
    values += [struct.pack("<f", each) for each in (float("nan"), float("inf"), 3e38, 1e-40)]
    for _ in range(80):
        content = bytearray(whole)
        for _ in range(random.randint(1, 3)):
            at = random.randrange(8, before_lightmaps)
            at -= (at - before_lightmaps) % 4 if at > 144 else at % 4
            content[at : at + 4] = random.choice(values)
        source = encode_bundle(Bundle(bytes(content))) if random.random() < 0.5 else bytes(content)
        try:
            level = load_level(
                "m", source[: random.randrange(len(source))] if random.random() < 0.1 else source
            )
        except UserError:
            outcomes.add("refused")
        else:
            faces = Faces(level)
            assert len(own_light(level, faces).uvs) == len(faces.points)
            outcomes.add("drawn")
    assert outcomes == {"refused", "drawn"}

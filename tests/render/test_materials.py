"""Our materials, the choice of one for a foreign texture, and pictures beside a map."""

import numpy as np
import pytest
from PIL import Image

from harness.maps import box, level_of, spawn
from harness.packs import picture, yard
from harness.pictures import pixels
from overtick.files.maps import read_level
from overtick.geom.vec import Vec3
from overtick.maps.bundle import Bundle, encode_bundle
from overtick.maps.load import load_level
from overtick.maps.shaders import Shader
from overtick.materials.catalogue import MATERIALS
from overtick.materials.foreign import fitting_material
from overtick_client.images import SIDE_MAX
from overtick_client.render.faces import Faces
from overtick_client.render.textures import LevelTextures, Shading
from overtick_client.view.scene import Camera, Scene

GREEN, MAGENTA = (0.0, 1.0, 0.0), (1.0, 0.0, 1.0)


def slab(texture):
    return level_of(box((-256, -256, -64), (256, 256, 0), texture), spawn())


def test_every_material_paints_a_picture_of_its_own_and_only_lights_glow():
    pictures = {name: material.paint((GREEN, MAGENTA))[::4, ::4] for name, material in MATERIALS.items()}

    assert all(picture.min() >= 0 and picture.max() <= 1 for picture in pictures.values())
    assert len({picture.tobytes() for picture in pictures.values()}) == len(MATERIALS)
    glowing = {name for name, picture in pictures.items() if picture[..., 3].any()}
    assert {"lamp", "lava", "trim", "glow", "pad"} <= glowing
    assert not {"wall", "floor", "rock", "hazard"} & glowing
    assert tuple(pictures["glow2"][0, 0, :3]) == MAGENTA


@pytest.mark.parametrize(
    ("texture", "wall", "floor"),
    [
        ("gothic_block/Blocks18C", "brick", "floor_light"),
        ("base_light/ceil1_38", "ceiling", "floor"),
        ("light1_4", "lamp", "lamp"),
        ("e8trimlight2_blue", "glow_blue", "glow_blue"),
        ("*tele01", "teleport", "teleport"),
        ("ground1_6", "rock", "grass"),
        ("metal_red", "wall_red", "floor_red"),
    ],
)
def test_a_foreign_texture_gets_a_material_by_its_name(texture, wall, floor):
    assert [fitting_material(texture, is_floor) for is_floor in (False, True)] == [wall, floor]


def test_names_that_say_nothing_still_get_varied_materials_of_ours():
    chosen = {fitting_material(f"qx{number}", is_floor=False) for number in range(20)}
    assert len(chosen) > 1
    assert chosen <= MATERIALS.keys()


def slab_in(folder, texture):
    (folder / "slab.map").write_bytes(slab(texture).source)
    return read_level(folder / "slab.map")


def seen_from_above(renderer, x):
    return pixels(renderer, Scene(Camera(Vec3(x, 0.0, 20.0), 0.0, -89.0, 10.0))).mean(axis=(0, 1))


def test_a_png_beside_the_map_is_drawn_in_any_letter_case_and_at_its_own_size(renderer, tmp_path, no_bake):
    stripes = Image.new("RGB", (64, 64), "red")
    stripes.paste("blue", (32, 0, 64, 64))
    (tmp_path / "Mine").mkdir()
    stripes.save(tmp_path / "Mine" / "Stripes.PNG")
    renderer.set_level(slab_in(tmp_path, "mine/stripes"))

    assert [seen_from_above(renderer, x).argmax() for x in (16.0, 48.0, 80.0)] == [0, 2, 0]


@pytest.mark.parametrize("fault", ["not a picture", "too large"])
def test_a_bad_png_is_named_and_our_material_stands_in(tmp_path, caplog, fault):
    if fault == "too large":
        Image.new("1", (SIDE_MAX + 1, 1)).save(tmp_path / "brick.png")
    else:
        (tmp_path / "brick.png").write_text(fault)
    level = slab_in(tmp_path, "brick")
    skins = LevelTextures(Faces(level), (GREEN, MAGENTA), level.bundle)

    assert "'brick'" in caplog.text
    assert np.all(skins.shadings == Shading.PLAIN)


@pytest.mark.parametrize("by_corners", [False, True])
def test_a_compiled_map_shows_its_picture_in_its_own_light(renderer, by_corners):
    seen = []
    for light in (64, 32):
        bundle = Bundle(
            yard(light=light, by_corners=by_corners).bsp(), {}, {"mine/floor": picture((0, 128, 0, 0))}
        )
        renderer.set_level(load_level("m", encode_bundle(bundle)))
        seen.append(seen_from_above(renderer, 0.0))

    assert [each.argmax() for each in seen] == [1, 1]
    assert seen[1][1] / seen[0][1] == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize(
    ("blend", "colour", "shows"),
    [
        ("cut-out", (255, 0, 0, 0), [False, True]),
        ("cut-out", (255, 0, 0, 255), [True, False]),
        ("alpha", (255, 0, 0, 128), [True, True]),
        ("add", (128, 0, 0), [True, True]),
        ("add", (0, 0, 0), [False, True]),
    ],
)
def test_a_see_through_surface_shows_what_is_behind_it(renderer, blend, colour, shows):
    compiled = yard().box((-64, -64, 4), (64, 64, 5), "pane").bsp()
    pictures = {"mine/floor": picture((0, 255, 0)), "pane": picture(colour)}
    renderer.set_level(
        load_level("m", encode_bundle(Bundle(compiled, {"pane": Shader([], "pane", "", blend)}, pictures)))
    )

    seen = seen_from_above(renderer, 0.0)
    assert (seen[:2] > seen.max() / 3).tolist() == shows

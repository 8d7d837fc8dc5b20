"""Our materials, the choice of one for a foreign texture, and pictures beside a map."""

import numpy as np
import pytest
from PIL import Image

from harness.maps import box, level_of, spawn
from harness.pictures import pixels
from overtick.geom.vec import Vec3
from overtick.materials.catalogue import MATERIALS
from overtick.materials.foreign import fitting_material
from overtick_client.render.faces import Faces
from overtick_client.render.map_pictures import PICTURE_SIDE_MAX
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


def test_a_png_beside_the_map_is_drawn_in_any_letter_case_and_at_its_own_size(renderer, tmp_path, no_bake):
    picture = Image.new("RGB", (64, 64), "red")
    picture.paste("blue", (32, 0, 64, 64))
    (tmp_path / "Mine").mkdir()
    picture.save(tmp_path / "Mine" / "Stripes.PNG")
    renderer.set_level(slab("mine/stripes"), tmp_path)

    def colour_at(x):
        return pixels(renderer, Scene(Camera(Vec3(x, 0.0, 20.0), 0.0, -89.0, 10.0))).mean(axis=(0, 1))

    assert [colour_at(x).argmax() for x in (16.0, 48.0, 80.0)] == [0, 2, 0]


@pytest.mark.parametrize("fault", ["not a picture", "too large"])
def test_a_bad_png_is_named_and_our_material_stands_in(tmp_path, caplog, fault):
    if fault == "too large":
        Image.new("1", (PICTURE_SIDE_MAX + 1, 1)).save(tmp_path / "brick.png")
    else:
        (tmp_path / "brick.png").write_text(fault)
    skins = LevelTextures(Faces(slab("brick")), (GREEN, MAGENTA), tmp_path)

    assert "brick.png" in caplog.text
    assert np.all(skins.shadings == Shading.PLAIN)


def test_a_textures_name_cannot_reach_a_picture_outside_the_maps_folder(tmp_path):
    (tmp_path / "maps").mkdir()
    Image.new("RGB", (8, 8)).save(tmp_path / "brick.png")
    skins = LevelTextures(Faces(slab("../brick")), (GREEN, MAGENTA), tmp_path / "maps")
    assert np.all(skins.shadings == Shading.PLAIN)

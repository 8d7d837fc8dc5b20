import json
import re
from pathlib import Path

from PIL import Image

from harness.maps import box, entity, level_of
from overtick.files.maps import read_level
from overtick.maps.entities import CLASSES, SKIES
from overtick.maps.fgd import fgd_text
from overtick.maps.surfaces import surfaces
from overtick.sim.items import KIND_BY_NAME
from overtick_client.render.theme import THEMES
from overtick_server.maptool.cli import main


def test_the_install_holds_all_that_its_configuration_names(tmp_path, capsys):
    assert main(["editor", "--folder", str(tmp_path)]) == 0

    game = tmp_path / "Overtick"
    config = json.loads((game / "GameConfig.cfg").read_text())
    textures = game / config["filesystem"]["searchpath"] / config["materials"]["root"]
    starter = read_level(game / config["fileformats"][0]["initialmap"])
    assert str(game) in capsys.readouterr().out
    assert (game / config["entities"]["definitions"][0]).read_text() == fgd_text()
    assert Image.open(game / config["icon"]).size == (32, 32)
    assert (starter.warnings, starter.modes[0]) == ([], "dm")
    for name in {surface.texture for surface in surfaces(starter)} | {config["tags"]["brush"][0]["material"]}:
        assert Image.open(textures / f"{name}.png").width >= 64


def test_a_folder_that_cannot_be_written_is_a_message(tmp_path, capsys):
    (tmp_path / "file").touch()

    assert main(["editor", "--folder", str(tmp_path / "file")]) == 1
    assert "cannot install" in capsys.readouterr().err


def test_every_class_that_the_editor_offers_loads_with_the_defaults_that_it_shows():
    definitions = re.findall(r'@(Point|Solid)Class.* = (\w+) : ".*"\n\[\n((?:\t.*\n)*)\]', fgd_text())
    assert [name for _, name, _ in definitions] == list(CLASSES)

    cube = box((0, 0, 0), (64, 64, 64))
    for form, name, body in definitions:
        if name not in ("worldspawn", "func_detail"):
            level = level_of(cube, entity(name, cube * (form == "Solid"), targetname="me", target="me"))
            defaults = dict(re.findall(r'(\w+)\(float\) : ".*" : "(.*)"', body))
            assert (level.entities[1].kind, level.warnings) == (name, [])
            assert defaults.items() <= level.entities[1].keys.items()


def test_the_table_offers_the_items_and_skies_that_the_game_has():
    items = {name for name in CLASSES if name.startswith(("item_", "weapon_", "ammo_"))}

    assert items - {"item_flag_red", "item_flag_blue"} == set(KIND_BY_NAME)
    assert set(SKIES) == set(THEMES)


def test_the_guide_names_every_entity():
    guide = (Path(__file__).parents[2] / "docs" / "mapping.md").read_text(encoding="utf-8")

    assert [name for name in CLASSES if f"`{name}`" not in guide] == []

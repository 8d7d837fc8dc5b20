"""Shaders stay clear of what GLSL leaves undefined, which each driver answers in its own way."""

import re
from dataclasses import replace
from importlib.resources import files

import pytest

from harness.maps import box, level_of, spawn
from harness.pictures import pixels
from overtick.geom.vec import Vec3
from overtick_client.render.presets import PRESETS
from overtick_client.view.scene import Camera, Scene

SHADERS = {
    path.name: re.sub(r"//.*", "", path.read_text(encoding="utf-8"))
    for path in (files("overtick_assets") / "shaders").iterdir()
}
# A pillar before a wall, both in shade. The pillar's side lies in the plane y = 0.
PILLAR = level_of(
    box((700, -1500, -1000), (716, 1500, 1500), "overtick/concrete"),
    box((300, 0, -300), (380, 40, 300), "overtick/concrete"),
    spawn(0, 0),
    _sky="day",
    _fog=2000,
    _sunlight_mangle=(180, -60, 0),
)


def test_faces_seen_edge_on_do_not_sparkle_under_multisampling(renderer, no_bake, monkeypatch):
    # Not anisotropic: a software renderer can take minutes to filter such a face so.
    monkeypatch.setitem(PRESETS, "high", replace(PRESETS["high"], anisotropy=1.0))
    renderer.set_level(PILLAR)
    renderer.configure("high", 1.0)

    def whitest(y):
        return pixels(renderer, Scene(Camera(Vec3(0.0, y, 0.0), 10.0, 15.0, 40.0))).min(axis=2).max()

    assert max(whitest(-step / 80) for step in range(1, 25)) < whitest(20.0) + 10


@pytest.mark.parametrize("name", sorted(SHADERS.keys() - {"common.glsl"}))
def test_roots_and_directions_go_through_the_functions_that_are_defined_for_every_value(name):
    assert not re.findall(r"\b(?:sqrt|inversesqrt|normalize)\(", SHADERS[name])


@pytest.mark.parametrize("name", sorted(name for name, source in SHADERS.items() if "discard" in source))
def test_discard_comes_after_everything_that_needs_the_neighbouring_fragments(name):
    assert not re.findall(r"\w+\(", SHADERS[name].partition("discard")[2])

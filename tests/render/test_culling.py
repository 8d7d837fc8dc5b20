"""Culling leaves out much, and nothing that shows."""

from random import Random

import numpy as np
import pytest

from harness.pictures import count_green, pixels
from overtick.files.maps import find_map, read_level
from overtick.geom.vec import Vec3
from overtick_client.render import occlusion
from overtick_client.render.culling import Culler
from overtick_client.view.scene import Camera, Scene, Tint
from overtick_client.view.transform import Transform


def test_the_picture_is_the_same_with_faces_and_models_behind_walls_left_out(renderer, no_bake, monkeypatch):
    drawn, choose = [], Culler.choose
    monkeypatch.setattr(Culler, "choose", lambda *given: drawn.append(choose(*given)) or drawn[-1])
    level, random = read_level(find_map("foundry")), Random(6)
    renderer.set_level(level)
    places = [entity.origin for entity in level.entities if entity.kind.startswith(("info_player", "item"))]
    scenes = [
        Scene(Camera(place + Vec3(0.3, 0.7, 26.0), random.uniform(0, 360), random.uniform(-40, 40)))
        for place in random.sample(places, 20)
    ]
    for scene in scenes:
        for place in places:
            scene.far.add("chest", Transform(place).yawed(40.0).scaled(2.0), Tint((0.0, 1.0, 0.0)))

    culled = [pixels(renderer, scene) for scene in scenes]
    monkeypatch.setattr(occlusion, "OCCLUDERS_MAX", 0)
    whole = [pixels(renderer, scene) for scene in scenes]

    assert (np.array(culled) != np.array(whole)).any(axis=3).sum() == pytest.approx(0, abs=20)
    assert sum(map(count_green, culled)) > 1000
    sizes = [len(indices) for indices, _ in drawn]
    assert sum(sizes[:20]) < 0.8 * sum(sizes[20:])

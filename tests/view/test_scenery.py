import numpy as np
import pytest

from harness.maps import box, entity
from harness.watcher import Watcher, placed
from overtick.sim.items import ITEMS
from overtick.sim.kinds import Team
from overtick.sim.rules import Rules
from overtick_client.view.items import look_of
from overtick_client.view.models.catalogue import catalogue


def test_every_pickup_has_a_look_of_its_own():
    looks = [look_of(kind) for kind in ITEMS]

    assert {look.model for look in looks} <= catalogue().keys()
    assert len({(look.model, look.colour) for look in looks}) == len(ITEMS)


@pytest.mark.parametrize("detail", ["fine", "plain"])
def test_every_model_faces_outwards_within_the_triangle_budget(detail):
    for name, shape in catalogue().items():
        mesh = getattr(shape, detail)
        corners, normals = mesh.vertices[mesh.triangles, :3], mesh.vertices[mesh.triangles[:, 0], 3:6]
        areas = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])

        assert 0 < len(corners) <= {"fine": 900, "plain": 300}[detail], name
        assert (areas * corners[:, 0]).sum() > 0, f"{name} is inside out"
        assert ((areas * normals).sum(axis=1) > 0).mean() > 0.98, f"{name} is lit from behind"


def test_a_taken_pickup_leaves_its_pad_dark_until_it_is_back():
    watcher = Watcher(entity("weapon_rocket", origin=(200, 0, 16)))
    assert placed(watcher.scene, "rocket")

    watcher.match.put(watcher.me, (200, 0, 24.1))
    watcher.match.put(watcher.me, (0, 0, 24.1))
    away = watcher.run(0.1)
    assert not placed(away, "rocket")
    assert placed(away, "pad")[0].glow < 0.1

    back = watcher.run(5.0)
    assert placed(back, "rocket")
    assert placed(back, "pad")[0].glow == 1


def test_distant_things_are_plain_and_those_behind_are_left_out():
    watcher = Watcher(*(entity("item_health", origin=(x, 0, 16)) for x in (-200, 100, 480)))

    assert [part.origin.x for part in placed(watcher.scene, "medkit", ["near"])] == [100]
    assert [part.origin.x for part in placed(watcher.scene, "medkit", ["far"])] == [480]


def test_a_flag_rides_on_its_carrier():
    flags = [entity(f"item_flag_{team}", origin=(400, y, 16)) for team, y in (("red", 200), ("blue", -200))]
    watcher = Watcher(*flags, rules=Rules("ctf", warmup_s=0))
    thief = watcher.add((200, 0, 24.1))
    watcher.match.until(lambda: not watcher.match.world.is_combat_disabled())
    watcher.match.put(watcher.me, (0, 0, 24.1))
    assert {pole.accent for pole in placed(watcher.run(0.1), "flag_pole")} == {
        watcher.options.shade_of(team) for team in (Team.RED, Team.BLUE)
    }

    for y in (200, -200):
        watcher.match.put(thief, (400, y, 24.1))
        if any(flag.carrier for flag in watcher.match.world.flags.values()):
            break
    watcher.match.put(thief, (200, 0, 24.1))
    assert sorted(round(pole.origin.x, -2) for pole in placed(watcher.run(0.2), "flag_pole")) == [200, 400]


def test_a_door_is_drawn_where_it_has_slid_and_only_in_its_modes():
    door = entity("func_door", box((40, -64, 0), (56, 64, 128)), angle=-1, wait=-1)
    watcher = Watcher(door, entity("func_door", box((300, -64, 0), (316, 64, 128)), modes="ctf"))
    here, elsewhere = (part.index for part in watcher.match.world.level.entities if part.kind == "func_door")
    scene = watcher.run(2.0)

    assert scene.mover_offsets[here].z > 100
    assert scene.hidden_entities == {elsewhere}


def test_a_huge_bed_of_spikes_is_covered_by_a_bounded_number():
    watcher = Watcher(entity("trigger_spikes", box((100, -20000, 0), (400, 20000, 16), "trigger")))
    narrow = Watcher(entity("trigger_spikes", box((200, -32, 0), (264, 32, 16), "trigger")))

    assert 0 < len(placed(watcher.scene, "spike")) <= 150
    assert len(placed(narrow.scene, "spike")) == 16

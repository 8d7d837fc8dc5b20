import functools

import pytest

from harness.bare_simulation import STILL, BareSimulation, walking
from levels.catalogue import DESIGNS
from levels.kit.writer import map_text
from overtick.files.maps import find_map, read_level, shipped_maps
from overtick.geom.angles import direction, yaw_from_degrees
from overtick.geom.contents import MASK_PLAYER
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.components import AIR, MAXS_CROUCHED, MINS
from overtick.sim.enemies import CHASE_SIGHT, TURRET_SIGHT
from overtick.sim.events import Launched

WORLDS = [name for name in DESIGNS if name.startswith("world")]
ARENAS = [name for name in DESIGNS if name not in WORLDS]


@functools.cache
def level_named(name):
    return read_level(find_map(name))


def starting_with(level, *prefixes):
    return [entity for entity in level.entities if entity.kind.startswith(prefixes)]


def test_every_shipped_map_has_a_script():
    assert sorted(shipped_maps()) == sorted(DESIGNS)


@pytest.mark.parametrize("name", DESIGNS)
def test_a_shipped_map_is_what_its_script_writes_and_loads_without_warnings(name):
    is_current = find_map(name).read_text() == map_text(DESIGNS[name]())

    assert is_current, "run python -m scripts.levels"
    assert level_named(name).warnings == []


@pytest.mark.parametrize("name", DESIGNS)
def test_spawns_items_and_enemies_stand_free_on_a_floor(name):
    level = level_named(name)

    def stands(entity):
        start = entity.origin.raised(1.0)
        drop = level.world.trace(start, start.raised(-12.0), MINS, MAXS_CROUCHED, MASK_PLAYER)
        return not drop.start_solid and drop.fraction < 1.0

    placed = starting_with(level, "info_player", "item_", "weapon_", "ammo_", "enemy_")
    assert [(each.kind, each.origin.xyz()) for each in placed if not stands(each)] == []


@pytest.mark.parametrize("name", ARENAS)
def test_an_arena_has_a_spawn_for_each_player_and_none_faces_a_wall(name):
    level = level_named(name)

    def view(spawn):
        eye = spawn.origin.raised(22.0)
        return level.world.trace(eye, eye.along(direction(spawn.yaw, 0), 160.0), ZERO, ZERO, MASK_PLAYER)

    assert len(level.of_kind("info_player_deathmatch", "dm")) >= level.players
    assert [s.origin.xyz() for s in starting_with(level, "info_player") if view(s).fraction < 1.0] == []


@pytest.mark.parametrize("name", ["bastion", "citadel"])
def test_a_flag_map_offers_both_teams_the_same(name):
    def places(turn):
        swap = {"red": "blue", "blue": "red"} if turn < 0 else {}
        return {
            ("_".join(swap.get(word, word) for word in e.kind.split("_")), x * turn, y * turn, z)
            for e in starting_with(level_named(name), "info_player", "item_", "weapon_", "ammo_")
            for x, y, z in [e.origin.xyz()]
        }

    assert places(1) == places(-1)


@pytest.mark.parametrize("name", DESIGNS)
def test_a_pad_lands_a_player_on_another_floor_from_whichever_side_it_is_entered(name):
    level = level_named(name)
    sim = BareSimulation(level=level, mode=level.modes[0])
    body = sim.add(0, 0)
    for pad in starting_with(level, "trigger_push"):
        heights = set()
        for degrees in (0, 90, 180, 270):
            start = pad.origin.along(direction(yaw_from_degrees(degrees), 0), -40.0)
            sim.put(body, start.x, start.y, pad.solid.mins.z)
            sim.events.clear()
            while not sim.seen(Launched):
                sim.step({1: walking(degrees)})
            while body.ground == AIR and sim.health(body) > 0:
                sim.step({1: STILL})
            sim.run(0.5)
            heights.add(round(body.position.z - pad.origin.z))

        assert len(heights) == 1, f"the pad at {pad.origin.xyz()} ends at {heights}"
        assert 32 < abs(heights.pop()) < 400, f"the pad at {pad.origin.xyz()}"


@pytest.mark.parametrize("name", WORLDS)
def test_no_enemy_can_see_a_player_who_returns_to_a_checkpoint(name):
    level = level_named(name)
    sights = {"enemy_chaser": CHASE_SIGHT, "enemy_turret": TURRET_SIGHT, "enemy_patroller": 200.0}
    checkpoints = starting_with(level, "trigger_checkpoint")
    havens = [Vec3(c.origin.x, c.origin.y, c.solid.mins.z + 24) for c in checkpoints]

    threats = [
        (enemy.kind, enemy.origin.xyz(), haven.xyz())
        for enemy in starting_with(level, "enemy_")
        for haven in havens
        if enemy.origin.distance(haven) < sights[enemy.kind]
        and level.world.trace(enemy.origin.raised(22.0), haven, ZERO, ZERO, MASK_PLAYER).fraction == 1.0
    ]
    assert havens
    assert threats == []


@pytest.mark.parametrize("name", WORLDS)
def test_a_world_has_a_key_for_each_locked_door_and_secrets_to_find(name):
    level = level_named(name)
    locks = sorted(door.text("key") for door in starting_with(level, "func_door") if door.text("key"))

    assert locks == sorted(key.kind.removeprefix("item_key_") for key in starting_with(level, "item_key"))
    assert len(starting_with(level, "trigger_secret")) >= 2
    assert len(starting_with(level, "trigger_changelevel")) == 1

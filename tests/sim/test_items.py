import pytest
from msgspec.structs import replace

from harness.maps import entity, level_of, spawn
from harness.scenes import FLOOR, HALL, arm, face_off, hall, shoot
from harness.stepper import ENDLESS, ROUGH, Stepper
from overtick.protocol.poses import PROTECTED
from overtick.sim.components import Inventory, Vitals
from overtick.sim.events import Hit, PickedUp, Spawned
from overtick.sim.items import ITEMS, KIND_BY_NAME, grant, is_wanted
from overtick.sim.units import ticks
from overtick.sim.weapons import LANCE, WEAPONS
from overtick_server.core.roster import SlotConfig

PLACE = (0, 300, FLOOR)


def with_item(classname, **options):
    return face_off(entity(classname, origin=(0, 300, 100)), **options)


def seconds_away(match):
    [taken] = match.world.taken.values()
    return round((taken.back_tick - match.world.tick) / 128)


@pytest.mark.parametrize(
    ("classname", "health", "armor", "respawn_s"),
    [
        ("item_health_small", 65, 0, 35),
        ("item_health", 85, 0, 35),
        ("item_health_large", 100, 0, 35),
        ("item_health_mega", 160, 0, 35),
        ("item_armor_shard", 60, 5, 25),
        ("item_armor", 60, 50, 25),
        ("item_armor_heavy", 60, 100, 25),
    ],
)
def test_health_and_armour_give_their_amount_and_go_for_their_time(classname, health, armor, respawn_s):
    match, player, _ = with_item(classname)
    player.vitals.health = 60
    match.put(player, PLACE)
    assert player.vitals.health == pytest.approx(health, abs=health > 100)
    assert (player.vitals.armor, seconds_away(match)) == (armor, respawn_s)


@pytest.mark.parametrize("weapon", range(1, 8))
@pytest.mark.parametrize(("prefix", "owned", "respawn_s"), [("weapon", True, 5), ("ammo", False, 40)])
def test_each_weapon_and_its_ammunition_can_be_picked_up(weapon, prefix, owned, respawn_s):
    match, player, _ = with_item(f"{prefix}_{WEAPONS[weapon].name}")
    player.inventory.owned, player.inventory.weapon, player.inventory.ammo = 1, 0, [0] * 8
    match.put(player, PLACE)
    assert player.inventory.ammo[weapon] == WEAPONS[weapon].ammo_pickup * (2 if owned else 1)
    assert (player.inventory.weapon == weapon, seconds_away(match)) == (owned, respawn_s)


def test_an_item_comes_back_on_time():
    match, player, _ = with_item("weapon_rocket")
    match.put(player, PLACE)
    match.run(4.8)
    assert len(match.saw(PickedUp)) == 1
    match.run(0.3)
    assert len(match.saw(PickedUp)) == 2


def test_an_item_that_would_do_no_good_stays():
    match, player, _ = with_item("item_health")
    match.put(player, PLACE)
    assert not match.saw(PickedUp)


def test_health_over_a_hundred_drains_a_point_a_second():
    match, player, _ = face_off()
    player.vitals.health = 102
    match.run(1)
    assert player.vitals.health == 101
    match.run(3)
    assert player.vitals.health == 100


@pytest.mark.parametrize(("armor", "left"), [(100, (67, 33)), (20, (20, 0))])
def test_armour_absorbs_two_thirds_while_it_lasts(armor, left):
    _, shooter, target = face_off()
    target.vitals.armor = armor
    arm(shooter, LANCE)
    shoot(shooter)
    assert (target.vitals.health, target.vitals.armor) == left


def test_overdrive_triples_damage_until_it_runs_out():
    match, shooter, target = with_item("item_overdrive")
    match.put(shooter, PLACE)
    assert seconds_away(match) == 120
    assert shooter.vitals.overdrive_until - match.world.tick == pytest.approx(ticks(25), abs=16)
    shooter.look_at(target.body.position)
    shoot(shooter)
    shooter.vitals.overdrive_until = match.world.tick
    shoot(shooter)
    assert [hit.damage for hit in match.saw(Hit)] == [21, 7]


def test_a_shield_stops_all_damage_for_five_seconds():
    match, shooter, target = with_item("item_shield")
    match.put(target, PLACE)
    shooter.look_at(target.body.position)
    shooter.intent.fire = True
    match.run(4.8)
    assert (target.vitals.health, seconds_away(match)) == (100, 115)
    match.run(0.4)
    assert target.vitals.health < 100


def test_a_pickup_is_predicted_and_heard_once():
    match, player, _ = with_item("item_armor", conditions=ROUGH)
    corrections = player.match.prediction.corrections
    player.intent.yaw, player.intent.forward = 90.0, 1.0
    match.until(lambda: player.saw(PickedUp))
    assert (player.match.vitals.armor, player.vitals.armor) == (50, 0)
    match.run(0.6)
    assert (len(player.saw(PickedUp)), player.vitals.armor) == (1, 50)
    assert player.match.prediction.corrections == corrections


def test_one_of_two_players_gets_a_contested_item_and_not_always_the_first_to_join():
    match, first, second = with_item("item_armor_shard")
    match.put(first, (-20, 300, FLOOR))
    match.put(second, (20, 300, FLOOR))
    match.events.clear()
    for _ in range(10):
        match.world.taken.clear()
        match.step()
    assert sorted(event.actor for event in match.saw(PickedUp)) == [first.actor] * 5 + [second.actor] * 5


def test_spawn_protection_shows_holds_off_damage_and_ends_with_a_shot():
    match, shooter, target = face_off()
    target.vitals.health = 0
    match.until(lambda: target.vitals.alive())
    target.body.position = target.body.position.with_z(FLOOR)
    match.step(16)
    assert shooter.match.remote_poses[target.actor].has(PROTECTED)
    shooter.look_at(target.body.position)
    arm(shooter, LANCE)
    shoot(shooter, wait_s=0.1)
    assert not match.saw(Hit)
    target.intent.pitch = 80.0
    shoot(target, wait_s=0.1)
    assert target.vitals.protected_until == 0


def test_players_spawn_away_from_enemies():
    match, camper, victim = face_off()
    match.put(camper, (850, 850, FLOOR))
    match.events.clear()
    for _ in range(6):
        victim.vitals.health = 0
        match.until(lambda: victim.vitals.alive())
    assert min(event.position.distance(camper.body.position) for event in match.saw(Spawned)) > 1000


def test_everyone_gets_in_when_players_outnumber_spawn_points():
    match = Stepper(level_of(HALL, spawn()), slot_config=SlotConfig(max_players=25, bots=24))
    player = match.join()
    bodies = list(match.world.bodies.values())
    assert len(bodies) == 25
    assert player.vitals.alive()
    assert {event.actor for event in match.saw(Spawned)} == set(match.world.bodies)
    for body in bodies:
        assert not match.world.space.hitboxes_near(body.position, 31.0, body.entity)


@pytest.mark.parametrize("changes", [{"instagib": True}, {"mode": "elimination"}])
def test_some_rules_have_no_items(changes):
    level = hall(entity("item_armor", origin=PLACE))
    assert Stepper(level).world.items
    assert not Stepper(level, replace(ENDLESS, **changes)).world.items


def test_a_second_key_of_one_colour_waits_until_the_first_is_used():
    vitals, key = Vitals(), ITEMS[KIND_BY_NAME["item_key_red"]]
    assert is_wanted(key, vitals, Inventory())
    grant(key, vitals, Inventory(), 0)
    assert not is_wanted(key, vitals, Inventory())

import pytest

from harness.maps import box
from harness.scenes import FLOOR, arm, face_off, shoot
from harness.stepper import ROUGH
from overtick.geom.vec import Vec3
from overtick.sim.events import Bounced, Died, Exploded, Fired, Hit
from overtick.sim.kinds import Cause
from overtick.sim.weapons import ARC, LANCE, MAUL, MORTAR, PULSE, ROCKET, SCATTER, STINGER, WEAPONS


@pytest.mark.parametrize(
    ("weapon", "distance", "damage"),
    [
        (MAUL, 60, 50),
        (STINGER, 300, 7),
        (SCATTER, 60, 110),
        (MORTAR, 200, 100),
        (ROCKET, 300, 100),
        (ARC, 700, 8),
        (LANCE, 1000, 100),
        (PULSE, 300, 20),
    ],
)
def test_each_weapon_deals_its_damage_and_pushes_five_units_a_second_for_each_point(weapon, distance, damage):
    match, shooter, target = face_off(distance=distance)
    target.vitals.health = 200
    arm(shooter, weapon)
    shoot(shooter, wait_s=0)
    match.until(lambda: match.saw(Hit))
    assert target.body.velocity.length() == pytest.approx(5 * damage, abs=0.01)
    match.step(8)
    [hit] = [hit for hit in shooter.saw(Hit) if hit.actor == target.actor]
    assert (hit.damage, hit.cause.name.lower()) == (damage, WEAPONS[weapon].name)
    assert target.vitals.health == pytest.approx(200 - damage, abs=1)


@pytest.mark.parametrize(
    ("weapon", "reload_ms"),
    [
        (MAUL, 400),
        (STINGER, 100),
        (SCATTER, 1000),
        (MORTAR, 800),
        (ROCKET, 800),
        (ARC, 50),
        (LANCE, 1500),
        (PULSE, 100),
    ],
)
def test_a_held_trigger_fires_at_the_weapons_rate_and_spends_ammunition(weapon, reload_ms):
    match, shooter, _ = face_off()
    arm(shooter, weapon)
    shooter.intent.yaw, shooter.intent.fire = 90.0, True
    last_tick = shooter.match.world.tick + 388  # By the client's clock, which is still settling.
    match.until(lambda: shooter.match.world.tick >= last_tick)
    shooter.intent.fire = False
    match.run(0.2)
    shots = 3030 // reload_ms + 1
    assert len(match.saw(Fired)) == len(shooter.saw(Fired)) == shots
    assert shooter.inventory.ammo[weapon] == max(0, WEAPONS[weapon].ammo_max - shots)


@pytest.mark.parametrize(("weapon", "distance"), [(MAUL, 100), (ARC, 800)])
def test_short_weapons_miss_beyond_their_reach(weapon, distance):
    match, shooter, _ = face_off(distance=distance)
    arm(shooter, weapon)
    shoot(shooter)
    assert (len(match.saw(Fired)), match.saw(Hit)) == (1, [])


def test_the_scatter_weakens_with_distance():
    match, shooter, _ = face_off(distance=800)
    arm(shooter, SCATTER)
    shoot(shooter)
    assert 10 <= match.saw(Hit)[0].damage <= 50


def test_switching_takes_time_and_needs_the_weapon_and_an_empty_one_gives_way():
    match, shooter, _ = face_off()
    shooter.intent.select = ROCKET
    match.step(16)
    assert shooter.inventory.weapon == STINGER
    shooter.intent.select, shooter.intent.fire = MAUL, True
    match.run(0.18)
    assert (shooter.inventory.weapon, match.saw(Fired)) == (MAUL, [])
    shooter.intent.select, shooter.intent.fire = None, False
    match.run(0.6)
    arm(shooter, LANCE)
    shooter.inventory.ammo[LANCE] = 1
    shoot(shooter)
    assert shooter.inventory.weapon == STINGER


def test_a_rocket_jump_costs_half_damage_and_is_predicted_exactly_on_a_bad_link():
    match, shooter, _ = face_off(conditions=ROUGH, distance=900)
    arm(shooter, ROCKET)
    match.run(0.5)
    corrections = shooter.match.prediction.corrections
    shooter.intent.pitch, shooter.intent.jump, shooter.intent.fire = -89.0, True, True
    match.step(2)
    shooter.intent.jump = shooter.intent.fire = False
    match.step(8)
    assert shooter.match.body.velocity.z > 500
    assert shooter.body.velocity.z == 0
    match.until(lambda: shooter.body.position.z > FLOOR + 250, seconds=1)
    assert 50 <= shooter.vitals.health <= 60
    assert len(shooter.saw(Exploded)) == 1
    assert shooter.match.prediction.corrections == corrections


def test_a_grenade_bounces_and_goes_off_when_its_fuse_ends():
    match, shooter, target = face_off()
    arm(shooter, MORTAR)
    shooter.intent.yaw = 90.0
    shoot(shooter, wait_s=2.4)
    assert match.saw(Bounced)
    assert not match.saw(Exploded)
    assert len(target.match.projectiles()) == 1
    match.run(0.3)
    assert len(target.saw(Exploded)) == 1
    assert target.match.projectiles() == []


def test_shots_that_run_in_one_tick_after_an_outage_all_fly_and_each_blast_shows_once():
    match, shooter, _ = face_off(distance=900)
    arm(shooter, PULSE)
    match.run(2)
    shooter.conditions.outage = shooter.intent.fire = True
    match.run(0.15)
    shooter.intent.fire = False
    match.run(0.05)
    shooter.conditions.outage = False
    match.run(1)
    assert [len(seen.saw(kind)) for seen in (match, shooter) for kind in (Fired, Exploded)] == [2] * 4


def test_splash_falls_off_with_distance():
    _, shooter, target = face_off()
    arm(shooter, ROCKET)
    shooter.look_at(Vec3(300.0, 76.0, 0.0))
    shoot(shooter)
    assert target.vitals.health == pytest.approx(50, abs=2)


@pytest.mark.parametrize("weapon", [STINGER, LANCE, ROCKET, MORTAR, PULSE])
def test_nothing_passes_a_thin_wall_that_the_shooter_leans_on(weapon):
    match, shooter, target = face_off(box((16.1, -200, 0), (17.1, 200, 512)), distance=36)
    arm(shooter, weapon)
    shoot(shooter, wait_s=2.7 if weapon == MORTAR else 0.5)
    assert match.saw(Fired)
    assert (target.vitals.health, target.body.position.x) == (100, 36)


def test_two_players_who_shoot_each_other_in_one_tick_both_die():
    match, first, second = face_off()
    for client in (first, second):
        arm(client, LANCE)
    tick = match.world.tick + 30
    for client in (first, second):

        def script(client):
            client.intent.fire = client.match.world.tick + 1 == tick
            return client.intent

        client.script = script
    match.run(0.5)
    assert {(death.actor, death.killer) for death in match.saw(Died)} == {(1, 2), (2, 1)}


@pytest.mark.parametrize(("wait_s", "credited"), [(0.5, True), (5.5, False)])
@pytest.mark.parametrize(
    ("place", "cause"), [((2000, 0, -400), Cause.FALL), ((600, 600, FLOOR), Cause.LAVA)], ids=["void", "lava"]
)
def test_a_death_by_the_map_soon_after_a_hit_is_the_attackers_kill(place, cause, wait_s, credited):
    match, shooter, target = face_off(box((500, 500, 0), (700, 700, 64), "*lava1"))
    shoot(shooter, wait_s=wait_s)
    match.put(target, place)
    match.until(lambda: match.saw(Died), seconds=3)
    assert [(death.killer, death.cause) for death in match.saw(Died)] == [(shooter.actor * credited, cause)]
    points = [match.world.scores[client.actor].points for client in (shooter, target)]
    assert points == ([1, 0] if credited else [0, -1])


def test_falling_out_of_the_map_kills_through_a_shield_and_the_player_comes_back():
    match, shooter, _ = face_off()
    shooter.vitals.shield_until = match.world.tick + 10_000
    match.put(shooter, (2000, 0, 0))
    match.until(lambda: shooter.saw(Died), seconds=3)
    assert shooter.saw(Died)[0].cause is Cause.FALL
    match.run(2.2)
    assert shooter.match.vitals.alive()
    assert match.world.scores[shooter.actor].points == -1


def test_a_projectile_with_no_splash_hurts_only_whom_it_hits(monkeypatch):
    monkeypatch.setattr(WEAPONS[PULSE], "splash", 0.0)
    match, shooter, target = face_off()
    arm(shooter, PULSE)
    shooter.look_at(Vec3(290.0, 24.0, 0.0))
    shoot(shooter)
    assert (len(match.saw(Exploded)), target.vitals.health) == (1, 100)
    shooter.look_at(target.body.position)
    shoot(shooter)
    assert target.vitals.health == 80

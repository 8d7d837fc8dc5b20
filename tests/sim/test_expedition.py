import pytest

from harness.maps import box, entity, level_of, spawn
from harness.scenes import FLOOR, HALL
from harness.stepper import ROUGH, Stepper
from overtick.net.reasons import Reason
from overtick.protocol.messages import Pause, Ready
from overtick.protocol.poses import PROTECTED
from overtick.sim.components import BLUE_KEY, GREEN_KEY, RED_KEY
from overtick.sim.events import Died, Fired, HintShown, Milestone, Reached
from overtick.sim.kinds import Cause, MatchStage, Team
from overtick.sim.replicated import Explorer
from overtick.sim.rules import Rules
from overtick.sim.weapons import ROCKET

HERE = (0, 0, FLOOR)
VOID = (3000, 0, -490)
ENEMY = 255


def zone(classname, x=0, y=0, **keys):
    return entity(classname, box((x - 32, y - 32, 0), (x + 32, y + 32, 96)), **keys)


def explore(*parts, players=1, lives=3, conditions=None, **options):
    level = level_of(HALL, spawn(-900, -900, classname="info_player_start"), *parts)
    match = Stepper(level, Rules("expedition", lives=lives), **options)
    return match, *(match.join(conditions=conditions) for _ in range(players))


def lives(client):
    return client.match.world.explorers[client.actor].lives


def lose_a_life(match, client):
    match.put(client, VOID)
    match.until(lambda: not client.vitals.alive(), seconds=1)
    match.run(1.2)


def test_the_exit_wins_with_time_and_treasure_and_the_lives_go_on_to_the_next_world():
    match, player = explore(zone("trigger_changelevel"), entity("item_treasure", origin=(200, 0, 20)))
    match.put(player, (200, 0, FLOOR))
    match.run(2)
    match.put(player, HERE)
    result = player.match.world.match
    assert (result.stage, result.winning_team) == (MatchStage.OVER, Team.RED)
    assert (result.ends_tick - result.started_tick) / 128 == pytest.approx(2.4, abs=0.2)
    assert player.match.world.collectibles[0].treasure == 1
    player.session.send(Ready())
    match.run(1)
    assert (player.match.world.match.stage, lives(player)) == (MatchStage.LIVE, 4)


@pytest.mark.parametrize(
    ("danger", "cause"),
    [
        (box((-64, -64, 0), (64, 64, 16), "*lava1"), Cause.LAVA),
        (zone("trigger_spikes"), Cause.SPIKES),
        (entity("func_crusher", box((-64, -64, 100), (64, 64, 200)), angle=-2, lip=1), Cause.CRUSH),
        (entity("enemy_chaser", origin=(300, 0, 25), angle=180), Cause.ENEMY),
        (entity("enemy_patroller", origin=(100, 0, 25), angle=180), Cause.ENEMY),
        (entity("enemy_turret", origin=(300, 0, 25)), Cause.ENEMY),
    ],
    ids=["lava", "spikes", "crusher", "chaser", "patroller", "turret"],
)
def test_each_danger_costs_a_life_and_returns_the_player_to_the_checkpoint_invincible(danger, cause):
    match, player = explore(danger, zone("trigger_checkpoint", -900, 900, angle=90))
    match.put(player, (-900, 900, FLOOR))
    match.put(player, HERE)
    match.until(lambda: match.saw(Died), seconds=8)
    match.until(lambda: player.vitals.alive(), seconds=1.2)
    assert (match.saw(Died)[0].cause, lives(player)) == (cause, 2)
    assert player.body.position.xyz() == pytest.approx((-900, 900, FLOOR), abs=0.1)
    assert player.vitals.protected_until - match.world.tick == 256


def test_invincibility_shows_and_outlasts_a_shot():
    match, player, friend = explore(players=2)
    lose_a_life(match, player)
    player.intent.fire = True
    match.run(1.5)
    assert friend.match.remote_poses[player.actor].has(PROTECTED)
    match.run(0.6)
    assert not friend.match.remote_poses[player.actor].has(PROTECTED)


def test_with_no_life_left_the_world_is_lost_and_a_key_resets_it():
    treasures = [entity("item_treasure", origin=origin) for origin in (HERE, (500, 0, 20))]
    match, player = explore(*treasures, lives=1)
    match.put(player, HERE)
    lose_a_life(match, player)
    assert (match.world.match.stage, match.world.match.winning_team) == (MatchStage.OVER, Team.NONE)
    player.session.send(Ready())
    match.run(1)
    world = player.match.world
    assert (lives(player), world.collectibles[0].treasure, world.taken) == (3, 0, {})
    assert player.vitals.alive()


def test_a_player_who_is_out_watches_until_a_friend_reaches_a_checkpoint_and_the_team_loses_together():
    match, first, second = explore(zone("trigger_checkpoint"), players=2, lives=1)
    lose_a_life(match, first)
    assert (first.match.body.flying, match.world.match.stage) == (True, MatchStage.LIVE)
    match.put(second, HERE)
    match.run(0.3)
    assert (first.vitals.alive(), lives(first)) == (True, 1)
    assert first.body.position.flat_length() < 64
    lose_a_life(match, first)
    lose_a_life(match, second)
    assert match.world.match.stage is MatchStage.OVER


def test_a_checkpoint_is_announced_once_and_a_secret_is_counted():
    secrets = zone("trigger_secret", 300), zone("trigger_secret", 600)
    match, player = explore(zone("trigger_checkpoint"), *secrets)
    for place in (HERE, (300, 0, FLOOR), HERE, (300, 0, FLOOR)):
        match.put(player, place)
    assert [event.milestone for event in player.saw(Reached)] == [Milestone.CHECKPOINT, Milestone.SECRET]
    assert (match.world.collectibles[0].secrets, match.world.collectibles[0].secrets_total) == (1, 2)


@pytest.mark.parametrize(("before", "after"), [(3, 4), (9, 9)])
def test_a_bonus_life_adds_one_up_to_nine(before, after):
    match, player = explore(entity("item_life", origin=HERE), lives=before)
    match.put(player, HERE)
    assert lives(player) == after


def test_only_the_full_set_of_treasure_gives_everyone_a_life():
    match, first, second = explore(*(entity("item_treasure", origin=(x, 0, 20)) for x in (0, 300)), players=2)
    match.put(first, HERE)
    assert (lives(first), lives(second)) == (3, 3)
    match.put(second, (300, 0, FLOOR))
    assert (lives(first), lives(second)) == (4, 4)


@pytest.mark.parametrize(("colour", "bit"), [("red", RED_KEY), ("green", GREEN_KEY), ("blue", BLUE_KEY)])
def test_a_key_is_shared_survives_a_death_and_opens_the_door_of_its_colour_alone(colour, bit):
    doors = [
        entity("func_door", box((x, 400, 0), (x + 64, 416, 128)), angle=-1, key=key)
        for x, key in ((-300, "red"), (0, "green"), (300, "blue"))
    ]
    match, finder, friend = explore(entity(f"item_key_{colour}", origin=HERE), *doors, players=2)
    match.put(finder, HERE)
    lose_a_life(match, finder)
    assert finder.match.vitals.keys == friend.match.vitals.keys == bit
    for x in (-300, 0, 300):
        match.put(friend, (x + 32, 383, FLOOR), yaw=90.0)
    match.run(1)
    assert [mover.offset.z > 0 for mover in match.world.space.movers] == [bit == key for key in (1, 2, 4)]
    assert finder.vitals.keys == 0


def test_a_shield_guards_for_five_seconds_against_all_but_falls():
    match, player = explore(entity("item_shield", origin=(300, 0, 20)), zone("trigger_spikes"))
    match.put(player, (300, 0, FLOOR))
    match.put(player, HERE)
    match.run(4.7)
    assert lives(player) == 3
    match.run(1.5)
    assert lives(player) == 2
    match.run(1)
    match.put(player, (300, 0, FLOOR))
    assert player.vitals.shield_until > match.world.tick
    lose_a_life(match, player)
    assert lives(player) == 1


@pytest.mark.parametrize("species", ["patroller", "chaser", "turret"])
@pytest.mark.parametrize("way", ["shot", "stomped"])
def test_each_enemy_can_be_shot_or_stomped_and_then_sets_off_its_target(species, way):
    door = entity("func_door", box((500, 0, 0), (516, 64, 128)), angle=-1, targetname="gate", wait=-1)
    match, player = explore(entity(f"enemy_{species}", origin=(0, 0, 25), target="gate"), door)
    enemy = match.world.bodies[ENEMY]
    if way == "stomped":
        match.put(player, enemy.position.raised(62.0).xyz())
        match.until(lambda: player.body.velocity.z > 300, seconds=0.3)
    else:
        match.put(player, (-600, 0, FLOOR))
        player.intent.fire = True
        match.until(
            lambda: player.look_at(player.match.remote_poses[ENEMY].position) or match.saw(Died), seconds=1.5
        )
    match.run(2.2)
    assert [(death.actor, death.killer) for death in player.saw(Died)] == [(ENEMY, player.actor)]
    assert (player.match.remote_poses, match.world.space.movers[0].offset.z > 0) == ({}, True)


def test_a_patroller_keeps_to_its_round_or_turns_at_ledges():
    corners = [
        entity("path_corner", origin=(x, 500, 8), targetname=f"c{x}", target=f"c{200 - x}") for x in (0, 200)
    ]
    match, _ = explore(
        entity("enemy_patroller", origin=(0, 500, 25), target="c200"),
        entity("enemy_patroller", origin=(0, 0, 225)),
        box((-100, -100, 0), (100, 100, 200)),
        *corners,
    )
    rounds = [[], []]
    for _ in range(80):
        match.step(16)
        for path, actor in zip(rounds, (ENEMY, ENEMY - 1), strict=True):
            path.append(match.world.bodies[actor].position.x)
    assert (min(rounds[0][30:]), max(rounds[0])) == pytest.approx((0, 200), abs=20)
    assert (min(rounds[1]), max(rounds[1])) == pytest.approx((-70, 70), abs=20)


def test_enemies_leave_alone_a_player_whom_they_cannot_see_and_a_bolt_can_be_dodged():
    wall = box((100, -64, 0), (120, 64, 200))
    enemies = entity("enemy_chaser", origin=(300, 0, 25)), entity("enemy_turret", origin=(500, 0, 25))
    match, player = explore(*enemies, wall)
    match.put(player, HERE)
    match.run(3)
    assert (match.world.bodies[ENEMY].position.x, match.saw(Fired)) == (300, [])
    match.put(player, (700, 700, FLOOR))
    match.until(lambda: match.saw(Fired), seconds=1.5)
    player.intent.forward = 1.0
    match.run(1.9)
    assert lives(player) == 3


def test_a_rocket_jump_costs_no_life_and_the_launcher_outlives_a_death():
    match, player = explore(entity("weapon_rocket", origin=HERE))
    match.put(player, HERE)
    player.intent.pitch, player.intent.fire = -89.0, True
    match.until(lambda: player.body.position.z > 150, seconds=2)
    player.intent.fire = False
    assert lives(player) == 3
    lose_a_life(match, player)
    assert player.inventory.weapon == ROCKET


def test_a_hint_reaches_only_the_player_who_walks_into_it_even_over_a_bad_link():
    match, player, friend = explore(zone("trigger_hint", message="Jump!"), players=2, conditions=ROUGH)
    match.put(player, HERE)
    match.run(1)
    assert ([hint.text for hint in player.saw(HintShown)], friend.saw(HintShown)) == (["Jump!"], [])


def test_pausing_alone_stops_the_world_and_its_timers():
    patroller = entity("enemy_patroller", origin=(0, 500, 25))
    match, player = explore(entity("item_shield", origin=HERE), patroller, local=True)
    match.put(player, HERE)
    player.session.send(Pause(True))
    match.step(4)
    place = match.world.bodies[ENEMY].position
    match.run(8)
    assert match.world.bodies[ENEMY].position == place
    assert player.vitals.shield_until - match.world.tick > 4 * 128


def test_four_may_play_and_a_latecomer_starts_at_the_last_checkpoint():
    match, first = explore(zone("trigger_checkpoint"))
    match.put(first, HERE)
    late = [match.join() for _ in range(3)][-1]
    assert late.body.position.flat_length() < 100
    assert match.world.explorers[late.actor] == Explorer(3, match.world.explorers[first.actor].checkpoint)
    fifth = match.connect()
    match.run(0.5)
    assert fifth.session.end_reason.reason is Reason.FULL


def test_a_chaser_can_be_crept_past_gives_a_moments_warning_and_goes_back_to_its_post():
    match, player = explore(entity("enemy_chaser", origin=(0, 0, 25), angle=0))
    chaser = match.world.bodies[ENEMY]
    match.put(player, (-300, 0, FLOOR))
    match.run(2)
    assert chaser.position.x == 0
    match.put(player, (300, 0, FLOOR))
    match.run(0.5)
    assert chaser.position.x == 0
    match.until(lambda: not player.vitals.alive(), seconds=2)
    match.run(4)
    assert chaser.position.flat_length() < 24

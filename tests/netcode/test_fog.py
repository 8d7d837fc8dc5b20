"""The fog of war, with real clients: what is withheld, and what must never be."""

import pytest
from msgspec.structs import replace

from harness.hosting import Hosted, write_map
from harness.maps import box, entity
from harness.scenes import FLOOR, arm, face_off, hall, kill, shoot
from harness.stepper import ENDLESS, Stepper
from overtick.geom.vec import Vec3
from overtick.net.link import Conditions
from overtick.protocol.messages import ChooseTeam
from overtick.sim.events import Died, Effect, Exploded, Fired, Heard, Sound
from overtick.sim.kinds import MatchStage, Team
from overtick.sim.registry import MATCH
from overtick.sim.replicated import Survivors
from overtick.sim.weapons import LANCE, ROCKET, STINGER
from overtick_server.core.fair_play import FairPlay
from overtick_server.core.fog.extraction import find_occluders

FAR = Conditions(delay_s=0.125)


def wall(south=-1024, north=1024, bottom=0, top=512, texture="overtick/floor"):
    return box((292, south, bottom), (308, north, top), texture)


def start_fog(match):
    match.host.start_fog(find_occluders(match.world.level))
    match.run(0.6)


def fogged(*parts, **options):
    """A viewer at the origin, and an enemy at x = 600."""
    match, viewer, enemy = face_off(*parts, distance=600, **options)
    start_fog(match)
    viewer.events.clear()
    return match, viewer, enemy


def is_told_of(viewer, other):
    return other.actor in viewer.match.remote_poses


def sees(viewer, other):
    """Whether a corner of the other's box, where the server has it, is in the drawn camera's sight."""
    eye, at = viewer.match.sample_aim(0.0, 0.0).eye, other.body.position
    corners = [at + Vec3(x, y, z) for x in (-16.0, 16.0) for y in (-16.0, 16.0) for z in (-23.0, 32.0)]
    return any(viewer.match.world.space.is_clear(eye, corner) for corner in corners)


def never_missing(match, viewer, enemy, seconds):
    """Runs on, and checks every frame. The enemy must start withheld and come into sight."""
    assert not is_told_of(viewer, enemy)
    frames_seen = 0
    for _ in range(round(seconds * 128)):
        match.step()
        if sees(viewer, enemy):
            frames_seen += 1
            assert is_told_of(viewer, enemy)
    assert frames_seen > 0


@pytest.mark.parametrize(
    ("parts", "is_withheld"),
    [
        ([wall()], True),
        ([wall(north=0, top=64), wall(south=0, top=64), wall(bottom=64)], True),
        ([wall(north=0), box((200, -16, 0), (216, 1024, 512)), box((200, -16, 0), (308, 0, 512))], True),
        ([wall(north=0), wall(south=0.5)], False),
        ([wall(top=46), wall(bottom=46.5)], False),
        ([wall(top=70)], False),
        ([wall(texture="clip")], False),
        ([wall(texture="*water")], False),
        ([wall(texture="{grate")], False),
        ([wall(texture="skip")], False),
        ([entity("func_door", wall(), angle=-1)], False),
    ],
)
def test_only_what_cannot_be_seen_through_or_over_withholds_an_enemy(parts, is_withheld):
    _, viewer, enemy = fogged(*parts)
    assert is_told_of(viewer, enemy) != is_withheld


def test_a_floor_withholds_an_enemy_on_the_storey_above():
    match, viewer, enemy = fogged(box((-1024, -1024, 240), (1024, 1024, 256)))
    match.put(enemy, (200, 0, 256 + FLOOR))
    match.run(0.3)
    assert not is_told_of(viewer, enemy)
    assert not is_told_of(enemy, viewer)


@pytest.mark.parametrize("conditions", [Conditions(), FAR, Conditions(0.125, 0.02, 0.1)])
def test_an_enemy_is_there_when_the_viewer_runs_round_a_corner(conditions):
    match, viewer, enemy = fogged(wall(north=400), conditions=conditions)
    match.put(viewer, (150, -100, FLOOR), yaw=90.0)
    match.run(0.5)
    viewer.intent.forward, viewer.intent.pitch = 1.0, 0.0
    never_missing(match, viewer, enemy, 2.6)


def test_an_enemy_is_there_when_a_far_viewer_rocket_jumps_over_a_wall():
    match, viewer, enemy = fogged(wall(top=200), conditions=FAR)
    match.put(viewer, (250, 0, FLOOR))
    match.run(0.5)
    assert not is_told_of(viewer, enemy)
    arm(viewer, ROCKET)
    viewer.intent.pitch, viewer.intent.jump, viewer.intent.fire = -89.0, True, True
    frames = [(match.step(), sees(viewer, enemy), is_told_of(viewer, enemy))[1:] for _ in range(100)]
    assert (True, True) in frames
    assert (True, False) not in frames


@pytest.mark.parametrize(
    "way",
    [
        [
            entity("trigger_teleport", box((-64, 500, 0), (64, 532, 128)), target="out"),
            entity("info_teleport_destination", targetname="out", origin=(800, 0, 0)),
        ],
        [entity("trigger_push", box((-64, 500, 0), (64, 564, 16)), angle=-1, speed=85)],
        [entity("func_plat", box((-64, 500, 8), (64, 1000, 440)), height=432, speed=1500)],
    ],
    ids=["teleporter", "jump pad", "lift"],
)
def test_an_enemy_is_there_when_the_map_moves_a_far_viewer(way):
    match, viewer, enemy = fogged(wall(top=230), *way, conditions=FAR)
    viewer.intent.yaw, viewer.intent.forward = 90.0, 1.0
    never_missing(match, viewer, enemy, 2.6)


def test_an_enemy_is_there_in_the_frame_in_which_the_viewer_spawns_and_leaves_no_ghost():
    match, viewer, enemy = fogged(wall(), conditions=FAR)
    viewer.body.teleport(Vec3(800.0, 0.0, FLOOR), 0, Vec3(0.0, 0.0, 0.0))
    never_missing(match, viewer, enemy, 0.3)
    enemy.body.teleport(Vec3(-300.0, 0.0, FLOOR), 0, Vec3(0.0, 0.0, 0.0))
    match.run(0.125 + 0.15)
    assert not is_told_of(viewer, enemy)


def test_a_hidden_enemy_is_heard_from_about_the_right_direction_and_nothing_gives_their_place():
    match, viewer, enemy = fogged(wall())
    match.put(enemy, (700, 500, FLOOR), yaw=180.0)
    enemy.intent.fire = enemy.intent.jump = True
    match.run(0.2)
    enemy.intent.fire, enemy.intent.jump, enemy.intent.side = False, False, 1.0
    match.run(1.4)
    heard = viewer.saw(Heard)
    assert {STINGER, Sound.JUMP, Sound.STEP} <= {sound.sound for sound in heard}
    assert heard[0].position.unit().dot(Vec3(700.0, 500.0, 0.0).unit()) > 0.96
    assert heard[0].position.distance(Vec3(700.0, 500.0, FLOOR)) > 128
    assert viewer.saw(Effect) == []


def test_a_hidden_death_is_told_with_no_place():
    _, viewer, enemy = fogged(wall())
    enemy.body.position = Vec3(600.0, 0.0, FLOOR)
    arm(enemy, ROCKET)
    enemy.vitals.health, enemy.intent.pitch = 1, -89.0
    shoot(enemy)
    [death] = viewer.saw(Died)
    assert death.position.length() > 100_000
    assert viewer.saw(Exploded) == []
    assert {Sound.DEATH, Sound.EXPLOSION} <= {sound.sound for sound in viewer.saw(Heard)}


def test_a_rocket_from_behind_a_wall_arrives_before_it_is_seen_and_without_its_origin():
    match, viewer, enemy = fogged(wall(north=300))
    match.put(enemy, (600, -700, FLOOR), yaw=90.0)
    arm(enemy, ROCKET)
    enemy.intent.pitch = 0.0
    shoot(enemy, wait_s=0.1)
    assert viewer.match.projectiles() == []
    match.until(viewer.match.projectiles, seconds=2)
    [(_, path, position)] = viewer.match.projectiles()
    assert path.origin.y > 0
    assert not match.world.space.is_clear(viewer.body.eye(), position)
    match.run(1.2)
    assert (len(viewer.saw(Exploded)), viewer.match.projectiles()) == (1, [])


def test_an_item_taken_out_of_sight_is_told_of_only_before_it_can_be_seen():
    match, viewer, enemy = fogged(
        wall(north=400), entity("item_armor", origin=(600, -200, 16)), conditions=FAR
    )
    [item] = match.world.items.values()
    match.put(enemy, (600, -200, FLOOR))
    assert not match.world.is_available(item.entity)
    assert viewer.match.world.is_available(item.entity)
    viewer.intent.yaw, viewer.intent.forward = 80.0, 1.0
    match.until(lambda: not viewer.match.world.is_available(item.entity), seconds=4)
    assert not match.world.space.is_clear(viewer.match.body.eye(), item.position)


def test_a_shot_in_sight_does_not_give_away_its_hidden_victim():
    match, viewer, enemy = fogged(wall(north=200))
    shooter = match.join()
    match.put(enemy, (600, -500, FLOOR))
    match.put(shooter, (600, 900, FLOOR))
    match.run(0.3)
    arm(shooter, LANCE)
    shooter.look_at(enemy.body.position)
    shoot(shooter)
    assert match.saw(Fired)[0].victim == enemy.actor
    [shot] = viewer.saw(Fired)
    assert (shot.victim, round(shot.end.y)) == (0, -1024)


def elimination(**options):
    """Two reds west of a wall, and a blue on each side of it."""
    match = Stepper(hall(wall()), replace(ENDLESS, mode="elimination"), **options)
    clients = [match.join() for _ in range(4)]
    match.until(lambda: match.world.match.stage is MatchStage.LIVE)
    match.host.instance.controller.mode.update_match(stage=MatchStage.WARMUP, ends_tick=0)
    match.until(lambda: match.world.match.stage is MatchStage.LIVE and all(c.vitals.alive() for c in clients))
    clients.sort(key=lambda client: match.world.team_of(client.actor))
    for client, x in zip(clients, (-600, -300, 0, 600), strict=True):
        match.put(client, (x, 0, FLOOR))
    start_fog(match)
    return match, *clients


def test_team_mates_are_always_sent_and_the_dead_see_what_their_team_does_and_count_everyone():
    match, red, dead, near_blue, far_blue = elimination()
    assert is_told_of(far_blue, near_blue)
    assert not is_told_of(far_blue, red)
    kill(near_blue, dead)
    match.until(lambda: dead.body.flying)
    dead.body.position = Vec3(600.0, 100.0, 50.0)
    match.run(0.3)
    assert set(dead.match.remote_poses) == {red.actor, near_blue.actor}
    assert dead.match.world.survivors[MATCH] == Survivors(1, 2)


@pytest.mark.parametrize("is_held", [False, True])
def test_a_host_can_hold_spectators_to_the_side_that_they_played_on(is_held):
    match, _, spectator, _, far_blue = elimination(fair_play=FairPlay(fog_for_spectators=is_held))
    spectator.session.send(ChooseTeam(Team.SPECTATOR))
    match.run(0.5)
    assert is_told_of(spectator, far_blue) != is_held


@pytest.mark.parametrize(("setting", "has_fog"), [("", True), ("fog_of_war = false", False)])
def test_a_server_starts_the_fog_on_each_map_unless_it_is_off(setting, has_fog):
    write_map("split", box((-8, -200, 0), (8, 200, 128)))
    server = Hosted(f'map = "one"\n{setting}')
    viewer, enemy = server.join(), server.join()
    server.command("map split")
    server.until(
        lambda: all(each.match and each.match.world.level.name == "split" for each in server.clients)
    )
    server.put(viewer, (-100, 0, FLOOR))
    server.put(enemy, (100, 0, FLOOR))
    server.run(0.6)
    assert is_told_of(viewer, enemy) != has_fog

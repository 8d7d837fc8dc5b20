"""Coming, going and changing maps."""

import random

import pytest

from harness.maps import box, entity, level_of, map_text, spawn
from harness.scenes import FLOOR, HALL, SPAWNS, face_off, hall, kill
from harness.stepper import ENDLESS, ROUGH, Client, MemoryMapStore, Stepper
from overtick.files.map_store import DiskMapStore
from overtick.files.maps import cached_map
from overtick.maps.load import load_level
from overtick.net.link import Conditions
from overtick.net.reasons import Reason
from overtick.protocol.messages import ChooseTeam, Hello
from overtick.sim.kinds import MatchStage, Team
from overtick.sim.rules import Rules
from overtick_server.core.roster import SlotConfig

OTHER = level_of(HALL, spawn(10, 10))


def bulky_level():
    noise = random.Random(1).randbytes(200_000).hex("\n", 40).replace("\n", "\n// ")
    return load_level("bulky", f"// {noise}\n{map_text(HALL, SPAWNS)}".encode())


def test_joining_and_leaving_add_and_remove_a_remote_player():
    match = Stepper(hall())
    first, second = match.join("first"), match.join("second")
    assert list(first.match.remote_poses) == [second.actor]
    second.session.close()
    match.step(8)
    assert (first.match.remote_poses, list(first.match.world.players)) == ({}, [first.actor])


def test_a_full_server_says_so_and_the_place_of_a_vanished_client_is_freed_after_ten_seconds():
    match = Stepper(hall(), slot_config=SlotConfig(max_players=1))
    match.join().frozen = True
    match.run(9)
    refused = match.connect()
    match.run(0.5)
    assert refused.session.end_reason.reason is Reason.FULL
    match.run(0.7)
    client = match.join()
    match.until(lambda: client.vitals.alive(), seconds=2)


def test_a_client_whose_server_is_absent_is_told_within_five_seconds():
    match = Stepper(hall())
    match.frozen, client = True, match.connect()
    match.run(5)
    assert client.session.end_reason.reason is Reason.NO_ANSWER


def test_a_client_plays_on_from_a_new_address():
    match = Stepper(hall())
    client = match.join(conditions=ROUGH)
    client.address = ("2001:db8::7", 5555)
    match.run(1)
    assert match.host.players()[0].connection.address == client.address
    assert match.world.tick - client.match.confirmed.tick < 20


@pytest.mark.parametrize("left_first", [False, True])
def test_a_returning_identity_replaces_its_old_connection_and_keeps_its_score(left_first):
    match, old, other = face_off(slot_config=SlotConfig(max_players=2))
    kill(old, other)
    if left_first:
        old.session.close()
        match.step(8)
    new = match.join("shooter", identity=old.identity)
    assert old.session.end_reason.reason is (Reason.LEFT if left_first else Reason.REPLACED)
    assert (len(match.world.players), new.match.world.scores[new.actor].kills) == (2, 1)
    match.until(lambda: new.vitals.alive())
    new.intent.jump = True
    match.run(0.3)
    assert new.body.position.z > FLOOR + 20


def test_sixteen_consoles_can_share_a_key_with_a_player_and_the_next_is_told_why_not():
    match = Stepper(hall())
    player = match.join()
    for _ in range(17):
        match.clients.append(Client(match, Hello(console=True), Conditions(), player.identity, None, 1))
        match.run(0.2)
    *served, refused = [client.session.end_reason for client in match.clients]
    assert served == [None] * 17
    assert (refused.reason, "16 consoles" in refused.text) == (Reason.FULL, True)


def test_a_map_is_downloaded_with_progress_and_without_hurting_the_match():
    match = Stepper(bulky_level())
    player = match.join(conditions=Conditions(0.05))
    player.intent.forward, player.intent.jump = 1.0, True
    newcomer, progress = match.connect(conditions=ROUGH, map_store=MemoryMapStore()), set()
    while newcomer.status not in ("playing", "ended"):
        match.step()
        progress.add(newcomer.session.download.progress if newcomer.session.download else 0)
    assert newcomer.match.world.level.source == match.world.level.source
    assert len(progress) > 5
    assert (player.match.prediction.corrections, max(match.sent) <= 1200) == (0, True)


def test_a_different_map_of_the_same_name_is_fetched_and_kept_apart(tmp_path):
    own = tmp_path / "test.map"
    own.write_bytes(OTHER.source)
    match = Stepper(hall(box((1, 2, 3), (4, 5, 6))))
    client = match.join(map_store=DiskMapStore([own]))
    assert client.match.world.level.digest == match.world.level.digest
    assert own.read_bytes() == OTHER.source
    assert cached_map(match.world.level.digest).read_bytes() == match.world.level.source
    assert DiskMapStore().find("test", match.world.level.digest).digest == match.world.level.digest


@pytest.mark.parametrize("doing", ["connecting", "downloading", "loading", "dead", "playing"])
def test_whatever_a_client_is_doing_when_the_map_changes_it_arrives_on_the_new_one(doing):
    match = Stepper(bulky_level())
    client = match.connect(conditions=ROUGH, map_store=MemoryMapStore() if doing == "downloading" else None)
    match.until(lambda: client.status == doing.replace("dead", "playing"))
    if doing == "dead":
        client.vitals.health = 0
    match.host.change_map(OTHER, ENDLESS)
    match.until(lambda: client.match and client.match.world.level.digest == OTHER.digest)
    match.run(1)
    assert client.match.vitals.alive()
    assert client.match.body.position == client.body.position


@pytest.mark.parametrize("bots", [0, 2])
@pytest.mark.parametrize(("addition", "keeps_place"), [((500, 500, 0), True), ((-100, -100, 0), False)])
def test_an_edited_map_keeps_the_players_place_unless_it_is_walled_in(addition, keeps_place, bots):
    match = Stepper(hall(), slot_config=SlotConfig(bots=bots), local=True)
    client = match.join()
    match.put(client, (0, 0, FLOOR))
    edited = hall(box(addition, tuple(corner + 200 for corner in addition)))
    match.host.change_map(edited, ENDLESS, edited=True)
    match.until(lambda: client.vitals.alive())
    assert (client.body.position.flat_length() < 1) == keeps_place


@pytest.mark.parametrize(("mode", "max_players", "people"), [("expedition", 64, 57), ("dm", 4, 6)])
def test_a_change_of_map_keeps_to_the_places_and_tells_the_others_why(mode, max_players, people):
    match = Stepper(hall(), slot_config=SlotConfig(max_players=64))
    for number in range(people):
        client = match.connect()
        client.address = (f"10.0.0.{number}", 1)
        match.until(lambda client=client: client.session.map_info)
        client.frozen = True
    watcher, *others = match.clients
    watcher.session.send(ChooseTeam(Team.SPECTATOR))
    watcher.frozen = False
    match.step(8)
    spots = [(x, y, 25) for x in range(-700, 700, 100) for y in range(-700, 800, 100)]
    match.host.slot_config.max_players = max_players
    match.host.change_map(hall(*(entity("enemy_turret", origin=at) for at in spots)), Rules(mode, warmup_s=0))
    for client in others:
        client.frozen = False
    match.until(lambda: match.world.match.stage is MatchStage.LIVE)
    assert [client for client in match.clients if not client.session.end_reason] == others[:4]
    assert watcher.session.end_reason.reason == Reason.FULL
    assert "room for 4" in watcher.session.end_reason.text
    assert len(match.world.bodies) == (204 if mode == "expedition" else 4)


def test_players_hear_how_far_the_bots_have_got_with_the_map_and_so_do_latecomers():
    match = Stepper(hall())
    first = match.join()
    match.host.broadcast_nav_progress(40)
    second = match.join()
    assert (first.session.preparing_percent, second.session.preparing_percent) == (40, 40)
    match.host.change_map(match.world.level, match.world.rules)
    match.step(8)
    assert first.session.preparing_percent == 100

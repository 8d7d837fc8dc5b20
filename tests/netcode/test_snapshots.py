import pytest

from harness.maps import box, entity
from harness.scenes import FLOOR, face_off, hall, kill
from harness.stepper import Stepper
from overtick.geom.vec import ZERO, Vec3
from overtick.net.link import Conditions
from overtick.sim.events import Died
from overtick.sim.replicated import ItemRespawn
from overtick_server.core.roster import SlotConfig

WALL = box((-300, -1024, 0), (-280, 1024, 512))


@pytest.mark.parametrize(("players", "bytes_per_s_max"), [(16, 25_000), (64, 64_000)])
def test_over_budget_the_hidden_come_less_often_and_the_near_and_visible_every_tick(players, bytes_per_s_max):
    match = Stepper(hall(WALL), slot_config=SlotConfig(max_players=players))
    client = match.join()
    others = [match.host.instance.add_player(f"dummy {number}") for number in range(players - 1)]
    for actor in others:
        match.host.instance.controller.on_map_loaded(actor)
    match.run(0.5)
    match.put(client, (500, 0, FLOOR))
    for number, actor in enumerate(others):
        place = Vec3(0.0 if number < 4 else -400.0 - 40 * (number // 20), 40.0 * (number % 20), FLOOR)
        match.world.bodies[actor].teleport(place, 0, ZERO)
    client.intent.jump = True
    match.run(3)
    match.sent.clear()
    received = dict.fromkeys(others, 0)
    for _ in range(128):
        match.step()
        for actor in others:
            received[actor] += client.match.interpolation.first_pose_from(actor, match.world.tick) is not None
    counts = list(received.values())
    assert counts[:4] == [128] * 4
    assert 32 <= min(counts) < 128
    assert sum(match.sent) <= bytes_per_s_max


def test_components_and_reliable_events_survive_heavy_loss_and_come_once():
    match, killer, victim = face_off()
    watcher = match.join("watcher", Conditions(0.05, 0.02, duplicate_ratio=0.3))
    watcher.conditions.loss_ratio = 0.6
    kill(killer, victim)
    victim.session.close()
    match.run(3)
    assert len(watcher.saw(Died)) == 1
    assert watcher.match.world.players == match.world.players
    assert watcher.match.world.scores[killer.actor].kills == 1
    assert list(watcher.match.remote_poses) == [killer.actor]


def test_more_components_than_fit_a_datagram_all_arrive_before_play_starts():
    match = Stepper(hall(*(entity("item_armor", origin=(x, 0, 30)) for x in range(-400, 400))))
    for item in match.world.items:
        match.world.publish(item, ItemRespawn(1 << 40))
    client = match.connect(conditions=Conditions(0.05, loss_ratio=0.2))
    match.until(lambda: client.match)
    assert client.match.world.taken == match.world.taken
    assert max(match.sent) <= 1200


def test_a_match_at_rest_costs_little():
    match, *_ = face_off()
    match.run(1)
    assert sorted(match.sent[-128:])[64] < 60


def test_a_change_early_in_a_long_outage_still_arrives():
    match, client, _ = face_off()
    client.conditions.loss_ratio = 1.0
    client.vitals.armor = 37
    match.run(4)
    client.conditions.loss_ratio = 0.0
    match.run(1)
    assert client.match.vitals.armor == 37

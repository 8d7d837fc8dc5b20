import pytest

from harness.maps import box
from harness.scenes import FLOOR, arm, face_off, hall, shoot
from harness.stepper import ROUGH, Stepper
from overtick.geom.vec import Vec3
from overtick.net.link import Conditions
from overtick.protocol.codec import encode_payload
from overtick.protocol.commands import encode_command, join_commands
from overtick.protocol.payloads import Inputs
from overtick.sim.command import FIRE, Aim, Command
from overtick.sim.events import Fired, Hit
from overtick.sim.units import DT
from overtick.sim.weapons import LANCE
from overtick_client.swarm.hit_audit import HitAudit
from overtick_client.swarm.scripted_player import ScriptedPlayer
from overtick_server.core.fair_play import FairPlay
from overtick_server.core.roster import SlotConfig


def crossing(conditions, **options):
    """A target that runs across the shooter's view at full speed."""
    match, shooter, target = face_off(conditions=conditions, **options)
    arm(shooter, LANCE)
    match.run(4)
    match.put(target, (300, -500, FLOOR), yaw=90.0)
    target.intent.forward = 1.0
    match.until(lambda: shooter.match.remote_poses[target.actor].position.y > -10)
    return match, shooter, target


@pytest.mark.parametrize("conditions", [Conditions(), ROUGH])
@pytest.mark.parametrize(("beyond_corner", "hits"), [(-0.5, True), (3.0, False)])
def test_what_was_under_the_crosshair_is_what_is_hit(conditions, beyond_corner, hits):
    match, shooter, target = crossing(conditions)
    seen = shooter.match.remote_poses[target.actor].position
    shooter.look_at(seen + Vec3(-16.0, -16.0 - beyond_corner, 0.0))
    shoot(shooter)
    assert bool(shooter.saw(Hit)) == bool(shooter.saw(Fired)[0].victim) == hits
    assert len(match.saw(Fired)) == 1


def test_a_shot_goes_where_the_view_was_at_the_click_and_not_where_it_has_turned_since():
    match, shooter, _ = face_off(conditions=ROUGH)
    intent = shooter.intent
    intent.aim_sample = shooter.match.sample_aim(intent.yaw, intent.pitch)
    intent.yaw = 45.0
    shoot(shooter)
    assert len(match.saw(Hit)) == 1


@pytest.mark.parametrize(("limit_ms", "hits"), [(400, 0), (700, 1)])
def test_the_rewind_stops_at_the_hosts_limit_and_a_player_past_it_knows(limit_ms, hits):
    match, shooter, target = crossing(Conditions(delay_s=0.25), fair_play=FairPlay(limit_ms))
    shooter.look_at(shooter.match.remote_poses[target.actor].position)
    shoot(shooter, wait_s=1)
    assert shooter.saw(Fired)[0].victim == target.actor
    assert (len(match.saw(Fired)), len(match.saw(Hit))) == (1, hits)
    assert shooter.session.uncompensated_ms == (0 if hits else pytest.approx(160, abs=30))


@pytest.mark.parametrize("frame_ticks", [1, 2])
@pytest.mark.parametrize("lead_ticks", [-8, -3, 5, 40])
def test_a_modified_client_on_a_clean_20_ms_link_is_rewound_by_100_ms_at_most(lead_ticks, frame_ticks):
    """It names a moment long past, and sends its commands late or early to stretch the rewind."""
    match = Stepper(hall())
    cheat = match.join(conditions=Conditions(delay_s=0.010), frame_ticks=frame_ticks)
    [slot] = match.host.players()
    shot = join_commands(
        [encode_command(Command(buttons=FIRE, aim=Aim(0, 0, 0, 0xFFFF, Vec3(0.0, 0.0, 0.0))))]
    )

    def forged(now_s):
        inputs = Inputs(9, match.world.tick + lead_ticks, shot, cheat.match.confirmed.tick, 0, 0)
        cheat.up.send((cheat.session.connection.seal(encode_payload(inputs), now_s), cheat.address), now_s)

    cheat._send, rewinds_ms = forged, []
    for _ in range(300):
        match.step()
        tick, late = match.world.tick + 1, []
        for datagram, address in cheat.up.due(match.now_s + DT):
            match.server.receive([(datagram, address)], match.now_s + DT)
        command = slot.queue.take(tick, late)
        shots = [(tick, command), *((each.tick, each.command) for each in late)]
        rewinds_ms += [((tick - at) * 250 + each.aim.lag) / 32 for at, each in shots if each.aim]
    assert all(rewind_ms <= 100 for rewind_ms in rewinds_ms)
    assert len(rewinds_ms) > 50 or lead_ticks == -8


def test_a_shot_at_a_target_that_an_outage_has_frozen_on_screen_counts():
    match, shooter, target = crossing(Conditions(0.025))
    shooter.down.conditions = Conditions(outage=True)
    match.run(0.22)
    shooter.look_at(shooter.match.remote_poses[target.actor].position)
    shoot(shooter, wait_s=0.2)
    assert len(match.saw(Hit)) == 1


@pytest.mark.parametrize(("outage_s", "counts"), [(0.2, True), (0.5, False)])
def test_a_shot_that_arrives_late_counts_once_within_the_cap(outage_s, counts):
    match, shooter, target = crossing(Conditions())
    shooter.look_at(shooter.match.remote_poses[target.actor].position)
    shooter.conditions.outage = True
    shoot(shooter, wait_s=outage_s)
    shooter.conditions.outage, shooter.conditions.duplicate_ratio = False, 1.0
    match.run(2)
    assert len(match.saw(Hit)) == len(shooter.saw(Hit)) == counts


def test_a_shooter_who_is_pushed_unawares_still_hits():
    match, shooter, target = face_off(conditions=ROUGH)
    shooter.body.position = Vec3(0.0, 30.0, FLOOR)
    shoot(shooter)
    assert [hit.actor for hit in match.saw(Hit)] == [target.actor]


@pytest.mark.parametrize(
    ("wall", "eye"), [("", (0, 200, 46)), (box((17, -99, 0), (20, 99, 99)), (30, 0, 46))]
)
def test_a_claimed_eye_is_never_far_from_the_real_one_or_through_a_wall(wall, eye):
    match, shooter, target = face_off(*filter(None, [wall]))
    match.put(target, (300, eye[1], FLOOR))
    shooter.intent.aim_sample = shooter.match.sample_aim(0.0, 0.0, Vec3(*map(float, eye)))
    shoot(shooter)
    assert (len(match.saw(Fired)), match.saw(Hit)) == (1, [])


def fight(players, seconds, conditions, level):
    match = Stepper(level, slot_config=SlotConfig(max_players=players))
    clients = [match.connect(f"fighter {number}", conditions) for number in range(players)]
    match.until(lambda: all(client.match for client in clients))
    audits = [HitAudit() for _ in clients]
    fighters = {client: ScriptedPlayer(client.actor, peaceful=False) for client in clients}
    for client in clients:
        client.script = lambda client: fighters[client].intent(client.match)
    for _ in range(seconds * 128):
        match.step()
        for client, audit in zip(clients, audits, strict=True):
            audit.note(client.match, client.events)
            client.events.clear()
    return match, audits


def test_in_a_fight_on_a_far_and_bad_link_99_in_100_hits_seen_are_confirmed():
    _, audits = fight(6, 20, Conditions(0.125, 0.020, 0.10), hall(box((-100, -100, 0), (100, 100, 200))))
    seen = sum(audit.hits_seen for audit in audits)
    assert seen > 300
    assert sum(audit.hits_confirmed for audit in audits) >= 0.99 * seen


def test_the_ledger_notices_when_hits_are_not_confirmed():
    _, audits = fight(3, 8, Conditions(delay_s=0.3), hall())
    assert sum(audit.hits_confirmed for audit in audits) < 0.7 * sum(audit.hits_seen for audit in audits)

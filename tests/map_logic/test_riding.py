"""Map logic through the real host and client, with a round trip of 150 ms."""

import pytest

from harness.bare_simulation import HALL
from harness.maps import box, entity, level_of, spawn
from harness.stepper import Stepper
from overtick.net.link import Conditions
from overtick.sim.components import DRY, SUBMERGED
from overtick.sim.events import Hit, Launched, Teleported
from overtick.sim.kinds import Cause

FAR = Conditions(delay_s=0.075, jitter_s=0.005)
LIFT = entity("func_plat", box((100, -300, 192), (700, 300, 208)), height=200, wait=1)
TRAIN = (
    entity("func_train", box((0, 0, 0), (400, 400, 16)), target="a", speed=150),
    entity("path_corner", origin=(100, -200, 40), targetname="a", target="b", wait=0.3),
    entity("path_corner", origin=(150, -100, 200), targetname="b", target="c"),
    entity("path_corner", origin=(40, -230, 90), targetname="c", target="a"),
)


def joined(*parts, link=FAR):
    stepper = Stepper(level_of(HALL, spawn(0, 0), *parts))
    client = stepper.join("rider", link)
    stepper.run(1)
    return stepper, client


def heights_over_floor(stepper, client, seconds):
    """On the client, which runs ahead of the server."""
    world, heights = client.match.world, []
    for _ in range(round(seconds * 128)):
        stepper.step()
        heights.append(world.bodies[client.actor].position.z - world.space.movers[0].offset.z)
    return heights


@pytest.mark.parametrize("round_trip_ms", [10, 150, 300])
def test_walking_onto_a_lift_and_riding_it_causes_no_correction(round_trip_ms):
    stepper, client = joined(LIFT, link=Conditions(delay_s=round_trip_ms / 2000, jitter_s=0.005))
    before = client.match.prediction.corrections
    client.intent.forward = 1
    stepper.run(0.8)
    client.intent.forward = 0

    heights = heights_over_floor(stepper, client, 4)

    assert client.body.position.z == pytest.approx(232, abs=0.1)
    assert max(heights) - min(heights) < 0.01
    assert client.match.prediction.corrections == before


def test_riding_a_train_and_moving_about_on_it_causes_no_correction():
    stepper, client = joined(*TRAIN)
    stepper.put(client, (300, 0, 260))
    stepper.run(1.5)
    before = client.match.prediction.corrections

    heights = heights_over_floor(stepper, client, 4)
    client.intent.forward = 1
    for step in range(4 * 128):
        client.intent.yaw = step * 3.0
        stepper.step()

    assert client.body.ground == stepper.world.space.movers[0].entity
    assert max(heights) - min(heights) < 0.01
    assert client.match.prediction.corrections == before


def test_a_door_that_closes_on_a_player_causes_no_correction():
    leaf = box((100, -64, 0), (116, 64, 128))
    door = entity("func_door", leaf, angle=-1, targetname="door", wait=0.5, speed=200)
    stepper, client = joined(door, entity("trigger_once", box((90, -64, 0), (130, 64, 64)), target="door"))
    stepper.put(client, (80, 0, 24.03125))
    stepper.run(0.5)
    before = client.match.prediction.corrections
    client.intent.forward = 1
    stepper.until(lambda: client.match.world.bodies[client.actor].position.x > 88)
    client.intent.forward = 0
    stepper.run(4)

    assert {hit.cause for hit in stepper.saw(Hit)} == {Cause.CRUSH}
    assert client.match.prediction.corrections == before


def test_swimming_across_a_pool_causes_no_correction():
    stepper, client = joined(box((100, -300, 0), (300, 300, 200), "overtick/water"))
    before = client.match.prediction.corrections
    client.intent.forward = 1
    stepper.until(lambda: client.body.depth == SUBMERGED)
    stepper.run(2)

    assert client.body.depth == DRY
    assert client.match.prediction.corrections == before


def test_a_button_a_door_a_pad_and_a_teleporter_in_a_row_cause_no_correction():
    stepper, client = joined(
        entity("func_button", box((60, 17, 0), (90, 40, 64)), angle=90, target="slow"),
        entity("trigger_relay", targetname="slow", target="door", delay=0.25),
        entity("func_door", box((200, -64, 0), (216, 64, 128)), angle=-1, targetname="door"),
        entity("trigger_push", box((300, -32, 0), (364, 32, 8)), target="top"),
        entity("target_position", origin=(600, 0, 250), targetname="top"),
        entity("trigger_teleport", box((600, -64, 100), (616, 64, 400)), target="out"),
        entity("info_teleport_destination", origin=(-800, 500, 0), targetname="out"),
    )
    before = client.match.prediction.corrections
    client.intent.forward = 1
    stepper.run(4.5)

    assert (len(stepper.saw(Launched)), len(stepper.saw(Teleported))) == (1, 1)
    assert client.match.prediction.corrections == before

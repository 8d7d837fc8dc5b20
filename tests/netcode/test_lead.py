"""No state of the client's clock keeps its commands from the server for good."""

import pytest

from harness.scenes import FLOOR, hall
from harness.stepper import Stepper
from overtick.net.link import Conditions
from overtick.protocol.commands import encode_command, join_commands
from overtick.sim.command import Command
from overtick_server.core.command_queue import CommandQueue
from overtick_server.core.link_meter import LinkMeter

FORWARD = join_commands([encode_command(Command(forward=127))])


def mended_after_a_slow_start():
    match = Stepper(hall())
    client = match.join(conditions=Conditions(delay_s=0.7))
    match.run(3)
    client.conditions.delay_s = 0.0
    match.run(2)
    return match, client


def distance_run(match, client, seconds):
    match.put(client, (-900, 0, FLOOR))
    client.intent.forward = 1.0
    match.run(seconds)
    return client.body.position.x + 900


def test_a_player_who_joins_over_a_slow_link_can_move_once_it_mends_and_the_lead_comes_down():
    match, client = mended_after_a_slow_start()
    assert distance_run(match, client, 3) > 500
    match.run(6)
    assert client.match.lead.ticks < 12


def test_once_a_slow_link_mends_commands_come_no_earlier_than_every_server_of_protocol_1_accepts():
    match, client = mended_after_a_slow_start()
    for _ in range(256):
        match.step()
        assert client.match.world.tick - match.world.tick <= 128


def test_a_player_can_move_while_the_round_trip_is_1400_ms():
    match = Stepper(hall())
    assert distance_run(match, match.join(conditions=Conditions(delay_s=0.7)), 3) > 500


def test_the_server_holds_a_command_from_the_longest_lead_that_any_client_takes():
    queue, tick = CommandQueue(1, LinkMeter(), 400), 1000 + 192 + 12 + 32  # Limit, tolerance, slow frame.
    queue.accept(1, tick, FORWARD, 1000)
    assert (queue.early_ticks, queue.take(tick, []).forward) == (tick - 1000, 127)


@pytest.mark.parametrize(("silent_ticks", "forward"), [(2, 0), (128, 127)])
def test_an_epoch_that_looks_older_is_ignored_only_while_it_may_have_been_overtaken(silent_ticks, forward):
    queue, tick = CommandQueue(1, LinkMeter(), 400), 1000 + silent_ticks
    queue.accept(1, 1000, b"", 1000)
    queue.accept(100, tick, FORWARD, tick)
    assert queue.take(tick, []).forward == forward


def test_clock_jumps_that_the_server_never_hears_of_do_not_take_the_epoch_half_way_round():
    match = Stepper(hall())
    client = match.join()
    queue = match.host.players()[0].queue
    epoch, send, client.up.send = queue.epoch, client.up.send, lambda *_: None
    for jump in range(80):
        client.match.lead.target_ticks = 40.0 if jump % 2 == 0 else 6.0
        match.step()
    client.up.send = send
    match.step(4)
    assert 0 < queue.epoch - epoch < 64


@pytest.mark.parametrize("frame_ticks", [40, 51, 80])
def test_frames_that_each_end_in_a_clock_jump_still_get_all_their_commands_there_in_time(frame_ticks):
    match = Stepper(hall())
    client = match.join()
    client.frame_ticks = frame_ticks
    match.run(3)
    assert distance_run(match, client, 4) > 0.8 * 320 * 3 * 32 / frame_ticks


def test_outages_that_keep_coming_lengthen_neither_the_lead_nor_the_views_delay():
    match = Stepper(hall())
    client = match.join(conditions=Conditions(0.025))
    for _ in range(6):
        client.conditions.outage = True
        match.run(0.2)
        client.conditions.outage = False
        match.run(1.8)
    assert client.match.lead.ticks + client.match.view_clock.delay_ticks < 0.05 * 128 + 7


def test_a_link_that_turns_slow_for_good_is_not_taken_for_an_outage():
    match = Stepper(hall())
    client = match.join()
    match.run(8)
    client.conditions.delay_s = 0.1
    match.run(2.2)
    assert client.match.lead.ticks > 0.2 * 128

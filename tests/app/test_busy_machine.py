"""A game and its own server, either of which may stand still for longer than any timeout."""

import pytest

from harness.hosting import Hosted
from harness.wires import Wires
from overtick.net.link import Conditions
from overtick.net.wire import SILENCE_TIMEOUT_S
from overtick_client.connect.targets import LocalMatch

STALL_S = 3 * SILENCE_TIMEOUT_S


@pytest.mark.parametrize("frames_before", [0, 1, 2, 3, 4, 40])
def test_a_game_waits_for_its_own_server_however_far_the_joining_has_got(start, frames_before):
    rig = start(LocalMatch(), screens=False)
    for _ in range(frames_before):
        rig.frame()
    rig.match.frozen = True
    rig.run(STALL_S, 0.5)
    rig.match.frozen = False
    assert rig.enter().phase == "play"


@pytest.mark.parametrize("status", ["connecting", "loading", "playing"])
@pytest.mark.parametrize("bind", ["127.0.0.1", "0.0.0.0"])
def test_a_local_server_waits_for_the_game_that_started_it_and_for_no_other(status, bind):
    server = Hosted(f'map = "one"\nbind = "{bind}"', owners=[])
    owner = server.connect("owner", Conditions(delay_s=0.02))
    server.until(lambda: server.host.players() and owner.status == status)
    owner.frozen = True
    server.join("guest").frozen = True
    server.run(SILENCE_TIMEOUT_S + 1)
    assert [slot.name for slot in server.host.players()] == ["owner"]
    owner.frozen = False
    server.until(lambda: owner.match and owner.vitals.alive())


def test_a_dedicated_server_waits_for_no_one():
    server = Hosted()
    server.join().frozen = True
    server.run(SILENCE_TIMEOUT_S + 1)
    assert not server.host.players()


def test_the_commands_that_pile_up_while_a_local_server_stands_still_are_no_flood():
    server = Hosted(owners=[])
    owner = server.join()
    owner.session.connection.is_local = server.frozen = True
    server.run(2 * SILENCE_TIMEOUT_S)
    server.frozen = False
    server.run(0.5)
    assert owner.status == "playing"


def test_a_clients_own_stall_in_the_handshake_is_not_held_against_the_server():
    wires = Wires(loss_ratio=1.0)
    caller = wires.dial()
    wires.step()
    wires.now_s += STALL_S
    wires.conditions.loss_ratio = 0.0
    wires.until(lambda: caller.dialer.connection, limit_s=2)

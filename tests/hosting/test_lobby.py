import pytest

from harness.hosting import Hosted
from overtick.protocol.messages import Ready
from overtick.sim.kinds import MatchStage
from overtick_server.cli import LOCAL_FLAGS


def hosted_with_a_friend(**flags):
    server = Hosted('map = "one"', owners=[], flags=LOCAL_FLAGS | {"warmup": 1} | flags)
    return server, server.join("Host"), server.join("Friend")


def test_a_hosted_match_waits_for_the_host_even_if_the_friends_are_ready():
    server, host, friend = hosted_with_a_friend()
    friend.session.send(Ready())
    server.run(2)
    assert (server.world.match.stage, server.world.match.ends_tick) == (MatchStage.WARMUP, 0)

    host.session.send(Ready())
    server.run(0.3)
    assert server.world.match.stage is MatchStage.COUNTDOWN


def test_it_goes_on_waiting_on_another_map_but_not_once_it_has_started():
    server, host, _ = hosted_with_a_friend()
    server.command("map two")
    server.run(2)
    assert (server.world.level.name, server.world.match.stage) == ("two", MatchStage.WARMUP)

    host.session.send(Ready())
    server.run(0.3)
    server.command("map three")
    server.run(2)
    assert (server.world.level.name, server.world.match.stage) == ("three", MatchStage.COUNTDOWN)


def test_it_does_not_wait_for_a_host_who_has_gone():
    server, host, _ = hosted_with_a_friend()
    server.join("Other")
    host.session.close()
    server.run(1.5)
    assert server.world.match.stage is MatchStage.COUNTDOWN


@pytest.mark.parametrize("flags", [{"warmup": 0}, {"bind": "127.0.0.1"}])
def test_a_match_with_no_warm_up_or_no_way_in_does_not_wait(flags):
    server, _, _ = hosted_with_a_friend(**flags)
    server.run(1.5)
    assert server.world.match.stage is not MatchStage.WARMUP

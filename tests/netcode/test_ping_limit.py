import pytest

from harness.hosting import Hosted
from overtick.net.link import Conditions


def test_a_player_over_the_ping_limit_is_warned_and_dropped_but_a_spike_is_forgiven():
    server = Hosted('map = "one"\nping_limit_ms = 150')
    far, spiky = server.join(conditions=Conditions(0.1)), server.join(conditions=Conditions(0.1))
    server.run(3)
    spiky.conditions.delay_s = 0.02
    server.run(4)
    assert "over this server's limit of 150 ms. If it" in far.session.chat[0].text
    server.run(10)
    assert "over this server's limit" in far.session.end_reason.text
    assert (spiky.session.end_reason, list(spiky.session.chat)) == (None, [])


def test_lag_that_is_faked_shows_as_ping():
    server = Hosted()
    cheat = server.join()
    cheat.up.conditions = Conditions(delay_s=0.25)  # It sees everything at once, and holds back its answers.
    server.run(3)
    assert server.world.scores[cheat.actor].ping_ms == pytest.approx(260, abs=15)

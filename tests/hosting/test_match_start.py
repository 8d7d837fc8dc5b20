from types import SimpleNamespace

import pytest

from harness.hosting import Hosted
from overtick.sim.kinds import MatchStage
from overtick.sim.units import TICK_RATE
from overtick_server.bots.navigation.store import navigation_for
from overtick_server.cli import LOCAL_FLAGS

PRIVATE = {"bind": "127.0.0.1"}  # A match that friends can reach waits for its host.


@pytest.fixture
def job(monkeypatch):
    job = SimpleNamespace(progress=0.4, navigation=None, failure="", cancel=lambda: None)
    monkeypatch.setattr("overtick_server.maps.map_cycle.NavBuildJob", lambda *_: job)
    return job


def local_match(settings="bots = 1", **flags):
    return Hosted(f'map = "one"\n{settings}', owners=[], flags=LOCAL_FLAGS | PRIVATE | flags)


def stages_of(server, seconds):
    stages = []
    for _ in range(int(seconds * TICK_RATE)):
        server.step()
        stages.append(server.world.match.stage)
    return stages


@pytest.mark.parametrize("bots", ["bots = 1", "fill_to = 2"])
@pytest.mark.parametrize(("flags", "countdown_s"), [({}, 3), ({"warmup": 0}, 0)])
def test_a_local_match_waits_for_its_bots_and_then_counts_down(job, bots, flags, countdown_s):
    server = local_match(bots, **flags)
    server.join()
    assert set(stages_of(server, 2)) == {MatchStage.WARMUP}
    job.navigation = navigation_for(server.world.level, "dm")
    stages = stages_of(server, 3.5)
    assert stages.count(MatchStage.COUNTDOWN) == pytest.approx(countdown_s * TICK_RATE, abs=1)
    match = server.world.match
    assert (match.stage, match.ends_tick - match.started_tick) == (MatchStage.LIVE, 600 * TICK_RATE)


def test_a_match_starts_when_the_bots_fail_to_learn_the_map(job):
    server = local_match(warmup=0)
    server.join()
    job.failure = "no memory"
    assert stages_of(server, 0.5)[-1] is MatchStage.LIVE


def test_a_bot_that_joins_a_live_match_stops_nothing(job):
    server = local_match("", warmup=0)
    ann, _ = server.join("Ann"), server.join("Bob")
    server.until(lambda: server.world.match.stage is MatchStage.LIVE)
    server.host.slot_config.bots = 1
    assert set(stages_of(server, 2)) == {MatchStage.LIVE}
    assert ann.session.preparing_percent == 40


@pytest.mark.parametrize(("owners", "people"), [([], 2), (None, 1)])
def test_friends_and_the_guests_of_a_dedicated_server_get_their_warm_up(job, owners, people):
    server = Hosted('map = "one"\nbots = 1', owners=owners, flags=PRIVATE)
    for number in range(people):
        server.join(f"Player {number}")
    job.navigation = navigation_for(server.world.level, "dm")
    assert set(stages_of(server, 1)) == {MatchStage.WARMUP}
    assert server.world.match.ends_tick > server.world.tick

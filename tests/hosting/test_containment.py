"""One thing that raises fails alone, and the match goes on."""

import asyncio
from types import SimpleNamespace

import pytest

from harness.hosting import Hosted, play_out, wait_for, with_players
from harness.scenes import hall
from overtick.net import a2s
from overtick.net.reasons import Reason
from overtick_server.admin.idle_kicker import IdleKicker
from overtick_server.admin.votes import VoteManager
from overtick_server.bots.navigation.build_job import NavBuildJob
from overtick_server.io.agones import follow_life_cycle
from overtick_server.io.tick_loop import TickLoop
from overtick_server.jobs import BackgroundJobs
from overtick_server.maps.map_cycle import MapCycle

FAILED = "error: The server met an error. Its log has the details."


def fail(*_):
    raise RuntimeError("a fault")


def assert_plays_on(server, client, caplog):
    tick = server.world.tick
    server.run(0.5)
    assert server.world.tick > tick
    assert client.session.end_reason is None
    assert "RuntimeError: a fault" in caplog.text


def test_an_error_while_serving_one_client_drops_that_client_alone(monkeypatch, caplog):
    server, unlucky, other = with_players("Ann", "Bob")
    monkeypatch.setattr(server.server, "_on_chat", fail)
    server.say(unlucky, "boom")
    assert unlucky.session.end_reason.reason is Reason.PROTOCOL
    assert_plays_on(server, other, caplog)


def test_a_command_that_raises_is_answered_and_costs_no_one_their_place(monkeypatch, caplog):
    server, ann = with_players("Ann")
    monkeypatch.setattr("overtick_server.admin.commands.map_names", fail)
    assert server.say(ann, "/maps") == [server.command("maps")] == [FAILED]
    assert_plays_on(server, ann, caplog)


@pytest.mark.parametrize("line", ["status", "map two"])
def test_a_reply_that_raises_is_only_logged(line, caplog):
    server, ann = with_players("Ann")
    server.server.command(line, fail)
    assert_plays_on(server, ann, caplog)


def test_a_vote_that_raises_when_it_passes_is_reported(monkeypatch, caplog):
    server, ann = with_players("Ann")
    monkeypatch.setattr(server.server.map_cycle, "load_and_start", fail)
    assert server.say(ann, "/vote map two")[-1] == FAILED
    assert_plays_on(server, ann, caplog)


@pytest.mark.parametrize("task", [MapCycle, VoteManager, IdleKicker])
def test_a_periodic_job_that_raises_is_only_logged(task, monkeypatch, caplog):
    monkeypatch.setattr(task, "update", fail)
    server, ann = with_players("Ann")
    assert_plays_on(server, ann, caplog)


@pytest.mark.parametrize(
    "step", ["server.log_result", "maps.rotation.Rotation.choices", "maps.rotation.Rotation.advance_to"]
)
def test_another_match_follows_whatever_raises_at_the_end_of_one(step, monkeypatch, caplog):
    server, *clients = with_players("Ann", "Bob", settings='map = "one"\nscore_limit = 1')
    monkeypatch.setattr(f"overtick_server.{step}", fail)
    play_out(server, clients)
    assert_plays_on(server, clients[0], caplog)


def test_a_job_that_gets_no_thread_does_not_block_later_ones():
    starts, answers = iter([fail, lambda work: work()]), []
    jobs = BackgroundJobs(lambda work: next(starts)(work))
    for _ in range(2):
        jobs.add(lambda: "done", str, answers.append)
        jobs.update()
    assert answers == [FAILED, "done"]


def test_a_fault_in_preparing_the_bots_ends_the_wait_for_them(monkeypatch):
    monkeypatch.setattr("overtick_server.bots.navigation.build_job.read_cached", fail)
    job = NavBuildJob(hall(), "dm")
    assert "a fault" in wait_for(lambda: job.failure)


def test_a_query_that_raises_does_not_stop_the_tick(monkeypatch, caplog):
    monkeypatch.setattr("overtick_server.io.queries.QueryResponder.answer", fail)
    monkeypatch.setattr("overtick_server.io.tick_loop.Metrics.collect", lambda _: [])
    port = SimpleNamespace(drain=lambda: [(a2s.INFO_REQUEST, ("127.0.0.1", 1))], send=lambda _: None)
    TickLoop(Hosted().server, port)._step()
    assert "a query failed" in caplog.text


def test_a_fault_in_reporting_to_agones_ends_only_that(caplog):
    asyncio.run(follow_life_cycle(999_999, bool))
    assert "reporting to Agones failed" in caplog.text

"""The shipped worlds, and a Quake map, played to the end by clients of the real host."""

import functools

import pytest

from harness.explorers import set_out
from harness.stepper import ROUGH, Stepper
from overtick.files.maps import find_map, read_level
from overtick.sim.events import Died, Milestone, Reached
from overtick.sim.kinds import MatchStage, Team
from overtick.sim.registry import FIRST_PLACED, MATCH
from overtick.sim.rules import Rules
from overtick_server.bots.navigation.store import navigation_for
from overtick_server.maptool.check import check
from overtick_server.maptool.soak import soak

WORLDS = [f"world{number}" for number in range(1, 6)]


@functools.cache
def level_named(name):
    return read_level(find_map(name))


def play_out(level, players=1, conditions=None, lives=3):
    match = Stepper(level, Rules("expedition", lives=lives))
    clients = set_out(match, players, conditions)
    match.until(
        lambda: all(client.match.world.match.stage is MatchStage.OVER for client in clients), seconds=400
    )
    return match, clients


def reached(match, milestone):
    return [event for event in match.saw(Reached) if event.milestone is milestone]


@pytest.mark.parametrize("name", WORLDS)
def test_check_finds_all_of_a_world_in_reach_and_a_client_does_win_it_with_all_its_treasure(name):
    level = level_named(name)
    report = check(level, "expedition", navigation_for(level, "expedition"))
    match, (client,) = play_out(level)
    haul = client.match.world.collectibles[MATCH]

    assert (report.exit_reachable, report.reachable_items, report.warnings) == (True, report.items, [])
    assert client.match.world.match.winning_team is Team.RED
    assert (haul.treasure, haul.secrets) == (haul.treasure_total, haul.secrets_total)
    assert any(death.killer == client.actor for death in match.saw(Died))


def test_two_clients_finish_a_world_together_with_150_ms_round_trip_and_a_twentieth_lost():
    match, clients = play_out(level_named("world1"), players=2, conditions=ROUGH)
    checkpoints = [match.world.explorers[client.actor].checkpoint for client in clients]

    assert [client.match.world.match.winning_team for client in clients] == [Team.RED, Team.RED]
    assert checkpoints == [reached(match, Milestone.CHECKPOINT)[-1].entity - FIRST_PLACED] * 2


def test_a_soak_scores_exits():
    level = level_named("world4")
    report = soak(level, "expedition", navigation_for(level, "expedition"), seconds=140, bots=4)

    assert (report.score, report.stuck_bots, report.inside_solid) == (1, 0, 0)


def test_a_quake_map_is_won_with_both_its_keys_among_its_monsters(sample_maps):
    level = read_level(sample_maps / "librequake" / "lq_greenwood.map")
    match, (client,) = play_out(level, lives=9)

    assert check(level, "expedition", navigation_for(level, "expedition")).exit_reachable
    assert client.match.world.match.winning_team is Team.RED
    assert len({door.entity for door in reached(match, Milestone.UNLOCKED)}) == 2

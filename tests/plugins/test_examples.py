"""The example plug-ins, each played by real clients."""

import pytest

from harness.hosting import play_out
from harness.plugins import EXAMPLES, live, shown, with_example
from harness.scenes import FLOOR, shoot
from overtick.sim.damage import hurt
from overtick.sim.kinds import Cause, MatchStage, Team
from overtick.sim.weapons import LANCE, MAUL, ROCKET


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.stem)
def test_an_example_has_at_most_100_lines(path):
    assert len(path.read_text(encoding="utf-8").splitlines()) <= 100


def test_gun_game_climbs_the_ladder_and_ends_with_the_maul():
    server, _ = with_example("gun_game", 'map = "one"\nmode = "gun_game"')
    (ann, bob), held = live(server, "Ann", "Bob"), []
    while server.world.match.stage is MatchStage.LIVE:
        server.until(lambda: bob.vitals.alive())
        held.append(ann.match.inventory.weapon)
        bob.vitals.protected_until = 0
        hurt(server.world, bob.actor, 500, Cause(held[-1]), ann.actor)
        server.run(0.1)
    assert (held[:3], held[-1], len(held)) == ([ROCKET, ROCKET, LANCE], MAUL, 15)
    assert server.world.match.winner == ann.actor


def test_the_hill_scores_only_for_a_team_that_is_alone_on_it():
    server, mode = with_example("king_of_the_hill", 'map = "one"\nmode = "king_of_the_hill"')
    ann, bob = live(server, "Ann", "Bob")
    hill = mode.hills[0]
    server.put(ann, hill.xyz())
    server.put(bob, (-hill.x, -hill.y, FLOOR))
    before = server.world.match
    server.run(3)
    assert (server.world.match.red - before.red, server.world.match.blue - before.blue) == (3, 0)
    server.put(bob, (hill.x * 0.7, hill.y, FLOOR))
    before = server.world.match
    server.run(3)
    assert (server.world.match, ("MARKER", "Contested", "") in shown(bob)) == (before, True)


def test_freeze_tag_freezes_thaws_and_gives_the_round():
    server, _ = with_example("freeze_tag", 'map = "one"\nmode = "freeze_tag"')
    ann, bob, cy = live(server, "Ann", "Bob", "Cy")
    assert [server.world.team_of(each.actor) for each in (ann, bob, cy)] == [Team.RED, Team.BLUE, Team.RED]

    def beat(victim):
        server.put(bob, (-150, -150, FLOOR))
        server.put(victim, (150, -150, FLOOR))
        victim.vitals.health, bob.inventory.weapon = 5, LANCE
        server.run(1.5)
        bob.look_at(victim.body.position)
        shoot(bob)

    server.put(cy, (0, 150, FLOOR))
    beat(ann)
    assert (ann.match.body.speed_percent, ("TINT", "", "") in shown(ann)) == (0, True)
    server.put(cy, (150, -100, FLOOR))
    server.run(2.3)
    assert (ann.match.body.speed_percent, ("TINT", "", "") in shown(ann)) == (100, False)
    beat(ann)
    server.put(ann, (-150, 150, FLOOR))
    beat(cy)
    assert (server.world.match.blue, ann.body.speed_percent, cy.body.speed_percent) == (1, 100, 100)


def test_a_race_times_a_lap_and_keeps_the_best():
    server, mode = with_example("race", 'map = "one"\nmode = "race"')
    (ann,) = live(server, "Ann")
    for wait_s in (1, 0.5, 2):
        server.put(ann, (0, 0, FLOOR))
        mode.start_lap(mode.match.players[0])
        for gate in mode.gates:
            server.put(ann, gate.xyz())
            server.run(wait_s - 1 / 16)
    assert (server.say(ann, "/top"), server.world.scores[ann.actor].points) == (["1. Ann 1.50 s"], 3)


def test_ratings_move_by_elo():
    server, _ = with_example("ratings", 'map = "one"\nscore_limit = 1')
    clients = live(server, "Ann", "Bob")
    play_out(server, clients)
    assert server.command("ladder") == "1. Ann  1516\n2. Bob  1484"


@pytest.mark.parametrize("name", ["gun_game", "king_of_the_hill", "freeze_tag", "race"])
def test_bots_score_in_each_mode(name):
    server, _ = with_example(name, f'map = "spire"\nmode = "{name}"\nbots = 3\nskill = 5')
    server.join()
    bots = [actor for actor, player in server.world.players.items() if player.bot]
    server.until(lambda: any(server.world.scores[bot].points > 0 for bot in bots), seconds=90)
    assert server.server.plugins.runners[-1].is_on

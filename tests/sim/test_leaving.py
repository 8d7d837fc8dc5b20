"""Leaving, rejoining, spectating and changing side gain nothing."""

import pytest
from msgspec.structs import replace

from harness.scenes import FLOOR, arm, hall, shoot
from harness.stepper import ENDLESS, Stepper
from overtick.protocol.messages import ChooseTeam
from overtick.sim.events import Died, Hit
from overtick.sim.kinds import Team
from overtick.sim.rules import Rules
from overtick.sim.weapons import ROCKET
from overtick_server.core.arena import Arena


def start(mode, players=2, places=None, level=None, hooks=None, **rules):
    match = Stepper(level or hall(), replace(ENDLESS, mode=mode, **rules), places, hooks=hooks)
    return match, *(match.join(f"player {number}") for number in range(players))


def go(client, way):
    """Out of play, by one of the ways that a player can choose."""
    match = client.stepper
    if way == "leaves":
        client.session.close()
    else:
        side = match.world.team_of(client.actor).other
        client.session.send(ChooseTeam(Team.SPECTATOR if way == "watches" else side))
    match.step(4)


@pytest.mark.parametrize("way", ["leaves", "watches", "changes side", "is moved"])
def test_a_shell_in_flight_goes_with_its_owner(way):
    match, mate, blue, shooter = start("tdm", players=3)
    match.put(shooter, (-900, 0, FLOOR))
    match.put(mate, (900, 0, FLOOR))
    mate.vitals.health = 1
    arm(shooter, ROCKET)
    shooter.look_at(mate.body.position)
    shoot(shooter, wait_s=0.1)
    assert match.world.projectiles
    go(*((blue, "leaves") if way == "is moved" else (shooter, way)))
    match.run(2.5)
    assert (mate.vitals.health, match.saw(Hit)) == (1, [])


@pytest.mark.parametrize("way", ["leaves", "watches", "changes side"])
def test_the_credit_for_a_fall_lapses_when_the_attacker_leaves_play(way):
    match, _, victim, attacker = start("tdm", players=3)
    match.put(attacker, (0, 0, FLOOR))
    match.put(victim, (200, 0, FLOOR))
    attacker.look_at(victim.body.position)
    shoot(attacker, wait_s=0.1)
    assert match.saw(Hit)
    go(attacker, way)
    match.join("next")
    match.put(victim, (2000, 0, -600))
    assert [death.killer for death in match.saw(Died) if death.actor == victim.actor] == [0]


def test_a_leavers_id_rests_and_no_player_ever_gets_one_of_the_creatures():
    arena, actors = Arena(hall(), Rules("expedition")), []
    for _ in range(110):
        actors.append(arena.add_player("visitor"))
        arena.remove(actors[-1])
    assert actors == [*range(1, 56)] * 2

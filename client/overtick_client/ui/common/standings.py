"""Standings: the players' ranking in a match, and their names."""

from overtick.sim.kinds import Team
from overtick.sim.replicated import Score
from overtick.sim.world import World

_NO_SCORE = Score()


def score_of(world: World, actor: int) -> Score:
    return world.scores.get(actor, _NO_SCORE)


def ranked(world: World) -> list[int]:
    """The players who are not spectating, with the leader first."""
    playing = [actor for actor, player in world.players.items() if player.team is not Team.SPECTATOR]
    return sorted(playing, key=lambda actor: (-score_of(world, actor).points, score_of(world, actor).deaths))


def place_of(world: World, actor: int) -> int:
    """The player's place, counted from 1. Equal scores share a place."""
    points = score_of(world, actor).points
    return 1 + sum(score_of(world, other).points > points for other in ranked(world))


def name_of(world: World, actor: int) -> str:
    if actor in world.creatures:
        return world.creatures[actor].species.name.title()
    return world.players[actor].name if actor in world.players else "Someone"

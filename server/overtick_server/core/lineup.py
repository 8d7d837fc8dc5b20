"""Keeping a match's places filled, and carrying its players into the next."""

from functools import partial

from overtick.sim.kinds import Team
from overtick.sim.modes.spawning import spot_at
from overtick_server.core.arena import Arena
from overtick_server.core.departures import BOT_SOURCE
from overtick_server.core.hooks import Places


def capacity(arena: Arena, places: Places) -> int:
    """How many players the match takes, bots and spectators included."""
    return min(places.max_players, arena.referee.mode.players_max)


def adjust_bots(arena: Arena, places: Places) -> None:
    players = arena.world.players
    bots = [actor for actor, player in players.items() if player.bot]
    people = len(players) - len(bots)
    playing = sum(not p.bot and (p.team is not Team.SPECTATOR or p.queue > 0) for p in players.values())
    wanted = max(0, min(max(places.bots, places.fill_to - playing), places.max_players - people))
    if not (mode := arena.referee.mode).is_contest:  # There bots are company, and only if asked for.
        wanted = max(0, min(wanted, places.bots, mode.players_max - people)) if people else 0
    for _ in range(len(bots), wanted):
        arena.add_bot(places.skill)
    while len(bots) > wanted:
        leaver = mode.choose_to_move(bots)
        if not mode.may_move(leaver) and len(players) <= capacity(arena, places):
            break
        bots.remove(leaver)
        arena.departures.add(None, BOT_SOURCE, arena.remove(leaver))


def carry_over(old: Arena, new: Arena, skill: int) -> dict[int, int]:
    """Seats everyone in the new match. Returns each person's new actor by their old one."""
    inherit = partial(new.referee.mode.inherit, earlier=old.world.match)
    new.departures.carry_over(old.departures, inherit)
    actors = {}
    for actor in old.referee.mode.next_order():
        player = old.world.players[actor]
        if not player.bot:
            actors[actor] = new.add_player(
                player.name, old.referee.wish_of(actor), inherit(old.referee.standing(actor))
            )
        elif new.referee.mode.is_contest:
            new.add_bot(skill, player.name)
    return actors


def keep_places(old: Arena, new: Arena, actors: dict[int, int]) -> None:
    """After a map is edited, people come back where they stood, unless that is now inside a wall."""
    for before, after in actors.items():
        body = old.world.bodies[before]
        spot = spot_at(new.world.level, body.position, body.yaw)
        if spot is not None and old.world.vitals[before].alive():
            new.referee.mode.reserved_spots[after] = spot

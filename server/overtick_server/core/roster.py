"""Roster: how many players and bots a match has, and carrying them over into the next match."""

from dataclasses import dataclass
from functools import partial

from overtick.sim.kinds import Team
from overtick.sim.modes.spawning import spawn_point_at
from overtick_server.bots.manager import DEFAULT_SKILL
from overtick_server.config import PLAYERS_MAX
from overtick_server.core.departures import BOT_SOURCE
from overtick_server.core.instance import MatchInstance


@dataclass
class SlotConfig:
    """How many players and bots the match takes. It may be changed at any time."""

    max_players: int = 16
    bots: int = 0  # These leave only when places run out.
    fill_to: int = 0  # More bots top the match up to this many players, and give way to people.
    skill: int = DEFAULT_SKILL
    extra_places: int = 0  # Beyond `max_players`, for those who only watch.


def capacity(instance: MatchInstance, slot_config: SlotConfig) -> int:
    """How many players the match takes, bots and spectators included."""
    return min(slot_config.max_players, instance.world.traits.players_max)


def connections_max(instance: MatchInstance, slot_config: SlotConfig) -> int:
    return min(
        capacity(instance, slot_config) + slot_config.extra_places,
        instance.controller.mode.last_player_id,
        PLAYERS_MAX,
    )


def adjust_bots(instance: MatchInstance, slot_config: SlotConfig) -> None:
    """Adds or removes bots until the match has as many as `slot_config` asks for and has room for."""
    players = instance.world.players
    bots = [actor for actor, player in players.items() if player.bot]
    playing = sum(not p.bot and (p.team is not Team.SPECTATOR or p.queue > 0) for p in players.values())
    people = max(playing, len(players) - len(bots) - slot_config.extra_places)
    asked_for = max(slot_config.bots, slot_config.fill_to - playing)
    wanted = max(0, min(asked_for, slot_config.max_players - people))
    mode = instance.controller.mode
    if not mode.traits.fills_with_bots:
        wanted = max(0, min(wanted, slot_config.bots, mode.traits.players_max - people)) if people else 0
    for _ in range(len(bots), wanted):
        instance.add_bot(slot_config.skill)
    while len(bots) > wanted:
        leaver = mode.choose_for_rebalance(bots)
        if not mode.may_rebalance(leaver) and people + len(bots) <= capacity(instance, slot_config):
            break
        bots.remove(leaver)
        instance.departures.add(None, BOT_SOURCE, instance.remove(leaver))


def carry_over(old: MatchInstance, new: MatchInstance, skill: int) -> dict[int, int]:
    """Adds every player to the new match. Returns a map from each person's old actor to their new one."""
    carry_over = partial(new.controller.mode.carry_over, previous_match=old.world.match)
    new.departures.carry_over(old.departures, carry_over)
    new.controller.mode.teams_locked = old.controller.mode.teams_locked
    actors = {}
    for actor in old.controller.mode.next_order():
        player = old.world.players[actor]
        if not player.bot:
            saved = carry_over(old.controller.save(actor))
            actors[actor] = new.add_player(player.name, old.controller.requested_team(actor), saved)
        elif new.world.traits.fills_with_bots:
            new.add_bot(skill, player.name)
    return actors


def keep_positions(old: MatchInstance, new: MatchInstance, actors: dict[int, int]) -> None:
    """After a map is edited, people come back where they stood, unless that is now inside a wall."""
    for before, after in actors.items():
        body = old.world.bodies[before]
        spot = spawn_point_at(new.world.level, body.position, body.yaw)
        if spot is not None and old.world.vitals[before].alive():
            new.controller.mode.reserved_spawn_points[after] = spot

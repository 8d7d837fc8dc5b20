"""How a match may go from one tick to the next: its stages, its clock, and its shots in flight."""

from typing import NamedTuple

from overtick.sim.events import Exploded, Fired
from overtick.sim.kinds import MatchStage, Team
from overtick.sim.units import ticks
from overtick.sim.weapons import WEAPONS

_NAVIGATION_TICKS_MAX = ticks(2.5)  # The slowest simulated job, and two of the map cycle's updates.
_LOADING_TICKS_MAX = ticks(11)  # A match may wait ten seconds for those who are loading.


class Member(NamedTuple):
    identity: object  # A person's key, or a bot's body.
    is_bot: bool
    team: Team
    is_queued: bool
    is_loaded: bool
    is_alive: bool

    @property
    def is_playing(self):
        return self.team is not Team.SPECTATOR


class Roster:
    """Who is in the match at one tick, by actor."""

    def __init__(self, world, slots):
        slots = {slot.actor: slot for slot in slots}
        self.match, self.stage, self.members = world.match, world.match.stage, {}
        # Any other result comes inside a tick.
        self.is_forfeited = self.stage is MatchStage.OVER and self.match.ends_tick < world.tick
        self.is_under_way = (
            MatchStage.WARMUP < self.stage < MatchStage.OVER and world.tick >= self.match.started_tick
        )
        for actor, player in world.players.items():
            slot = slots.get(actor)
            identity, is_loaded = (
                (slot.key, slot.snapshots is not None) if slot else (world.bodies[actor], True)
            )
            is_alive = world.vitals[actor].alive()
            self.members[actor] = Member(
                identity, player.bot, player.team, player.queue > 0, is_loaded, is_alive
            )
        # Of those who take part, by actor.
        self.sides = {a: m.team for a, m in self.members.items() if m.is_loaded and m.is_playing}
        # These include whoever keeps a place while a new connection loads the map.
        self.places = {a: m.team for a, m in self.members.items() if m.is_playing}

    def continues(self, before):
        """Whether the same match is live in both."""
        is_same_match = before.match.started_tick == self.match.started_tick
        return is_same_match and before.stage is self.stage is MatchStage.LIVE


class MatchProgress:
    def __init__(self, world):
        self._world = world
        self._shooters = {}  # By projectile: the owner, and the side that it fired from.
        self._loading_ticks = {}
        self._waited_ticks = 0
        self._has_lost_a_bot = False

    def check(self, before, now, events):
        """Takes the rosters of the last tick and of this one."""
        if now.sides != before.sides:
            self._waited_ticks = 0
            self._has_lost_a_bot |= any(
                before.members[a].is_bot for a in before.sides.keys() - now.sides.keys()
            )
        assert before.stage is not MatchStage.OVER or now.stage is MatchStage.OVER, (
            "scores: a result is taken back"
        )
        if now.stage is MatchStage.WARMUP or now.match.started_tick != before.match.started_tick:
            # Only the server may call a match off, by taking a bot out of it.
            assert self._has_lost_a_bot or not before.is_under_way, (
                "nothing gained: a match is wiped with no result"
            )
            self._has_lost_a_bot = False
        if now.stage is MatchStage.WARMUP:
            self._check_warm_up(before, now)
        self._check_loading(now)
        self._check_projectiles(before, now, events)

    def _check_warm_up(self, before, now):
        rules = self._world.rules
        no_one_left = before.places.items() <= now.places.items()
        if before.stage is MatchStage.WARMUP and before.match.ends_tick and no_one_left:
            is_kept = 0 < now.match.ends_tick <= before.match.ends_tick
            may_await_bots = not now.match.ends_tick and any(now.members[a].is_bot for a in now.sides)
            assert is_kept or may_await_bots, (
                "nothing gained: the warm-up's clock starts again, though no one has left"
            )
        willing = len(now.sides) + sum(m.is_queued and m.is_loaded for m in now.members.values())
        self._waited_ticks = (
            self._waited_ticks + 1 if willing >= (1 if rules.mode == "expedition" else 2) else 0
        )
        patience_ticks = _LOADING_TICKS_MAX + _NAVIGATION_TICKS_MAX + ticks(rules.warmup_s)
        assert self._waited_ticks < patience_ticks, "every match can start: those who are here wait in vain"

    def _check_loading(self, now):
        loading = [
            actor for actor, member in now.members.items() if member.is_playing and not member.is_loaded
        ]
        if loading and not any(member.is_loaded and not member.is_bot for member in now.members.values()):
            loading = []  # They keep no one waiting.
        self._loading_ticks = {actor: self._loading_ticks.get(actor, 0) + 1 for actor in loading}
        for actor, count in self._loading_ticks.items():
            assert count < _LOADING_TICKS_MAX, f"places: {actor} holds one, and never loads"

    def _check_projectiles(self, before, now, events):
        world, earlier = self._world, self._shooters
        self._shooters = {e: (path.owner, world.team_of(path.owner)) for e, path in world.projectiles.items()}
        for entity, shooter in self._shooters.items():
            is_in_play = shooter[0] in now.members or world.rules.mode == "expedition"
            is_fair = is_in_play and earlier.get(entity, shooter) == shooter
            assert is_fair, "nothing gained: a shell outlives its owner's place on a side"
        if events and before.match == now.match and before.sides == now.sides:
            fired = sum(isinstance(event, Fired) and WEAPONS[event.weapon].speed > 0 for event in events)
            burst = {event.projectile for event in events if isinstance(event, Exploded)}
            new = (self._shooters.keys() | burst) - earlier.keys()
            assert len(new) == fired, f"unique ids: {fired} shots made {len(new)} projectiles"

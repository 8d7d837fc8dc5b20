"""What must hold after every tick, whatever has happened. Each message starts with its invariant's name."""

import logging

from overtick.geom.contents import LAVA, SLIME, TRIGGER
from overtick.geom.vec import ZERO
from overtick.net.connection import BACKLOG_BYTES_MAX
from overtick.net.limits import source_of
from overtick.net.reasons import Reason
from overtick.net.wire import DATAGRAM_BYTES_MAX, SILENCE_TIMEOUT_S
from overtick.sim.events import FlagMove, FlagMoved
from overtick.sim.kinds import MatchStage, Team
from overtick.sim.modes.ctf import RETURN_TICKS
from overtick.sim.pickups import resting_place
from overtick_client.play.delayed_events import WAITING_MAX
from overtick_client.play.prediction import REPLAY_TICKS_MAX
from overtick_server.admin import chat_limiter
from overtick_server.core.events import ClientLeft
from overtick_server.core.snapshot_builder import UNACKED_EVENTS_MAX

PLACES = {"duel": 2, "expedition": 4}
_FLAG_REACH = 80.0  # From a player's origin to a flag that the player touches, with some to spare.


class ErrorLog(logging.Handler):
    """Keeps the exceptions that the game catches and logs, and formats every line as a real log would."""

    def __init__(self):
        super().__init__()
        self.errors = []

    def emit(self, record):
        line = self.format(record)
        if record.exc_info or record.levelno >= logging.ERROR:
            self.errors.append(line)


class HostProxy:
    """A host with some methods replaced. A compiled class cannot be patched."""

    def __init__(self, host, **methods):
        vars(self).update(methods, _host=host)

    def __getattr__(self, name):
        return getattr(self._host, name)


class Invariants:
    def __init__(self, server, log):
        self._server, self._log = server, log
        self._allowances, self._placed = {}, {}
        self._world, self._flags, self._most_people = None, {}, 0
        self._handle, server.server.handle = server.server.handle, self._on_event
        server.server.host = HostProxy(server.host, broadcast_chat=self._on_chat)
        self._handler_faults = []  # The server would catch an assertion in a handler.

    def after_simulation(self, instance):
        """The match has stepped, and nothing else has touched it yet."""
        world = instance.world
        if world is not self._world:
            self._world, self._flags = world, {}
        self._placed = {actor: body.eye() for actor, body in world.bodies.items() if not body.flying}
        _check_bodies(world)
        self._check_places(world)
        if world.rules.mode == "ctf":
            self._check_flags(world, instance.events)

    def _check_fog(self, client):
        world = self._server.world
        viewer = world.bodies[client.actor]
        for actor in world.players if not viewer.flying and any(client.hidden) else []:
            if client.hidden[actor] and actor in self._placed and client.actor in self._placed:
                self._server.covered["fog: withheld"] += 1
                assert not world.are_allies(client.actor, actor), "fog: a team-mate is withheld"
                assert not world.space.is_clear(self._placed[client.actor], self._placed[actor]), (
                    "fog: an enemy in sight is withheld"
                )

    def after_step(self):
        server = self._server
        assert not self._log.errors, f"no exception: the log has {self._log.errors[0]}"
        assert not self._handler_faults, self._handler_faults[0]
        assert max(server.sent, default=0) <= DATAGRAM_BYTES_MAX, "buffers: a datagram is too long"
        for slot in server.host.slots.values():
            assert slot.connection.backlog_bytes <= BACKLOG_BYTES_MAX, "buffers: reliable messages"
            assert slot.snapshots is None or len(slot.snapshots._events) <= UNACKED_EVENTS_MAX, (
                "buffers: reliable events"
            )
            if slot.snapshots is not None and not server.host.paused:
                self._check_fog(slot.snapshots.filter)
        for player in server.players:
            if player.client:
                self._check_client(player, player.client.session)

    def _check_client(self, player, session):
        if ending := session.end_reason:
            assert ending.reason not in (Reason.PROTOCOL, Reason.FLOOD), (
                f"no exception: {player}: {ending.text}"
            )
            if ending.reason in (Reason.TIMEOUT, Reason.NO_ANSWER):
                calm_s = self._server.now_s - player.faulty_s
                assert calm_s < SILENCE_TIMEOUT_S + 1, f"no drop without cause: {player} timed out"
        elif play := session.match:
            assert len(play.prediction._ticks) <= 2 * REPLAY_TICKS_MAX, "buffers: predicted ticks"
            assert len(play._delayed._waiting) <= WAITING_MAX, "buffers: delayed effects"

    def _check_places(self, world):
        slots, mode = self._server.host.players(), world.rules.mode
        people = [actor for actor, player in world.players.items() if not player.bot]
        assert sorted(slot.actor for slot in slots) == sorted(people), "unique ids: one person to a slot"
        assert len({slot.key for slot in slots}) == len(slots), "unique ids: one slot to a key"
        assert len(world.bodies) == len(world.players) + len(world.creatures), "unique ids: one body each"
        assert len({player.name for player in world.players.values()}) == len(world.players), "unique names"
        playing = sum(player.team is not Team.SPECTATOR for player in world.players.values())
        assert playing <= PLACES.get(mode, playing), f"places: {playing} play {mode}"
        # A lower limit drops no one. It only keeps newcomers out.
        limit = self._server.server.admin.config.max_players
        assert len(people) <= max(limit, self._most_people), f"places: {len(people)} people for {limit}"
        assert len(world.players) <= max(limit, len(people)), "places: a bot has no place"
        self._most_people = max(limit, len(people))

    def _check_flags(self, world, events):
        flags = {flag.team: flag for flag in world.flags.values()}
        assert len(world.flags) == len(flags) == 2, "one place for each flag: one for each team"
        moves = [event for event in events if isinstance(event, FlagMoved)]
        for team, flag in flags.items():
            if flag.carrier:
                is_fit = world.team_of(flag.carrier) is team.other and world.vitals[flag.carrier].alive()
                assert is_fit or world.match.stage is MatchStage.OVER, f"one place for each flag: {flag}"
            if flag is not self._flags.get(team):
                _check_flag_rests(world, flag)
                explained = (
                    any(move.team is team for move in moves) or world.match.stage is not MatchStage.LIVE
                )
                assert explained or flag.at_home, f"one place for each flag: no event for {flag}"
            if flag.return_tick and world.match.stage is MatchStage.LIVE:
                assert 0 < flag.return_tick - world.tick <= RETURN_TICKS, "one place for each flag: overdue"
        for move in moves:
            if move.move is FlagMove.CAPTURED:
                away = world.bodies[move.actor].position.distance(_stand(world, move.team.other))
                assert away < _FLAG_REACH, f"captures only at the stand: {away:.0f} units from it"
        self._flags = flags

    def _on_event(self, event):
        if isinstance(event, ClientLeft) and event.reason in (Reason.PROTOCOL, Reason.FLOOD):
            self._handler_faults.append(f"no exception: {event.slot.name} left for {event.reason.name}")
        self._handle(event)

    def _on_chat(self, chat):
        self._server.host.broadcast_chat(chat)
        if not self._server.server.admin.access.is_admin(chat.slot.key):
            self._server.covered["chat lines"] += 1
            self._spend_line(chat.slot.key.hex(), chat_limiter.LINES_BURST, chat_limiter.LINES_PER_S)
            source = source_of(chat.connection.address[0])
            self._spend_line(source, chat_limiter.ADDRESS_LINES_BURST, chat_limiter.ADDRESS_LINES_PER_S)

    def _spend_line(self, speaker, burst, per_s):
        now_s = self._server.now_s
        lines, then_s = self._allowances.get(speaker, (burst, now_s))
        lines = min(burst, lines + (now_s - then_s) * per_s) - 1
        self._allowances[speaker] = lines, now_s
        if lines < -0.01:
            self._handler_faults.append(f"nothing gained: {speaker} is over the chat limit")


def _check_bodies(world):
    for actor, body in world.bodies.items():
        if world.vitals[actor].alive():
            at = body.position
            assert not world.space.is_solid(at, body.maxs()), f"no one in solid: {actor} at {at.xyz()}"
            assert at.z > world.void_z - 64.0, f"no one in solid: {actor} lives on below the map"
            is_watching = body.flying or world.team_of(actor) is Team.SPECTATOR
            assert not is_watching, f"places: {actor} is alive, and a spectator"


def _stand(world, team):
    return resting_place(world, world.level.of_kind(f"item_flag_{team.name.lower()}", "ctf")[0])


def _check_flag_rests(world, flag):
    if flag.at_home:
        assert flag.position == _stand(world, flag.team), f"one place for each flag: {flag} is off its stand"
    elif not flag.carrier:
        at, pits = flag.position, world.level.of_kind("trigger_hurt", "ctf")
        in_pit = any(pit.solid.overlaps(at, ZERO, ZERO, TRIGGER) for pit in pits) or at.z < world.mins.z
        lost = in_pit or world.space.level.contents(at, LAVA | SLIME)
        assert not lost, f"one place for each flag: no one can fetch it from {at.xyz()}"

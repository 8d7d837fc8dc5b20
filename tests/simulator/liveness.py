"""Liveness: whoever has a sound link is obeyed, and once the faults stop, matches end and clients agree."""

from overtick.net.reasons import Reason
from overtick.protocol.messages import ChooseTeam
from overtick.sim.kinds import MatchStage, Team
from overtick.sim.units import DT, TICK_RATE
from simulator.players import THINK_TICKS, Player, StuckLoader

IGNORED_S_MAX = 4.0
SETTLE_S_MAX = 30
MATCH_S_MAX = 180
_STRIDE = 48.0


class InputCheck:
    """A new match would hide a client that is locked out, so this is checked all through a run."""

    def __init__(self, server):
        self._server = server
        self._ignored_s = {}

    def check(self, player):
        server, slot = self._server, player.slot
        if slot is None or player.faulty_s == server.now_s:
            self._ignored_s[player] = 0.0
            return
        body = server.world.bodies[slot.actor]
        if body.flying or server.world.vitals[slot.actor].alive():
            is_obeyed = slot.snapshots is not None and body.yaw in player.yaws
            ignored_s = 0.0 if is_obeyed else self._ignored_s.get(player, 0.0) + THINK_TICKS * DT
            assert ignored_s < IGNORED_S_MAX, f"every client can move: {player} is ignored on a sound link"
            self._ignored_s[player] = ignored_s


def check_recovery(run):
    """`run.until` steps with play but no faults."""
    server = run.server
    _stop_faults(server)
    _check_joining(run)
    _check_moving(run)
    _check_ending(run)
    _check_agreement(run)


def _stop_faults(server):
    server.frozen = False
    for player in server.players:
        player.mend()
    for client in server.clients:
        if isinstance(client, StuckLoader):
            client.close()


def _connected(server):
    return [player for player in server.players if player.client and not player.client.session.end_reason]


def _newcomer(server):
    server.players.append(player := Player(server))
    player.host = "198.51.100.200"  # No one has banned it.
    player.connect()
    return player


def _check_joining(run):
    session = _newcomer(run.server).client.session
    run.until(lambda: session.match or session.end_reason, SETTLE_S_MAX, "every client can join")
    is_refused_fairly = not session.match and session.end_reason.reason is Reason.FULL
    assert session.match or is_refused_fairly, f"every client can join: {session.end_reason}"


def _check_moving(run):
    server, starts, moved = run.server, {}, set()

    def have_all_moved():
        for player in _connected(server):
            if slot := player.slot:
                body = server.world.bodies[slot.actor]
                start = starts.setdefault((body, body.teleports), body.position)
                if body.yaw in player.yaws and (body.position - start).flat_length() > _STRIDE:
                    moved.add(player)
        return moved.issuperset(_connected(server))

    run.until(have_all_moved, SETTLE_S_MAX, "every client can move")


def _check_ending(run):
    """It takes two to play, and someone to keep the server awake."""
    server, finished = run.server, []

    def has_ended():
        if server.steps % TICK_RATE == 0:
            _fill_places(server)
        if not finished and server.world.match.stage is MatchStage.OVER:
            finished.append(server.world)
        return finished and server.world is not finished[0]

    run.until(has_ended, MATCH_S_MAX, "every match can end")


def _fill_places(server):
    if len(server.world.players) < 2:
        server.server.command("bots 1", str.encode)
    if not _connected(server):
        _newcomer(server)
    for player in _connected(server):
        player.client.session.send(ChooseTeam(Team.NONE))


def _check_agreement(run):
    server, agreed = run.server, set()

    def have_all_agreed():
        for player in _connected(server):
            if player.client.match and _replicated(player.client.match.world) == _replicated(server.world):
                agreed.add(player)
        return agreed.issuperset(_connected(server))

    run.until(have_all_agreed, SETTLE_S_MAX, "every client agrees with the server")


def _replicated(world):
    """Those that no client predicts."""
    of_the_mode = world.flags, world.explorers, world.collectibles
    return world.match, world.players, world.scores, world.ballots, of_the_mode

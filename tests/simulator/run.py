"""One run: a seed chooses the settings and a mix of faults, they go on for a while, and then they stop."""

import logging
import os
from contextlib import ExitStack, contextmanager, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from overtick.files.home import cache_dir
from overtick.sim.modes.catalogue import MODES
from overtick.sim.units import DT, ticks
from overtick.sim.world import World
from overtick_server.maps import map_cycle
from simulator.actions import FAULTS, PLAY
from simulator.coverage import count_tick
from simulator.invariants import ErrorLog, Invariants
from simulator.ledger import Ledger
from simulator.liveness import InputCheck, check_recovery
from simulator.players import THINK_TICKS, Player
from simulator.progress import MatchProgress, Roster
from simulator.server import SimulatedNavJob, SimulatedServer

FAULTY_S = 60
_RETURNS_PER_S = 0.5


def simulate(seed, with_examples=False):
    """Returns the server as the run left it. Whatever is raised has a note that says how to repeat it."""
    with _isolated() as log:
        run = None
        try:
            run = Run(seed, log, with_examples)
            with patch.object(
                map_cycle, "NavBuildJob", lambda *terms: SimulatedNavJob(run.server, *terms[:2])
            ):
                run.play()
        except Exception as error:
            where = f" at step {run.server.steps}, in {run.server.world.rules.mode}" if run else ""
            error.add_note(
                f"Seed {seed} failed{where}. To repeat it: python tests/simulator --seed {seed} -v"
                + " --plugins" * with_examples
            )
            raise
    return run.server


class Run:
    """Each has only some of the faults: with all at once, they would keep each other from going deep."""

    def __init__(self, seed, log, with_examples):
        with redirect_stdout(StringIO()):
            self.server = server = SimulatedServer(seed, with_examples)
        random = server.random
        share = random.choice((0.25, 0.5, 1))
        self._faults = {
            f: per_s * random.choice((0.5, 1, 2)) for f, per_s in FAULTS.items() if random.random() < share
        }
        server.players.append(Player(server, server.admin))
        server.players += [Player(server) for _ in range(random.choice((0, 0, 1, 1, 1, 2, 2, 5)))]
        self._invariants, self._input_check = Invariants(server, log), InputCheck(server)
        self._acting_step, self._world = 0, None
        server.server.on_simulated = self._check_match

    def play(self):
        for player in self.server.players:
            player.connect()
        for _ in range(ticks(FAULTY_S)):
            self._step(self._faults)
        check_recovery(self)

    def until(self, condition, seconds, invariant):
        for _ in range(ticks(seconds)):
            if condition():
                return
            self._step(None)
        raise AssertionError(f"{invariant}: still not so {seconds} s after the faults stopped")

    def _step(self, faults):
        server = self.server
        server.run_timers()
        if server.steps % THINK_TICKS == 0:
            self._think(is_faulty=faults is not None)
        if server.steps % THINK_TICKS == self._acting_step:
            self._act(PLAY | (faults or {}))
        server.step()
        self._invariants.after_step()
        server.sent.clear()
        server.events.clear()

    def _think(self, is_faulty):
        server = self.server
        self._acting_step = server.random.randrange(THINK_TICKS)
        for player in server.players:
            if player.client and player.client.session.end_reason:
                server.covered[f"ending {player.client.session.end_reason.reason.name.lower()}"] += 1
                player.leave()
            if player.client:
                player.think()
                self._input_check.check(player)
            elif is_faulty and self._happens(_RETURNS_PER_S):
                self._note("join", player)
                player.connect()

    def _act(self, actions):
        server = self.server
        for action, per_s in actions.items():
            if not self._happens(per_s):
                continue
            present = [player for player in server.players if player.client]
            if targets := [p for p in present if action in PLAY or p.spared_until_s <= server.now_s]:
                self._note(action.__name__, player := server.random.choice(targets))
                action(server, player)

    def _happens(self, per_s):
        return self.server.random.random() < per_s * THINK_TICKS * DT

    def _note(self, action, player):
        self.server.covered[f"action {action}"] += 1
        logging.getLogger(__name__).info("step %d: %s, %s", self.server.steps, action, player)

    def _check_match(self):
        host = self.server.host
        world = host.instance.world
        now, events = Roster(world, host.players()), host.instance.events
        if world is not self._world:
            self._world, self._ledger, self._progress = world, Ledger(host.instance), MatchProgress(world)
            self._roster = Roster(World(world.level, world.rules, world.traits), [])
        self._invariants.after_simulation(host.instance)
        self._progress.check(self._roster, now, events)
        self._ledger.check(self._roster, now, events)
        count_tick(self.server.covered, host.instance, self._roster, now)
        self._roster = now


@contextmanager
def _isolated():
    """An empty home but for the cache, and a log that is listened to."""
    cache, log, logger = cache_dir(), ErrorLog(), logging.getLogger()
    cache.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        home = stack.enter_context(TemporaryDirectory())
        Path(home, "cache").symlink_to(cache, target_is_directory=True)
        stack.enter_context(patch.dict(os.environ, OVERTICK_HOME=home))
        stack.enter_context(patch.dict(MODES))
        stack.callback(logger.setLevel, logger.level)
        stack.callback(logger.removeHandler, log)
        logger.setLevel(logging.INFO)
        logger.addHandler(log)
        yield log

"""A whole server on small maps: in memory on a stepped clock, or as the real command on loopback."""

import os
import re
import subprocess
import sys
import threading
import time

import psutil

from harness.maps import map_text, room, spawn
from harness.stepper import Stepper
from overtick.files.home import data_dir
from overtick.net.identity import Identity
from overtick.protocol.messages import Ready, Vote
from overtick.sim.kinds import MatchStage
from overtick_server.admin.bans import Bans
from overtick_server.config import ConfigSources
from overtick_server.jobs import BackgroundJobs
from overtick_server.maps.rotation import read_checked
from overtick_server.plugins.loading import load_plugins
from overtick_server.server import Server

PATIENCE_S = 60


def write_map(name, *extras):
    path = data_dir() / "maps" / f"{name}.map"
    path.parent.mkdir(parents=True, exist_ok=True)
    spawns = [spawn(x, y) for x in (-150, 150) for y in (-150, 150)]
    path.write_text(
        map_text(room((-200, -200, 0), (200, 200, 128)), *spawns, *extras, message=name), encoding="utf-8"
    )
    return path


class Hosted(Stepper):
    """Settings are read from `path`. The maps `one`, `two` and `three` exist, and `admin` is an admin."""

    def __init__(self, settings='map = "one"', owners=None, seed=1, flags=None):
        for name in ("one", "two", "three"):
            write_map(name)
        self.admin = Identity(b"a" * 32)
        self.path = data_dir() / "server.toml"
        self.write(settings)
        sources = ConfigSources(self.path, {}, {"warmup": 0} if flags is None else flags)
        plugins = load_plugins(sources.plugins())
        checked = read_checked(sources)
        super().__init__(checked[1].level, seed=seed)
        bans = Bans(data_dir() / "bans.json", lambda: self.now_s)
        jobs = BackgroundJobs(self.start_job)
        identity = Identity(b"s" * 32)
        self.server = Server(sources, checked, identity, bans, jobs, owners, seed, self.entropy, plugins)
        self.host = self.server.host

    def start_job(self, work):
        work()

    def write(self, settings):
        self.path.write_text(f'admins = ["{self.admin.public.hex()}"]\n{settings}\n', encoding="utf-8")

    def command(self, line):
        answers = []
        self.server.command(line, answers.append)
        self.until(lambda: answers)
        self.step(4)
        return answers[0]

    def say(self, client, text):
        """What that client then reads in chat."""
        client.session.chat.clear()
        client.session.say(text)
        self.run(0.3)
        return [line.text for line in client.session.chat]

    def refusal(self, host="127.0.0.1", **options):
        """Why a new client is turned away, or None."""
        client = self.connect(**options)
        client.address = (host, client.address[1])
        self.until(lambda: client.session.end_reason or client.match)
        return client.session.end_reason


def with_players(*names, settings='map = "one"'):
    """Returns a Hosted server, and a client that has joined it under each name."""
    server = Hosted(settings)
    return server, *(server.join(name) for name in names)


def play_out(server, clients, choice=0):
    """The first client wins, and all vote for `choice`. Returns the map and the mode that are played next."""
    server.until(lambda: server.world.match.stage is MatchStage.LIVE and all(each.match for each in clients))
    instance = server.host.instance
    instance.controller.mode.score(clients[0].actor, 1)
    server.until(lambda: server.host.poll)
    for client in clients:
        client.session.send(Vote(choice))
        client.session.send(Ready())
    server.until(lambda: server.host.instance is not instance)
    return server.world.level.name, server.world.rules.mode


def wait_for(condition):
    deadline_s = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline_s, "it never happened"
        time.sleep(0.02)
    return result


def server_command():
    return [sys.executable, "-m", "overtick_server", "--port", "0", "--map", str(write_map("one"))]


def family_of(process):
    """On Windows a command is a launcher, whose child does the work."""
    parent = psutil.Process(process.pid)
    return [parent, *parent.children(recursive=True)]


class ServerProcess:
    """Use it in a `with`. `log` grows as the server writes to standard error."""

    def __init__(self, *flags, environment=None, prefix=(), **options):
        command = [*prefix, *server_command(), *flags]
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL} | options
        environment = os.environ | (environment or {})
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, env=environment, **options)
        self.log = ""
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        try:
            self.port = int(self.wait_for_log(r"listening.*port (\d+)")[1])
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.kill()
            self._reader.join()

    def wait_for_log(self, pattern):
        wait_for(lambda: re.search(pattern, self.log) or not self._reader.is_alive())
        found = re.search(pattern, self.log)
        assert found, self.log
        return found

    def _read(self):
        for line in self.process.stderr:
            self.log += line.decode()

"""A client or a server of commit 42a8e3b, stepped through pipes. It runs on that commit's code and names."""

import pickle
import sys

import overtick
from harness.stepper import MemoryShelf
from overtick.maps.load import load_level
from overtick.net.identity import Identity
from overtick.sim.rules import Rules
from overtick_client.swarm.member import Member
from overtick_server.core.hooks import Places
from overtick_server.core.host import Host

ADDRESS = ("127.0.0.1", 40000)


class Client:
    def __init__(self, peaceful):
        self.member = Member(1, "", peaceful, MemoryShelf(), 0.0)
        self.member.active = True

    def step(self, datagrams, now_s):
        return self.member.frame(datagrams, now_s)

    def say(self, text):
        self.member.session.say(text)

    def report(self):
        member, play = self.member, self.member.session.play
        return {
            "ending": member.session.ending and member.session.ending.text,
            "mode": play and play.world.rules.mode,
            "stage": play and play.world.match.stage.name,
            "position": play and play.server_position().xyz(),
            "corrections": member.corrections,
            "hits": (member.ledger.hits_seen, member.ledger.hits_confirmed),
            "chat": [line.text for line in member.session.chat],
        }


class Server:
    def __init__(self, source, rules, bots):
        self.host = Host(
            Identity.generate(), load_level("test", source), Rules(**rules), Places(bots=bots, skill=1)
        )

    def step(self, datagrams, now_s):
        for datagram in datagrams:
            self.host.receive(datagram, ADDRESS, now_s)
        return [datagram for datagram, _ in self.host.tick(now_s)]

    def change_rules(self, rules):
        self.host.change_level(self.host.arena.world.level, Rules(**rules))


assert overtick.__file__.startswith(sys.argv[1]), "this is not the released code"
kind, arguments = pickle.load(sys.stdin.buffer)
peer = {"client": Client, "server": Server}[kind](*arguments)
while sys.stdin.buffer.peek():
    method, arguments = pickle.load(sys.stdin.buffer)
    pickle.dump(getattr(peer, method)(*arguments), sys.stdout.buffer)
    sys.stdout.flush()

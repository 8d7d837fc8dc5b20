"""The released client plays on today's server, and today's client on the released server."""

import contextlib
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from harness.maps import box, entity, map_text, room, spawn
from harness.packs import yard
from harness.stepper import BareServer, MemoryMapStore
from overtick.files.maps import SHIPPED_FOLDER
from overtick.maps.bundle import Bundle, encode_bundle
from overtick.maps.load import load_level
from overtick.net.identity import Identity
from overtick.net.link import Conditions, SimulatedLink
from overtick.sim.rules import Rules
from overtick.sim.units import DT
from overtick_client.swarm.client import SwarmClient
from overtick_server.core.fog.extraction import find_occluders
from overtick_server.core.host import Host
from overtick_server.core.roster import SlotConfig

RELEASED_MODES = ("dm", "tdm", "duel", "ctf", "elimination", "expedition")
ADDRESS = ("127.0.0.1", 40000)
ROOM = map_text(
    room((-300, -300, 0), (300, 300, 200)),
    *(spawn(x, y) for x in (-200, 200) for y in (-200, 200)),
    entity("item_flag_red", origin=(-260, 0, 24)),
    entity("item_flag_blue", origin=(260, 0, 24)),
    entity("enemy_patroller", origin=(0, 0, 24)),
).encode()


class TodaysClient:
    def __init__(self, peaceful):
        self.client = SwarmClient(1, "", peaceful, MemoryMapStore(), 0.0)
        self.client.active = True

    def step(self, datagrams, now_s):
        return self.client.frame(datagrams, now_s)

    def say(self, text):
        self.client.session.say(text)

    def report(self):
        client, match = self.client, self.client.session.match
        return {
            "ending": client.session.end_reason and client.session.end_reason.text,
            "mode": match and match.world.rules.mode,
            "stage": match and match.world.match.stage.name,
            "position": match and match.server_position().xyz(),
            "corrections": client.corrections,
            "hits": (client.hit_audit.hits_seen, client.hit_audit.hits_confirmed),
            "chat": [line.text for line in client.session.chat],
        }


class TodaysServer(BareServer):
    def __init__(self, source, rules, bots):
        level = load_level("test", source)
        super().__init__(Host(Identity.generate(), level, Rules(**rules), SlotConfig(bots=bots, skill=1)))

    def step(self, datagrams, now_s):
        self.receive([(datagram, ADDRESS) for datagram in datagrams], now_s)
        return [datagram for datagram, _ in self.tick(now_s)]

    def change_rules(self, rules):
        self.host.change_map(self.host.instance.world.level, Rules(**rules))


class ReleasedPeer:
    """Has the methods of a TodaysClient or a TodaysServer, which released_peer.py runs."""

    def __init__(self, process, kind, *arguments):
        self._process = process
        pickle.dump((kind, arguments), process.stdin)

    def __getattr__(self, method):
        def call(*arguments):
            pickle.dump((method, arguments), self._process.stdin)
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)

        return call


class MixedMatch:
    def __init__(self, client, server):
        self.client, self.server, self._now_s = client, server, 0.0
        self._up, self._down = (SimulatedLink(Conditions(delay_s=0.02)) for _ in range(2))

    def until(self, condition, seconds=60):
        """Gives the first of the client's reports that meets the condition."""
        for step in range(round(seconds / DT)):
            self._now_s += DT
            ends = (self.server, self._up, self._down), (self.client, self._down, self._up)
            for peer, incoming, outgoing in ends:
                for datagram in peer.step(incoming.due(self._now_s), self._now_s):
                    outgoing.send(datagram, self._now_s)
            if step % 16 == 0:
                report = self.client.report()
                assert report["ending"] is None
                if condition(report):
                    return report
        raise AssertionError(f"still not so after {seconds} s: {report}")


@pytest.fixture(params=["client", "server"], ids=["released client", "released server"])
def start(request, released_tree):
    folders = [str(released_tree / name) for name in ("shared", "server", "client", "tests", "")]
    command = [sys.executable, Path(__file__).with_name("released_peer.py"), released_tree]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(folders)}
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)

    def start(rules, bots=0, peaceful=False, source=ROOM):
        if request.param == "client":
            return MixedMatch(ReleasedPeer(process, "client", peaceful), TodaysServer(source, rules, bots))
        return MixedMatch(TodaysClient(peaceful), ReleasedPeer(process, "server", source, rules, bots))

    with contextlib.suppress(BrokenPipeError), process:
        yield start


def test_a_client_downloads_the_map_chats_and_lands_hits_in_each_released_mode(start):
    match = start({"warmup_s": 0}, bots=1)
    for mode in RELEASED_MODES:
        match.server.change_rules({"mode": mode, "warmup_s": 0})
        match.until(lambda report, mode=mode: (report["mode"], report["stage"]) == (mode, "LIVE"))
        match.client.say(f"hello in {mode}")
        # Hits that were still on their way when the mode changed are left out.
        before = match.until(lambda report, mode=mode: f"hello in {mode}" in report["chat"])["hits"]
        after = match.until(lambda report, before=before: report["hits"][1] > before[1] + 1)["hits"]
        # An enemy has no spawn protection, so the ledger counts shots from before its first tick as misses.
        assert after[1] - before[1] == after[0] - before[0] or mode == "expedition"


@pytest.mark.parametrize("start", ["client"], indirect=True)
def test_a_released_client_plays_on_in_the_fog_and_hits_those_who_come_out_of_it(start):
    spawns = [spawn(x, y) for x in (-400, 400) for y in (-300, -100)]
    source = map_text(room((-500, -400, 0), (500, 400, 200)), box((-8, -400, 0), (8, 200, 200)), *spawns)
    match, withheld = start({"warmup_s": 0}, bots=3, source=source.encode()), set()
    host = match.server.host
    host.start_fog(find_occluders(host.instance.world.level))

    def has_fought(report):
        withheld.update(any(slot.snapshots.filter.hidden) for slot in host.players() if slot.snapshots)
        return True in withheld and report["hits"][1] > 3

    seen, confirmed = match.until(has_fought)["hits"]
    assert seen == confirmed


def test_a_match_ends_and_the_next_begins(start):
    match = start({"warmup_s": 0, "instagib": True, "score_limit": 1}, bots=1)
    match.until(lambda report: report["stage"] == "OVER")
    assert match.until(lambda report: report["stage"] == "LIVE")["mode"] == "dm"


def test_a_lone_client_is_never_corrected(start):
    match, places = start({"warmup_s": 0}, peaceful=True), set()
    report = match.until(lambda report: places.add(report["position"]) or len(places) > 80)
    assert report["corrections"] == 0


def test_the_shipped_maps_keep_their_hashes(released_tree):
    """Or a released client would have to download each one. World 1 was redesigned, and it downloads that."""
    folder = released_tree / "overtick_assets/maps"
    released = {path.name: path.read_bytes() for path in folder.glob("*.map")}
    assert len(released) == 9
    assert [name for name, source in released.items() if (SHIPPED_FOLDER / name).read_bytes() != source] == [
        "world1.map"
    ]


@pytest.mark.parametrize("start", ["client"], indirect=True)
def test_a_released_client_gets_a_maps_text_without_its_pictures(start):
    match = start({"warmup_s": 0}, source=encode_bundle(Bundle(ROOM, {}, {"overtick/floor": b"a picture"})))
    assert match.until(lambda report: report["position"])["corrections"] == 0


ODD_ROOM = ROOM + entity("func_detail", box((-300, -300, 0), (300, 300, 8), "mine/water1")).encode()


@pytest.mark.parametrize("start", ["client"], indirect=True)
@pytest.mark.parametrize("content", [ODD_ROOM, yard().bsp()], ids=["a guess", "compiled"])
def test_a_released_client_is_told_to_update_for_a_map_that_it_would_build_differently(start, content):
    match = start({}, source=encode_bundle(Bundle(content)))
    with pytest.raises(AssertionError):
        match.until(lambda report: report["mode"])
    assert "Update Overtick" in match.client.report()["ending"]


@pytest.mark.parametrize("start", ["server"], indirect=True)
def test_a_released_servers_map_is_built_by_its_rules(start):
    match, places = start({"warmup_s": 0}, peaceful=True, source=ODD_ROOM), set()
    report = match.until(lambda report: places.add(report["position"]) or len(places) > 40)
    assert report["corrections"] == 0
    assert min(place[2] for place in places if place) >= 32

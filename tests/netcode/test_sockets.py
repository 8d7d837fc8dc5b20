"""The real server and the real swarm, as processes. Rates and ratios are for bench/ to measure."""

import json
import socket
import subprocess
import time

import pytest

from harness.hosting import ServerProcess, family_of
from relay import ROUGH, Relay

pytestmark = pytest.mark.sockets


def swarm(address, *flags):
    return subprocess.Popen(
        ["overtick-swarm", address, *flags], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def test_a_swarm_fights_through_a_bad_relay_a_change_of_port_and_a_freeze_of_each_side():
    wire = []
    with (
        ServerProcess("--warmup", "0", "--score-limit", "0") as server,
        Relay(server.port, ROUGH, wire.append) as relay,
    ):
        clients = swarm(f"localhost:{relay.port}", "--clients", "4", "--seconds", "10")
        assert "4 joined" in clients.stderr.readline()
        relay.change_source_ports()
        for process in (server.process, clients):
            time.sleep(1)
            family = family_of(process)
            for member in family:
                member.suspend()
            time.sleep(2)
            for member in family:
                member.resume()
        totals = json.loads(clients.communicate(timeout=60)[0])
    assert (totals["connected"], totals["dropped"]) == (4, 0)
    assert 0 < totals["hits_confirmed"] <= totals["hits_seen"] <= totals["shots"]
    assert totals["ticks"] > totals["corrections"]
    assert max(map(len, wire)) <= 1200
    assert not any(b"swarm-" in datagram for datagram in wire)


def test_a_peaceful_swarm_holds_fire_and_says_who_was_turned_away():
    with ServerProcess("--max-players", "2") as server:
        output, errors = swarm(
            f"127.0.0.1:{server.port}", "--clients", "3", "--seconds", "1", "--peaceful"
        ).communicate()
    totals = json.loads(output)
    assert (totals["connected"], totals["shots"], totals["snapshots"] > 0) == (2, 0, True)
    assert "full" in errors


def test_a_swarm_with_no_server_says_so_and_fails():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as silent:
        silent.bind(("127.0.0.1", 0))
        clients = swarm(f"127.0.0.1:{silent.getsockname()[1]}", "--clients", "2", "--seconds", "1")
        errors = clients.communicate()[1]
    assert (clients.returncode, len(errors.splitlines())) == (1, 1)
    assert "no client got in" in errors


def test_light_clients_download_nothing_themselves_and_fight():
    with ServerProcess("--warmup", "0", "--score-limit", "0") as server:
        flags = ("--clients", "4", "--seconds", "3", "--light")
        totals = json.loads(swarm(f"127.0.0.1:{server.port}", *flags).communicate(timeout=60)[0])
    assert (totals["connected"], totals["dropped"]) == (4, 0)
    assert totals["shots"] > totals["hits_seen"] + 10  # Only the one full client counts its hits.

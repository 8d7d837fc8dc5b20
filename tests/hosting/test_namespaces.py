"""The real server on other networks and as PID 1, in namespaces that the tests make."""

import json
import os
import random
import shutil
import subprocess
import sys

import psutil
import pytest

from harness.hosting import PATIENCE_S, ServerProcess, write_map
from harness.maps import entity

pytestmark = pytest.mark.sockets

SEARCH = """
import time
from overtick_client.connect.query import ServerQuery
from overtick_client.platform.desktop.query_socket import UdpQuerySocket

query, deadline_s = ServerQuery(UdpQuerySocket()), time.monotonic() + 30
while not query.servers and time.monotonic() < deadline_s:
    query.search_lan(time.monotonic())
    for _ in range(20):
        time.sleep(0.02)
        query.poll(time.monotonic())
for address, info in query.servers.items():
    print(*address, info.name, info.map, info.max_players)
"""


def ip(command):
    subprocess.run(["ip", *command.split()], check=True)


@pytest.fixture
def machines():
    """The names of two namespaces, joined by one cable, with no address, no router and no way out."""
    names = [f"overtick-{os.getpid()}-{side}" for side in "ab"]
    if not shutil.which("ip") or subprocess.run(["ip", "netns", "add", names[0]], check=False).returncode:
        pytest.skip("needs iproute2, and the right to make network namespaces")
    try:
        ip(f"netns add {names[1]}")
        ip(f"link add eth0 netns {names[0]} type veth peer name eth0 netns {names[1]}")
        yield names
    finally:
        for name in names:
            subprocess.run(["ip", "netns", "delete", name], check=False)


def connect(machine, mtu, *addresses):
    """Returns the prefix that runs a command in a machine's namespace."""
    ip(f"-n {machine} link set eth0 mtu {mtu} up")
    for address in addresses:
        ip(f"-n {machine} address add {address} dev eth0 {'nodad' * (':' in address)}")
    return ["ip", "netns", "exec", machine]


def test_a_search_finds_a_server_on_another_machine(machines):
    there = connect(machines[0], 1500, "192.0.2.1/24")
    here = connect(machines[1], 1500, "192.0.2.2/24")
    with ServerProcess("--port", "28130", "--name", "Attic", prefix=there):
        found = subprocess.check_output([*here, sys.executable, "-c", SEARCH], text=True)
    assert found == "192.0.2.1 28130 Attic one 16\n"


@pytest.mark.parametrize(
    ("mtu", "addresses", "own_address", "host"),
    [
        (576, ["192.0.2.1/24", "192.0.2.3/24"], "192.0.2.2/24", "192.0.2.3"),
        (1280, ["2001:db8::3/64", "2001:db8::1/64"], "2001:db8::2/64", "[2001:db8::3]"),
    ],
    ids=["IPv4", "IPv6 only"],
)
def test_a_player_fetches_the_map_from_a_second_address_over_a_small_mtu(
    machines, tmp_path, mtu, addresses, own_address, host
):
    there, here = connect(machines[0], mtu, *addresses), connect(machines[1], mtu, own_address)
    path = write_map("wide", entity("info_null", note=random.Random(1).randbytes(20_000).hex()))
    with ServerProcess("--map", str(path), prefix=there) as server:
        command = [*here, "overtick-swarm", f"{host}:{server.port}", "--clients", "1", "--seconds", "0.3"]
        environment = os.environ | {"OVERTICK_HOME": str(tmp_path / "player")}
        totals = json.loads(subprocess.check_output(command, env=environment, timeout=PATIENCE_S))
    assert (totals["connected"], totals["dropped"]) == (1, 0)
    assert totals["snapshots"] > 0


def test_as_pid_1_the_server_heeds_sigterm():
    as_pid_1 = ["unshare", "--pid", "--kill-child"]
    if not shutil.which("unshare") or subprocess.run([*as_pid_1, "true"], check=False).returncode:
        pytest.skip("needs unshare, and the right to make PID namespaces")
    with ServerProcess(prefix=as_pid_1) as server:
        (child,) = psutil.Process(server.process.pid).children()
        child.terminate()
        assert server.process.wait(PATIENCE_S) == 0
        server.wait_for_log("shutting down")

"""Searching the local network, between two network namespaces that the test makes."""

import os
import shutil
import subprocess
import sys

import pytest

from harness.hosting import ServerProcess

pytestmark = pytest.mark.sockets

SEARCH = """
import time
from overtick_client.platform.query import ServerQuery

query, deadline_s = ServerQuery(), time.monotonic() + 30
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
    """Two, joined by one cable, with no router and no way out."""
    names = [f"overtick-{os.getpid()}-{side}" for side in "ab"]
    if not shutil.which("ip") or subprocess.run(["ip", "netns", "add", names[0]], check=False).returncode:
        pytest.skip("needs iproute2, and the right to make network namespaces")
    try:
        ip(f"netns add {names[1]}")
        ip(f"link add eth0 netns {names[0]} type veth peer name eth0 netns {names[1]}")
        for number, name in enumerate(names, 1):
            ip(f"-n {name} address add 192.0.2.{number}/24 dev eth0")
            ip(f"-n {name} link set eth0 mtu 1280 up")
        yield [["ip", "netns", "exec", name] for name in names]
    finally:
        for name in names:
            subprocess.run(["ip", "netns", "delete", name], check=False)


def test_a_search_finds_a_server_on_another_machine(machines):
    with ServerProcess("--port", "28130", "--name", "Attic", prefix=machines[0]):
        found = subprocess.check_output([*machines[1], sys.executable, "-c", SEARCH], text=True)
    assert found == "192.0.2.1 28130 Attic one 16\n"

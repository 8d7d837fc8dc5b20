"""Port mapping against Debian's miniupnpd, on a masquerading router in a network namespace."""

import asyncio
import json
import subprocess
import sys

import pytest

from harness.hosting import PATIENCE_S, ServerProcess
from harness.internet import HOME, OUTSIDE, ROUTER
from harness.lists import ListProcess
from overtick.net.reachability import RouterReport
from overtick_server.io.port_mapping import PortMapper
from overtick_server.io.upnp import Port, find_router

pytestmark = pytest.mark.sockets

GAME, WEB = Port("UDP", 28128), [Port("TCP", 28180), Port("UDP", 28180)]
SWARM = "import sys; from overtick_client.swarm.cli import main; sys.exit(main())"


def renew(internet, mapper=None):
    with internet.home:
        return asyncio.run((mapper or PortMapper()).renew(GAME, WEB))


def test_a_server_behind_a_router_is_listed_and_joined_by_its_invitation_and_leaves_no_mapping(internet):
    internet.start_upnp()
    with internet.outside, ListProcess(host=OUTSIDE) as servers:
        with internet.home:
            server = internet.stack.enter_context(ServerProcess("--upnp", "--list", servers.url))
        invitation = server.wait_for_log(rf"overtick://{ROUTER}:{server.port}#\S+")[0]
        server.wait_for_log(f"listed on {servers.url} as {ROUTER}:{server.port}")
        command = [sys.executable, "-c", SWARM, invitation, "--clients", "1", "--seconds", "0.1"]
        assert json.loads(subprocess.check_output(command, timeout=PATIENCE_S))["connected"] == 1
    assert internet.mappings() == {f"udp {server.port}"}

    server.process.terminate()

    assert (server.process.wait(PATIENCE_S), internet.mappings()) == (0, set())


def test_a_server_whose_port_is_closed_is_not_listed_and_its_log_says_why(internet):
    with internet.outside, ListProcess(host=OUTSIDE) as servers:
        with internet.home, ServerProcess("--list", servers.url) as server:
            server.wait_for_log(f"not listed on .*: UDP port {server.port} at {ROUTER} did not answer")
        assert servers.servers() == []


def test_renewing_extends_the_lease_and_brings_back_what_a_restarted_router_has_lost(internet, monkeypatch):
    async def lease_s():
        router = await find_router()
        entry = {"NewRemoteHost": "", "NewExternalPort": GAME.number, "NewProtocol": GAME.protocol}
        return (await router._call("GetSpecificPortMappingEntry", **entry))["NewLeaseDuration"]

    daemon, mapper = internet.start_upnp(), PortMapper()
    with monkeypatch.context() as patch:
        patch.setattr("overtick_server.io.port_mapping.LEASE_S", 130)
        assert renew(internet, mapper) == RouterReport(ROUTER, web_is_open=True)
    renew(internet, mapper)
    with internet.home:
        assert 130 < asyncio.run(lease_s()) <= 600

    daemon.kill()
    daemon.wait()
    with internet.router:
        subprocess.run(["nft", "flush", "chain", "inet", "filter", "prerouting_miniupnpd"], check=True)
    internet.start_upnp()

    assert renew(internet, mapper).public_host == ROUTER
    assert internet.mappings() == {"udp 28128", "tcp 28180", "udp 28180"}


def test_with_no_upnp_the_host_is_told_which_ports_to_forward(internet):
    assert renew(internet) == RouterReport(
        problem="No router answered. Turn on UPnP in its settings, or forward "
        "UDP port 28128, TCP port 28180, UDP port 28180 to this machine there."
    )


def test_a_router_that_refuses_is_told_from_one_that_is_absent(internet):
    internet.start_upnp(rule="deny")
    report = renew(internet)
    assert not report.public_host
    assert report.problem.startswith("The router refused UDP port 28128")
    assert f"forward the port to {HOME}" in report.problem


def test_a_router_behind_another_is_named_and_not_asked_to_open_anything(internet):
    internet.put_behind_another_router()
    internet.start_upnp()
    report = renew(internet)
    assert "behind another router" in report.problem
    assert (report.public_host, internet.mappings()) == ("", set())


def test_a_port_that_another_machine_has_is_left_to_it(internet):
    internet.start_upnp()
    assert renew(internet).public_host
    internet.home.ip("address flush dev eth0", "address add 192.168.7.3/24 dev eth0")
    internet.home.ip("route add default via 192.168.7.1")
    second = PortMapper()

    assert "in use for another machine" in renew(internet, second).problem
    with internet.home:
        asyncio.run(second.close())
    assert len(internet.mappings()) == 3

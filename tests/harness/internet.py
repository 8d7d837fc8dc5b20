"""A small internet of network namespaces, with no way out: a home behind a router, and machines outside.

    home 192.168.7.2 --- 192.168.7.1 router 11.0.0.1 --- 11.0.0.2 outside

The outer addresses look public, because a router opens no port from a reserved one.
"""

import contextlib
import ctypes
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

HOME, ROUTER, OUTSIDE = "192.168.7.2", "11.0.0.1", "11.0.0.2"
CLONE_NEWNET = 0x40000000

FIREWALL = """
table inet filter {
    chain input { type filter hook input priority 0; iifname wan ct state new drop; }
    chain forward {
        type filter hook forward priority 0; policy drop;
        iifname lan accept; ct state established,related accept; jump miniupnpd;
    }
    chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
    chain postrouting {
        type nat hook postrouting priority 100; jump postrouting_miniupnpd; oifname wan masquerade;
    }
    chain miniupnpd { }
    chain prerouting_miniupnpd { }
    chain postrouting_miniupnpd { }
}
"""
MINIUPNPD = """
ext_ifname=wan
listening_ip=lan
enable_upnp=yes
secure_mode=yes
uuid=0f0f0f0f-0000-4000-8000-000000000128
upnp_table_name=filter
upnp_nat_table_name=filter
{rule} 1024-65535 192.168.7.0/24 1024-65535
deny 0-65535 0.0.0.0/0 0-65535
"""


def run(command, **options):
    return subprocess.run(command.split(), check=True, text=True, stdout=subprocess.PIPE, **options).stdout


class Machine:
    """Inside `with machine:`, new sockets and processes are in its namespace, with its own home folder."""

    def __init__(self, role, folder):
        self.name = f"overtick-{os.getpid()}-{role}"
        self.folder = folder / role
        self.folder.mkdir()
        (self.folder / "cache").symlink_to(Path(os.environ["OVERTICK_HOME"], "cache"))
        self._outer = []

    def __enter__(self):
        self._outer.append((os.open("/proc/thread-self/ns/net", os.O_RDONLY), os.environ["OVERTICK_HOME"]))
        self._switch(os.open(f"/run/netns/{self.name}", os.O_RDONLY), str(self.folder))
        return self

    def __exit__(self, *_):
        self._switch(*self._outer.pop())

    def _switch(self, namespace, home):
        assert ctypes.CDLL(None).setns(namespace, CLONE_NEWNET) == 0
        os.close(namespace)
        os.environ["OVERTICK_HOME"] = home

    def ip(self, *commands):
        for command in commands:
            run(f"ip -n {self.name} {command}")


class Internet:
    """Whatever is entered into `stack` is stopped before the namespaces go."""

    def __init__(self, folder, stack):
        self.stack = stack
        self.home, self.router, self.outside = (
            Machine(role, folder) for role in ("home", "router", "outside")
        )
        for machine in (self.home, self.router, self.outside):
            if subprocess.run(["ip", "netns", "add", machine.name], check=False).returncode:
                pytest.skip("needs the right to make network namespaces")
            stack.callback(run, f"ip netns delete {machine.name}")
            machine.ip("link set lo up")
        cables = (("lan", "192.168.7.1", self.home, HOME), ("wan", ROUTER, self.outside, OUTSIDE))
        for port, own_address, machine, address in cables:
            self.router.ip(f"link add {port} type veth peer name eth0 netns {machine.name}")
            self.router.ip(f"address add {own_address}/24 dev {port}", f"link set {port} up")
            machine.ip(f"address add {address}/24 dev eth0", "link set eth0 up")
        self.home.ip("route add default via 192.168.7.1")
        self.outside.ip("route add default via 11.0.0.254")  # Nothing is there, but WebRTC needs a route.
        with self.router:
            Path("/proc/sys/net/ipv4/ip_forward").write_text("1")
            run("nft -f -", input=FIREWALL)

    def start_upnp(self, rule="allow"):
        """Starts miniupnpd, in the foreground and inside the router alone."""
        folder = self.router.folder
        (folder / "miniupnpd.conf").write_text(MINIUPNPD.format(rule=rule))
        command = ["miniupnpd", "-d", "-f", folder / "miniupnpd.conf", "-P", folder / "miniupnpd.pid"]
        with self.router, (folder / "miniupnpd.log").open("w") as log:
            daemon = self.stack.enter_context(subprocess.Popen(command, stdout=log, stderr=log))
            self.stack.callback(daemon.kill)
            while ":1900" not in run("ss -uln"):
                assert daemon.poll() is None, (folder / "miniupnpd.log").read_text()
                time.sleep(0.02)
        return daemon

    def put_behind_another_router(self):
        """Gives the router the kind of address that a provider's own NAT hands out."""
        self.router.ip("address flush dev wan", "address add 100.64.0.9/24 dev wan")

    def mappings(self):
        """The ports that the router's firewall forwards, such as {"udp 28128"}."""
        with self.router:
            rules = run("nft list chain inet filter prerouting_miniupnpd")
        words = [line.split() for line in rules.splitlines() if "dnat" in line]
        return {
            f"{'tcp' if {'tcp', '0x6'} & set(rule) else 'udp'} {rule[-1].split(':')[1]}" for rule in words
        }


@pytest.fixture
def internet(tmp_path):
    if not all(map(shutil.which, ("ip", "nft", "miniupnpd"))):
        pytest.skip("needs Debian's iproute2, nftables and miniupnpd-nftables")
    with contextlib.ExitStack() as stack:
        yield Internet(tmp_path, stack)

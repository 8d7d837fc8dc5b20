"""The real commands, on real loopback sockets."""

import contextlib
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.request import ProxyHandler, build_opener

import a2s
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from harness.hosting import PATIENCE_S, ServerProcess, family_of, server_command, wait_for, write_map
from overtick.files.home import config_dir, data_dir
from overtick.net.dialer import Dialer
from overtick.net.identity import Identity
from overtick.net.reasons import Reason
from overtick.protocol.messages import Hello, encode
from overtick_client.connect.query import ServerQuery
from overtick_client.platform.desktop.system import DESKTOP
from overtick_server import cli
from overtick_server.admin import cli as admin_cli

pytestmark = pytest.mark.sockets
needs_sigterm = pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM")

HOSTILE_NAME = '<b>"%s" ##é\x1b[1m'
SHOWN_NAME = '<b>"%s" ##é[1m'


class BareClient:
    """A client that never plays. Its socket is connected, so it hears only the address that it sent to."""

    def __init__(self, port, host="127.0.0.1", name="Ann"):
        self.socket = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.connect((host, port))
        self.socket.setblocking(False)
        self.dialer = Dialer(Identity.generate(), encode(Hello(name)), None, time.monotonic())
        self.events = []
        wait_for(lambda: self.pump())
        assert self.dialer.connection, self.events

    def pump(self):
        now_s, connection = time.monotonic(), self.dialer.connection
        with contextlib.suppress(OSError):
            while True:
                self.events += self.dialer.receive(self.socket.recv(2000), now_s)
        self.events += self.dialer.update(now_s)
        with contextlib.suppress(OSError):
            for datagram in self.dialer.outgoing() + (connection.flush(now_s) if connection else []):
                self.socket.send(datagram)
        return self.events


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs a command in this process. Gives its exit code and all that it printed."""
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run(module, *arguments):
        monkeypatch.setattr(sys, "argv", ["command", *map(str, arguments)])
        code = module.main()
        return code, "".join(capsys.readouterr()).strip()

    return run


def get(url):
    with build_opener(ProxyHandler({})).open(url, timeout=PATIENCE_S) as response:
        return response.read().decode()


def samples(url):
    families = text_string_to_metric_families(get(url + "metrics"))
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


def test_monitors_read_the_server_through_queries_and_http():
    flags = ("--name", "Café", "--http", "127.0.0.1:0", "--log-format", "json", "--max-players", "9")
    with ServerProcess(*flags) as server:
        address, url = ("127.0.0.1", server.port), server.wait_for_log(r"http://\S+/")[0]
        idlers = [socket.create_connection(("127.0.0.1", int(url.split(":")[2][:-1]))) for _ in range(80)]
        idlers[-1].sendall(b"GET /metrics HTTP/1.1\r\nHost: x\r\n\r\n" * 20)  # And never reads.
        assert get(url + "healthz") == "ok\n"
        assert samples(url)["overtick_sleeping",] == 1
        idlers[0].settimeout(PATIENCE_S)
        with contextlib.suppress(ConnectionResetError):
            assert idlers[0].recv(1) == b""

        client = BareClient(server.port, name=HOSTILE_NAME)
        client.socket.send(b"junk")
        info = a2s.info(address, PATIENCE_S)
        assert (info.server_name, info.map_name, info.player_count, info.max_players) == ("Café", "one", 1, 9)
        assert [player.name for player in a2s.players(address, PATIENCE_S)] == [SHOWN_NAME]
        assert a2s.rules(address, PATIENCE_S)["tick_rate"] == "128"
        assert json.loads(get(url + "status"))["players"][0]["name"] == SHOWN_NAME
        assert "<title>" in get(url)
        values = samples(url)
        assert values["overtick_players", "human"] == 1
        assert values["overtick_rejected_packets_total", "malformed"] == 1
        for metric in (
            ["overtick_tick_seconds_count"],
            ["overtick_tick_stage_seconds_total", "simulate"],
            ["overtick_recent_tick_seconds", "worst"],
            ["process_resident_memory_bytes"],
            ["overtick_traffic_bytes_total", "out"],
        ):
            assert values[*metric] > 0

        query = ServerQuery(query_socket := DESKTOP.open_query_socket())
        query.ask(address, time.monotonic())
        wait_for(lambda: query.poll(time.monotonic()) or query.servers)
        query_socket.close()
        assert (query.servers[address].map, query.servers[address].mode) == ("one", "dm")
        server.wait_for_log("joined")
        assert any(SHOWN_NAME in json.loads(line)["message"] for line in server.log.splitlines())


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_status_page_shows_names_as_text_in_a_browser(tmp_path):
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += (
        " --disable-component-update --disable-sync --no-proxy-server --virtual-time-budget=1000 --dump-dom"
    )
    flags += " --no-sandbox" if os.geteuid() == 0 else ""
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with ServerProcess("--http", "127.0.0.1:0", "--name", "<i>Yard", "--bots", "1") as server:
        url = server.wait_for_log(r"http://\S+/")[0]
        command = ["chromium", *flags.split(), offline, f"--user-data-dir={tmp_path / 'browser'}", url]
        page = subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL, timeout=PATIENCE_S)
    assert '<h1 id="name">&lt;i&gt;Yard</h1>' in page
    assert "<td>bot</td>" in page


@pytest.mark.skipif(not shutil.which("quakestat"), reason="needs Debian's qstat")
def test_quakestat_reads_the_server():
    with ServerProcess("--name", "Yard") as server:
        BareClient(server.port)
        command = ["quakestat", "-a2s", f"127.0.0.1:{server.port}", "-P", "-R", "-raw", "|"]
        output = subprocess.check_output(command, text=True)
    assert re.search(r"\|Yard\|one\|16\|1\|.*mode=dm.*\nAnn\|0\|", output, re.DOTALL)


@pytest.mark.skipif(sys.platform != "linux" or not has_ipv6(), reason="needs Linux's loopback, with IPv6")
def test_players_get_in_by_every_address_and_are_told_of_a_sigterm():
    with ServerProcess(preexec_fn=lambda: os.close(0)) as server:
        clients = [BareClient(server.port, host) for host in ("127.0.0.1", "127.0.0.2", "::1")]
        assert psutil.Process(server.process.pid).net_connections("tcp") == []
        server.process.terminate()
        assert server.process.wait(PATIENCE_S) == 0
        assert [client.pump()[-1].reason for client in clients] == [Reason.SHUTDOWN] * 3
        assert "Traceback" not in server.log


def test_an_admin_is_made_by_a_reload_and_key_and_bans_outlive_a_kill(run):
    with ServerProcess("--config", write_config(""), stdin=subprocess.PIPE) as server:
        where = f"localhost:{server.port}"
        code, output = run(admin_cli, where, "ban", "192.0.2.1")
        assert (code, "not an admin" in output) == (1, True)
        write_config(f'admins = ["{run(admin_cli, "--show-key")[1]}"]')
        if sys.platform == "win32":
            server.process.stdin.write(b"reload\r\n")
            server.process.stdin.flush()
        else:
            server.process.send_signal(signal.SIGHUP)
        server.wait_for_log("Reloaded")
        assert run(admin_cli, where, "ban", "192.0.2.1", "7d", "for spam")[0] == 0
        assert run(admin_cli, where, "kick", "nobody")[0] == 1
        server.process.stdin.write(b"ban 192.0.2.2\r\n")
        server.process.stdin.flush()
        server.wait_for_log("Banned 192.0.2.2")

    with ServerProcess("--port", str(server.port)):
        assert run(admin_cli, where, "bans") == (0, "192.0.2.1/32 for 7d: for spam\n192.0.2.2/32 for good")
    (data_dir() / "server/key.json").unlink()
    with ServerProcess("--port", str(server.port)):
        assert "key has changed" in run(admin_cli, where, "bans")[1]
        assert run(admin_cli, "--trust-new-key", where, "bans")[0] == 0


def write_config(text):
    config_dir().mkdir(exist_ok=True)
    (config_dir() / "server.toml").write_text(text)
    return str(config_dir() / "server.toml")


def test_the_health_check_passes_while_asleep_and_fails_while_hung(run, monkeypatch, home):
    (home / "cache").unlink(missing_ok=True)  # Other tests' servers save their addresses in the shared one.
    with ServerProcess() as server:
        assert run(cli, "--health") == (0, "healthy")
        code, output = run(cli, "--port", server.port, "--map", "one", "--check")
        assert (code, "dm on one" in output) == (0, True)
        with pytest.raises(
            AssertionError, match=rf"port {server.port} on 0.0.0.0: Address already in use.\r?\n"
        ):
            ServerProcess("--port", str(server.port)).__enter__()
        for member in family_of(server.process):
            member.suspend()
        monkeypatch.setattr("overtick_server.io.health.WAIT_S", 0.1)
        assert run(cli, "--health", "--port", server.port)[0] == 1


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--bind", "no..address", "not a host name"),
        ("--bind", "2001:db8::1", "on 2001:db8::1"),
        ("--http", "no..address:80", "not a host name"),
        ("--http", "192.0.2.1:8080", "on 192.0.2.1:8080: this machine has no such address"),
        ("--maps-folder", "x" * 300, "not a folder"),
        ("--port", "\udce9", "not UTF-8"),
    ],
    ids=range(6),
)
def test_the_check_refuses_what_a_start_would(run, flag, value, cause):
    code, output = run(cli, "--check", "--port", 0, "--map", write_map("one"), flag, value)
    assert (code, output.startswith(f"overtick-server: {flag}: "), cause in output) == (1, True, True)


def test_the_check_passes_ports_in_use_and_says_so(run):
    with ServerProcess("--bind", "127.0.0.1", "--http", "127.0.0.1:0") as server:
        http = server.wait_for_log(r"http://(\S+)/")[1]
        flags = ("--bind", "127.0.0.1", "--port", server.port, "--http", http)
        code, output = run(cli, "--check", "--map", "one", *flags)
    assert (code, output.count("already in use")) == (0, 2)


def test_a_local_server_runs_where_nothing_can_be_saved_and_exits_with_its_parent(home):
    (home / "file").touch()
    with ServerProcess(
        "--local", stdin=subprocess.PIPE, environment={"OVERTICK_HOME": str(home / "file")}
    ) as server:
        BareClient(server.port)
        assert "temporary key" in server.log
        server.process.stdin.close()
        assert server.process.wait(PATIENCE_S) == 0


@needs_sigterm
def test_agones_is_told_each_step_of_the_life_cycle_though_its_sidecar_starts_late():
    calls = []

    class Sidecar(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            calls.append((self.path, self.headers["Content-Type"], body))
            self.send_response(200)
            self.end_headers()

    def states():
        return [path for path, _, _ in calls if path != "/health"]

    with HTTPServer(("127.0.0.1", 0), Sidecar, bind_and_activate=False) as sidecar:
        sidecar.server_bind()
        with ServerProcess(environment={"AGONES_SDK_HTTP_PORT": str(sidecar.server_port)}) as server:
            server.wait_for_log("Agones")
            time.sleep(0.3)
            sidecar.server_activate()
            threading.Thread(target=sidecar.serve_forever, daemon=True).start()
            wait_for(states)
            client = BareClient(server.port)
            server.wait_for_log("/allocate")
            client.dialer.close()
            client.pump()
            wait_for(lambda: len(states()) == 3)
            server.process.terminate()
            assert server.process.wait(PATIENCE_S) == 0
        sidecar.shutdown()
    assert states() == ["/ready", "/allocate", "/ready", "/shutdown"]
    assert ("/health", "application/json", b"{}") in calls


@needs_sigterm
def test_a_log_that_no_one_reads_stalls_neither_the_match_nor_the_exit():
    with subprocess.Popen(
        server_command(), stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            port = next(int(line.split()[-1]) for line in server.stderr if "listening" in line)
            print("help\n" * 300 + "bots 1", file=server.stdin, flush=True)  # Far more than a pipe holds.
            wait_for(lambda: a2s.info(("127.0.0.1", port), PATIENCE_S).bot_count or time.sleep(0.2))
            server.terminate()
            assert server.wait(PATIENCE_S) == 0
        finally:
            server.kill()

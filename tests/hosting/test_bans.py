import errno
import os
import signal
import subprocess
import sys

import pytest

from harness.hosting import Hosted, with_players
from overtick.errors import UserError
from overtick.files.home import data_dir
from overtick.net.reasons import Reason
from overtick_server.admin.bans import Ban, Bans

# Bans one more address in a fork, which kills itself at its Nth call, for every N until one gets through.
KILLED_AT_EVERY_STEP = """
import itertools, os, pathlib, signal, sys
from overtick_server.admin.bans import Ban, Bans

path = pathlib.Path(sys.argv[1])
for last in itertools.count():
    if os.fork() == 0:
        bans, steps = Bans(path), itertools.count()
        def step(frame, event, function):
            if event == "c_return" and function.__module__ in ("posix", "io", "_io", None):
                writing = any(f.f_code.co_name == "write_atomically" for f in (frame, frame.f_back))
                if writing and next(steps) == last:
                    os.kill(os.getpid(), signal.SIGKILL)
        sys.setprofile(step)
        bans.add(Ban("192.0.2.2"))
        bans.write(bans.unsaved)
        os._exit(0)
    code = os.waitstatus_to_exitcode(os.wait()[1])
    print(code, *(ban.target for ban in Bans(path).active()), flush=True)
    if code >= 0:
        break
"""


def save(bans, address):
    bans.add(Ban(address))
    bans.write(bans.unsaved)


def fill_the_disk(monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fail)


@pytest.fixture
def path(tmp_path):
    save(Bans(tmp_path / "bans.json"), "192.0.2.1")
    return tmp_path / "bans.json"


def targets(path):
    return [ban.target for ban in Bans(path).active()]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_kill_at_any_point_of_a_write_loses_no_earlier_ban(path):
    command = [sys.executable, "-c", KILLED_AT_EVERY_STEP, path]
    output = subprocess.check_output(command, text=True, timeout=60)
    *killed, finished = output.splitlines()
    assert len(killed) >= 6
    assert set(killed) == {f"-{signal.SIGKILL} 192.0.2.1/32", f"-{signal.SIGKILL} 192.0.2.1/32 192.0.2.2/32"}
    assert finished == "0 192.0.2.1/32 192.0.2.2/32"


def test_a_full_disk_is_reported_and_leaves_the_old_bans(path, monkeypatch):
    fill_the_disk(monkeypatch)
    with pytest.raises(UserError, match="No space left"):
        save(Bans(path), "192.0.2.2")
    assert targets(path) == ["192.0.2.1/32"]


def test_two_servers_that_share_the_file_keep_each_others_bans(path):
    first, second = Bans(path), Bans(path)
    save(first, "192.0.2.2")
    save(second, "192.0.2.3")
    assert len(targets(path)) == 3


def test_a_version_1_file_opens_after_editing_by_hand(path):
    entries = (
        f'{{"target": "{"AB" * 32}", "name": "Bob", "reason": "x", "until": 9000000000}}, {{"target": "::1"}}'
    )
    path.write_text(f'\ufeff{{"version": 1,\r\n"bans": [{entries}]}}', encoding="utf-8")
    assert Bans(path).active() == [Ban("ab" * 32, "Bob", "x", 9_000_000_000), Ban("::/64")]


@pytest.mark.parametrize(
    "content", ['{"version": 1, "ba', '{"version": 2}', '{"version":1,"bans":[{"target":"x"}]}']
)
def test_a_damaged_or_newer_file_is_named_and_never_overwritten(path, content):
    bans = Bans(path)
    path.write_text(content)
    with pytest.raises(UserError, match=r"bans\.json"):
        save(bans, "192.0.2.2")
    assert path.read_text() == content
    assert bans.find(b"k" * 32, "192.0.2.1")


def test_on_a_full_disk_a_ban_drops_the_player_holds_and_says_that_it_was_not_saved(monkeypatch):
    server, bob = with_players("Bob")
    server.command("ban 192.0.2.1")
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        answers = server.command("ban bob"), server.command("unban 192.0.2.1")
        assert bob.session.end_reason.reason is Reason.BANNED
        assert all("not saved" in answer and "No space left" in answer for answer in answers)
        server.command("reload")
        assert server.refusal(identity=bob.identity).reason is Reason.BANNED
        assert server.refusal("192.0.2.1") is None

    assert server.command("ban 192.0.2.2") == "Banned 192.0.2.2/32 for good"
    assert targets(data_dir() / "bans.json") == [bob.identity.public.hex(), "192.0.2.2/32"]


@pytest.fixture
def jobs(monkeypatch):
    """The server's background jobs, which wait here until the test runs them."""
    jobs = []
    monkeypatch.setattr(Hosted, "start_job", lambda _, work: jobs.append(work))
    return jobs


def test_bans_hold_at_once_and_are_written_and_answered_outside_the_tick(jobs):
    server, answers = Hosted(), []
    bob = server.join("Bob")
    for line in ("ban bob", *(f"ban 192.0.2.{number}" for number in range(9)), "unban 192.0.2.0"):
        server.server.command(line, answers.append)
        server.step(2)
    assert bob.session.end_reason.reason is Reason.BANNED
    assert (answers, list(data_dir().glob("bans.*"))) == ([], [])

    while jobs:
        jobs.pop()()
        server.step()
    assert [answer.split()[0] for answer in answers] == ["Banned"] * 10 + ["Unbanned"]
    saved = targets(data_dir() / "bans.json")
    assert saved == [ban.target for ban in server.server.admin.access.bans.active()]
    assert len(saved) == 9


def test_a_ban_that_waits_to_be_written_is_saved_on_shutting_down(jobs):
    server = Hosted()
    server.server.command("ban 192.0.2.1", print)
    server.step()
    server.server.shut_down()
    assert targets(data_dir() / "bans.json") == ["192.0.2.1/32"]


def test_an_unsaved_ban_is_written_once_the_disk_has_room(monkeypatch):
    server = Hosted()
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        server.command("ban 192.0.2.1")
    server.now_s += 30
    server.step(2)
    assert targets(data_dir() / "bans.json") == ["192.0.2.1/32"]

"""Long answers reach each kind of reader whole."""

import json
import re

import pytest

from harness.hosting import Hosted, ServerProcess, write_map
from overtick.files.home import data_dir
from overtick.files.keys import read_identity
from overtick_server.admin.console import ask

BANS = [{"target": f"{n:064x}", "name": f"cheat{n}", "reason": "aim " * 25 + "END"} for n in range(200)]
BAN_LINES = [f"{ban['target']} {ban['name']} for good: {ban['reason']}" for ban in BANS]


def write_bans(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"version": 1, "bans": BANS}))


def read_in_chat(server, client, command):
    """Every page, found as a person would."""
    lines = []
    while command:
        page = server.say(client, command)
        assert len(page) <= 40
        footer = re.fullmatch(r"Page \d+ of \d+\. For the next: (.*)", page[-1])
        lines += page[:-1] if footer else page
        command = footer and footer[1]
    return lines


def test_a_player_can_read_the_name_of_every_map():
    server = Hosted()
    names = {write_map(f"the great hall-{number}").stem for number in range(400)}
    ann = server.join("Ann")
    assert names < set(", ".join(read_in_chat(server, ann, "/maps")).split(", "))
    assert server.say(ann, "/maps 9") == ["error: There is no page '9'. The last is 2."]


def test_an_admin_can_read_every_ban_in_chat_and_at_the_terminal():
    write_bans(data_dir() / "bans.json")
    server = Hosted()
    boss = server.join("Boss", identity=server.admin)
    assert " ".join(read_in_chat(server, boss, "/bans")) == " ".join(BAN_LINES)
    assert server.command("bans").splitlines() == BAN_LINES


@pytest.mark.sockets
def test_the_admin_command_gets_every_page_unless_it_names_one():
    write_bans(data_dir() / "server/bans.json")
    with ServerProcess() as server:
        address, key = ("127.0.0.1", server.port), read_identity(data_dir() / "server/key.json")
        assert ask(address, key, None, "bans")[0].splitlines() == BAN_LINES
        assert ask(address, key, None, "bans 2")[0].endswith("END\nPage 2 of 3. For the next: bans 3")

import logging

import pytest

from harness.hosting import Hosted, with_players
from overtick.net.reasons import Reason
from overtick.protocol.messages import ChooseTeam, Hello, Say
from overtick.sim.kinds import Team
from overtick_server.plugins import Role

USES = {
    **dict.fromkeys(("pause", "unpause", "shuffle", "lock", "unlock"), ""),
    "force": "Bob spectator",
    "set": "bots 3",
    "status": "",
    "say": "hello",
    "kick": "Bob",
    "ban": "Bob",
    "unban": "192.0.2.1",
    "bans": "",
    "mute": "Bob",
    "unmute": "Bob",
    "map": "two",
    "mode": "tdm",
    "bots": "2",
    "restart": "",
    "reload": "",
}


def test_a_player_who_is_not_an_admin_can_run_no_admin_command():
    server = Hosted()
    server.command("ban 192.0.2.1")
    ann, bob = server.join("console"), server.join("Bob")
    instance = server.host.instance
    commands = server.server.plugins.usable_commands(Role.ADMIN)
    assert set(commands) - set(USES) == {"help", "maps", "vote", "yes", "no"}
    for name, words in USES.items():
        who = "an admin" if commands[name].role is Role.ADMIN else "an admin or a moderator"
        assert server.say(ann, f"/{name.upper()} {words}") == [f"error: Only {who} can use {name}."]
        server.run(1.7)
    assert server.host.instance is instance
    assert (bob.session.end_reason, list(bob.session.chat)) == (None, [])
    assert server.command("bans") == "192.0.2.1/32 for good"


def test_a_console_that_is_not_an_admin_is_refused_even_with_the_password():
    server = Hosted('map = "one"\npassword = "open"')
    reason, text = server.server.admin.access.refusal(b"k" * 32, "::1", Hello("", "open", console=True), 0.0)
    assert reason is Reason.KICKED
    assert (b"k" * 32).hex() in text


def test_chat_and_commands_cannot_forge_a_line_of_the_log(caplog):
    caplog.set_level(logging.INFO)
    server, ann = with_players("Ann\n%s\x1b[2J")
    for text in ("hi %d\r\nINFO forged\x1b[1m", "/kick \u2028\x1b[1mBob"):
        ann.session.send(Say(text))
    server.run(0.3)

    assert [line for line in caplog.messages if not line.isprintable()] == []
    assert sum("forged" in line or "Bob" in line for line in caplog.messages) == 2


def test_an_admin_commands_from_chat_and_it_is_logged(caplog):
    caplog.set_level(logging.INFO)
    server = Hosted()
    boss, bob = server.join("Boss", identity=server.admin), server.join("Bob %s O'Neil")
    assert server.say(boss, '/kick "bob %s" too loud') == ["Kicked Bob %s O'Neil."]
    ending = bob.session.end_reason
    assert (ending.reason, ending.text) == (Reason.KICKED, "You were kicked: too loud")
    assert f"admin command by Boss ({server.admin.public.hex()}): kick bob %s too loud" in caplog.text


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("fly", "no command 'fly'"),
        ("kick", "Usage: kick PLAYER"),
        ("kick an", "names 2 people here. Choose from: #1 Ann, #2 Dan"),
        ("ban Ann 3days", "not a length of time"),
        ("mute Ann soon", "not a length of time"),
        ("unban Ann", "names no bans"),
        ("map nowhere", "no map 'nowhere'"),
        ("mode ctf", "cannot be played as ctf"),
        ("mode chess", "allowed: dm, tdm"),
        ("bots 999", "<= 128"),
        ("vote map two", "Only a player"),
    ],
)
def test_a_mistyped_command_says_why_and_changes_nothing(line, answer):
    server, *_ = with_players("Ann", "Dan")
    instance = server.host.instance
    reply = server.command(line)
    assert reply.startswith("error: ")
    assert answer in reply
    assert (server.host.instance, len(server.host.players())) == (instance, 2)


def test_map_mode_restart_and_bots_take_the_players_along():
    server, ann = with_players("Ann")
    assert server.command("map TWO") == "Now playing dm on two."
    assert server.command("mode tdm") == "Now playing tdm on two."
    server.until(lambda: ann.match and ann.session.map_info.rules.mode == "tdm")
    first_tick = ann.session.map_info.tick
    server.command("restart")
    server.until(lambda: ann.match and ann.session.map_info.tick > first_tick)
    server.command("say five  minutes")
    assert ann.session.chat[-1].text == "five minutes"
    server.command("bots 3 5")
    assert "tdm on two" in server.command("status")
    assert server.server.status().bots == 3


def test_a_ban_by_key_holds_from_any_address_until_it_expires():
    server, bob = with_players("Bob")
    server.command("ban bob 2h cheating")
    assert bob.session.end_reason.text == "You are banned from this server for 2h: cheating"
    assert server.refusal("192.0.2.5", identity=bob.identity).reason is Reason.BANNED
    assert server.refusal(name="Ann") is None
    server.now_s += 7200
    assert server.refusal(identity=bob.identity) is None


@pytest.mark.parametrize(
    ("target", "inside", "outside"),
    [
        ("192.0.2.5", "192.0.2.5", "192.0.2.6"),
        ("192.0.2.9/24", "192.0.2.200", "2001:db8::1"),
        ("2001:DB8::1", "2001:db8::ffff", "2001:db8:0:1::1"),
    ],
)
def test_a_ban_by_address_holds_for_any_key_but_an_admins_until_it_is_lifted(target, inside, outside):
    server = Hosted()
    server.command(f"ban {target}")
    assert server.refusal(inside).reason is Reason.BANNED
    assert server.refusal(outside) is None
    assert server.refusal(inside, identity=server.admin) is None
    server.command(f"unban {target}")
    assert server.refusal(inside) is None


def test_wrong_passwords_are_limited_for_each_address():
    server = Hosted('map = "one"\npassword = "sésame"\ngreeting = "Welcome!"')
    assert server.refusal().text == "This server needs a password."
    assert {server.refusal(password="guess").text for _ in range(5)} == {"Wrong password."}
    assert "Too many" in server.refusal(password="sésame").text
    assert server.refusal("192.0.2.5", password="sésame") is None
    assert server.refusal(identity=server.admin) is None
    server.now_s += 30
    assert server.join(password="sésame").session.chat[0].text == "Welcome!"


def test_a_reload_applies_good_settings_and_keeps_the_old_for_bad_ones():
    server, ann = with_players("Ann", settings='map = "one"\nname = "Old"')
    for bad in ('name = "New"\nmap = "gone"', 'name = "New"\nbot = 3'):
        server.write(bad)
        assert server.command("reload").startswith("error: ")
        assert server.server.status().name == "Old"
    server.write('map = "one"\nname = "New"\npassword = "x"\nport = 5')
    assert server.command("reload") == "Reloaded the settings. These need a restart: port."
    assert server.server.status().name == "New"
    assert server.refusal().reason is Reason.PASSWORD
    assert ann.session.end_reason is None


def test_a_mute_outlasts_joining_again_and_then_ends():
    server, bob = with_players("Bob")
    server.command("mute bob 5s")
    bob = server.join("Rob", identity=bob.identity)
    assert server.say(bob, "hello") == ["You are muted for 5s."]
    server.run(5)
    assert server.say(bob, "hello") == ["hello"]


def test_a_chat_flood_reaches_no_one_past_its_first_lines():
    server, ann, bob = with_players("Ann", "Bob")
    for number in range(50):
        bob.session.say(f"spam {number}")
    server.run(2.1)
    assert len(ann.session.chat) == 5
    assert server.say(bob, "sorry") == ["sorry"]


@pytest.mark.parametrize(("keeps_key", "burst", "per_s"), [(True, 5, 0.5), (False, 20, 1)])
def test_joining_again_gains_no_lines_of_chat(keeps_key, burst, per_s):
    server = Hosted()
    ann, identity, began_s = server.join("Ann"), None, server.now_s
    for _ in range(8):
        bob = server.join("Bob", identity=identity)
        identity = bob.identity if keeps_key else None
        for _ in range(5):
            bob.session.say("spam")
        server.step(4)
        bob.session.close()
        server.step(4)
    heard = sum(line.text == "spam" for line in ann.session.chat)
    assert burst <= heard <= burst + (server.now_s - began_s) * per_s


def test_a_household_can_all_chat_though_one_of_them_floods():
    server = Hosted()
    household = [server.join() for _ in range(4)]
    for client, lines in zip(household, (50, 5, 5, 5), strict=True):
        for _ in range(lines):
            client.session.say("gg")
        server.step(8)
    assert [line.text for line in household[-1].session.chat] == ["gg"] * 20


def test_an_idle_player_is_warned_and_dropped_though_the_map_changes():
    server, idle, busy = with_players("Idle", "Busy", settings='map = "one"\nidle_limit = 0.55')
    busy.intent.forward = 1
    server.run(16)
    assert "dropped as idle" in idle.session.chat[0].text
    server.command("restart")
    server.run(15)
    assert idle.session.end_reason is None
    server.run(3)
    assert (idle.session.end_reason.text, busy.session.end_reason) == ("You were idle for 33s.", None)


@pytest.mark.parametrize("settings", ['mode = "expedition"', "max_players = 4"])
def test_idle_spectators_may_stay_only_while_a_place_is_free(settings):
    server = Hosted(f'map = "one"\nidle_limit = 0.05\n{settings}')

    def spectator():
        client = server.join()
        client.session.send(ChooseTeam(Team.SPECTATOR))
        return client

    watchers = [spectator() for _ in range(3)]
    server.run(4)
    assert [client.session.end_reason for client in watchers] == [None] * 3
    spectator()
    assert server.refusal().reason is Reason.FULL
    server.run(4)
    assert server.refusal() is None
    assert server.server.status().max_players == 4


def test_help_says_how_to_type_each_command_and_what_it_does():
    server, ann = with_players("Ann")
    lines = server.say(ann, "/help")
    assert [line.split()[0].rstrip(":") for line in lines] == ["/help", "/maps", "/vote", "/yes", "/no"]
    assert server.say(ann, "/help /VOTE") == ["/vote kick PLAYER | map MAP [MODE]: calls a vote"]
    assert server.say(ann, "/help ban") == ["error: There is no command 'ban'. Try help."]
    assert "\nrestart: starts this match again\n" in server.command("help")

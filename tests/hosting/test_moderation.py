"""Moderators, places, teams, pausing, live settings and lasting mutes."""

from harness.hosting import Hosted, with_players
from overtick.net.identity import Identity
from overtick.net.reasons import Reason
from overtick.protocol.messages import ChooseTeam
from overtick.sim.kinds import Team

MODERATOR = Identity(b"m" * 32)
MODERATED = f'map = "one"\nmoderators = ["{MODERATOR.public.hex()}"]\n'


def teams(server, *clients):
    return [server.world.team_of(client.actor) for client in clients]


def test_a_moderator_kicks_players_but_cannot_ban_see_addresses_or_touch_an_admin():
    server, bob = with_players("Bob", settings=MODERATED)
    moderator, boss = server.join("Mo", identity=MODERATOR), server.join("Boss", identity=server.admin)
    assert server.say(moderator, "/ban Bob") == ["error: Only an admin can use ban."]
    assert server.say(moderator, "/kick Boss") == ["error: A moderator cannot do that to Boss."]
    assert "127.0.0.1" not in "".join(server.say(moderator, "/status"))
    server.say(moderator, "/kick Bob")
    assert (bob.status, boss.status) == ("ended", "playing")


def test_extra_places_only_watch_and_the_reserved_one_is_for_staff():
    server, ann = with_players(
        "Ann", settings=f"{MODERATED}max_players = 1\nspectator_slots = 1\nreserved_slots = 1"
    )
    bob = server.join("Bob")
    assert server.refusal().reason is Reason.FULL
    moderator = server.join("Mo", identity=MODERATOR)
    bob.session.send(ChooseTeam(Team.NONE))
    server.run(0.2)
    assert teams(server, ann, bob, moderator) == [Team.NONE, Team.SPECTATOR, Team.SPECTATOR]
    assert server.refusal(identity=server.admin).reason is Reason.FULL
    ann.session.close()
    server.run(0.2)
    bob.session.send(ChooseTeam(Team.NONE))
    server.run(0.2)
    assert teams(server, bob) == [Team.NONE]


def test_an_address_may_be_capped_and_its_player_can_still_reconnect():
    server, ann = with_players("Ann", settings='map = "one"\nplayers_per_address = 1')
    assert "at most 1 from one address" in server.refusal().text
    assert (server.refusal("192.0.2.9"), server.refusal(identity=ann.identity)) == (None, None)


def test_locked_teams_stay_as_they_were_forced_through_a_restart_and_a_shuffle_levels_them():
    server, *clients = with_players("Ann", "Bob", "Cy", "Di", settings='map = "one"\nmode = "tdm"')
    for line in ("lock", "force Bob red", "restart"):
        server.command(line)
    server.run(2)
    clients[0].session.send(ChooseTeam(Team.BLUE))
    late = server.join("Late")
    assert teams(server, *clients, late) == [Team.RED] * 3 + [Team.BLUE, Team.SPECTATOR]
    server.command("shuffle")
    assert sorted(teams(server, *clients)) == [Team.RED] * 2 + [Team.BLUE] * 2


def test_a_pause_holds_through_a_leave_and_ends_three_seconds_after_it_is_lifted():
    server, ann, bob, _ = with_players("Ann", "Bob", "Cy")
    server.command("pause")
    tick = server.world.tick
    bob.session.close()
    server.command("unpause")
    server.run(2.5)
    assert (server.world.tick, ann.session.paused) == (tick, True)
    server.run(1.5)
    assert (server.world.tick > tick, ann.session.paused) == (True, False)


def test_one_setting_changes_live_and_a_password_stays_out_of_the_log(caplog):
    server, _ = with_players("Ann")
    caplog.set_level("INFO")
    assert (server.command("set Fill-To 3"), len(server.world.players)) == ("fill_to is now 3.", 3)
    assert "did you mean 'skill'" in server.command("set skil 2")
    assert "only in the server's file" in server.command("set port 1")
    server.command("set password hunter2")
    assert (server.refusal().reason, "hunter2" in caplog.text) == (Reason.PASSWORD, False)


def test_a_mute_survives_a_restart():
    server, ann = with_players("Ann")
    server.command("mute Ann 1h")
    server.server.shut_down()
    server = Hosted()
    assert server.say(server.join("Renamed", identity=ann.identity), "hello") == ["You are muted for 60m."]

from harness.hosting import with_players, write_map
from overtick.net.reasons import Reason
from overtick.protocol.messages import Vote


def test_a_majority_kicks_a_player_who_cannot_dodge_it_by_leaving():
    server, ann, bob, cat, dan = with_players("Ann", "Bob", "Cat", "Dan the Man")
    server.say(ann, "/vote kick dan the man")
    server.say(ann, "/yes")
    server.say(dan, "/no")
    assert dan.session.end_reason is None
    dan.session.close()
    bob.session.send(Vote(0))
    server.run(0.5)
    assert cat.session.chat[-1].text == "Kick Dan the Man? The vote passed."
    assert server.refusal(identity=dan.identity).reason is Reason.BANNED


def test_one_player_cannot_kick_the_only_other():
    server, ann, bob = with_players("Ann", "Bob")
    server.say(ann, "/vote kick Bob")
    assert server.say(bob, "/no")[-1] == "Kick Bob? The vote failed."


def test_a_vote_goes_on_when_its_caller_leaves():
    server, ann, bob, cat = with_players("Ann", "Bob", "Cat")
    server.say(ann, "/vote map two tdm")
    ann.session.close()
    server.say(bob, "/yes")
    assert server.world.level.name == "one"
    server.say(cat, "/yes")
    assert (server.world.level.name, server.world.rules.mode) == ("two", "tdm")


def test_a_vote_that_is_ignored_fails_in_time_and_blocks_others_until_then():
    server, ann, bob = with_players("Ann", "Bob")
    server.say(ann, "/vote map two")
    assert server.say(bob, "/vote map three") == ["error: Another vote is under way."]
    server.run(30)
    assert (server.host.poll, server.world.level.name) == (None, "one")


def test_votes_cannot_be_called_without_end():
    server, ann = with_players("Ann")
    answers = [server.say(ann, "/vote map two")[0] for _ in range(3)]
    assert ["calls a vote" in answer for answer in answers] == [True, True, False]


def test_a_vote_cannot_name_a_path_or_an_admin():
    server, ann = with_players("Ann")
    server.join("Boss", identity=server.admin)
    assert "There is no map" in server.say(ann, f"/vote map {write_map('two').name}")[0]
    assert "There is no map" in server.say(ann, "/vote map ../maps/two")[0]
    assert "An admin cannot" in server.say(ann, "/vote kick Boss")[0]


def test_voting_can_be_turned_off():
    server, ann = with_players("Ann", settings='map = "one"\nvoting = false')
    assert server.say(ann, "/vote map two") == ["error: Voting is off on this server."]


def test_a_muted_player_can_vote_and_ask_but_not_call_a_vote():
    server, ann, bob = with_players("Ann", "Bob")
    server.command("mute bob 5m")
    assert server.say(bob, "/vote map three") == ["error: You are muted for 5m."]
    assert "three" in server.say(bob, "/maps")[0]
    server.say(ann, "/vote map two")
    server.say(bob, "/yes")
    assert server.world.level.name == "two"

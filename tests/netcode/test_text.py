import pytest
from msgspec.structs import replace

from harness.maps import box, entity
from harness.scenes import FLOOR, hall, kill
from harness.stepper import ENDLESS, Stepper
from overtick.net.link import Conditions
from overtick.protocol.messages import Say
from overtick.sim.events import Died, HintShown

TEXTS = [
    ("%s %(x)d {0} ##id <b>&", "%s %(x)d {0} ##id <b>&"),
    ("Żółć Привет 你好", "Żółć Привет 你好"),
    ("two\nlines\r\n\ttab", "two lines tab"),
    ("\x1b[2Jred\x07\x00\u202e", "[2Jred"),
]


@pytest.mark.parametrize(
    ("typed", "shown"), [*TEXTS, ("", "Player"), (" \n", "Player"), ("x" * 5000, "x" * 20)]
)
def test_a_name_stays_one_line_of_text(typed, shown):
    client = Stepper(hall()).join(typed)
    assert client.match.world.players[client.actor].name == shown[:20]


def test_players_of_the_same_name_are_told_apart():
    match = Stepper(hall())
    for name in ("Ada", "ada", "Ada (2)", "Ada"):
        match.join(name)
    names = [player.name for player in match.world.players.values()]
    assert names == ["Ada", "ada (2)", "Ada (2) (2)", "Ada (3)"]


@pytest.mark.parametrize(("typed", "shown"), [*TEXTS, ("y" * 400, "y" * 160), ("\n", None)])
def test_chat_stays_one_line_of_text_even_from_a_client_that_does_not_clean_it(typed, shown):
    match = Stepper(hall())
    speaker, listener = match.join("speaker"), match.join()
    speaker.session.send(Say(typed))
    match.step(8)
    assert [(line.name, line.text) for line in listener.session.chat] == [("speaker", shown)] * bool(shown)


def test_team_chat_reaches_the_team_alone():
    match = Stepper(hall(), replace(ENDLESS, mode="tdm"))
    clients = [match.join() for _ in range(3)]
    clients[0].session.say("go left", team_only=True)
    match.step(8)
    assert [len(client.session.chat) for client in clients] == [1, 0, 1]


def test_no_name_password_or_chat_can_be_read_on_the_wire():
    match = Stepper(hall())
    client, wire = match.connect("Wilhelmina", password="swordfish"), []
    for link in (client.up, client.down):
        link.send = lambda item, now_s, send=link.send: (wire.append(repr(item)), send(item, now_s))
    match.until(lambda: client.match)
    client.session.say("meet at the lift")
    match.until(lambda: client.session.chat)
    assert not any(secret in "".join(wire) for secret in ("Wilhelmina", "swordfish", "the lift"))


def hint_zone(classname, message, **keys):
    return entity(classname, box((-32, -32, 0), (32, 32, 96)), message=message, **keys)


@pytest.mark.parametrize(
    ("written", "shown"),
    [("語" * 390, "語" * 159 + "…"), ("🎯" * 400, "🎯" * 119 + "…"), ("x" * 400, "x" * 400)],
    ids=["cjk", "emoji", "ascii"],
)
def test_a_long_hint_is_cut_to_fit_a_datagram(written, shown):
    match = Stepper(hall(hint_zone("trigger_hint", written)))
    client = match.join()
    match.put(client, (0, 0, FLOOR))
    assert ([hint.text for hint in client.saw(HintShown)], client.session.end_reason) == ([shown], None)
    assert max(match.sent) <= 1200


def test_a_hint_that_repeats_every_tick_holds_up_no_other_event_and_no_ballot():
    match = Stepper(hall(hint_zone("trigger_multiple", "x" * 400, wait=0.01)))
    reader, killer, victim = match.join(conditions=Conditions(0.05)), match.join(), match.join()
    match.put(reader, (0, 0, FLOOR))
    match.run(1)
    match.host.open_poll("語" * 400, ["語" * 60] * 8, 1000)
    kill(killer, victim)
    match.run(0.3)
    assert len(reader.saw(Died)) == 1
    assert len(reader.match.world.ballots[0].options) == 8


def test_text_that_is_not_unicode_reaches_a_player_with_a_mark_in_its_place():
    match = Stepper(hall())
    client = match.join()
    match.host.announce("caf\udce9.map")
    match.host.open_poll("Play caf\udce9?", ["Yes", "No"], 1000)
    match.step(8)
    assert (client.session.chat[0].text, client.match.world.ballots[0].question) == ("caf?.map", "Play caf??")

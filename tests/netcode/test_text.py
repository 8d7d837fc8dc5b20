import pytest
from msgspec.structs import replace

from harness.scenes import hall
from harness.stepper import ENDLESS, Stepper
from overtick.protocol.messages import Say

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
    assert client.play.world.players[client.actor].name == shown[:20]


def test_players_of_the_same_name_are_told_apart():
    match = Stepper(hall())
    for name in ("Ada", "ada", "Ada (2)", "Ada"):
        match.join(name)
    assert [player.name for player in match.world.players.values()] == [
        "Ada",
        "ada (2)",
        "Ada (2) (2)",
        "Ada (3)",
    ]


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
    match.until(lambda: client.play)
    client.session.say("meet at the lift")
    match.until(lambda: client.session.chat)
    assert not any(secret in "".join(wire) for secret in ("Wilhelmina", "swordfish", "the lift"))

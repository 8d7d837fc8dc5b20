"""File names and other outside text in the server's messages."""

import sys

import pytest

from harness.hosting import Hosted, write_map
from overtick.protocol.messages import Chat, decode_from_server, encode
from overtick_server.config import Config, RotationEntry

NOT_UTF8 = "caf\udce9"  # What Python makes of a stray byte in a file name.
posix_name = pytest.mark.skipif(sys.platform == "win32", reason="only POSIX takes any bytes as a file name")


def write_named(name):
    path = write_map("unnamed")
    return path.rename(path.with_stem(name))


def test_text_that_is_not_unicode_can_be_put_in_any_message():
    assert decode_from_server(encode(Chat(NOT_UTF8))) == Chat("caf?")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        pytest.param(NOT_UTF8, "caf?", marks=posix_name),
        pytest.param("a\nb\x1b[2J", "a b[2J", marks=posix_name),
        ("cafe\u0301", "café"),
        ("x" * 250, "x" * 64),
    ],
    ids=["not utf-8", "control characters", "decomposed", "long"],
)
def test_a_map_with_an_odd_file_name_is_listed_voted_for_and_played(name, shown):
    server = Hosted()
    write_named(name)
    ann, boss = server.join("Ann"), server.join("Boss", identity=server.admin)

    assert shown in " ".join(server.say(ann, "/maps"))
    assert shown in " ".join(server.say(boss, "/map typo"))
    server.say(ann, f'/vote map "{shown}"')
    server.say(boss, "/yes")
    server.until(lambda: ann.match and ann.session.map_info.name == shown)
    assert server.say(boss, "/mode tdm") == [f"Now playing tdm on {shown}."]


@posix_name
def test_the_end_of_match_vote_can_offer_a_map_whose_name_is_not_utf8():
    server = Hosted('rotation = [{ map = "one" }, { map = "two" }]')
    rotation = [RotationEntry("one"), RotationEntry(str(write_named(NOT_UTF8)))]
    server.server.map_cycle.configure(Config(rotation=rotation))
    assert server.server.map_cycle.vote_options(1) == ["caf?", "one"]


def test_a_missing_map_is_answered_briefly_however_many_there_are():
    server = Hosted()
    for number in range(300):
        write_map(f"arena{number}")
    answer = server.command("map typo")
    assert len(answer) < 400
    assert answer.endswith(" more")

import json

import msgspec
import pytest

from overtick.errors import UserError
from overtick.net import listing
from overtick.net.listing import Announcement, parse_list_url
from overtick_server.server_list.registry import Registry

KEY = "-".join(["abcd"] * 8)


def announcement(**changes):
    plain = {"name": "Attic", "map": "spire", "mode": "dm", "players": 3, "max_players": 8, "port": 28128}
    return Announcement(**plain | {"token": "0" * 32} | changes)


def listed(registry):
    return json.loads(registry.document())


def test_a_port_is_challenged_when_new_when_another_claims_it_and_once_a_minute():
    registry, challenged_s = Registry(), []
    for now_s in range(0, 135, 5):
        if needed := registry.needs_challenge("192.0.2.1", announcement(), now_s):
            challenged_s.append(now_s)
        registry.put("192.0.2.1", announcement(), now_s, answered=needed)
    assert challenged_s == [0, 65, 130]
    assert registry.needs_challenge("192.0.2.1", announcement(token="1" * 32), 131)


def test_a_silent_server_is_dropped_and_frees_its_place():
    registry = Registry(per_address_max=1)
    registry.put("192.0.2.1", announcement(), 0, answered=True)
    registry.drop_silent(19)
    assert len(listed(registry)) == 1
    registry.drop_silent(21)
    registry.put("192.0.2.1", announcement(port=2000), 21, answered=True)
    assert [each["address"] for each in listed(registry)] == ["192.0.2.1:2000"]


@pytest.mark.parametrize(
    ("host", "port", "problem"),
    [
        ("2001:db8::ffff", 2000, "at most 1 servers from 2001:db8::/64"),
        ("192.0.2.1", 53, "only game ports from 1024 up"),
    ],
)
def test_limits_are_checked_before_any_challenge(host, port, problem):
    registry = Registry(per_address_max=1)
    registry.put("2001:db8::1", announcement(), 0, answered=True)
    with pytest.raises(UserError, match=problem):
        registry.needs_challenge(host, announcement(port=port), 0)


def test_a_full_list_keeps_its_servers_even_if_a_newcomer_has_answered():
    registry = Registry(servers_max=1)
    assert registry.needs_challenge("192.0.2.2", announcement(), 0)
    registry.put("192.0.2.1", announcement(), 0, answered=True)
    with pytest.raises(UserError, match="full"):
        registry.put("192.0.2.2", announcement(), 0, answered=True)
    registry.put("192.0.2.1", announcement(players=4), 5, answered=False)
    assert [each["players"] for each in listed(registry)] == [4]


def test_names_stay_text_and_the_link_leads_to_the_announcer():
    registry = Registry()
    said = announcement(name='</b>"\x1b[2J\n\u202e%s', web_port=80, fingerprint=KEY)
    registry.put("2001:db8::1", said, 0, answered=True)
    (server,) = listed(registry)
    assert (server["name"], server["web"]) == ('</b>"[2J %s', f"http://[2001:db8::1]:80/#{KEY}")


def test_the_longest_entries_fit_the_limits_of_both_ends():
    texts = dict.fromkeys(("name", "map", "mode", "version"), "😀" * 64)
    said = announcement(**texts, players=255, max_players=255, bots=255, fingerprint=KEY, web_port=65535)
    registry = Registry()
    registry.put(":".join(["abcd"] * 8), said, 0, answered=True)
    assert len(json.dumps(msgspec.to_builtins(said))) <= listing.ANNOUNCEMENT_BYTES_MAX
    assert len(registry.document()) * listing.SERVERS_MAX <= listing.DOCUMENT_BYTES_MAX


def test_a_server_answers_only_the_challenges_of_its_own_announcements_and_with_fewer_bytes():
    token, nonce = b"t" * 16, b"n" * 16
    challenge = listing.CHALLENGE + token + nonce
    assert listing.answer_challenge(challenge, {token}) == b"\xff\xff\xff\xffl" + nonce
    assert listing.answer_challenge(challenge, {b"u" * 16}) is None
    assert listing.answer_challenge(challenge[:-1], {token}) is None


@pytest.mark.parametrize(
    "text", ["https://list.example/a", " HTTPS://List.Example/a/ \r\n", "https://list.example/a/servers"]
)
def test_a_lists_url_is_read_as_people_paste_it(text):
    assert parse_list_url(text) == "https://list.example/a"


@pytest.mark.parametrize(
    "text", ["", "list.example", "file:///etc/passwd", "http://", "http://a:x", "http://a@b", "http://a/\nb"]
)
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(UserError, match="Write it like https://"):
        parse_list_url(text)

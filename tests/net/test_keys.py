import stat
import sys

import pytest

from overtick.errors import UserError
from overtick.files.keys import SlotIdentity, known_key, known_servers_path, remember_key, slot_key_path
from overtick.net.address import format_address, parse_address


def key_of(slot):
    held = SlotIdentity(slot)
    held.release()
    return held.identity.public


def test_each_slot_keeps_its_own_private_identity():
    assert key_of(1) == key_of(1) != key_of(2)
    if sys.platform != "win32":  # There the user's folders are private, and files have no such bits.
        assert stat.S_IMODE(slot_key_path(1).stat().st_mode) == 0o600


def test_a_second_window_on_a_slot_takes_a_temporary_identity():
    first = SlotIdentity(1)
    second = SlotIdentity(1)
    assert second.identity.public != first.identity.public
    assert "in use" in second.problem
    first.release()
    assert key_of(1) == first.identity.public


def test_a_version_1_key_file_opens_even_after_notepad():
    slot_key_path(1).parent.mkdir(parents=True)
    slot_key_path(1).write_bytes(b'\xef\xbb\xbf{"version": 1,\r\n"secret": "' + b"01" * 32 + b'"}\r\n')
    assert key_of(1).hex().startswith("a4e09292b651c278")


@pytest.mark.parametrize(
    "content", ['{"version": 1, "sec', '{"version": 2}', '{"version": 1, "secret": "x"}']
)
def test_an_unusable_key_file_is_named_and_kept(content):
    slot_key_path(1).parent.mkdir(parents=True)
    slot_key_path(1).write_text(content)
    assert str(slot_key_path(1)) in SlotIdentity(1).problem
    assert slot_key_path(1).read_text() == content


def test_play_goes_on_where_no_key_can_be_kept(home):
    (home / "data").write_text("not a folder")
    held = SlotIdentity(1)
    held.release()
    assert held.problem
    assert known_key(("example.org", 1)) is None


def test_servers_are_remembered_by_host_and_port():
    remember_key(("example.org", 1), b"a" * 32)
    remember_key(("::1", 1), b"b" * 32)
    remember_key(("example.org", 1), b"c" * 32)
    servers = [("example.org", 1), ("::1", 1), ("::1", 2)]
    assert [known_key(server) for server in servers] == [b"c" * 32, b"b" * 32, None]


def test_a_damaged_list_of_servers_is_never_overwritten():
    remember_key(("example.org", 1), b"a" * 32)
    cut = known_servers_path().read_bytes()[:-9]
    known_servers_path().write_bytes(cut)
    with pytest.raises(UserError, match=r"known-servers\.json"):
        remember_key(("example.org", 2), b"b" * 32)
    assert known_servers_path().read_bytes() == cut


@pytest.mark.parametrize(
    ("text", "address"),
    [
        (" Example.ORG ", "example.org:28128"),
        ("192.0.2.1:5", "192.0.2.1:5"),
        ("::1", "[::1]:28128"),
        ("[2001:db8::1]:5", "[2001:db8::1]:5"),
    ],
)
def test_addresses_are_read_as_people_write_them(text, address):
    assert format_address(parse_address(text)) == address


@pytest.mark.parametrize("text", ["", ":5", "a:b", "a:65536", "[::1", "udp://a", "a/b", "me@a", "a:1:2"])
def test_what_is_not_an_address_is_refused_with_the_forms_that_are(text):
    with pytest.raises(UserError, match="HOST:PORT"):
        parse_address(text)

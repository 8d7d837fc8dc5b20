import re
import sys
from pathlib import Path

import pytest

from harness.hosting import write_map
from overtick.errors import UserError
from overtick_server.config import KEYS, Config, ConfigSources, RotationEntry
from overtick_server.maps.rotation import read_checked

EXAMPLE = Path(__file__).parents[2] / "docker/server.example.toml"
posix_users = pytest.mark.skipif(sys.platform == "win32", reason="there ~user is guessed, not looked up")


@pytest.fixture
def sources(tmp_path):
    def make(text="", environment=None, **flags):
        (tmp_path / "server.toml").write_bytes(text.encode())
        return ConfigSources(tmp_path / "server.toml", environment or {}, flags)

    return make


def test_the_example_gives_the_defaults_and_names_every_key():
    assert ConfigSources(EXAMPLE, {}, {}).read() == Config()
    assert [key for key in KEYS if not re.search(rf"{key} = |\[{key}\.", EXAMPLE.read_text())] == []


def test_flags_win_over_variables_which_win_over_the_file(sources):
    environment = {"OVERTICK_BOTS": "2", "OVERTICK_PORT": "2", "OVERTICK_SKILL": "", "OVERTICK_HOME": "x"}
    config = sources("skill = 1\nbots = 1\nport = 1", environment, port="3").read()
    assert (config.skill, config.bots, config.port, config.max_players) == (1, 2, 3, 16)


def test_a_snapshot_rate_may_be_a_number_or_text_and_a_wrong_one_is_told_the_choices(sources):
    assert sources("snapshot_rate = 64").read().snapshot_rate == 64
    assert sources("", {"OVERTICK_SNAPSHOT_RATE": "32"}).read().snapshot_rate == 32
    with pytest.raises(UserError, match=r"line 1: snapshot_rate: unknown value '60'.*allowed: 32, 64, 128"):
        sources("snapshot_rate = 60").read()


def test_lists_can_be_variables(sources):
    environment = {"OVERTICK_ROTATION": "one, two:CTF,", "OVERTICK_ADMINS": f"{'a' * 64}, {'B' * 64}"}
    config = sources("", environment).read()
    assert config.rotation == [RotationEntry("one"), RotationEntry("two", "ctf")]
    assert config.admins == ["a" * 64, "B" * 64]


def test_a_rotation_may_be_names_in_the_file_as_in_a_variable(sources):
    config = sources(r"""rotation = ["one", "two:CTF", 'D:\maps\a.map', { map = "three" }]""").read()
    entries = [("one",), ("two", "ctf"), (r"D:\maps\a.map",), ("three",)]
    assert config.rotation == [RotationEntry(*entry) for entry in entries]


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\r\r\n"])
def test_a_file_from_notepad_reads_like_a_clean_one(sources, line_end):
    text = '\ufeffName = "Café"\r\n\r\nMODE = "CTF"\r\n[[rotation]]\r\nMap = "one"\r\nmode = "Duel"\r\n'
    text = text.replace("\r\n", line_end)
    assert sources(text).read() == Config(name="Café", mode="ctf", rotation=[RotationEntry("one", "duel")])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("bots = 1\nmax_player = 3", ["line 2", "max_player", "'max_players'"]),
        ("\n\nmax_players = 129", ["line 3", "max_players", "128"]),
        ('mode = "dn"', ["mode", "dm, tdm"]),
        ('rotation = [{ map = "one", mode = "x" }]', ["rotation", "dm, tdm"]),
        ('\nadmins = ["abc"]', ["line 2", "admins", "--show-key"]),
        ('http = "a:b"', ["http", "HOST:PORT"]),
        ("time_limit = nan", ["time_limit"]),
        ("version = 2", ["newer"]),
        ("Version = 2", ["newer"]),
        ('# Set it, name = "x"\nname = "a"\nName = "b"', ["line 3: Name: already given as 'name' on line 2"]),
        ('name = "cut', ["line 1"]),
        pytest.param(
            'maps_folder = "~no-such-user/maps"',
            ["maps_folder", "home folder ~no-such-user"],
            marks=posix_users,
        ),
        pytest.param(
            'key_file = "~no-such-user/key.json"',
            ["key_file", "home folder ~no-such-user"],
            marks=posix_users,
        ),
        ('map = "~no-such-user/a.map"', ["no map '~no-such-user/a.map'"]),
        ('maps_folder = "nowhere"', ["maps_folder", "not a folder"]),
        ('rotation = [{ map = "one" }, { map = "none" }]', ["rotation", "'none'", "foundry"]),
        ('map = "one"\nmode = "ctf"', ["map", "ctf", "flag"]),
    ],
)
def test_a_mistake_is_named_with_its_file_its_key_and_what_is_allowed(sources, text, words):
    write_map("one")
    with pytest.raises(UserError) as error:
        read_checked(sources(text))
    assert [word for word in ["server.toml", *words] if word not in str(error.value)] == []


@pytest.mark.parametrize(
    ("environment", "flags", "message"),
    [
        ({"OVERTICK_BOTS": "many"}, {}, "OVERTICK_BOTS: Expected int"),
        ({"OVERTICK_PASWORD": "x"}, {}, "Did you mean OVERTICK_PASSWORD"),
        ({"OVERTICK_PASSWORD": "caf\udce9"}, {}, "OVERTICK_PASSWORD: not UTF-8"),
        ({}, {"max_players": "0"}, "--max-players: Expected int >= 1"),
    ],
)
def test_a_wrong_variable_or_flag_is_named(sources, environment, flags, message):
    with pytest.raises(UserError, match=message):
        sources("", environment, **flags).read()


@pytest.mark.parametrize(
    ("before", "rest", "advice"),
    [
        ("instagib = ", "True", "instagib takes true or false"),
        ("mode = ", "ctf", 'mode takes one of "dm", "tdm", "duel", "ctf"'),
        ("name = ", "“Café”", "this is a left double quotation mark; name takes text in straight quotes"),
        ("name =", '\xa0"x"', "this is a no-break space; name takes text"),
        ("time_limit = 7", ",5", "time_limit takes a number from 0 to 1440, with a point"),
        ("score_limit = 20 ", "frags", "score_limit takes a whole number from 0 to"),
        ("Bots", ": 4", "Bots takes a whole number from 0 to 128"),
        ('maps_folder = "D:\\m', 'aps"', "backslashes need single quotes"),
        ("", "// a comment", "each line is key = value"),
        ("skill = 2", "", "this was already given above"),
    ],
)
def test_a_syntax_error_shows_its_line_points_at_the_place_and_says_what_the_key_takes(
    sources, before, rest, advice
):
    with pytest.raises(UserError) as error:
        sources(f"skill = 1\r\n{before}{rest}\r\nlives = 1\r\n").read()
    place, line, pointer = str(error.value).splitlines()
    assert f"server.toml, line 2, column {len(before) + 1}: " in place
    assert line == f"    {before}{rest}".replace("\xa0", " ")
    assert pointer.startswith(f"    {' ' * len(before)}^ {advice}")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('rotation = [\n"one",\n two\n]', "rotation takes a list"),
        ("[[rotation]]\nmode = dm", "mode takes one of"),
    ],
)
def test_a_syntax_error_inside_a_list_is_told_by_its_key(sources, text, advice):
    with pytest.raises(UserError, match=advice):
        sources(text).read()


def test_a_syntax_error_shows_no_password_and_no_endless_line(sources):
    with pytest.raises(UserError, match=r"password = \*+\n") as error:
        sources(f"password = {'hunter2' * 999}").read()
    assert len(str(error.value)) < 500


@pytest.mark.parametrize("setting", ["maps_folder = {}", "key_file = {}", "map = {}", "rotation = [{}]"])
def test_a_windows_path_in_double_quotes_is_told_that_it_needs_single_ones(sources, setting):
    with pytest.raises(UserError, match="backslashes need single quotes") as error:
        read_checked(sources(setting.format(r'"D:\temp\new"')))
    assert str(error.value).isprintable()


def test_a_relative_folder_of_maps_starts_at_the_file(sources, tmp_path):
    (tmp_path / "mine").mkdir()
    write_map("one").rename(tmp_path / "mine/Yard.MAP")
    _, loaded_map = read_checked(sources('maps_folder = "mine"\nmap = "yard"'))
    assert (loaded_map.level.name, loaded_map.mode) == ("Yard", "dm")

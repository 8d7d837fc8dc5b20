"""The Internet tab's real screens, with lists and servers in memory. Then the real download, on loopback."""

import gzip
import json
from types import SimpleNamespace

import pytest

from harness.hosting import wait_for
from harness.lists import BAD_LISTS, fake_list, reply
from overtick.errors import UserError
from overtick.net import a2s
from overtick.net.listing import DOCUMENT_BYTES_MAX
from overtick_client.connect.server_lists import parse_document
from overtick_client.connect.targets import Join
from overtick_client.platform.desktop.download import HttpDownload
from overtick_client.profile.profiles import Profiles

URL = "https://list.example"


def entry(name, port, **changes):
    plain = {"address": f"192.0.2.1:{port}", "name": name, "map": "spire", "mode": "dm", "max_players": 8}
    return plain | {"players": 0} | changes


class Network:
    """The platform's clock, downloads and query socket. A server's ping is its port less 2000, up to 999."""

    def __init__(self):
        self.documents, self.fetched, self.pinged, self._answers, self.time_s = {}, [], [], [], 0.0

    def now_s(self):
        return self.time_s

    def download(self, url, bytes_max, parse):
        self.fetched.append(url)
        entries = self.documents.get(url.removesuffix("/servers"))
        result = None if entries is None else parse(json.dumps(entries).encode(), "192.0.2.9")
        return SimpleNamespace(result=result, failure="It is down." * (result is None), stop=lambda: None)

    def send(self, datagram, address):
        self.pinged.append(address)
        if address[1] < 3000:
            self._answers.append((address, self.time_s + (address[1] - 2000) / 1000))

    def receive(self):
        info = a2s.encode_info(a2s.InfoReply("", "", "", 0, 0, 0, False, ""), b"l")
        due = [answer for answer in self._answers if answer[1] <= self.time_s]
        self._answers = [answer for answer in self._answers if answer not in due]
        return [(info, address, self.time_s - arrived_s) for address, arrived_s in due]

    def close(self):
        pass


NETWORK = Network()
IN_MEMORY = {"clock": NETWORK, "start_download": NETWORK.download, "open_query_socket": lambda: NETWORK}
in_memory = pytest.mark.parametrize("screen", [IN_MEMORY], indirect=True, ids=[""])
SERVERS = [
    entry("Near", 2010, players=4, bots=4),
    entry("Busy", 2060, players=5, map="foundry"),
    entry("Far", 2300, players=6, mode="ctf"),
    entry("Full", 2020, players=8),
    entry("Locked", 2030, players=7, locked=True),
    entry("Mute", 3000, players=3),
]


def open_tab(screen, servers=SERVERS, lists=(URL,)):
    NETWORK.__init__()
    NETWORK.documents[URL] = servers
    profiles = Profiles()
    profiles.current.servers.value.lists = list(lists)
    screen.open(lambda: screen.gui.main.draw(profiles))
    screen.click("JOIN A SERVER")
    assert not NETWORK.fetched
    screen.click("INTERNET")
    wait(screen, 1)
    return profiles


def wait(screen, seconds):
    for _ in range(seconds * 3):
        NETWORK.time_s += 1 / 3
        screen.frames(1)


def names(screen):
    shown = [each["name"] for each in SERVERS if each["name"] in screen.words]
    return sorted(shown, key=lambda name: screen.words[name][1])


@in_memory
def test_with_no_list_nobody_is_contacted_and_a_list_can_be_added_kept_and_removed(screen):
    profiles = open_tab(screen, lists=())
    assert screen.shows("the project runs none")
    assert screen.shows("overtick-list --http")
    for text in ("list.example", f"{URL}/"):
        assert not NETWORK.fetched
        screen.click("A list's URL")
        screen.type(text)
        screen.press("return")
        assert screen.shows("is not the URL of a list") == (text == "list.example")
    assert len(names(screen)) == 6
    profiles.save()
    assert Profiles().current.servers.value.lists == [URL]

    screen.click("LISTS")
    screen.click("REMOVE")
    assert screen.shows("no server list yet")


@in_memory
def test_one_click_joins_and_nothing_is_read_once_the_page_has_closed(screen):
    open_tab(screen)
    wait(screen, 3)
    assert {"foundry", "Capture the flag", "0/8", "4", "60 ms", "No answer"} <= set(screen.words)
    screen.click("Far")
    fetched = len(NETWORK.fetched)
    wait(screen, 5)
    assert (screen.choices, len(NETWORK.fetched)) == ([Join("192.0.2.1:2300")], fetched)


@in_memory
def test_a_heading_sorts_and_then_reverses(screen):
    open_tab(screen)
    assert names(screen) == ["Full", "Locked", "Far", "Busy", "Mute", "Near"]
    screen.click("PING")
    assert names(screen) == ["Near", "Full", "Locked", "Busy", "Far", "Mute"]
    screen.click("SERVER")
    screen.click("SERVER")
    assert names(screen) == ["Near", "Mute", "Locked", "Full", "Far", "Busy"]


@in_memory
def test_filters_add_up(screen):
    open_tab(screen)
    for label, hidden in (
        ("Not empty", "Near"),
        ("Not full", "Full"),
        ("Not locked", "Locked"),
        ("Mode", "Far"),
    ):
        before = set(names(screen))
        screen.click(label)
        assert before - set(names(screen)) == {hidden}
    screen.click("Search")
    screen.type("FOUND")
    assert (names(screen), screen.shows("1 of 6 servers")) == (["Busy"], True)


@in_memory
def test_the_best_is_open_has_answered_and_has_people_without_much_ping(screen):
    open_tab(screen)
    screen.click("JOIN THE BEST")
    assert screen.choices == [Join("192.0.2.1:2060")]
    NETWORK.documents[URL] = SERVERS[3:]
    screen.click("JOIN A SERVER")
    wait(screen, 1)
    screen.click("JOIN THE BEST")
    assert (len(screen.choices), screen.shows("No open server")) == (1, True)


@in_memory
def test_the_tab_follows_the_list_and_one_list_that_is_down_spoils_no_other(screen):
    open_tab(screen, lists=("http://down.example", URL, "edited by hand"))
    assert (len(names(screen)), screen.shows("2 lists cannot be read")) == (6, True)
    NETWORK.documents[URL] = SERVERS[:1]
    wait(screen, 3)
    assert names(screen) == ["Near"]
    screen.click("LISTS")
    assert {"It is down.", "1 server"} <= set(screen.words)


@in_memory
def test_a_long_list_is_pinged_slowly_and_only_in_part(screen):
    open_tab(screen, [entry("x", 2001, address=f"10.0.{n // 250}.{n % 250 + 1}:2001") for n in range(1000)])
    assert len(NETWORK.pinged) <= 75
    wait(screen, 10)
    assert len(NETWORK.pinged) == 256


def test_a_list_on_the_internet_cannot_name_local_hosts_or_names_to_look_up():
    hosts = (
        "11.0.0.1:2000",
        "192.168.1.1:2000",
        "127.0.0.1:2000",
        "[::ffff:10.0.0.1]:2000",
        "224.0.0.1:2000",
    )
    others = ("11.0.0.1:53", "host.example:2000", "")
    document = json.dumps([entry("\x1b\n", 0, address=address) for address in (*hosts, *others)]).encode()
    assert [(at, info.name) for at, info in parse_document(document, "11.0.0.2").items()] == [
        (("11.0.0.1", 2000), "")
    ]
    assert ("192.168.1.1", 2000) in parse_document(document, "192.168.1.2")
    with pytest.raises(UserError, match="length <= 10000"):
        parse_document(json.dumps([entry("x", 2000)] * 10_001).encode(), "11.0.0.2")


def download(url):
    started = HttpDownload(f"{url}/servers", DOCUMENT_BYTES_MAX, parse_document)
    wait_for(lambda: started.failure or started.result is not None)
    return started


@pytest.mark.sockets
def test_a_compressed_list_is_read():
    body = gzip.compress(json.dumps(SERVERS).encode())
    with fake_list(lambda: reply(body, "Content-Encoding: gzip")) as url:
        assert len(download(url).result) == 6
    assert download(url).failure.startswith("Cannot reach it")


@pytest.mark.sockets
@pytest.mark.parametrize(
    ("kind", "failure"),
    [
        ("slow", "No full answer within"),
        ("huge", "over the limit of 15 MB"),
        ("bomb", "over the limit of 15 MB"),
        ("malformed", "not a list of servers"),
        ("nested", "not a list of servers"),
        ("not HTTP", "not proper HTTP"),
        ("moved", "HTTP status 302. It points to http://127.0.0.1:9/"),
    ],
)
def test_a_bad_list_fails_with_its_cause(monkeypatch, kind, failure):
    monkeypatch.setattr("overtick_client.platform.desktop.download.TIMEOUT_S", 0.5 if kind == "slow" else 50)
    with fake_list(BAD_LISTS[kind]) as url:
        assert failure in download(url).failure

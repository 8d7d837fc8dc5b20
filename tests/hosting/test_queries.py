import random
import tracemalloc

import pytest

from harness.hosting import Hosted
from overtick.net import a2s
from overtick.net.reasons import Rejection
from overtick_server.io.queries import QueryResponder

ADDRESS = ("192.0.2.1", 5)
REQUESTS = [a2s.INFO_REQUEST, a2s.PLAYERS_REQUEST, a2s.RULES_REQUEST]


@pytest.fixture
def queries():
    server = Hosted(f'map = "one"\nname = "{"😀" * 64}"\nmax_players = 128')
    for number in range(128):
        server.host.instance.add_player(f"{number}" + "語" * 20)
    return QueryResponder(server.server.status, b"secret")


def challenge(queries, address=ADDRESS):
    return queries.answer(a2s.INFO_REQUEST, address, 0.0).removeprefix(a2s.CHALLENGE_REPLY)


def test_a_query_from_a_forged_address_gets_no_more_than_it_sent(queries):
    chance, stolen = random.Random(1), challenge(queries)
    answers = 0
    for _ in range(2000):
        whole = chance.choice(REQUESTS) + chance.choice([stolen, b"\xff" * 4, chance.randbytes(4)])
        request = whole[: chance.randint(4, 40)]
        answer = queries.answer(request, ("198.51.100.1", 5), 0.0)
        if answer is not Rejection.MALFORMED:
            answers += 1
            assert len(answer) <= len(request)
    assert answers > 1000


def test_queries_from_forged_addresses_leave_nothing_behind(queries):
    request = a2s.INFO_REQUEST + challenge(queries)
    tracemalloc.start()
    try:
        for number in range(2000):
            queries.answer(request, (f"10.0.{number // 256}.{number % 256}", 5), 0.0)
        kept_bytes, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept_bytes < 10_000


def test_each_answer_of_a_full_server_fits_one_datagram(queries):
    answers = [queries.answer(request + challenge(queries), ADDRESS, 0.0) for request in REQUESTS]
    info, players, rules = answers
    assert max(map(len, (info, players, rules))) <= 1200
    assert players[5] == 64
    assert b"\x3f" + "63語語".encode() + b"\0" in players
    assert (a2s.decode_info(info).name, a2s.decode_info(info).players) == ("😀" * 32, 128)


def test_one_asker_is_limited_and_others_are_still_answered(queries):
    request, other = a2s.INFO_REQUEST + challenge(queries), ("192.0.2.2", 5)
    answers = [queries.answer(request, ADDRESS, number / 1000) for number in range(500)]
    assert 460 < answers.count(Rejection.RATE) < 480
    assert a2s.decode_info(queries.answer(a2s.INFO_REQUEST + challenge(queries, other), other, 0.5))


def test_a_hostile_servers_info_is_plain_text_or_nothing():
    info = a2s.encode_info(a2s.InfoReply("\x1b[2J\nevil", "m", "dm", 1, 2, 0, False, "1"), b"l")
    assert a2s.decode_info(info).name == "[2J evil"
    assert [cut for cut in range(len(info)) if a2s.decode_info(info[:cut])] == []

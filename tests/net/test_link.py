from itertools import groupby

import pytest

from overtick.net.link import Conditions, SimulatedLink


def arrivals(seed=1, **conditions):
    link = SimulatedLink(Conditions(**conditions), seed)
    for number in range(20_000):
        link.send(number, number / 128)
    return link.due(1e9)


def test_an_item_arrives_after_the_delay_and_no_sooner():
    link = SimulatedLink(Conditions(delay_s=0.1, jitter_s=0.01))
    for number in range(100):
        link.send(number, 0.0)
    assert link.due(0.089) == []
    assert 30 < len(link.due(0.1)) < 70
    link.due(0.11)
    assert link.due(1.0) == []


@pytest.mark.parametrize("burst_length", [1, 5])
def test_bursts_lengthen_the_gaps_and_keep_the_ratio(burst_length):
    arrived = set(arrivals(loss_ratio=0.1, burst_length=burst_length))
    gaps = [len(list(run)) for kept, run in groupby(range(20_000), arrived.__contains__) if not kept]
    assert sum(gaps) == pytest.approx(2000, rel=0.2)
    assert sum(gaps) / len(gaps) == pytest.approx(burst_length, rel=0.25)


def test_one_seed_repeats_every_duplicate_and_reordering():
    first = arrivals(duplicate_ratio=0.1, reorder_ratio=0.1)
    assert len(first) == pytest.approx(22_000, rel=0.02)
    assert first != sorted(first)
    assert first == arrivals(duplicate_ratio=0.1, reorder_ratio=0.1)
    assert first != arrivals(seed=2, duplicate_ratio=0.1, reorder_ratio=0.1)

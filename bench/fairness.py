"""The netcode over real sockets, through a relay with a 150 ms round trip, 10 ms of jitter and 5% loss.

The "far" check has a round trip of 250 ms, 20 ms of jitter and 10% loss.
"""

import argparse
import time
from collections.abc import Iterator

import psutil

from findings import Finding, report
from overtick.net.wire import DATAGRAM_BYTES_MAX
from processes import SETTLE_S, own_home, serving, swarming
from relay import FAR, ROUGH, Relay

SECRET = "the-crow-flies-at-dawn"
FREEZE_S = 2.0


def fight(seconds: float) -> Iterator[Finding]:
    wire: list[bytes] = []
    with (
        serving() as server,
        Relay(server.port, ROUGH, wire.append) as relay,
        swarming(relay.port, 8, seconds) as swarm,
    ):
        time.sleep(seconds / 2)
        server.command(f"say {SECRET}")
        relay.change_source_ports()
        totals = swarm.totals()
    seen, confirmed, largest = totals["hits_seen"], totals["hits_confirmed"], max(map(len, wire))
    legible = sum(b"swarm-" in datagram or SECRET.encode() in datagram for datagram in wire)
    yield "8 clients, a change of port: dropped", str(totals["dropped"]), "0", not totals["dropped"]
    yield "hits confirmed", f"{confirmed} of {seen}, {confirmed / seen:.2%}", "99%", confirmed >= 0.99 * seen
    yield "largest datagram, bytes", str(largest), "1200", largest <= DATAGRAM_BYTES_MAX
    yield "datagrams with a name or chat in clear", f"{legible} of {len(wire)}", "0", not legible


def far_fight(seconds: float) -> Iterator[Finding]:
    with serving() as server, Relay(server.port, FAR) as relay, swarming(relay.port, 8, seconds) as swarm:
        totals = swarm.totals()
    seen, confirmed = totals["hits_seen"], totals["hits_confirmed"]
    result = f"{confirmed} of {seen}, {confirmed / seen:.2%}"
    yield "8 far clients: hits confirmed", result, "99.5%", confirmed >= 0.995 * seen


def lone_client(seconds: float) -> Iterator[Finding]:
    with serving() as server, Relay(server.port, ROUGH) as relay, swarming(relay.port, 1, seconds) as swarm:
        totals = swarm.totals()
    corrections, ticks = totals["corrections"], totals["ticks"]
    yield "a lone client: ticks corrected", f"{corrections} of {ticks}", "0.1%", corrections <= ticks / 1000


def full_server(seconds: float) -> Iterator[Finding]:
    with (
        serving("--map", "citadel", "--max-players", "64") as server,
        Relay(server.port, ROUGH) as relay,
        swarming(relay.port, 64, seconds) as swarm,
    ):
        totals = swarm.totals()
    seen, confirmed = totals["hits_seen"], totals["hits_confirmed"]
    yield "64 clients: dropped", str(totals["dropped"]), "0", not totals["dropped"]
    yield "64 clients: hits confirmed", f"{confirmed} of {seen}, {confirmed / seen:.2%}", "", True


def freeze() -> Iterator[Finding]:
    with serving() as server, swarming(server.port, 8, 2 * SETTLE_S + FREEZE_S) as swarm:
        time.sleep(SETTLE_S)
        process = psutil.Process(server.process.pid)
        process.suspend()
        time.sleep(FREEZE_S)
        process.resume()
        time.sleep(0.1)
        with server.watching() as growth:
            time.sleep(0.9)
        dropped = swarm.totals()["dropped"]
    rate = growth["overtick_tick_seconds_count"] / growth["seconds"]
    result = f"{rate:.0f} Hz, {dropped} dropped"
    yield "the second after the server froze for 2 s", result, "128 Hz", abs(rate - 128) < 3 and not dropped


def findings(seconds: float) -> Iterator[Finding]:
    yield from fight(seconds)
    yield from far_fight(seconds)
    yield from lone_client(seconds)
    yield from full_server(seconds)
    yield from freeze()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--far", action="store_true", help="run only the far check")
    arguments = parser.parse_args()
    with own_home():
        report((far_fight if arguments.far else findings)(arguments.seconds))


if __name__ == "__main__":
    main()

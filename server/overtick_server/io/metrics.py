"""Prometheus metrics: tick times, players and traffic."""

from collections.abc import Iterable, Iterator, Mapping

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from overtick.sim.units import DT
from overtick_server.io.gateway_link import ServerEnd
from overtick_server.io.stopwatch import Stopwatch
from overtick_server.io.udp_port import UdpPort
from overtick_server.server import Server

TICK_BUCKETS_S = (0.00025, 0.0005, 0.001, 0.002, 0.003, 0.004, 0.006, DT, 0.016, 0.064)


class Metrics(Collector):
    def __init__(self, server: Server, ports: list[UdpPort | ServerEnd]) -> None:
        self.stopwatch = Stopwatch()
        self._server = server
        self._ports = ports
        self._rejected = server.host.listener.rejected
        self._registry = registry = CollectorRegistry()
        about = "Time to receive, simulate and send one tick."
        self._tick_s = Histogram("overtick_tick_seconds", about, buckets=TICK_BUCKETS_S, registry=registry)
        self._late = Counter("overtick_late_ticks", "Ticks that began over a tick late.", registry=registry)
        ProcessCollector(registry=registry)
        registry.register(self)

    def record_tick(self, late_s: float, took_s: float) -> None:
        self._tick_s.observe(took_s)
        self.stopwatch.recent_took_s.append(took_s)
        self.stopwatch.recent_late_s.append(late_s)
        if late_s > DT:
            self._late.inc()

    def text(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        status = self._server.status()
        players = GaugeMetricFamily("overtick_players", "Players in the match.", labels=["kind"])
        yield _filled(players, {"human": len(status.players) - status.bots, "bot": status.bots})
        traffic = CounterMetricFamily("overtick_traffic_bytes", "UDP payload bytes.", labels=["direction"])
        received = sum(port.received_bytes for port in self._ports)
        yield _filled(traffic, {"in": received, "out": sum(port.sent_bytes for port in self._ports)})
        rejected = CounterMetricFamily("overtick_rejected_packets", "Ignored datagrams.", labels=["reason"])
        yield _filled(rejected, {reason.value: count for reason, count in self._rejected.items()})
        yield GaugeMetricFamily("overtick_max_players", "Places in the match.", status.max_players)
        yield GaugeMetricFamily("overtick_sleeping", "1 while no one is connected.", status.sleeping)
        level = self._server.load_shedder.level
        yield GaugeMetricFamily(
            "overtick_overload_level", "0, or how far snapshots are cut back, to 4.", level
        )
        stages = CounterMetricFamily("overtick_tick_stage_seconds", "Time by stage.", labels=["stage"])
        watch = self.stopwatch
        yield _filled(stages, watch.stage_totals_s)
        yield _quantiles("overtick_recent_tick_seconds", "Tick time", watch.recent_took_s)
        yield _quantiles("overtick_recent_lateness_seconds", "Start past the deadline", watch.recent_late_s)


def _filled(family: GaugeMetricFamily | CounterMetricFamily, by_label: Mapping[str, float]) -> Metric:
    for label, value in by_label.items():
        family.add_metric([label], value)
    return family


def _quantiles(name: str, what: str, times_s: Iterable[float]) -> Metric:
    family = GaugeMetricFamily(name, f"{what}, over the last 20 s of ticks.", labels=["rank"])
    ordered = sorted(times_s) or [0.0]
    shares = {"median": 0.5, "p99": 0.99, "worst": 1.0}
    return _filled(family, {rank: ordered[round(at * (len(ordered) - 1))] for rank, at in shares.items()})

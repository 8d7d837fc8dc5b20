"""Prometheus metrics: tick times, players and traffic."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from overtick_server.io.gateway_link import ServerEnd
from overtick_server.io.stopwatch import TICK_BUCKETS_S, Stopwatch
from overtick_server.io.udp_port import UdpPort
from overtick_server.plugins.runner import Runner
from overtick_server.server import Server


class Metrics(Collector):
    def __init__(self, server: Server, ports: list[UdpPort | ServerEnd]) -> None:
        self.stopwatch = Stopwatch()
        self._server = server
        self._ports = ports
        self._rejected = server.host.listener.rejected
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        registry.register(self)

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
        yield from _plugin_metrics(self._server.plugins.runners)
        stages = CounterMetricFamily("overtick_tick_stage_seconds", "Time by stage.", labels=["stage"])
        watch = self.stopwatch
        yield _filled(stages, watch.stage_totals_s)
        buckets = list(zip([*map(str, TICK_BUCKETS_S), "+Inf"], accumulate(watch.bucket_counts), strict=True))
        about = "Time to receive, simulate and send one tick."
        yield HistogramMetricFamily("overtick_tick_seconds", about, buckets, watch.took_total_s)
        yield CounterMetricFamily(
            "overtick_late_ticks", "Ticks that began over a tick late.", watch.late_ticks
        )
        yield _quantiles("overtick_recent_tick_seconds", "Tick time", watch.recent_took_s)
        yield _quantiles("overtick_recent_lateness_seconds", "Start past the deadline", watch.recent_late_s)


def _plugin_metrics(runners: list[Runner]) -> Iterator[Metric]:
    seconds = CounterMetricFamily("overtick_plugin_seconds", "Time in each plug-in.", labels=["plugin"])
    yield _filled(seconds, {each.name: each.busy_s for each in runners})
    slow = CounterMetricFamily("overtick_plugin_slow_calls", "Calls of over 2 ms.", labels=["plugin"])
    yield _filled(slow, {each.name: each.slow_calls for each in runners})
    is_on = GaugeMetricFamily("overtick_plugin_on", "0 once it has raised.", labels=["plugin"])
    yield _filled(is_on, {each.name: each.is_on for each in runners})


def _filled(family: GaugeMetricFamily | CounterMetricFamily, by_label: Mapping[str, float]) -> Metric:
    for label, value in by_label.items():
        family.add_metric([label], value)
    return family


def _quantiles(name: str, what: str, times_s: Iterable[float]) -> Metric:
    family = GaugeMetricFamily(name, f"{what}, over the last 20 s of ticks.", labels=["rank"])
    ordered = sorted(times_s) or [0.0]
    shares = {"median": 0.5, "p99": 0.99, "worst": 1.0}
    return _filled(family, {rank: ordered[round(at * (len(ordered) - 1))] for rank, at in shares.items()})

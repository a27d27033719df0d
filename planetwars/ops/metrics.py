"""Prometheus metrics. They describe the whole site, so every web process gives the same answer."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict

from prometheus_client.core import GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString
from redis import RedisError

from core.processes import status
from planetwars.ops import gate_times


class SiteCollector(Collector):
    """Leaves out what a service that is away would have told."""

    def collect(self) -> Iterator[Metric]:
        health = status.health()
        yield _by_label("up", "Whether a part is well.", "part", asdict(health))
        if health.database:
            backlog = status.backlog()
            yield _gauge("turn_lag_seconds", "How long the next turn is overdue.", status.turn_lag().total_seconds())
            yield _gauge("jobs_due", "Jobs whose time has come and that are not done.", backlog.due)
            yield _gauge("jobs_set_aside", "Jobs that kept failing and wait for the admin.", backlog.set_aside)
            yield _gauge(
                "job_wait_seconds", "How long the oldest due job is due.", backlog.longest_wait.total_seconds()
            )
        if depths := status.queue_depths():
            yield _by_label("queue_depth", "Tasks waiting in the broker.", "queue", depths)
        with suppress(RedisError):
            counts, seconds = gate_times.histogram()
            buckets = [(floatToGoString(bound), count) for bound, count in counts.items()]
            yield HistogramMetricFamily("planetwars_gate_seconds", "How long actions hold the gate.", buckets, seconds)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"planetwars_{name}", meaning, value)


def _by_label(name: str, meaning: str, label: str, values: dict[str, int]) -> Metric:
    family = GaugeMetricFamily(f"planetwars_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family

"""The page that Prometheus scrapes."""

import atexit
import operator
import os
from collections.abc import Iterable
from functools import cache
from threading import Lock, Thread
from time import sleep

from msgspec import json
from prometheus_client import Metric, generate_latest
from prometheus_client.registry import Collector

from astrogate import defaults
from astrogate.telemetry import metrics_folder
from astrogate.telemetry.metrics import OWN_COUNTS

MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_saving = Lock()


def metrics_page(gauges: Iterable[Metric]) -> bytes:
    return generate_latest(_Listed([*gauges, *counts()]))


def counts() -> list[Metric]:
    """Adds up this process's counts and those in its folder, a dead process's included."""
    families: dict[str, Metric] = {}
    totals: dict[tuple[str, str, tuple[tuple[str, str], ...]], float] = {}
    # Saved first, so that a later scrape of another process cannot show a lower count.
    for saved in (_save_own(), *metrics_folder.saved_by_others()):
        for family, meaning, kind, samples in json.decode(saved):
            families.setdefault(family, Metric(family, meaning, kind))
            combine = max if kind == "gauge" else operator.add
            for name, labels, value in samples:
                key = family, name, tuple(labels.items())
                totals[key] = combine(totals.get(key, 0), value)
    for (family, name, labels), value in totals.items():
        families[family].add_sample(name, dict(labels), value)
    return list(families.values())


@cache
def share_counts() -> None:
    """From now on, let the other processes of this server report this one's counts."""

    def keep_saving() -> None:
        while True:
            sleep(defaults.METRICS_SAVE_SECONDS)
            _save_own()

    if metrics_folder.FOLDER_VARIABLE in os.environ:
        Thread(target=keep_saving, daemon=True).start()
        atexit.register(_save_own)


def _save_own() -> bytes:
    with _saving:
        own = json.encode(
            [
                (each.name, each.documentation, each.type, [sample[:3] for sample in each.samples])
                for each in OWN_COUNTS.collect()
            ]
        )
        metrics_folder.save(own)
    return own


class _Listed(Collector):
    def __init__(self, metrics: list[Metric]) -> None:
        self._metrics = metrics

    def collect(self) -> list[Metric]:
        return self._metrics

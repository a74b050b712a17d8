"""How long one campaign's request keeps another waiting, in the same process."""

import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import psutil

from bench.common import new_campaigns
from bench.load import request, send_all


class Watched(NamedTuple):
    result: Any
    longest_wait: float
    """In seconds."""
    memory: int
    """The most that the API's process held, in bytes."""
    waits: list[tuple[float, float]]
    """When each ended, by `perf_counter`, and how long it took."""


def watched(ours, work):
    """Run `work` while another campaign asks the time. The stack has one API process."""
    (other,) = new_campaigns(ours.port, 1)
    (process,) = psutil.Process(ours.api.popen.pid).children()
    waits, memory = [], []
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        while not (waits and working.done()):
            (wait,) = send_all(ours.port, [request("GET", "/v1/clock", other)], 1).latencies
            waits.append((time.perf_counter(), wait))
            memory.append(process.memory_info().rss)
            time.sleep(0.005)
    return Watched(working.result(), max(wait for _, wait in waits), max(memory), waits)

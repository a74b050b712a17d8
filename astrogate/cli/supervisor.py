"""Starts parts, restarts those that die, and stops them all when told to."""

import os
import signal
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Self

import click

from astrogate.cli.parts import Part

TICK_SECONDS = 0.2
QUICK_TICK_SECONDS = 0.02
STEADY_SECONDS = 10
"""A part that ran this long was healthy, so its next restart is immediate."""
LONGEST_PAUSE_SECONDS = 5
GRACE_SECONDS = 25
"""For each stage to stop by itself. Kubernetes gives a pod 30."""


class Misconfigured(click.ClickException):
    """Starting again would not help."""

    exit_code = os.EX_CONFIG


class Supervisor:
    """All parts start at once. They stop stage by stage, so that Redis outlasts its clients."""

    def __init__(self, stages: Sequence[Sequence[Part]]) -> None:
        self.stages = stages
        self.parts = [part for stage in stages for part in stage]
        self.quick_deaths: Counter[Part] = Counter()
        self.restart_at: dict[Part, float] = {}
        self.stop_requests = 0

    def __enter__(self) -> Self:
        signal.signal(signal.SIGINT, self._request_stop)
        signal.signal(signal.SIGTERM, self._request_stop)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup ignores it
            signal.signal(signal.SIGHUP, self._request_stop)
        for part in reversed(self.parts):
            part.start()
        return self

    def __exit__(self, *error: object) -> None:
        for stage in self.stages:
            self._stop(stage)

    def keep_running(self) -> Iterator[Part]:
        """Yields each part that dies, until a signal says to stop."""
        while not self.stop_requests:
            yield from self.tend()
            time.sleep(TICK_SECONDS)

    def tend(self) -> Iterator[Part]:
        """One round. Yields each part that has died, before starting it again."""
        for part in self.parts:
            part.rotate_log()
            if (status := part.exit_status()) is not None:
                self._bury(part, status)
                yield part
            if part.process is None and time.monotonic() >= self.restart_at[part]:
                part.start()

    def _bury(self, part: Part, status: int) -> None:
        part.kill()
        if status == os.EX_CONFIG:
            raise Misconfigured(part.last_words(1) or f"The {part.name} is not set up to run.")
        now = time.monotonic()
        if now - part.started_at > STEADY_SECONDS:
            self.quick_deaths[part] = 0
        doublings = min(self.quick_deaths[part], 10)
        self.restart_at[part] = now + min(0.1 * (2**doublings - 1), LONGEST_PAUSE_SECONDS)
        self.quick_deaths[part] += 1

    def _request_stop(self, number: int, frame: object) -> None:
        self.stop_requests += 1

    def _stop(self, stage: Sequence[Part]) -> None:
        for part in stage:
            part.ask_to_stop()
        deadline = time.monotonic() + GRACE_SECONDS
        for part in stage:
            # A second Ctrl+C means now.
            while part.process and part.exit_status() is None and self.stop_requests < 2:
                if time.monotonic() > deadline:
                    break
                time.sleep(QUICK_TICK_SECONDS)
            part.kill()

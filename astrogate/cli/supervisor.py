"""Starts parts, restarts those that die, and stops them all when told to."""

import signal
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from math import inf
from typing import Self

from astrogate import defaults
from astrogate.cli.parts import Part
from astrogate.settings import CONFIGURATION_ERROR, Misconfigured


def check_configured(part: Part, status: int | None) -> None:
    if status == CONFIGURATION_ERROR:
        raise Misconfigured(part.log_tail(1) or f"The {part.name} is not set up to run.")


class Supervisor:
    """Runs parts in stages, which stop in reverse order so that Redis outlasts its clients."""

    def __init__(self) -> None:
        self.stages: list[Sequence[Part]] = []
        self.quick_deaths: Counter[Part] = Counter()
        self.restart_at: dict[Part, float] = {}
        self.stop_requests = 0

    def __enter__(self) -> Self:
        signal.signal(signal.SIGINT, self._request_stop)
        signal.signal(signal.SIGTERM, self._request_stop)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup ignores it
            signal.signal(signal.SIGHUP, self._request_stop)
        return self

    def __exit__(self, *error: object) -> None:
        while self.stages:
            self.stop_last_stage()

    def start(self, stage: Sequence[Part]) -> None:
        self.stages.append(stage)
        for part in stage:
            part.start()

    def stop_last_stage(self) -> None:
        self._stop(self.stages.pop())

    def ticks(self, seconds: float = defaults.SUPERVISOR_TICK_SECONDS) -> Iterator[list[Part]]:
        """Yields the parts that have just died, before restarting any, until told to stop."""
        while not self.stop_requests:
            dead = [part for part in chain(*self.stages) if part.exit_status() is not None]
            for part in dead:
                self._plan_restart(part)
            yield [part for part in dead if self.restart_at[part] < inf]
            for part in chain(*self.stages):
                part.rotate_log()
                if part.process is None and time.monotonic() >= self.restart_at[part]:
                    part.start()
            time.sleep(seconds)

    def restart(self, part: Part) -> None:
        self._stop([part])
        self.quick_deaths[part] = 0
        part.start()

    def _plan_restart(self, part: Part) -> None:
        status = part.exit_status()
        part.kill()
        if part.optional and status == CONFIGURATION_ERROR:
            self.restart_at[part] = inf
            return
        check_configured(part, status)
        now = time.monotonic()
        if now - part.started_at > defaults.STEADY_SECONDS:
            self.quick_deaths[part] = 0
        doublings = min(self.quick_deaths[part], 10)
        pause = defaults.FIRST_RESTART_PAUSE_SECONDS * (2**doublings - 1)
        self.restart_at[part] = now + min(pause, defaults.LONGEST_RESTART_PAUSE_SECONDS)
        self.quick_deaths[part] += 1

    def _request_stop(self, number: int, frame: object) -> None:
        self.stop_requests += 1

    def _stop(self, stage: Sequence[Part]) -> None:
        for part in stage:
            part.ask_to_stop()
        deadline = time.monotonic() + defaults.STOP_GRACE_SECONDS
        for part in stage:
            # A second Ctrl+C means now.
            while part.process and part.exit_status() is None and self.stop_requests < 2:
                if time.monotonic() > deadline:
                    break
                time.sleep(defaults.QUICK_TICK_SECONDS)
            part.kill()

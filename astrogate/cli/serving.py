"""The supervisor of `serve`: starting its parts in order, and telling the GM of any trouble."""

import time
from collections.abc import Callable
from contextlib import suppress

import click

from astrogate import defaults
from astrogate.cli import programs
from astrogate.cli.address import Address, call
from astrogate.cli.data_folder import DataFolder
from astrogate.cli.own_redis import CLIENTS_SOCKET, SOCKET, OwnRedis
from astrogate.cli.parts import Part
from astrogate.cli.supervisor import Supervisor, check_configured
from astrogate.common.machine import has_slept, sleep_mark
from astrogate.settings import SLEEP_MARK_VARIABLE

TRIES_TO_START = 3
LOG_LINES = 8
DISCORD = "Discord"


def tell(news: str, err: bool = True) -> None:
    # The terminal may be gone, or be a file on a full disk. The game goes on.
    with suppress(OSError):
        click.echo(news, err=err)


class Serving(Supervisor):
    def __init__(
        self,
        folder: DataFolder,
        redis: OwnRedis | None,
        env: dict[str, str],
        commands: dict[str, list[str]],
        address: Address,
    ) -> None:
        super().__init__()
        self._folder = folder
        self._redis = redis
        self._env = env
        self._commands = commands
        self._address = address
        self._sleep_mark = sleep_mark()
        self._slow_at: float | None = time.monotonic() + defaults.SLOW_START_SECONDS

    def __exit__(self, *error: object) -> None:
        super().__exit__(*error)
        if self._redis:
            # A link that leads nowhere would trip some programs that copy the folder.
            self._redis.shut_out_clients()

    def start_all(self) -> bool:
        """Starts the parts and waits until they are ready. False if told to stop first."""
        if self._redis:
            self.start([self._redis.part])
            self._start_clients(self._redis, resume=self._redis.has_data)
        else:
            self.start(self._clients(self._env))

        def is_ready() -> bool:
            self._watch_machine()
            return self._answers("/readyz")

        is_running = self._wait_until(is_ready)
        self._slow_at = None
        return is_running

    def keep_running(self) -> None:
        for dead in self.ticks():
            self._watch_machine()
            # A Redis that a full disk has just stopped is running again by now.
            for part in (each for each in dead if each.process is None):
                if self.quick_deaths[part] < TRIES_TO_START:
                    _report(f"{part.name} stopped, and is restarting. See {part.log}.")
                elif self.quick_deaths[part] == TRIES_TO_START:
                    _report(f"{part.name} keeps stopping, and is retried quietly. See {part.log}.")

    def _part(self, name: str, command: list[str], env: dict[str, str]) -> Part:
        log = self._folder.logs / f"{name.lower()}.log"
        return Part(name, command, env, cwd=self._folder.redis, log=log, optional=name == DISCORD)

    def _clients(self, env: dict[str, str]) -> list[Part]:
        return [self._part(name, command, env) for name, command in self._commands.items()]

    def _answers(self, path: str) -> bool:
        return call(self._address, f"GET {path}").status == 200

    def _start_clients(self, redis: OwnRedis, resume: bool) -> None:
        """Starts the API and the workers, and then resumes the clocks.

        Until then the clients are kept from Redis, or they would let the clocks catch up.
        """
        redis.shut_out_clients()
        mark = {SLEEP_MARK_VARIABLE: str(self._sleep_mark)}
        self.start(self._clients(redis.environment(self._env | mark, CLIENTS_SOCKET)))
        if resume and self._wait_until(lambda: self._answers("/healthz")):
            self._resume_clocks(redis)
        if not self.stop_requests:
            redis.let_in_clients()

    def _resume_clocks(self, redis: OwnRedis) -> None:
        command = [*programs.python_module("worker.resume_clocks"), str(redis.stopped_at_ms())]
        part = self._part("clocks", command, redis.environment(self._env, SOCKET))
        part.start()
        try:
            self._wait_until(lambda: part.exit_status() is not None)
            check_configured(part, part.exit_status())
            if part.exit_status():
                raise self._would_not_start(part)
        finally:
            part.kill()

    def _wait_until(self, is_done: Callable[[], bool]) -> bool:
        for dead in self.ticks(defaults.QUICK_TICK_SECONDS):
            for part in dead:
                if self.quick_deaths[part] == TRIES_TO_START and not part.optional:
                    raise self._would_not_start(part)
            if is_done():
                return True
            if self._slow_at and time.monotonic() > self._slow_at:
                tell(f"Still starting. The logs are in {self._folder.logs}.")
                self._slow_at = None
        return False

    def _would_not_start(self, part: Part) -> click.ClickException:
        if self._redis and self._redis.disk_is_full():
            return click.ClickException(f"{self._redis.full_disk} Make room, and start again.")
        said = part.log_tail(LOG_LINES)
        advice = ""
        if "append only file" in said.lower() or "AOF" in said:
            advice = (
                f"\n\nThe game's data in {self._folder.redis} is damaged, and Astrogate has not "
                "changed it. Put a backup of the folder in its place, or see 'Damaged data' in "
                "docs/running.md."
            )
        return click.ClickException(
            f"{part.name} would not start. From {part.log}:\n\n{said}{advice}"
        )

    def _watch_machine(self) -> None:
        """Deals with a full disk or a sleep, neither of which concerns a Redis elsewhere."""
        if not self._redis:
            return
        if news := self._redis.follow_disk():
            self.restart(self._redis.part)
            _report(news)
        # Read first, so that a sleep just after the check is not noted as running.
        now = time.time()
        if not has_slept(self._sleep_mark):
            self._redis.note_running(now)
        elif not self._redis.refuses_writes:
            self._sleep_mark = sleep_mark()
            self.stop_last_stage()
            self._start_clients(self._redis, resume=True)
            _report("This machine slept, and no game time passed meanwhile.")


def _report(news: str) -> None:
    tell(f"{time.strftime('%H:%M')} {news}")

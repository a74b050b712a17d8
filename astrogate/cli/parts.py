"""One supervised program, which cannot outlive its supervisor."""

import os
import shutil
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path

from astrogate import defaults

# The program takes this shell's place, and leaves behind a watcher on a pipe that only the
# supervisor can write to. However the supervisor ends, `kill -9` included, the pipe closes and
# the watcher kills the process group. Unlike PR_SET_PDEATHSIG, this also works on macOS.
DIE_WITH_SUPERVISOR = """
exec 3<&0 </dev/null
(read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 &
exec "$@" 3<&-
"""


@dataclass(eq=False)
class Part:
    name: str
    command: Sequence[str]
    env: Mapping[str, str] | None = None
    cwd: Path | None = None
    log: Path | None = None
    """Where its output goes, if not to ours."""
    inherits: Sequence[int] = ()
    """File descriptors that it holds for as long as it lives."""
    optional: bool = False
    """The game goes on if it is not set up to run. It speaks to the GM on our standard error."""
    process: subprocess.Popen[bytes] | None = field(default=None, init=False)
    started_at: float = field(default=0, init=False)
    log_start: int = field(default=0, init=False)

    def start(self) -> None:
        self.started_at = time.monotonic()
        with self.log.open("ab") if self.log else nullcontext() as output:
            self.log_start = output.tell() if output else 0
            self.process = subprocess.Popen(
                ["/bin/sh", "-c", DIE_WITH_SUPERVISOR, f"astrogate-{self.name}", *self.command],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=None if self.optional else output,
                env=self.env,
                cwd=self.cwd,
                pass_fds=self.inherits,
                # Ctrl+C then reaches only the supervisor, which stops the parts in order.
                start_new_session=True,
            )

    def exit_status(self) -> int | None:
        return self.process.poll() if self.process else None

    def ask_to_stop(self) -> None:
        if self.process:
            self.process.terminate()

    def kill(self) -> None:
        """End what is left of it, such as the children of a gunicorn that was killed."""
        if self.process:
            with self.process, suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            # As a container's first process we inherit its orphans, and must collect them.
            with suppress(ChildProcessError):
                while True:
                    os.waitpid(-self.process.pid, 0)
            self.process = None

    def log_tail(self, lines: int) -> str:
        """The end of what its latest run wrote to the log."""
        if not self.log:
            return ""
        written = self.log.read_bytes()[self.log_start :].decode(errors="replace")
        return "\n".join(written.strip().splitlines()[-lines:])

    def rotate_log(self) -> None:
        # Copied, not renamed, since the program keeps the file open.
        # A full disk or a deleted log is no reason to stop the game.
        with suppress(OSError):
            if self.log and self.log.stat().st_size > defaults.LOG_BYTES:
                shutil.copyfile(self.log, self.log.with_suffix(".old.log"))
                os.truncate(self.log, 0)
                self.log_start = 0

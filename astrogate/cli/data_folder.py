"""The folder where `serve` keeps the game, its secrets and its logs."""

import fcntl
import os
import secrets
import time
from contextlib import suppress
from pathlib import Path

import click

from astrogate import defaults


def default_path() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "astrogate"


class DataFolder:
    """Opens the folder, and locks it until this process and its Redis have ended."""

    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().absolute()
        self.logs = self.path / "logs"
        self.redis = self.path / "redis"
        self.counts = self.path / "metric-counts"
        self.admin_token_file = self.path / "admin-token"
        self.campaign_file = self.path / "campaign.json"
        # Whatever we and the parts create is private, even in a folder that others can read.
        os.umask(0o077)
        try:
            for folder in (self.logs, self.redis, self.counts):
                folder.mkdir(parents=True, exist_ok=True)
            self.redis.chmod(0o700)
            self.lock = os.open(self.path / "serve.lock", os.O_RDWR | os.O_CREAT)
        except OSError as error:
            raise click.ClickException(
                f"{self.path} cannot be the data folder: {error.strerror}. "
                "Choose another with --data-dir."
            ) from None
        self._lock_folder()
        # Not a temporary folder, which `kill -9` would leave behind at each start.
        for old in self.counts.iterdir():
            old.unlink()

    def _lock_folder(self) -> None:
        deadline = time.monotonic() + defaults.LOCK_WAIT_SECONDS
        while time.monotonic() < deadline:
            try:
                fcntl.flock(self.lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                time.sleep(defaults.QUICK_TICK_SECONDS)
            else:
                os.ftruncate(self.lock, 0)
                with suppress(OSError):
                    os.write(self.lock, str(os.getpid()).encode())
                return
        holder = os.pread(self.lock, 20, 0).decode()
        raise click.ClickException(
            f"Astrogate is already running on {self.path} (process {holder}). "
            "Stop that one, or give this one its own --data-dir and --port."
        )

    def admin_token(self) -> str:
        if not (self.admin_token_file.exists() and self.admin_token_file.read_text().strip()):
            write_whole(self.admin_token_file, secrets.token_urlsafe(32))
        return self.admin_token_file.read_text().strip()


def write_whole(path: Path, line: str) -> None:
    """Replaces the file at once, so that a crash leaves the old one or the new."""
    draft = path.with_suffix(".new")
    with draft.open("w") as file:
        print(line, file=file, flush=True)
        os.fsync(file)
    draft.replace(path)

"""Real Redis servers, APIs and workers, as processes."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

import psutil
import redis
import requests

ADMIN_TOKEN = "the-admin-token-of-the-tests"
MOST_HELD_PORTS = 100

_held_ports = deque()


def free_port():
    """It stays bound, or Linux might give it out again before its server starts or restarts.

    Nothing listens on it, so it refuses connections, and a server with SO_REUSEADDR can take it.
    """
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    _held_ports.append(holder)
    # Other systems would keep the server out too.
    if len(_held_ports) > (MOST_HELD_PORTS if sys.platform == "linux" else 0):
        _held_ports.popleft().close()
    return port


def eventually(check, seconds=20, what=""):
    """The first true value that `check` gives. Slow checks are spread out, to spare the CPU."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        before = time.thread_time()
        with suppress(redis.ConnectionError, requests.ConnectionError):
            if found := check():
                return found
        time.sleep(min(0.02 + 20 * (time.thread_time() - before), 0.1))
    raise AssertionError(f"It did not happen within {seconds} s: {what or check}")


class Process:
    """Runs in a process group of its own, and is stopped at the end of a `with`."""

    def __init__(self, command, env=None):
        self.command = [str(word) for word in command]
        self.env = {**os.environ, **(env or {})}
        self.folder = Path(tempfile.mkdtemp(prefix="astrogate-"))
        self.env["TMPDIR"] = str(self.folder)
        self.popen = None

    def start(self):
        with (self.folder / "log").open("ab") as log:
            self.popen = subprocess.Popen(
                self.command,
                env=self.env,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        eventually(lambda: self.popen.poll() is not None or self.is_ready(), 60, self.command)
        assert self.popen.poll() is None, self.log
        return self

    def is_ready(self):
        return True

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def signal(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.popen.pid, number)

    def kill(self):
        self.signal(signal.SIGKILL)
        self.popen.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
        shutil.rmtree(self.folder)


class RedisServer(Process):
    """On a loopback port. `durable` syncs every write, as `astrogate serve` does."""

    def __init__(self, *options, durable=False):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url, protocol=2)
        program = shutil.which("redis-server") or shutil.which("valkey-server")
        sync = ["--appendonly", "yes", "--appendfsync", "always"] if durable else []
        address = ["--bind", "127.0.0.1", "--port", self.port]
        super().__init__([program, *address, "--save", "", *sync, *options])

    def is_ready(self):
        return self.client.ping()


def environment(redis_url, **more):
    return {
        "REDIS_URL": redis_url,
        "ASTROGATE_ADMIN_TOKEN": ADMIN_TOKEN,
        "ASTROGATE_PERSISTENCE": "accept-loss",
        **more,
    }


class Api(Process):
    def __init__(self, redis_url, processes=1, **env):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.processes = processes
        options = ["--port", self.port, "--processes", processes]
        command = [sys.executable, "-P", "-m", "service", *options]
        super().__init__(command, environment(redis_url, **env))

    def is_ready(self):
        answers = requests.get(f"{self.url}/healthz", timeout=30).ok
        # Gunicorn pauses between forks, so its first process answers before its last exists.
        return answers and len(psutil.Process(self.popen.pid).children()) == self.processes


class Worker(Process):
    def __init__(self, redis_url, part="jobs", **env):
        command = [sys.executable, "-P", "-m", f"worker.{part}"]
        super().__init__(command, environment(redis_url, **env))

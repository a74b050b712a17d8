"""The command line as a user runs it: a real process, and what it prints."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
import requests

from tests.support.stack import eventually

ASTROGATE = str(Path(sys.executable).with_name("astrogate"))


def environment(**variables):
    ours = ("REDIS_", "ASTROGATE_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {"no_proxy": "127.0.0.1"} | variables


def still_running(processes):
    running = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.status() != psutil.STATUS_ZOMBIE:
                running.append(process)
    return running


class Running:
    def __init__(self, *arguments, env=None, cwd=None, through=(), program=(ASTROGATE,)):
        self.output_file = tempfile.NamedTemporaryFile("r")  # noqa: SIM115
        self.process = psutil.Popen(
            [*through, *program, *map(str, arguments)],
            stdout=self.output_file,
            stderr=subprocess.STDOUT,
            env=environment(**env or {}),
            cwd=cwd,
            # The tests themselves may run under nohup, which a child would inherit.
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
        )

    @property
    def output(self):
        return Path(self.output_file.name).read_text()

    def part(self, word):
        """The supervised process that has this word in its command, if it is running."""
        for child in still_running(self.process.children()):
            with suppress(psutil.NoSuchProcess):
                if word in " ".join(child.cmdline()):
                    return child
        return None

    def family(self):
        return self.process.children(recursive=True)

    def status(self):
        return self.process.wait(60)

    def kill(self):
        with suppress(psutil.NoSuchProcess):
            self.process.kill()
        self.status()


class Served(Running):
    def __init__(self, *options, data_dir, port, program=(ASTROGATE, "serve"), **keywords):
        self.data_dir, self.port, self.url = data_dir, port, f"http://127.0.0.1:{port}"
        place = ["--data-dir", data_dir, "--port", port, "--processes", 1]
        super().__init__(*place, *options, program=program, **keywords)

    def ready(self):
        eventually(lambda: "Ctrl+C" in self.output or self.process.poll() is not None, 60)
        assert "Ctrl+C" in self.output, self.output
        return self

    @property
    def tokens(self):
        """Those of the console links: the GM's, then the players'."""
        return re.findall(r"(?:Game master|Players) +\S+/#token=(\S+)", self.output)

    @property
    def admin_token(self):
        return (self.data_dir / "admin-token").read_text().strip()

    @property
    def admin_link(self):
        """The token in the link that is printed for the admin."""
        return re.search(r"Admin +\S+/#token=(\S+)", self.output)[1]

    def call(self, request, body=None, token=None):
        method, path = request.split()
        headers = {"Authorization": f"Bearer {token or self.tokens[0]}"}
        with requests.Session() as session:
            session.trust_env = False
            return session.request(method, self.url + path, json=body, headers=headers, timeout=40)

    def answers(self):
        return self.call("GET /readyz").ok

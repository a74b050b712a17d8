"""Containers as plain processes: the same commands and variables, on loopback and in a folder."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.deploy.files import container_of, environment_of, expanded, instruction, named, pods
from tests.support.stack import ADMIN_TOKEN, Process

PASSWORD = "a 'pass\"word': \\with/@#$(all) of it"
SECRET = {"admin-token": ADMIN_TOKEN, "redis-password": PASSWORD}
ENTRYPOINT = json.loads(instruction("ENTRYPOINT"))


class Container(Process):
    """`local` maps what it would find in the cluster to what stands in for that here."""

    def __init__(self, command, env, local):
        super().__init__([])
        self.data = self.folder / "data"
        self.data.mkdir()
        mounts = {f"/{name}": str(self.folder / name) for name in ("data", "config", "scripts")}
        self._local = {"0.0.0.0": "127.0.0.1", **mounts, **local}
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        self.env = {name: self.here(value) for name, value in env.items()} | {"PATH": path}
        bind = [] if command[:1] == ENTRYPOINT else ["--bind", "127.0.0.1", "-::1"]
        self.command = ["sh", "-c", 'cd data && exec "$@"', "sh", *map(self.here, command), *bind]

    def here(self, text):
        pattern = "|".join(map(re.escape, sorted(self._local, key=len, reverse=True)))
        return re.sub(pattern, lambda found: str(self._local[found[0]]), text)

    def run(self, command, given=b""):
        """As `docker exec` or a probe would."""
        words = [self.here(word) for word in command]
        return subprocess.run(words, env=self.env, cwd=self.data, input=given, capture_output=True)

    def lose_volume(self):
        shutil.rmtree(self.data)
        self.data.mkdir()


class Service(Container):
    def __init__(self, service, local):
        command = (ENTRYPOINT if "build" in service else []) + service["command"]
        super().__init__(command, service["environment"], local)
        how, *words = service["healthcheck"]["test"]
        self._check = ["sh", "-c", *words] if how == "CMD-SHELL" else words

    def is_healthy(self):
        return self.run(self._check).returncode == 0


class Pod(Container):
    def __init__(self, variant, component, local, ordinal=0, **overrides):
        pod = pods(variant)[component]
        self.spec = container_of(pod)
        env = environment_of(variant, component, SECRET, ordinal) | overrides
        words = self.spec.get("command", ENTRYPOINT) + self.spec.get("args", [])
        super().__init__([expanded(word, env) for word in words], env, local)
        volumes = {volume["name"]: volume for volume in pod["spec"]["volumes"]}
        self._mounted = {}
        for mount in self.spec["volumeMounts"]:
            if source := volumes.get(mount["name"], {}).get("configMap"):
                folder = Path(self.here(mount["mountPath"]))
                folder.mkdir()
                for name, text in named(variant, "ConfigMap")[source["name"]]["data"].items():
                    self._mounted[folder / name] = text

    def start(self):
        """A pod cannot change a ConfigMap, so what Redis wrote in its own does not last."""
        for file, text in self._mounted.items():
            file.write_text(text)
        return super().start()

    def passes(self, probe):
        return self.run(self.spec[probe]["exec"]["command"]).returncode == 0

    def probe_url(self, probe):
        get = self.spec[probe]["httpGet"]
        [port] = [
            each["containerPort"] for each in self.spec["ports"] if each["name"] == get["port"]
        ]
        return self.here(f"http://127.0.0.1:{port}{get['path']}")

    def before_stopping(self):
        assert self.run(self.spec["lifecycle"]["preStop"]["exec"]["command"]).returncode == 0

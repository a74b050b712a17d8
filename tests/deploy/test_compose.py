"""The image and the compose file, as far as they can be tried without Docker."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from contextlib import ExitStack

from tests.archive.games import all_that_is_seen, d6_game
from tests.deploy.containers import PASSWORD, Service
from tests.deploy.files import (
    COMPOSE,
    DOCKERFILE,
    OPERATIONS,
    ROOT,
    VARIABLE,
    compose_services,
    instruction,
)
from tests.deploy.test_manifests import READ_BY_THE_CODE
from tests.discord_bot.games import near
from tests.discord_bot.stand_in import Discord
from tests.support.programs import output_of, program
from tests.support.stack import ADMIN_TOKEN, RedisServer, eventually, free_port
from tests.support.table import over_http

SERVICES = compose_services(REDIS_PASSWORD=PASSWORD, ASTROGATE_ADMIN_TOKEN=ADMIN_TOKEN)


def test_the_compose_file_fits_its_schema():
    check = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", "vendor.compose-spec"]
    subprocess.run([*check, ROOT / "docker-compose.yml"], check=True)


def test_compose_itself_reads_the_file_as_these_tests_do_and_wants_the_secrets(tmp_path):
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)
    bare = {"cwd": tmp_path, "env": {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}}
    refused = subprocess.run([program("docker-compose"), "config"], capture_output=True, **bare)
    assert refused.returncode and b"Set it to a long random text" in refused.stderr

    secrets = {"REDIS_PASSWORD": "a password", "ASTROGATE_ADMIN_TOKEN": ADMIN_TOKEN}
    (tmp_path / ".env").write_text("".join(f"{name}={text}\n" for name, text in secrets.items()))
    read = json.loads(output_of("docker-compose", "config", "--format", "json", **bare))["services"]
    ours = compose_services(**secrets)
    assert {"api", "worker", "redis"} <= read.keys()
    for name, service in read.items():
        for part in ("command", "environment"):
            assert service[part] == ours[name][part]
        assert service["read_only"] and service["cap_drop"] == ["ALL"]
    assert [(port["host_ip"], port["target"]) for port in read["api"]["ports"]] == [
        ("127.0.0.1", 8420)
    ]


def test_the_discord_service_is_an_option_and_is_healthy_once_it_has_logged_in():
    service = SERVICES["discord"]
    assert service["profiles"] == ["discord"]
    with RedisServer(durable=True) as redis, Discord() as discord:
        redis.client.config_set("requirepass", PASSWORD)
        local = {"redis:6379": f"127.0.0.1:{redis.port}", "8421": free_port()}
        local["api:8420"] = f"127.0.0.1:{free_port()}"
        with Service(
            service | {"environment": service["environment"] | near(discord)}, local
        ) as bot:
            eventually(bot.is_healthy, 60)
            assert discord.logins == 1


def test_the_image_has_the_python_that_scripts_test_newest_tries():
    [version] = set(re.findall(r"(?m)^FROM python:([\d.]+)", DOCKERFILE))
    assert f"python{version} -m venv" in (ROOT / "scripts/test-newest").read_text()


def test_no_secret_has_a_default_and_only_the_api_is_published():
    secrets = {
        (name, how) for name, how, _ in VARIABLE.findall(COMPOSE) if re.search("TOKEN|PASS", name)
    }
    # Compose asks for a required variable even if its service is off, so the bot's is empty.
    assert "${ASTROGATE_DISCORD_TOKEN:-}" in COMPOSE
    secrets -= {("ASTROGATE_DISCORD_TOKEN", "-")}
    assert secrets == {("REDIS_PASSWORD", "?"), ("ASTROGATE_ADMIN_TOKEN", "?")}
    published = {name: each["ports"] for name, each in SERVICES.items() if "ports" in each}
    assert published == {"api": ["127.0.0.1:8420:8420"]}
    assert SERVICES["redis"]["volumes"] == ["redis:/data"]
    for name in ("api", "worker", "discord"):
        assert SERVICES[name]["environment"].keys() <= READ_BY_THE_CODE


def test_the_image_is_not_root_and_its_context_builds_the_whole_wheel(tmp_path):
    assert instruction("USER") == "10001:10001"
    assert json.loads(instruction("CMD")) == SERVICES["api"]["command"][:5]
    assert "--requirement requirements/discord.txt" in DOCKERFILE
    assert "\nvalkeylite" not in (ROOT / "requirements/discord.txt").read_text()
    context = re.findall(r"(?m)^!(.*)", (ROOT / ".dockerignore").read_text())
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    assert set(project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]) < set(context)
    for path in (path for pattern in context for path in ROOT.glob(pattern)):
        copy = tmp_path / path.relative_to(ROOT)
        copy.parent.mkdir(exist_ok=True)
        (shutil.copytree if path.is_dir() else shutil.copy)(path, copy)
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
    subprocess.run(build, cwd=tmp_path, check=True, capture_output=True)


def documented(variable):
    """One of the shell snippets on the operations page."""
    return ["sh", "-c", re.search(rf"(?s){variable}='(.*?)'", OPERATIONS)[1]]


def test_the_services_play_survive_a_kill_and_are_restored_as_documented():
    port, api_port = free_port(), free_port()
    local = {"redis:6379": f"127.0.0.1:{port}", "6379": port, "8420": api_port}
    # The snippets use redis-cli's default port, which cannot be had here.
    local["redis-cli --"] = f"redis-cli -p {port} --"
    local["redis-cli shutdown"] = f"redis-cli -p {port} shutdown"
    with ExitStack() as stack:
        redis, api, worker = (
            stack.enter_context(Service(SERVICES[name], local | {"8421": free_port()}))
            for name in ("redis", "api", "worker")
        )
        for service in (redis, api, worker):
            eventually(service.is_healthy, 60)
        table = d6_game(over_http(f"http://127.0.0.1:{api_port}"))
        before = all_that_is_seen(table)
        backup = redis.run(documented("BACK_UP")).stdout
        table.advance("60d")

        redis.kill()
        assert not api.is_healthy()
        eventually(redis.start().is_healthy)
        assert table.gm.ship("Ghost")["location"]["name"] == "Market"

        assert redis.run(documented("RESTORE"), backup[:-20]).returncode != 0
        assert redis.is_healthy()
        assert redis.run(documented("RESTORE"), backup).returncode == 0
        redis.popen.wait(10)
        eventually(redis.start().is_healthy)
        assert all_that_is_seen(table) == before

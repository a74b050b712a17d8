"""`astrogate serve`: Redis, the API and the workers under one supervisor."""

import os
from pathlib import Path

import click

from astrogate import settings
from astrogate.cli import programs, welcome
from astrogate.cli.address import Address
from astrogate.cli.data_folder import DataFolder, default_path
from astrogate.cli.own_redis import OwnRedis
from astrogate.cli.serving import DISCORD, Serving, tell
from astrogate.rules import RULE_SETS
from astrogate.telemetry.metrics_folder import FOLDER_VARIABLE


@click.command()
@programs.host_option
@programs.port_option
@click.option(
    "--data-dir",
    type=click.Path(path_type=Path),
    default=default_path,
    help="Where the game is kept.  [default: ~/.local/share/astrogate]",
)
@click.option(
    "--rules",
    type=click.Choice(RULE_SETS, case_sensitive=False),
    help="The rules of the campaign that the first start makes.  [default: saga]",
)
@programs.processes_option
@programs.metrics_port_option(help="A port for Prometheus, open to this machine only.")
def serve(
    host: str,
    port: int,
    data_dir: Path,
    rules: str | None,
    processes: int,
    metrics_port: int | None,
) -> None:
    """Run Redis, the API and the workers together."""
    programs.check_metrics_port(metrics_port, port)
    folder = DataFolder(data_dir)
    address = Address(host, port)
    metrics = ("127.0.0.1", metrics_port) if metrics_port else None
    if metrics:
        Address(*metrics, option="--metrics-port")
    redis = None if os.environ.get("REDIS_URL") else OwnRedis(folder)
    if not redis:
        check_given_redis()
    given_token = os.environ.get("ASTROGATE_ADMIN_TOKEN")
    admin_token = given_token or folder.admin_token()
    source = "ASTROGATE_ADMIN_TOKEN" if given_token else f"the file {folder.admin_token_file}"
    settings.check_admin_token(admin_token, source)
    env = os.environ | {"ASTROGATE_ADMIN_TOKEN": admin_token, FOLDER_VARIABLE: str(folder.counts)}
    # The worker would open that port to the players' network, with the API's metrics on it.
    env.pop("ASTROGATE_PROBE_PORT", None)
    commands = {"API": programs.api_command(host, port, processes, metrics)}
    commands |= programs.background_commands()
    if env.get(settings.DISCORD_TOKEN_VARIABLE, "").strip():
        commands[DISCORD] = programs.python_module(programs.DISCORD_BOT)
        env["ASTROGATE_URL"] = address.url
    with Serving(folder, redis, env, commands, address) as serving:
        if serving.start_all():
            welcome.show(address, folder, admin_token, rules)
            serving.keep_running()
    tell("\nAstrogate has stopped.", err=False)


def check_given_redis() -> None:
    # Imported late: it is slow to load, and most starts have no REDIS_URL.
    from astrogate.store.connection import check_answers

    check_answers(settings.Settings.from_environment())

"""`astrogate api`, `worker` and `discord`, which each run one part on a given Redis."""

import json
import os
from datetime import UTC, datetime
from runpy import run_module

import click

from astrogate.cli import programs
from astrogate.cli.parts import Part
from astrogate.cli.supervisor import Supervisor
from astrogate.telemetry.metrics_folder import shared_counts


@click.command()
@programs.host_option
@programs.port_option
@programs.processes_option
@programs.metrics_port_option(help="A private port on which /metrics takes no token.")
def api(host: str, port: int, processes: int, metrics_port: int | None) -> None:
    """Run the API alone.

    Needs REDIS_URL and ASTROGATE_ADMIN_TOKEN.
    """
    programs.check_metrics_port(metrics_port, port)
    metrics = (host, metrics_port) if metrics_port else None
    command = programs.api_command(host, port, processes, metrics)
    os.execv(command[0], command)


@click.command()
def worker() -> None:
    """Run everything that works in the background.

    Needs REDIS_URL. Any number may run.
    """
    parts = [Part(name, command) for name, command in programs.background_commands().items()]
    with shared_counts(), Supervisor() as supervisor:
        supervisor.start(parts)
        for dead in supervisor.ticks():
            for part in dead:
                log_restart(part)


@click.command()
def discord() -> None:
    """Run the Discord bot, and print its invitation link.

    Needs ASTROGATE_DISCORD_TOKEN and REDIS_URL, and ASTROGATE_URL if the API is not at
    http://127.0.0.1:8420. `serve` starts the bot by itself when the token is set.
    """
    run_module(programs.DISCORD_BOT, run_name="__main__")


def log_restart(part: Part) -> None:
    """Writes one line of JSON, like the parts' own logs."""
    entry = {
        "event": "part.restarting",
        "level": "warning",
        "timestamp": datetime.now(UTC).isoformat(),
        "part": part.name,
    }
    click.echo(json.dumps(entry), err=True)

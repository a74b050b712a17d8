"""The programs that the command line starts. It imports none of them."""

import sys
from functools import partial

import click

BACKGROUND = {"worker": "worker.jobs", "sender": "worker.sender"}
DISCORD_BOT = "worker.discord_bot"

host_option = click.option(
    "--host", default="127.0.0.1", show_default=True, help="The address to listen on."
)
port_option = click.option(
    "--port",
    type=click.IntRange(1, 65535),
    default=8420,
    show_default=True,
    help="The port to listen on.",
)
metrics_port_option = partial(click.option, "--metrics-port", type=click.IntRange(1, 65535))
processes_option = click.option(
    "--processes",
    type=click.IntRange(min=1),
    default=2,
    show_default=True,
    help="How many processes answer requests.",
)


def check_metrics_port(metrics_port: int | None, port: int) -> None:
    if metrics_port == port:
        raise click.UsageError("--metrics-port must differ from --port, which players can reach.")


def python_module(module: str) -> list[str]:
    # -P: a `service` or `worker` folder in the current directory must not be taken for ours.
    return [sys.executable, "-P", "-m", module]


def api_command(host: str, port: int, processes: int, metrics: tuple[str, int] | None) -> list[str]:
    options = ["--host", host, "--port", str(port), "--processes", str(processes)]
    if metrics:
        options += ["--metrics-host", metrics[0], "--metrics-port", str(metrics[1])]
    return python_module("service") + options


def background_commands() -> dict[str, list[str]]:
    return {name: python_module(module) for name, module in BACKGROUND.items()}

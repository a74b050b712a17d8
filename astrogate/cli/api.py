"""`astrogate api`: become the API's process."""

import os

import click

from astrogate.cli.programs import api_command, host_option, port_option, processes_option


@click.command()
@host_option
@port_option
@processes_option
def api(host: str, port: int, processes: int) -> None:
    """Run the API alone.

    Needs REDIS_URL and ASTROGATE_ADMIN_TOKEN.
    """
    command = api_command(host, port, processes)
    os.execv(command[0], command)

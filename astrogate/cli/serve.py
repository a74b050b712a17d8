"""`astrogate serve`: Redis, the API and the workers under one supervisor."""

import os
from pathlib import Path

import click

from astrogate import settings
from astrogate.cli import first_campaign, programs, welcome
from astrogate.cli.address import Address
from astrogate.cli.data_folder import DataFolder, default_path
from astrogate.cli.given_redis import check_reachable
from astrogate.cli.own_redis import OwnRedis
from astrogate.cli.serving import Serving, tell
from astrogate.cli.supervisor import Misconfigured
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
        check_reachable()
    given_token = os.environ.get("ASTROGATE_ADMIN_TOKEN")
    admin_token = given_token or folder.admin_token()
    try:
        source = "ASTROGATE_ADMIN_TOKEN" if given_token else f"the file {folder.admin_token_file}"
        settings.check_admin_token(admin_token, source)
    except settings.Misconfigured as error:
        raise Misconfigured(str(error)) from None
    env = os.environ | {"ASTROGATE_ADMIN_TOKEN": admin_token, FOLDER_VARIABLE: str(folder.counts)}
    # The worker would open that port to the players' network, with the API's metrics on it.
    env.pop("ASTROGATE_PROBE_PORT", None)
    commands = {"API": programs.api_command(host, port, processes, metrics)}
    commands |= programs.background_commands()
    with Serving(folder, redis, env, commands, address) as serving:
        if serving.start_all():
            show_welcome(address, folder, admin_token, rules)
            serving.keep_running()
    tell("\nAstrogate has stopped.", err=False)


def show_welcome(address: Address, folder: DataFolder, admin_token: str, rules: str | None) -> None:
    access = address, admin_token, folder.campaign_file
    is_new = first_campaign.is_needed(*access)
    campaign = first_campaign.make(*access, rules) if is_new else first_campaign.reopen(*access)
    click.secho(f"Astrogate is ready at {address.url}", fg="green", bold=True)
    if campaign is None:
        click.echo("Its first campaign was deleted. Open another by its own link or the admin's.")
    else:
        if rules not in (None, campaign.rules):
            click.echo(
                f"This campaign already plays by the {campaign.rules} rules. For {rules}, "
                "make another from the admin's link, or use a new --data-dir."
            )
        welcome.links_and_tokens(address, campaign)
        if is_new:
            welcome.first_requests(address, campaign)
    welcome.heading("Make, restore and delete campaigns")
    # An operator who keeps the token elsewhere does not want it in a service's log.
    if os.environ.get("ASTROGATE_ADMIN_TOKEN"):
        welcome.row("Admin", f"Paste ASTROGATE_ADMIN_TOKEN at {address.url_for_others}")
    else:
        welcome.row("Admin", f"{address.url_for_others}/#token={admin_token}")
    welcome.heading("Also")
    welcome.row("API reference", f"{address.url}/docs")
    welcome.row("Foundry module", f"{address.url_for_others}/clients/foundry/module.json")
    welcome.row("Roll20 bridge", f"{address.url_for_others}/clients/roll20/astrogate.user.js")
    welcome.row("Data and logs", folder.path)
    click.echo("\nPress Ctrl+C to stop.")

"""What `serve` tells the GM. Links and commands are never wrapped, so that they can be copied."""

import json
import os
import shlex

import click

from astrogate.cli import first_campaign
from astrogate.cli.address import Address
from astrogate.cli.data_folder import DataFolder
from astrogate.cli.first_campaign import SHIP, Campaign
from astrogate.rules import rule_set


def show(address: Address, folder: DataFolder, admin_token: str, rules: str | None) -> None:
    access = address, admin_token, folder.campaign_file
    is_new = first_campaign.is_needed(*access)
    campaign = first_campaign.make(*access, rules) if is_new else first_campaign.reopen(*access)
    click.secho(f"Astrogate is ready at {address.url}", fg="green", bold=True)
    start_link(address, admin_token)
    if campaign is None:
        click.echo("\nIts first campaign was deleted. Open another from the link above.")
    else:
        if rules not in (None, campaign.rules):
            click.echo(
                f"\nIts first campaign already plays by the {campaign.rules} rules. For {rules}, "
                "make another from the link above, or use a new --data-dir."
            )
        links_and_tokens(address, campaign)
        if is_new:
            first_requests(address, campaign)
    heading("Also")
    row("API reference", f"{address.url}/docs")
    row("Foundry module", f"{address.url_for_others}/clients/foundry/module.json")
    row("Roll20 bridge", f"{address.url_for_others}/clients/roll20/astrogate.user.js")
    row("Data and logs", folder.path)
    click.echo("\nPress Ctrl+C to stop.")


def start_link(address: Address, admin_token: str) -> None:
    heading("Open this to start a campaign, or to go on with one. Keep it to yourself.")
    # An operator who keeps the token elsewhere does not want it in a service's log.
    if os.environ.get("ASTROGATE_ADMIN_TOKEN"):
        row("Admin", f"Paste ASTROGATE_ADMIN_TOKEN at {address.url_for_others}")
    else:
        row("Admin", f"{address.url_for_others}/#token={admin_token}")
    # The console makes the players' link from the address at which the GM opened it.
    if address.ip.is_loopback:
        click.echo("  Links work on this machine only. To let others in, add --host 0.0.0.0.")
    elif address.ip.is_unspecified:
        click.echo(
            "  If a device cannot find that name, put this machine's IP address in its place."
        )


def heading(text: str) -> None:
    click.secho(f"\n{text}", bold=True)


def row(label: str, value: object) -> None:
    click.echo(f"  {label:<16}{value}")


def links_and_tokens(address: Address, campaign: Campaign) -> None:
    heading("Or go straight to the first campaign, which began as a sample")
    row("Game master", f"{address.url_for_others}/#token={campaign.gm_token}")
    if campaign.player_token:
        row("Players", f"{address.url_for_others}/#token={campaign.player_token}")
    heading("Its tokens, for macros and scripts")
    row("Game master", campaign.gm_token)
    if campaign.player_token:
        row("Players", campaign.player_token)


def first_requests(address: Address, campaign: Campaign) -> None:
    def curl(path: str, body: object = None) -> None:
        lines = [
            f"curl {shlex.quote(address.url + path)}",
            f"-H 'Authorization: Bearer {campaign.gm_token}'",
        ]
        if body:
            lines.append(f"-H 'Content-Type: application/json' -d '{json.dumps(body)}'")
        click.echo("  " + " \\\n    ".join(lines))

    heading(f"The {SHIP} is waiting at Coruscant. Paste this in another terminal to jump")
    curl("/v1/jumps", {"ship": SHIP, "to": rule_set(campaign.rules).starter_ship.first_jump_to})
    heading("Let time pass")
    curl("/v1/clock/advance", {"by": "30 days"})
    heading("Read what happened")
    curl("/v1/events")

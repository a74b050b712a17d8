"""The campaign that the first start makes, and that later starts lead back to."""

import json
from pathlib import Path
from typing import NamedTuple

import click

from astrogate.cli.address import Address, call
from astrogate.cli.data_folder import write_whole
from astrogate.rules import rule_set

SHIP = "Falcon"
SHIP_FIELDS = {"location": "Coruscant", "hyperdrive": 1, "backup_hyperdrive": 10, "party": True}


class Campaign(NamedTuple):
    id: str
    rules: str
    gm_token: str
    player_token: str | None


def make(address: Address, admin_token: str, file: Path, rules: str | None) -> Campaign:
    body = {"name": "Sample campaign"} | ({"rules": rules} if rules else {})
    made = call(address, "POST /v1/campaigns", admin_token, body).json()
    campaign = Campaign(made["id"], made["rules"], made["gm_token"], made["player_token"])
    _save(campaign, file)
    ship = SHIP_FIELDS | rule_set(campaign.rules).starter_ship.sheet
    call(address, f"PUT /v1/ships/{SHIP}", campaign.gm_token, ship).json()
    return campaign


def is_needed(address: Address, admin_token: str, file: Path) -> bool:
    """Whether to make it: on the first start, and whenever there is no campaign at all."""
    return not (
        file.exists() and call(address, "GET /v1/campaigns?limit=1", admin_token).json()["items"]
    )


def reopen(address: Address, admin_token: str, file: Path) -> Campaign | None:
    """The campaign with tokens that work, or None if it has been deleted."""

    def revoked(token: str) -> bool:
        return call(address, "GET /v1/campaign", token).status == 401

    try:
        campaign = Campaign(**json.loads(file.read_text()))
    except (ValueError, TypeError):
        raise click.ClickException(
            f"{file} is damaged. It holds only the first campaign's links: delete it and start "
            "again. That adds a new campaign and keeps the others."
        ) from None
    if revoked(campaign.gm_token):
        reply = call(address, f"POST /v1/campaigns/{campaign.id}/tokens", admin_token, {})
        if reply.status == 404:
            return None
        campaign = campaign._replace(gm_token=reply.json()["token"])
        _save(campaign, file)
    if campaign.player_token and revoked(campaign.player_token):
        return campaign._replace(player_token=None)
    return campaign


def _save(campaign: Campaign, file: Path) -> None:
    write_whole(file, json.dumps(campaign._asdict()))

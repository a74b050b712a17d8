"""Campaigns: the admin makes and deletes them, and the GM sets their house rules."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from secrets import token_hex
from time import time_ns
from typing import Annotated

from msgspec.structs import replace

from astrogate.campaign.core.changes import Blank
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.gm import settings, tokens
from astrogate.campaign.order_types import TokenOrder
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.head import Campaign, Head
from astrogate.campaign.records.record import Record, encode
from astrogate.common.types import doc
from astrogate.errors import NotFound, listed_at
from astrogate.schemas.campaigns import DEFAULT_RULES, campaign_edit_form, new_campaign_form
from astrogate.store import registry
from astrogate.store.snapshot import Gone, Snapshot, Stale
from astrogate.views.campaigns import CampaignView, NamedCampaign, campaign_view
from astrogate.views.common import timestamp
from service.api import credentials
from service.api.calls import Call
from service.api.listing import LIST_QUERY, Page, limit_of
from service.api.routing import route


class ListedCampaign(NamedCampaign):
    bytes: int
    date: Annotated[str, doc("The game time that it has reached.")]
    created_at: Annotated[str | None, doc("When it was made or restored, if that was noted.")]
    last_played_at: Annotated[
        str | None, doc("The real time of its latest order, edit or advance.")
    ]


class NewCampaign(NamedCampaign):
    gm_token: str
    player_token: str


def establish(
    call: Call, campaign: Campaign, head: Head, records: Iterable[tuple[Record, bytes]]
) -> NewCampaign:
    """Store a new campaign with its two tokens, and give the reply that announces it."""
    campaign_id = registry.new_campaign_id()
    gm_token, player_token = credentials.new_token(campaign_id), credentials.new_token(campaign_id)
    # Every campaign's first two serials go to these tokens, so an import's later ids do not shift.
    granted = Turn(Blank(Head()), real_ms=0)
    tokens.grant(granted, credentials.digest(gm_token), TokenOrder(role="gm", label="GM"))
    players = TokenOrder(role="player", label="Players")
    tokens.grant(granted, credentials.digest(player_token), players)
    head = replace(
        head, serial=max(head.serial, granted.head.serial), created_ms=time_ns() // 10**6
    )
    records = chain(records, _stored(granted))
    link = call.services.engine.store.link
    earlier = registry.create(link, campaign_id, head, records, call.repeatable)
    if earlier and call.repeatable:
        call.repeatable.check(earlier, withheld=True)
    return {
        "id": campaign_id,
        "name": campaign.name,
        "rules": campaign.rules,
        "gm_token": gm_token,
        "player_token": player_token,
    }


def _stored(turn: Turn) -> list[tuple[Record, bytes]]:
    return [(record, encode(record)) for record in turn.after.values() if record]


def campaign_in_path(call: Call) -> Snapshot:
    try:
        return call.services.engine.store.snapshot(call.path["id"])
    except Gone:
        raise NotFound(
            "There is no campaign with that id.", fix=listed_at("/v1/campaigns"), code="no_such_id"
        ) from None


@route(
    "POST",
    "/v1/campaigns",
    "admin",
    {201: NewCampaign},
    body=new_campaign_form,
    example={"name": "Smugglers of the Rim", "rules": "saga"},
)
def create_campaign(call: Call) -> NewCampaign:
    """Make a campaign.

    Its tokens are shown only this once.
    """
    body = call.body
    seed = body.get("seed") or token_hex(16)
    rules = body.get("rules", DEFAULT_RULES)
    turn = settings.new_campaign(body["name"], rules, seed, body.get("house_rules", {}))
    return establish(call, turn.campaign, turn.head, _stored(turn))


@route(
    "GET",
    "/v1/campaigns",
    "admin",
    {200: Page[ListedCampaign]},
    query=LIST_QUERY,
)
def list_campaigns(call: Call) -> Page[ListedCampaign]:
    """List the campaigns."""
    store, limit = call.services.engine.store, limit_of(call)
    campaign_ids = registry.listed(store.link, call.query.get("after", ""), limit + 1)
    items = [_listed(snapshot) for snapshot in store.snapshots(campaign_ids[:limit])]
    return {"items": items, "next": campaign_ids[limit - 1] if len(campaign_ids) > limit else None}


def _listed(snapshot: Snapshot) -> ListedCampaign:
    turn = Turn(snapshot, snapshot.real_ms)
    head = turn.head
    played_ms = head.played_ms
    if not played_ms:  # Format 1 did not note it.
        with suppress(Stale):
            played_ms = event.real_ms if (event := turn.get(Event, head.events)) else 0
    return {
        "id": snapshot.campaign_id,
        "name": turn.campaign.name,
        "rules": turn.campaign.rules,
        "bytes": head.used_bytes,
        "date": turn.date(max(head.now, head.clock.bound_for(snapshot.real_ms))),
        "created_at": timestamp(head.created_ms or None),
        "last_played_at": timestamp(played_ms or None),
    }


@route("DELETE", "/v1/campaigns/{id}", "admin", {204: None})
def delete_campaign(call: Call) -> None:
    """Delete a campaign and all that it holds."""
    registry.delete(call.services.engine.store.link, campaign_in_path(call).campaign_id)


def _shown(call: Call, turn: Turn) -> CampaignView:
    return campaign_view(call.campaign_id, turn, call.viewer, call.quota_bytes)


@route("GET", "/v1/campaign", "player", {200: CampaignView})
def get_campaign(call: Call) -> CampaignView:
    """The token's campaign."""
    return call.read(lambda turn: _shown(call, turn))


@route(
    "PATCH",
    "/v1/campaign",
    "gm",
    {200: CampaignView},
    body=campaign_edit_form,
    example={"house_rules": {"days_per_week": 5}},
)
def edit_campaign(call: Call) -> CampaignView:
    """Rename the campaign, or change house rules."""

    def decide(turn: Turn) -> CampaignView:
        settings.edit(turn, call.body)
        return _shown(call, turn)

    return call.act(decide)

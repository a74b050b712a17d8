"""Tokens, and the codes by which a client gets one without anybody typing it."""

from typing import Annotated, TypedDict

from msgspec import Raw, json

from astrogate import defaults
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.gm import tokens
from astrogate.campaign.order_types import TokenOrder
from astrogate.campaign.records.event import Reply
from astrogate.campaign.records.viewer import Viewer
from astrogate.common.types import doc
from astrogate.errors import NotFound
from astrogate.schemas.campaigns import RECOVERY_FORM, TOKEN_FORM
from astrogate.schemas.fields import name, text
from astrogate.schemas.forms import form
from astrogate.store.snapshot import Gone
from astrogate.views.campaigns import TokenView, token_view
from service.api import credentials
from service.api.calls import Call, first_uses
from service.api.listing import LIST_QUERY, Page, page_by_serial
from service.api.routing import route
from service.routes.campaigns import campaign_in_path

PAIRING_FORM = form(
    "Pairing",
    {
        "code": text("From `POST /v1/pairing-codes`.", "a pairing code", str, required=True),
        "label": name("What the GM's list of tokens calls the new one."),
    },
)


class PairingCode(TypedDict):
    code: Annotated[str, doc("Shown only this once.")]
    expires_in: Annotated[int, doc("In real seconds.")]


class GrantedToken(TokenView):
    token: Annotated[str, doc("Shown only this once.")]


class ListedToken(TokenView):
    current: Annotated[bool, doc("It is the token that asked.")]


def _grant(call: Call, order: TokenOrder, by_admin: bool, code: str = "") -> GrantedToken:
    token = credentials.new_token(call.campaign_id)

    def decide(turn: Turn) -> GrantedToken:
        if code:
            _use_code(turn, code)
        granted = tokens.grant(turn, credentials.digest(token), order, by_admin)
        return {**token_view(granted), "token": token}

    return call.act(decide, always=True, secret=True)


@route(
    "POST",
    "/v1/tokens",
    "gm",
    {201: GrantedToken},
    body=TOKEN_FORM,
    example={"role": "player", "ships": ["Falcon"], "label": "The pilot"},
)
def create_token(call: Call) -> GrantedToken:
    """Make a token."""
    return _grant(call, TokenOrder.of(call.body), by_admin=False)


@route("POST", "/v1/campaigns/{id}/tokens", "admin", {201: GrantedToken}, body=RECOVERY_FORM)
def recover_token(call: Call) -> GrantedToken:
    """Make a token for a GM who has lost theirs."""
    call.admitted = campaign_in_path(call)
    return _grant(call, TokenOrder.of({"role": "gm"} | call.body), by_admin=True)


@route("POST", "/v1/pairing-codes", "gm", {201: PairingCode})
def create_pairing_code(call: Call) -> PairingCode:
    """Make a code that a client, such as the Discord bot, can trade for a GM's token.

    It works once, within ten minutes, and only while the token that made it does.
    """
    code, seconds = credentials.new_code(call.campaign_id), defaults.PAIRING_CODE_SECONDS

    def decide(turn: Turn) -> PairingCode:
        # Kept as a reply, since those expire, and are neither undone nor exported.
        ends = Raw(json.encode(turn.real_ms + 1000 * seconds))
        turn.add(Reply(credentials.digest(code), call.viewer.id, ends))
        return {"code": code, "expires_in": seconds}

    return call.act(decide, always=True, secret=True)


@route("POST", "/v1/pairings", "anyone", {201: GrantedToken}, body=PAIRING_FORM)
def pair(call: Call) -> GrantedToken:
    """Trade a pairing code for a GM's token. A repeat gets 404, whatever its key."""
    code = call.body.pop("code").strip().lower()
    if not (campaign_id := credentials.campaign_of_code(code)):
        raise _no_such_code()
    try:
        call.admitted = call.services.engine.store.snapshot(campaign_id)
    except Gone:
        raise _no_such_code() from None
    # Looked at first, so that a stranger's guesses never queue with the campaign's orders.
    if not call.snapshot.record(Reply.address_for(credentials.digest(code))):
        raise _no_such_code()
    return _grant(call, TokenOrder.of({"role": "gm"} | call.body), False, code)


def _use_code(turn: Turn, code: str) -> None:
    kept = turn.get(Reply, credentials.digest(code))
    is_good = (
        kept and turn.get(Viewer, kept.fingerprint) and turn.real_ms < json.decode(kept.result)
    )
    if not (is_good and first_uses(turn, "pairing", [code])):
        raise _no_such_code()


def _no_such_code() -> NotFound:
    return NotFound(
        "That code is wrong, has been used, or has run out. The GM gets a new one in the console, "
        "under Setup, Discord.",
        code="no_such_id",
    )


@route("GET", "/v1/tokens", "gm", {200: Page[ListedToken]}, query=LIST_QUERY)
def list_tokens(call: Call) -> Page[ListedToken]:
    """List the tokens, without their secrets."""

    def show(token: Viewer, turn: Turn) -> ListedToken:
        return {**token_view(token), "current": token.id == call.viewer.id}

    return page_by_serial(call, Viewer, tokens.all_tokens, show)


@route("DELETE", "/v1/tokens/{id}", "gm", {204: None})
def revoke_token(call: Call) -> None:
    """Revoke a token."""
    call.act(lambda turn: tokens.revoke(turn, call.path["id"]), always=True)

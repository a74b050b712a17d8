"""Posting each card once in a chat that two GMs' browsers both serve."""

from typing import Annotated, TypedDict

from astrogate import limits
from astrogate.common.types import doc
from astrogate.schemas.fields import name, names
from astrogate.schemas.forms import form
from service.api.calls import Call, first_uses
from service.api.routing import route

CLAIM_FORM = form(
    "CardClaim",
    {
        "chat": name("Any name for the chat. Each chat has its own claims.", required=True),
        "cards": names(
            "A name for each card, such as its `event` and `audience`.",
            2 * limits.PAGE,
            required=True,
        ),
    },
)


class ClaimedCards(TypedDict):
    cards: Annotated[list[str], doc("Those that nobody had claimed. Post only these.")]


@route(
    "POST",
    "/v1/cards/claims",
    "gm",
    {200: ClaimedCards},
    body=CLAIM_FORM,
    example={"chat": "roll20 7", "cards": ["5f1c0a9e3b7d2c48 players"]},
)
def claim_cards(call: Call) -> ClaimedCards:
    """Claim cards before posting them, so that no other client posts them too.

    A claim lasts for a day, and holds against every token of the campaign.
    """
    scope = f"cards {call.body['chat']}"
    return {
        "cards": call.act(lambda turn: first_uses(turn, scope, call.body["cards"]), always=True)
    }

"""One jump from start to end, in a campaign that exists only for the purpose."""

from secrets import token_hex
from typing import cast

from msgspec.structs import replace

from astrogate.campaign.core.changes import Blank
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.gm import settings, ships
from astrogate.campaign.jumps import flights, orders
from astrogate.campaign.order_types import JumpOrder, ShipEdit
from astrogate.campaign.records.head import Campaign, Head
from astrogate.campaign.records.viewer import GM, Viewer
from astrogate.campaign.world.risk import odds_of
from astrogate.common.types import Json
from astrogate.errors import Invalid
from astrogate.galaxy.galaxy import Galaxy
from astrogate.rules.contract import HouseRules
from astrogate.schemas.campaigns import house_rules_form
from astrogate.schemas.forms import load
from astrogate.schemas.jumps import resolution_form
from astrogate.views.common import with_rule_fields
from astrogate.views.courses import OddsView
from astrogate.views.jump_filter import current_jump_view
from astrogate.views.jumps import JumpView


@with_rule_fields("plot")
class ResolvedJumpView(JumpView):
    odds: OddsView


def resolve(
    rules: str,
    body: Json,
    *,
    house_rules: Json | None = None,
    galaxy: Galaxy | None = None,
    seed: str | None = None,
) -> ResolvedJumpView:
    """Resolve one jump for a caller with no campaign. It validates as the API does."""
    house = settings.amended(HouseRules(), rules, load(house_rules_form(rules), house_rules or {}))
    order = load(resolution_form(rules), body)
    return resolve_order(scratch_turn(rules, house, galaxy, seed), GM, order)


def scratch_turn(
    rules: str, house: HouseRules, galaxy: Galaxy | None, seed: str | None = None, now: int = 0
) -> Turn:
    """Its dice owe nothing to a real campaign's, so they cannot be used to foresee them."""
    campaign = Campaign("", rules, seed or token_hex(16), replace(house, crew_rolls="auto"))
    return Turn(Blank(campaign, Head(now=now)), 0, galaxy)


def add_ship(turn: Turn, viewer: Viewer, body: Json) -> str:
    """Make the ship that an order describes with `from` and a ship's fields. Gives its name."""
    name: str = body.get("name", "The ship")
    try:
        ships.put_ship(
            turn, viewer, name, ShipEdit.of(body | {"location": body["from"], "party": True})
        )
    except Invalid as wrong:
        raise wrong.of_field("from") from None
    return name


def resolve_order(turn: Turn, viewer: Viewer, body: Json) -> ResolvedJumpView:
    viewer = Viewer(viewer.role)
    order = JumpOrder.of(body | {"ship": add_ship(turn, viewer, body), "from": None})
    ship, plotted = orders.quote(turn, viewer, order)
    jump = flights.fly_to_the_end(turn, flights.launch(turn, ship, plotted, order))
    odds = cast(OddsView, odds_of(turn, ship, plotted))
    return {**current_jump_view(jump, turn, viewer), "odds": odds}

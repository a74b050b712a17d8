"""Asking before an order that is likely to cost a crew its ship. `anyway` gives it regardless."""

from contextlib import suppress

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.beacon import Beacon
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world.beacons import visible_beacons
from astrogate.campaign.world.visibility import has_crew
from astrogate.common.commands import Action
from astrogate.common.text import fold, percent
from astrogate.common.types import Json
from astrogate.errors import Conflict, Fix, Refusal
from astrogate.schemas.rule_fields import rule_fields
from astrogate.views.words import rough_duration
from service.chat import answers
from service.chat.answers import Shown
from service.chat.calls import Answer, Asker, ChatCall, TurnCall
from service.chat.parsing.grammar import Command
from service.routes.jumps import quote_jump
from service.routes.plans_and_voyages import plan_trip

ANYWAY = {"anyway": {"anyway": True}}
"""The word, for a command's entry in the table."""
LOSS = "destroyed"
"""The member of a rule set's odds that is the chance of losing the ship."""


class TooRisky(Conflict):
    def __init__(self, command: Command, shown: Shown, advice: str, *actions: Action) -> None:
        """`shown` is the quote or the plan."""
        self.command, self.shown = command, shown
        verb, risk = command.verb.name, percent(shown["odds"][LOSS])
        ship = "a ship" if shown.get("with") else shown["ship"]
        cause = f"The risk of losing {ship} is {risk}, so nothing is ordered yet. {advice}"
        # A dialog's fields are not in the text, so its client has to ask in its own way.
        anyway = Action(f"{verb.capitalize()} anyway", command.words.with_word("anyway"))
        offered = () if command.is_prefilled else (*actions, anyway)
        fix = "To take the risk, add “anyway”."
        how = Fix(fix, chat="" if command.is_prefilled else fix, actions=offered)
        super().__init__(cause.strip(), fix=how, code="too_risky")


def order(call: TurnCall, command: Command) -> Answer:
    """A jump, or the first one of a pursuit."""
    if not command.fields.pop("anyway", False):
        refuse_if_risky(call, command)
    return answers.order(call, command)


def voyage(call: ChatCall, command: Command) -> Json:
    if not command.fields.pop("anyway", False):
        refuse_if_risky(Asker.of(call, repeatable=None), command)
    return answers.voyage(call, command)


def refuse_if_risky(call: Asker, command: Command, origin: str | None = None) -> None:
    """It goes by what the caller's own quote would show, and so gives nothing away.

    An order for later is judged from its `origin`.
    """
    odds_reply = rule_fields(call.rules).odds_reply
    if LOSS not in getattr(odds_reply, "__annotations__", ()):
        return
    limit = call.read(lambda turn: _limit(turn, command.fields))
    if limit >= 1:
        return
    body = answers.body_of(call, command) | ({"from": origin} if origin else {})
    is_trip = command.verb.name == "voyage"
    if quarry := body.pop("quarry", None):
        body.pop("max_legs", None)
        # With a beacon, a pursuit plans its own way to the signal and follows no trace.
        beacon = call.read(lambda turn: _beacon(turn, call.viewer, body["ship"], quarry))
        if beacon and not beacon.signal:
            return
        is_trip = beacon is not None
        body |= {"to": beacon.signal.name} if beacon and beacon.signal else {"follow": quarry}
    try:
        shown: Shown = call.send(plan_trip if is_trip else quote_jump, body)
    except Refusal:
        # The order itself says what is wrong, or is a pursuit that has to wait.
        return
    if shown["odds"] and shown["odds"][LOSS] > limit:
        raise TooRisky(command, shown, _plan_advice(shown) if is_trip and not quarry else "")


def _limit(turn: Turn, fields: Json) -> float:
    ships = (turn.get(Ship, fold(str(name))) for name in (fields["ship"], *fields.get("with", ())))
    is_crewed = any(ship and has_crew(turn, ship) for ship in ships)
    return turn.house.confirm_above if is_crewed else 1


def _beacon(turn: Turn, viewer: Viewer, ship: str, quarry: str) -> Beacon | None:
    pair = fold(ship), fold(quarry)
    beacons = visible_beacons(turn, viewer)
    return next((it for it in beacons if (fold(it.ship), fold(it.quarry)) == pair), None)


def _plan_advice(plan: Shown) -> str:
    if plan["meets_min_chance"]:
        return "Ask for a higher chance, such as “99%”, to get a safer way."
    return "That is the safest way that was found."


def with_safer_way(call: ChatCall, refusal: TooRisky) -> TooRisky:
    """Say what a voyage would reach. The search is made outside the refused order's turn."""
    command = refusal.command
    if command.verb.name != "jump" or "to" not in command.fields or call.body.get("sheet"):
        return refusal
    asker = Asker.of(call, repeatable=None)
    with suppress(Refusal):
        plan: Shown = asker.send(plan_trip, answers.body_of(asker, command))
        if plan["odds"][LOSS] >= refusal.shown["odds"][LOSS]:
            return TooRisky(command, refusal.shown, "No safer way was found.")
        legs = len(plan["legs"])
        advice = (
            f"{f'A voyage of {legs} jumps' if legs > 1 else 'A more careful jump'} takes "
            f"{rough_duration(plan['total_seconds'])}, with a {percent(plan['chance'])} chance "
            f"that all goes well and a risk of {percent(plan['odds'][LOSS])}."
        )
        safely = Action("Fly the safe way", command.words.replaced(0, 1, "voyage").strip())
        return TooRisky(command, refusal.shown, advice, safely)
    return refusal

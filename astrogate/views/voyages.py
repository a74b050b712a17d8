"""A voyage. It says nothing of a leg that is in flight, so it cannot give an outcome away."""

from typing import Annotated

from msgspec.structs import replace

from astrogate.campaign.activities.voyages import is_at_its_end, is_withdrawn, order_to_resume
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.viewer import GM, PLAYERS, Viewer
from astrogate.campaign.records.voyage import Voyage
from astrogate.campaign.world.courses import is_hidden, unmarked
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.risk import losing
from astrogate.common.text import count, fold, percent
from astrogate.common.types import Json, doc, one_of
from astrogate.galaxy.planner.risk import reaches
from astrogate.views.common import (
    PlaceView,
    Summary,
    WithShips,
    event_content,
    place_of,
    place_view,
    view,
)
from astrogate.views.jump_filter import names_with
from astrogate.views.known import Leg
from astrogate.views.plans import LegAheadView
from astrogate.views.pursuits import AcceptedRisk, TooRiskyAt
from astrogate.views.words import Sentences, Text, each_sentence, sentences, spoken_place

STATES = {
    "under_way": "{ship} is on its way to {to}",
    "completed": "{ship} has reached {to}, after {jumps}",
    "halted": "{ship}'s voyage to {to} has halted",
    "called_off": "{ship}'s voyage to {to} is called off",
}
REASONS = {
    "caught": "a pursuer has caught it",
    "cannot_repair": "its drive cannot be repaired where it is",
    "no_drive": "it no longer has the drive",
    "too_risky": "its next jump is too risky",
    "no_route": "no way on was found",
    "kept_for_gm": "the campaign is close to its quota, and what is left is kept for the GM",
    "max_legs": "it has made as many jumps as a voyage may",
    "pulled_out": "the ship was pulled out of hyperspace",
    "interdicted": "a gravity well has pulled the ship out",
    "gravity_well": "a gravity well holds the ship",
    "moved": "the ship was moved",
    "destroyed": "the ship is destroyed",
    "interrupted": "its jump was interrupted",
    "leg_voided": "its jump was voided",
    "repair_called_off": "its repair was called off",
    "ship_deleted": "the ship is gone",
}
BECAUSE_OF_A_MEMBER = {
    "caught": "a pursuer has caught {}",
    "cannot_repair": "{}'s drive cannot be repaired where it is",
    "no_drive": "{} no longer has the drive",
    "moved": "{} was moved",
    "destroyed": "{} is destroyed",
    "repair_called_off": "{}'s repair was called off",
    "ship_deleted": "{} is gone",
}
ONLY_THE_GM = "Only the GM can take it up again."


class VoyageView(WithShips):
    """`chance` and `ahead` are null for players when the GM ordered the voyage."""

    id: str
    ship: str
    status: Annotated[str, one_of(STATES)]
    reason: Annotated[
        Annotated[str, one_of(REASONS)] | None, doc("Null also if it is about a hidden ship.")
    ]
    because_of: Annotated[str | None, doc("The ship that `reason` is about, if not the leader.")]
    to: Annotated[PlaceView | None, doc("Null for players while it is a hidden system.")]
    min_chance: float
    chance: Annotated[float | None, doc("Of the plan being flown, when it was made.")]
    risk: TooRiskyAt
    accept_risk: AcceptedRisk
    legs: Annotated[list[str], doc("The ids of its jumps so far.")]
    ahead: Annotated[list[LegAheadView] | None, doc("The legs not yet ordered.")]
    held: Annotated[bool, doc("The clock stopped at its arrival, and it goes on when time moves.")]
    resume: Annotated[Json | None, doc("Once halted: the body of a voyage that takes it up again.")]
    summary: Summary


@view.register
def voyage_view(voyage: Voyage, turn: Turn, viewer: Viewer) -> VoyageView:
    request = voyage.request
    knows_plan, knows_goal = voyage.plan_is_known_to(viewer), _knows_goal(voyage, turn, viewer)
    is_halted = voyage.status == "halted" and not is_at_its_end(turn, voyage)
    cause, others = voyage.because_of, names_with(voyage.ship, request.convoy, viewer)
    knows_why = not cause or cause.is_seen_by(viewer)
    shown: VoyageView = {
        "id": turn.public_id(Voyage, voyage.serial),
        "ship": voyage.ship,
        "with": others,
        "status": voyage.status,
        "reason": voyage.reason if knows_why else None,
        "because_of": cause.ship if cause and knows_why else None,
        "to": place_view(request.to if knows_plan else unmarked(request.to))
        if knows_goal
        else None,
        "min_chance": request.min_chance,
        "chance": voyage.chance if knows_plan else None,
        "risk": voyage.risk,
        "accept_risk": voyage.accept_risk if knows_plan else None,
        "legs": [turn.public_id(Jump, leg) for leg in voyage.legs],
        "ahead": _ahead(voyage, turn, viewer) if knows_plan else None,
        "held": voyage.held,
        "resume": _resume(voyage, others, turn) if knows_plan and is_halted else None,
        "summary": "",
    }
    return shown | {"summary": sentences(voyage_sentences(turn, shown))}


@event_content.register
def _(voyage: Voyage, event: Event, turn: Turn, viewer: Viewer) -> tuple[Text, VoyageView]:
    shown = voyage_view(voyage, turn, viewer)
    # The GM gets a card, and so its buttons, only if it says something that the players' lacks.
    is_public = PLAYERS.hears(event.crew + event.onlookers)
    is_the_gms = is_public and shown["resume"] and voyage.request.by_gm
    return each_sentence(voyage_sentences(turn, shown), ONLY_THE_GM if is_the_gms else ""), shown


def leg_of(voyage: Voyage, jump: Jump, turn: Turn, viewer: Viewer) -> Leg | None:
    """The jump's place in the voyage, if it has one that the viewer knows of."""
    if jump.serial not in voyage.legs or not viewer.crews(voyage):
        return None
    shown = voyage_view(voyage, turn, viewer)
    return Leg(
        goal=place_of(shown["to"]) if shown["to"] else None,
        number=voyage.legs.index(jump.serial) + 1,
        ahead=None if shown["ahead"] is None else len(shown["ahead"]),
        chance=shown["chance"],
        is_last=voyage.is_over and jump.serial == voyage.legs[-1],
    )


def _resume(voyage: Voyage, others: list[str], turn: Turn) -> Json | None:
    """The order that takes it up again, with the ships that the viewer knows of and that can go."""
    ships = turn.ships(map(fold, (voyage.ship, *others)))
    whole = {ship.ship_id: ship for ship in ships if not turn.rules.destroyed(ship.vessel)}
    if not (leader := whole.get(voyage.ship_id)):
        return None
    beside = {
        it.ship_id for it in whole.values() if not leader.location or it.is_at(leader.location)
    }
    convoy = tuple(each for each in voyage.request.convoy if each.ship_id in beside)
    return order_to_resume(turn, replace(voyage, request=replace(voyage.request, convoy=convoy)))


def _ahead(voyage: Voyage, turn: Turn, viewer: Viewer) -> list[LegAheadView]:
    """Players see no point's mark, and no stop that has been hidden since it was planned."""
    return [
        {
            "to": place_view(leg.to if viewer.is_gm else unmarked(leg.to)),
            "dc": leg.dc,
            "chance": leg.chance,
        }
        for leg in voyage.ahead
        if viewer.is_gm or not is_withdrawn(turn, voyage, leg.to)
    ]


def _knows_goal(voyage: Voyage, turn: Turn, viewer: Viewer) -> bool:
    """A hidden system stays a secret when the GM takes it off the map."""
    if voyage.plan_is_known_to(viewer) or voyage.status == "completed":
        return True
    to, galaxy = voyage.request.to, galaxy_for(turn, GM)
    return not (is_hidden(galaxy, to) or (voyage.hidden_goal and not galaxy.find(to.name)))


def voyage_sentences(turn: Turn, voyage: VoyageView) -> Sentences:
    state = STATES[voyage["status"]].format(
        ship=voyage["ship"],
        to=spoken_place(turn, place_of(voyage["to"])) if voyage["to"] else "parts unknown",
        jumps=count(len(voyage["legs"]), "jump"),
    )
    if reason := voyage["reason"]:
        member = voyage["because_of"]
        why = BECAUSE_OF_A_MEMBER.get(reason, "") if member else ""
        state += f": {why.format(member) or REASONS[reason]}"
    held = "It goes on when time moves again." if voyage["held"] else ""
    risk = voyage["risk"] and f"{losing(voyage['ship'], bool(voyage['with']), voyage['risk'])}."
    return each_sentence(f"{state}.", risk or "", held, _outlook(voyage))


def _outlook(voyage: VoyageView) -> Sentences:
    chance, ahead, wanted = voyage["chance"], voyage["ahead"], voyage["min_chance"]
    if chance is None:
        return ()
    jumps = f", with {count(len(ahead), 'more jump')} to come" if ahead else ""
    return (
        f"Its plan was given a chance of {percent(chance)}{jumps}.",
        "" if reaches([chance], wanted) else f"Nothing found reaches {percent(wanted)}.",
    )

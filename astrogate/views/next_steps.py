"""The commands that a card offers. They go by how things stand now, so that each would work."""

from collections.abc import Iterable
from itertools import islice
from typing import get_args

from astrogate.campaign.activities.supplies import is_supplied
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.activity import StandingOrder
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.ship import PARTY_SHIPS, Ship, others_at, party_at
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world.preconditions import has_working_drive
from astrogate.common.commands import Action, OwedRoll, order_to, quoted, trip_command
from astrogate.common.text import fold
from astrogate.common.types import Json
from astrogate.galaxy.planner.trip import without
from astrogate.rules.vessel import DriveName
from astrogate.views.known import Chase

MOST_FOLLOWERS = 2
MOST_MEMBERS = 3
LOOKED_AT = 10
GO_ANYWAY = "Go anyway"
SAFER_CHANCE = 0.99


def for_the_crew(turn: Turn, name: str, convoy: Iterable[Ship] = ()) -> tuple[Action, ...]:
    ship = turn.get(Ship, fold(name))
    if not ship or turn.rules.destroyed(ship.vessel):
        return ()
    if activity := turn.activity_of(ship):
        if not (ask := activity.waiting_for) or activity.ship_id != ship.ship_id:
            return ()
        shut_off = [order_to(name, "shut off", "Shut the drive off")] * ask.may_shut_off
        return (OwedRoll(*order_to(name, "roll")), *shut_off)
    if ship.standing_order:
        is_tailing = turn.need(StandingOrder, ship.standing_order).status == "tailing"
        return (order_to(name, "spring", "Spring the trap"),) if is_tailing else ()
    actions = _repairs(turn, ship)
    if ship.sublight_hours and not ship.aboard:
        actions.append(_fly_in(turn, ship, convoy))
    if ship.supplies and ship.supplies.left < ship.supplies.capacity and is_supplied(turn, ship):
        actions.append(order_to(name, "restock"))
    return (*actions, *([order_to(name, "survey")] * turn.rules.must_survey(ship.vessel)))


def ways_on(event_type: str, shown: Json) -> tuple[Action, ...]:
    """The ways on for an order that has stopped short, from what the viewer is shown of it."""
    ship, is_too_risky = shown.get("ship", ""), shown.get("risk") is not None
    if event_type == "pursuit.waiting":
        trip = shown["next_jump"] and {"ship": ship, **shown["next_jump"]}
        return (
            order_to(ship, "resume", GO_ANYWAY, "anyway"),
            *([_safer_way(trip)] if trip else []),
            order_to(ship, "stop", "Give up"),
        )
    if event_type == "agenda.failed" and is_too_risky and not shown.get("abridged"):
        trip = without(shown[shown["kind"]], ("accept_risk", "arrive_by"))
        anyway = Action(GO_ANYWAY, f"{trip_command(shown['kind'], trip)}, anyway")
        return (anyway, _safer_way(trip)) if "to" in trip else (anyway,)
    if not (rest := shown.get("resume")):
        return ()
    if is_too_risky:
        return order_to(ship, "resume", GO_ANYWAY, "anyway"), _safer_way(rest)
    return (order_to(ship, "resume"),)


def _fly_in(turn: Turn, ship: Ship, convoy: Iterable[Ship]) -> Action:
    """The order takes along those of the convoy that are still beside the ship, and free."""
    beside = (it for it in convoy if it.key != ship.key and it.is_with(ship))
    free = (it for it in beside if not (it.activity or it.standing_order or it.aboard))
    others = ", ".join(quoted(it.name) for it in free if not turn.rules.destroyed(it.vessel))
    action = order_to(ship.name, "sublight", "Fly in")
    return action._replace(text=f"{action.text} with {others}") if others else action


def _safer_way(trip: Json) -> Action:
    wishes = without(trip, ("accept_risk", "rolls")) | {"min_chance": SAFER_CHANCE}
    return Action("Plan a safer way", trip_command("plan", wishes))


def _repairs(turn: Turn, ship: Ship) -> list[Action]:
    if ship.activity or ship.standing_order or turn.rules.destroyed(ship.vessel):
        return []
    return [
        order_to(ship.name, "repair", "Repair" if drive == "main" else "Repair the backup", drive)
        for drive in get_args(DriveName)
        if ship.vessel.drive(drive).rating and ship.vessel.drive(drive).state != "ok"
    ]


def for_the_crews(turn: Turn, viewer: Viewer, name: str, others: list[str]) -> tuple[Action, ...]:
    """The next commands for a ship and the rest of its convoy, of those that the viewer crews."""
    # Since the event, a ship may have left the party, or another may have taken its name.
    crewed = {it.key: it for it in turn.ships(map(fold, [name, *others])) if viewer.crews(it)}
    own = for_the_crew(turn, name, crewed.values()) if fold(name) in crewed else ()
    theirs = (
        action._replace(label=f"{action.label} {member}")
        for member in others
        if fold(member) in crewed
        for action in _repairs(turn, turn.ship_called(member))
    )
    return (*own, *islice(theirs, MOST_MEMBERS))


def chase(turn: Turn, viewer: Viewer, jump: Jump, quarry: str) -> Chase:
    """Who could set off after a jump that the viewer knows by that name."""
    ships = _followers(turn, jump, viewer)
    if not ships and (viewer.is_gm or turn.first(Ship, PARTY_SHIPS)):
        return Chase()
    if not ships:
        # Each crew has a token of its own, and so the ship is that of whoever clicks.
        return Chase((), (order_to(quarry, "follow"), order_to(quarry, "pursue")))
    actions = (
        Action(
            verb.capitalize() + (f" with {ship}" if len(ships) > 1 or jump.party else ""),
            f"{verb} {quoted(quarry)} with {quoted(ship)}",
        )
        for ship in ships
        for verb in ("follow", "pursue")
    )
    return Chase(tuple(ships), tuple(actions))


def _followers(turn: Turn, jump: Jump, viewer: Viewer) -> list[str]:
    """Ships that could set off after it: the party's, or for the GM those that would chase it."""
    if viewer.is_gm and not jump.party:
        return []
    index = (others_at if viewer.is_gm else party_at)(jump.plotted_course.origin)
    # The store still lists the ships that have just left, and they must not cost a second trip.
    there = islice(turn.scan(Ship, index, page=LOOKED_AT + len(jump.ship_ids)), LOOKED_AT)
    free = (ship for ship in there if not (ship.activity or ship.standing_order or ship.aboard))
    able = (
        ship
        for ship in free
        if has_working_drive(turn, ship, "main") and ship.ship_id not in jump.ship_ids
    )
    return [ship.name for ship in islice(able, MOST_FOLLOWERS)]

"""The cards of how things stand: a ship, the fleet, the traces and the clock."""

from collections.abc import Sequence
from typing import NamedTuple, NotRequired, TypedDict

from astrogate.campaign.core.turn import Turn
from astrogate.common.text import count, spoken
from astrogate.rules.sheet import ShipField
from astrogate.rules.vessel import DriveName
from astrogate.views.cards.card import Card, Fact
from astrogate.views.cards.courses import arrival, label, route, ships_of, way
from astrogate.views.common import PlaceView, place_of
from astrogate.views.courses import TraceView
from astrogate.views.jumps import JumpView
from astrogate.views.next_steps import for_the_crew
from astrogate.views.repairs import RepairView, repair_sentences
from astrogate.views.ships import ShipView
from astrogate.views.voyages import VoyageView, voyage_sentences
from astrogate.views.words import (
    Text,
    capitalised,
    each_sentence,
    rough_date,
    rough_duration,
    sentences,
    some_of,
    spoken_place,
    waiting_for,
)

DRIVE_STATES = {
    "ok": "working",
    "stressed": "overstressed",
    "light_damage": "lightly damaged",
    "heavy_damage": "heavily damaged",
}


class OtherActivity(TypedDict):
    """What a card needs of any further thing that a ship may be doing."""

    summary: str
    ends_at: NotRequired[int]
    arrives_at: NotRequired[int]


class Doing(NamedTuple):
    """The replies for a ship's standing order and its activity."""

    jump: JumpView | None = None
    repair: RepairView | None = None
    voyage: VoyageView | None = None
    others: Sequence[OtherActivity] = ()


IDLE = Doing()


def ship_card(turn: Turn, ship: ShipView, doing: Doing = IDLE) -> Card:
    facts: list[Fact] = []
    jump, repair, voyage, others = doing
    if location := ship["location"]:
        facts.append(("Place", _place(turn, ship, location)))
    elif "status" in ship:
        facts.append(("Place", "In hyperspace"))
    facts += _company(ship, jump)
    if square := (location["grid"] if location else jump["position"] if jump else None):
        facts.append(("Square", square))
    if jump:
        facts.append(("Route", route(turn, jump)))
        if jump["status"] == "calculating":
            facts.append(("Leaves", arrival(turn, jump["departs_at"])))
        if jump["arrives_at"] is not None:
            facts.append(("Due", arrival(turn, jump["arrives_at"])))
    if repair and repair["next_check_at"]:
        facts.append(("Next check", arrival(turn, repair["next_check_at"])))
    facts += [("Ends", arrival(turn, each["ends_at"])) for each in others if "ends_at" in each]
    facts += [("Due", arrival(turn, each["arrives_at"])) for each in others if "arrives_at" in each]
    facts += _sheet(turn, ship)
    told = each_sentence(
        voyage_sentences(turn, voyage) if voyage else "",
        *(each["summary"] for each in others),
        repair_sentences(turn, repair) if repair else "",
        f"It is {_waiting(ship)}." if jump and _waiting(ship) else "",
        "It is lost, and must survey where it is to jump far." if _is_lost(ship) else "",
        "It is hidden from the players." if ship.get("hidden") and not ship["party"] else "",
    )
    actions = for_the_crew(turn, ship["name"]) if "status" in ship else ()
    return Card(ship["name"], told, tuple(facts), actions=actions, date=rough_date(turn, turn.now))


def _company(ship: ShipView, jump: JumpView | None) -> list[Fact]:
    convoy = [jump["ship"], *jump["with"]] if jump and jump["with"] else []
    lists = {
        "Aboard": [_carrier(ship)] if _is_aboard(ship) else [],
        "In convoy with": [name for name in convoy if name != ship["name"]],
        "Carrying": ship.get("carrying"),
    }
    return [(what, some_of(names)) for what, names in lists.items() if names]


def _is_lost(ship: ShipView) -> bool:
    """A wreck has no more use for its bearings."""
    return bool(ship.get("lost")) and ship.get("status") != "destroyed"


def _is_aboard(ship: ShipView) -> bool:
    return bool(ship.get("aboard")) or ship.get("status") == "aboard"


def _carrier(ship: ShipView) -> str:
    return ship["aboard"] or "an unknown ship"


def _sheet(turn: Turn, ship: ShipView) -> list[Fact]:
    facts: list[Fact] = []
    if "drives" in ship:
        ratings: dict[DriveName, float | None] = {
            "main": ship["hyperdrive"],
            "backup": ship["backup_hyperdrive"],
        }
        for drive, rating in ratings.items():
            if rating:
                state = _drive_state(ship, drive)
                facts.append((f"{drive.capitalize()} drive", f"x{rating:g}, {state}"))
            elif drive == "main":
                facts.append(("Main drive", "Not fitted"))
    sheet = dict(ship)
    facts += [
        (field.label, field.written(sheet[name]))
        for name, field in turn.rules.ship_fields.items()
        if name in sheet and (sheet[name] != field.default or _is_told_at_default(field))
    ]
    if full := ship.get("consumables"):
        facts.append(("Supplies", _supplies(ship["supplies_seconds"] or 0, full)))
    return facts


def _is_told_at_default(field: ShipField) -> bool:
    """All of the sheet is, except for no damage, an empty list and the GM's own switches."""
    return not (field.harm or field.default == [] or field.seen_by == "gm")


def _supplies(left: int, full: int) -> str:
    if left >= full:
        return f"Full, for {rough_duration(left)}"
    return f"{rough_duration(left)} left of {rough_duration(full)}" if left else "Used up"


def fleet_card(turn: Turn, ships: Sequence[tuple[ShipView, Doing]], has_more: bool) -> Card:
    facts = tuple((ship["name"], _in_a_line(turn, ship, doing)) for ship, doing in ships)
    more = "There are more ships: name one." if has_more else ""
    text = more if facts else "There are no ships."
    return Card("Status", text, facts, date=rough_date(turn, turn.now))


def _in_a_line(turn: Turn, ship: ShipView, doing: Doing) -> str:
    parts = []
    if location := ship["location"]:
        square = f" ({location['grid']})" if location["grid"] else ""
        parts.append(_place(turn, ship, location) + square)
    if jump := doing.jump:
        verb = "plotting a course to" if jump["status"] == "calculating" else "bound for"
        to = spoken_place(turn, place_of(jump["to"])) if jump["to"] else "parts unknown"
        parts.append(f"{verb} {to}" if location else f"In hyperspace, {verb} {to}")
        if jump["arrives_at"] is not None:
            parts.append(f"due {rough_date(turn, jump['arrives_at'])}")
    elif ship.get("status", "idle") not in ("idle", "aboard"):
        parts.append(spoken(ship["status"]))
    elif "drives" in ship and ship["drives"]["main"] != "ok":
        parts.append(f"drive {_drive_state(ship, 'main')}")
    if _is_aboard(ship):
        parts.append(f"aboard {_carrier(ship)}")
    parts += ["lost" * _is_lost(ship), _waiting(ship)]
    return capitalised(", ".join(filter(None, parts)))


def traces_card(turn: Turn, traces: Sequence[TraceView]) -> Card:
    def told(trace: TraceView) -> Text:
        age = turn.now - trace["departed_at"]
        when = f"{rough_duration(age)} ago" if age else "just now"
        notes = ("" if trace["posted"] else "unposted", when, "cold" if trace["cold"] else "")
        seen = ", ".join(filter(None, (way(turn, trace["from"], trace["to"]), *notes)))
        really = trace.get("amended_to")
        return (seen, f"(really to {label(turn, really)})" if really else "")

    facts = tuple(
        (ships_of(trace["ship"], trace["with"]), told(trace)) for trace in reversed(traces)
    )
    return Card("Traces", "" if facts else "No departure is known.", facts)


def clock_card(turn: Turn, now: int, note: str = "") -> Card:
    return Card("Clock", sentences(f"It is {rough_date(turn, now)}.", note))


def _place(turn: Turn, ship: ShipView, location: PlaceView) -> str:
    hours = ship.get("sublight_hours")
    parts = (
        label(turn, location),
        location.get("surroundings"),
        f"{count(hours, 'sublight hour')} out" if hours else "",
        f"at {spot}" if (spot := ship.get("sublight_label")) else "",
    )
    return ", ".join(filter(None, parts))


def _drive_state(ship: ShipView, drive: DriveName) -> str:
    state = ship["drives"][drive] or ""
    return DRIVE_STATES.get(state) or spoken(state)


def _waiting(ship: ShipView) -> str:
    wanted = ship.get("waiting_for")
    return waiting_for(**wanted) if wanted else ""

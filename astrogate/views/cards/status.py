"""The cards of how things stand: a ship, the fleet, the traces and the clock."""

from collections.abc import Sequence

from astrogate.campaign.core.turn import Turn
from astrogate.common.text import count, spoken
from astrogate.rules.places import Place
from astrogate.views.cards.card import Card, Fact
from astrogate.views.cards.courses import Shown, arrival, label, route, ships_of
from astrogate.views.next_steps import for_the_crew
from astrogate.views.words import (
    capitalised,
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


def ship_card(turn: Turn, ship: Shown, doing: list[Shown]) -> Card:
    """`doing` holds the views of its standing order and its activity."""
    facts: list[Fact] = []
    if location := ship["location"]:
        facts.append(("Place", _place(turn, ship)))
    elif "status" in ship:
        facts.append(("Place", "In hyperspace"))
    facts += _company(ship, doing)
    jump = _jump_among(doing)
    if square := (location["grid"] if location else jump and jump.get("position")):
        facts.append(("Square", square))
    if jump:
        facts.append(("Route", route(turn, jump)))
        if jump["status"] == "calculating":
            facts.append(("Leaves", arrival(turn, jump["departs_at"])))
        if jump["arrives_at"] is not None:
            facts.append(("Due", arrival(turn, jump["arrives_at"])))
    facts += [
        ("Next check", arrival(turn, at)) for each in doing if (at := each.get("next_check_at"))
    ]
    facts += [("Ends", arrival(turn, at)) for each in doing if (at := each.get("ends_at"))]
    facts += _sheet(turn, ship)
    told = (
        *(each["summary"] for each in doing if each is not jump),
        f"It is {_waiting(ship)}." if jump and ship.get("waiting_for") else "",
        "It is lost, and must survey where it is to jump far." if _is_lost(ship) else "",
        "It is hidden from the players." if ship.get("hidden") and not ship["party"] else "",
    )
    actions = for_the_crew(turn, ship["name"]) if "status" in ship else ()
    date = rough_date(turn, turn.now)
    return Card(ship["name"], sentences(*told), tuple(facts), actions=actions, date=date)


def _company(ship: Shown, doing: list[Shown]) -> list[Fact]:
    jump = _jump_among(doing)
    convoy = [jump["ship"], *jump["with"]] if jump and jump["with"] else []
    lists = {
        "Aboard": [_carrier(ship)] if _is_aboard(ship) else [],
        "In convoy with": [name for name in convoy if name != ship["name"]],
        "Carrying": ship.get("carrying"),
    }
    return [(what, some_of(names)) for what, names in lists.items() if names]


def _is_lost(ship: Shown) -> bool:
    """A wreck has no more use for its bearings."""
    return bool(ship.get("lost")) and ship.get("status") != "destroyed"


def _is_aboard(ship: Shown) -> bool:
    return bool(ship.get("aboard")) or ship.get("status") == "aboard"


def _carrier(ship: Shown) -> str:
    return ship["aboard"] or "an unknown ship"


def _sheet(turn: Turn, ship: Shown) -> list[Fact]:
    facts: list[Fact] = []
    for drive, field in (("main", "hyperdrive"), ("backup", "backup_hyperdrive")):
        if rating := ship.get(field):
            state = _drive_state(ship, drive)
            facts.append((f"{drive.capitalize()} drive", f"x{rating:g}, {state}"))
        elif drive == "main" and field in ship:
            facts.append(("Main drive", "Not fitted"))
    facts += [
        (field.label, field.written(ship[name]))
        for name, field in turn.rules.ship_fields.items()
        if name in ship and (field.always_shown or ship[name] != field.default)
    ]
    if full := ship.get("consumables"):
        facts.append(("Supplies", _supplies(ship["supplies_seconds"], full)))
    return facts


def _supplies(left: int, full: int) -> str:
    if left >= full:
        return f"Full, for {rough_duration(left)}"
    return f"{rough_duration(left)} left of {rough_duration(full)}" if left else "Used up"


def fleet_card(turn: Turn, ships: Sequence[tuple[Shown, list[Shown]]], has_more: bool) -> Card:
    facts = tuple((ship["name"], _in_a_line(turn, ship, doing)) for ship, doing in ships)
    more = "There are more ships: name one." if has_more else ""
    text = more if facts else "There are no ships."
    return Card("Status", text, facts, date=rough_date(turn, turn.now))


def _in_a_line(turn: Turn, ship: Shown, doing: list[Shown]) -> str:
    parts = []
    if location := ship["location"]:
        parts.append(_place(turn, ship) + (f" ({location['grid']})" if location["grid"] else ""))
    if jump := _jump_among(doing):
        verb = "plotting a course to" if jump["status"] == "calculating" else "bound for"
        to = spoken_place(turn, Place(**jump["to"])) if jump["to"] else "parts unknown"
        parts.append(f"{verb} {to}" if location else f"In hyperspace, {verb} {to}")
        if jump["arrives_at"] is not None:
            parts.append(f"due {rough_date(turn, jump['arrives_at'])}")
    elif ship.get("status", "idle") not in ("idle", "aboard"):
        parts.append(spoken(ship["status"]))
    elif "drives" in ship and ship["drives"]["main"] != "ok":
        parts.append(f"drive {_drive_state(ship, 'main')}")
    if _is_aboard(ship):
        parts.append(f"aboard {_carrier(ship)}")
    parts += ["lost" * _is_lost(ship), _waiting(ship) if ship.get("waiting_for") else ""]
    return capitalised(", ".join(filter(None, parts)))


def traces_card(turn: Turn, traces: Sequence[Shown]) -> Card:
    def told(trace: Shown) -> str:
        age = turn.now - trace["departed_at"]
        when = f"{rough_duration(age)} ago" if age else "just now"
        return f"{route(turn, trace)}, {when}" + (", cold" if trace["cold"] else "")

    facts = tuple(
        (ships_of(trace["ship"], trace["with"]), told(trace)) for trace in reversed(traces)
    )
    return Card("Traces", "" if facts else "No departure is known.", facts)


def clock_card(turn: Turn, now: int, note: str = "") -> Card:
    return Card("Clock", sentences(f"It is {rough_date(turn, now)}.", note))


def _jump_among(doing: list[Shown]) -> Shown | None:
    return next((each for each in doing if "arrives_at" in each), None)


def _place(turn: Turn, ship: Shown) -> str:
    location, hours = ship["location"], ship.get("sublight_hours")
    parts = (
        label(turn, location),
        location.get("surroundings"),
        f"{count(hours, 'sublight hour')} out" if hours else "",
    )
    return ", ".join(filter(None, parts))


def _drive_state(ship: Shown, drive: str) -> str:
    state = ship["drives"][drive]
    return DRIVE_STATES.get(state) or spoken(state)


def _waiting(ship: Shown) -> str:
    return waiting_for(**ship["waiting_for"])

"""The cards of things that are looked up: a system, a lane, a sector, a repair's terms."""

from collections.abc import Sequence

from astrogate.common.text import count, percent, series, spoken
from astrogate.galaxy.map_data import BANDS
from astrogate.views.cards.card import Card, Fact
from astrogate.views.maps import LaneView, SectorView, SystemView
from astrogate.views.repairs import RepairQuoteView
from astrogate.views.words import capitalised, rough_duration, sentences


def system_card(
    system: SystemView, lanes: list[str], ships: list[str], known_by: list[str]
) -> Card:
    facts = (
        ("Square", system["grid"] or "not known"),
        ("Sector", system["sector"]),
        ("Region", system["region"]),
        ("Development", spoken(system["development"] or "").capitalize()),
        ("Surroundings", capitalised(system.get("surroundings", ""))),
        *((spoken(band).capitalize(), _neighbours(system, band)) for band in BANDS),
        ("Lanes", series(lanes)),
        ("Ships", series(ships)),
        ("Know the way", series(known_by)),
    )
    notes = (
        "It is hidden from crews that do not know the way." if system["hidden"] else "",
        "It is on no public chart." if system["charted"] is False else "",
        "Its region is that of the sector's other worlds." if system.get("region_assumed") else "",
    )
    return Card(system["name"], sentences(*notes), _given(facts))


def _neighbours(system: SystemView, band: str) -> str:
    return series([name for name, its in system["neighbours"].items() if its == band])


def lane_card(lane: LaneView) -> Card:
    facts = (("Systems", ", ".join(lane["systems"])), ("Saves", f"{lane['discount']}% of the time"))
    private = "It is private: only ships with its chart can use it." if lane["private"] else ""
    return Card(lane["name"], private, facts)


def lanes_card(lanes: Sequence[LaneView], has_more: bool) -> Card:
    facts = tuple(
        (lane["name"], f"{lane['systems'][0]} to {lane['systems'][-1]}") for lane in lanes
    )
    more = "There are more lanes: name one." if has_more else ""
    return Card("Lanes", more if lanes else "The map has no lanes.", facts)


def sector_card(sector: SectorView) -> Card:
    borders = series(sector["adjacent"])
    more = sector["system_count"] - len(sector["systems"])
    worlds = series([*sector["systems"], *[f"{more:,} more"] * bool(more)])
    told = f"It borders {borders}." if borders else "It has no known borders."
    return Card(sector["name"], told, _given((("Worlds", worlds),)))


def repair_quote_card(quote: RepairQuoteView) -> Card:
    left, expected = quote["successes_needed"] - quote["successes"], quote["expected_seconds"]
    facts = (
        ("DC", str(quote["dc"])),
        ("Chance", f"{percent(quote['chance'])} a check"),
        ("Needs", count(left, "success", "successes")),
        ("Each check", rough_duration(quote["seconds_per_check"])),
        ("Likely to take", rough_duration(expected) if expected else None),
    )
    return Card(f"{quote['ship']}: repair of the {quote['drive']} drive", "", _given(facts))


def _given(facts: tuple[tuple[str, str | None], ...]) -> tuple[Fact, ...]:
    return tuple((label, value) for label, value in facts if value)

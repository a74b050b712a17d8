"""The two ends of a jump: their region, their development and whether the ship has them charted."""

from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from astrogate.common.text import series, spoken
from astrogate.errors import Fix, Forbidden
from astrogate.rules.contract import HouseRules, OffTheMap, PlotInputs
from astrogate.rules.d6.sheet import D6Sheet, Facts, Order
from astrogate.rules.places import Development, Place, Region, parse_region, plain_name
from astrogate.rules.vessel import Vessel

Fact = TypeVar("Fact")

REGION_PERCENT_ADDED: dict[Region, int] = {
    "inner_core": 50,
    "core": 0,
    "colonies": 25,
    "inner_rim": 25,
    "expansion_region": 50,
    "mid_rim": 50,
    "outer_rim": 100,
    "unknown_space": 200,
}
USUAL_DEVELOPMENT: dict[Region, Development] = {
    "inner_core": "industrial",
    "core": "industrial",
    "colonies": "industrial",
    "inner_rim": "industrial",
    "expansion_region": "developing",
    "mid_rim": "developing",
    "outer_rim": "fringe",
    "unknown_space": "charted_only",
}
CUSTOM_REGION: Region = "outer_rim"
"""What a region counts as when the house rule gives only its percentage."""


class CountedRegion(NamedTuple):
    region: Region
    percent_added: int


class Endpoint(NamedTuple):
    zone: CountedRegion
    development: Development
    charted: bool
    assumed: tuple[str, ...]


def counted_region(text: str | None, house: HouseRules) -> CountedRegion | None:
    """A region as a map or an order wrote it, read after the house rule `regions`."""
    if not text:
        return None
    region = parse_region(text)
    if ruled := house.own.get("regions"):
        ruling = ruled.get(plain_name(text), ruled.get(spoken(region or "")))
        if isinstance(ruling, str):
            region = parse_region(ruling)
            ruling = ruled.get(spoken(ruling))
        if isinstance(ruling, int):
            return CountedRegion(region or CUSTOM_REGION, ruling)
    return CountedRegion(region, REGION_PERCENT_ADDED[region]) if region else None


def overrule(field: str, given: Fact | None, known: Fact | None, by_gm: bool) -> Fact | None:
    """Anyone may give a fact that the map lacks, and only the GM may contradict it."""
    if given is None:
        return known
    if known is not None and given != known and not by_gm:
        raise Forbidden(
            "That differs from the map or the ship's log, and only the GM may overrule them. "
            f"Leave `{field}` out.",
            code="overrules_map",
        )
    return given


def implied(facts: Facts) -> Facts:
    """Given alone, `charted: false` and the Uncharted development imply each other."""
    if (facts.development, facts.charted) in ((None, False), ("uncharted", None)):
        return Facts(facts.region, "uncharted", False)
    return facts


def mapped_development(place: Place) -> Development | None:
    if not place.development and (place.kind == "deep_space" or place.charted is False):
        return "uncharted"
    return place.development


def is_charted(said: bool | None, development: Development | None) -> bool:
    return development != "uncharted" if said is None else said


def on_public_charts(vessel: Vessel, system: Place) -> bool:
    sheet = D6Sheet.of(vessel)
    return (sheet.nav_computer or sheet.charts) and is_charted(
        system.charted, mapped_development(system)
    )


def endpoints(inputs: PlotInputs, order: Order, sheet: D6Sheet) -> tuple[Endpoint, Endpoint]:
    origin, destination = inputs.route.origin, inputs.route.destination
    if remembered := inputs.route.remembered:
        origin = replace(origin, region=origin.region or remembered["region"])
        destination = replace(destination, **remembered.get("destination", {}))
    here = _region("origin", origin, order.origin, inputs)
    there = _region("destination", destination, order.destination, inputs)
    either = here or there
    if not either:
        raise _no_region(origin, destination)
    start = _end("origin", origin, order.origin, here, either, sheet, inputs.by_gm)
    end = _end("destination", destination, order.destination, there, either, sheet, inputs.by_gm)
    return start, end if sheet.nav_computer or sheet.charts else end._replace(charted=False)


def _no_region(*ends: Place) -> OffTheMap:
    fix = Fix(
        'Give the region, such as `"destination": {"region": "outer_rim"}`.',
        "Add its region, as in “destination region outer rim”.",
        "Choose the destination's region.",
    )
    worlds = list(dict.fromkeys(it.name for it in ends if it.kind == "system" and it.grid))
    if not worlds:
        return OffTheMap("destination/region", "Neither end has a region.", fix, code="not_on_map")
    fix = Fix(
        f"The GM can set a system's `region`. {fix.api}",
        f"The GM can type “system {worlds[-1]} region Outer Rim”.",
        "The GM can give it one under Setup → Map.",
    )
    cause = f"The map has no region that the rules know for {series(worlds, 'or')}."
    return OffTheMap("destination/region", cause, fix, code="not_on_map")


def _region(side: str, place: Place, given: Facts, inputs: PlotInputs) -> CountedRegion | None:
    known = counted_region(place.region, inputs.house)
    if not given.region:
        return known
    return overrule(
        f"{side}/region", counted_region(given.region, inputs.house), known, inputs.by_gm
    )


def _end(
    side: str,
    place: Place,
    given: Facts,
    own: CountedRegion | None,
    other: CountedRegion,
    sheet: D6Sheet,
    by_gm: bool,
) -> Endpoint:
    zone = own or other
    assumed: tuple[str, ...] = () if own else (f"{side}_region",)
    development, charted = mapped_development(place), place.charted
    if given.development or given.charted is not None:
        told = implied(given)
        field = f"{side}/{'development' if given.development else 'charted'}"
        mapped = implied(Facts(development=development, charted=charted))
        development = overrule(field, told.development, development, by_gm)
        if told.charted is not None and not sheet.has_charted(place):
            charted = overrule(f"{side}/charted", told.charted, mapped.charted, by_gm)
    if sheet.has_charted(place):
        charted = True if given.charted is None else given.charted
    if not development:
        development = USUAL_DEVELOPMENT[zone.region]
        assumed += (f"{side}_development",)
    return Endpoint(zone, development, is_charted(charted, development), assumed)

"""Places that are on no map: how a ship got there, what it found, and charting it."""

from msgspec.structs import replace

from astrogate.common.durations import DAY, HOUR
from astrogate.common.types import Json
from astrogate.rules.contract import Ending, HouseRules, Plot
from astrogate.rules.places import Development, Place

SURVEY_OF_OPEN_SPACE = HOUR
IN_A_SYSTEM = {
    "stellar_debris": "by an asteroid",
    "stellar_body": "in orbit of its star",
    "mid_system": "among the planets",
    "planet": "in orbit of a planet",
    "moon": "in orbit of a moon",
}
IN_DEEP_SPACE = {
    "small_black_hole": "near a small black hole",
    "brown_dwarf": "near a brown dwarf",
    "interstellar_debris": "beside drifting ice and rock",
    "uncharted_dwarf_planet": "near a dwarf planet",
}
SYSTEMS: dict[str, tuple[str, Development]] = {
    "unknown": ("never recorded", "uncharted"),
    "uncharted": ("uncharted", "uncharted"),
    "uninhabited": ("charted and uninhabited", "charted_only"),
    "inhabited": ("charted and inhabited", "fringe"),
}


def whole_way(plot: Plot) -> Json:
    return {
        "proximity": plot.distance["proximity"],
        "hours": plot.basis["hours"],
        "sectors": plot.distance["sectors"],
        "region": plot.distance["origin"]["region"],
    }


def as_plotted(place: Place, plot: Plot) -> Place:
    place = replace(place, **plot.basis.get("destination", {}))
    return replace(place, region=place.region or plot.distance["destination"]["region"])


def as_found(point: Place, ending: Ending) -> Place:
    around = ending.facts["surroundings"] or {}
    kind = around.get("kind")
    if kind not in IN_A_SYSTEM:
        return replace(
            point, surroundings=IN_DEEP_SPACE.get(kind or ""), bounty=around.get("bounty")
        )
    status, development = SYSTEMS[around.get("system_status", "uncharted")]
    return replace(
        point,
        kind="system",
        development=development,
        charted=development != "uncharted",
        surroundings=f"{status}, {IN_A_SYSTEM[kind]}",
    )


def survey_seconds(place: Place, house: HouseRules) -> int:
    return house.days_per_week * DAY if place.kind == "system" else SURVEY_OF_OPEN_SPACE

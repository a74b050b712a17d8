"""Systems, lanes and sectors, in requests."""

from collections.abc import Callable
from typing import Any

from msgspec import DecodeError, json

from astrogate import limits
from astrogate.common.text import series
from astrogate.galaxy.files.cells import split_list, tidy
from astrogate.galaxy.files.headings import ROLES
from astrogate.galaxy.map_data import (
    BANDS,
    LEAST_DISCOUNT,
    MOST_DISCOUNT,
    USUAL_DISCOUNT,
    is_placeholder,
    region_name,
    sector_name,
)
from astrogate.rules.places import DEVELOPMENTS, parse_development, parse_square
from astrogate.schemas.fields import (
    A_NAME,
    NAME_SCHEMA,
    Strict,
    flag,
    many,
    name,
    names,
    read_name,
    text,
    whole,
)
from astrogate.schemas.forms import form, group


def _fact(doc: str, plain: Callable[[str], str], **options: Any) -> Strict:
    """A field that is read as a file's cell is, so that an export imports back to the same map."""

    def read(value: Any) -> str | None:
        fact = plain(tidy(read_name(value) or ""))
        return None if is_placeholder(fact) else read_name(fact)

    expected = f"{A_NAME} (null if it is unknown)"
    return Strict(doc, expected, NAME_SCHEMA, read, plainly=A_NAME, **options)


def _read_square(value: str) -> str | None:
    square = parse_square(value)
    return str(square) if square else None


def _read_neighbours(value: Any) -> dict[str, str | None] | None:
    if not isinstance(value, dict) or len(value) > limits.NEIGHBOURS_A_SYSTEM:
        return None
    bands = {read_name(system) or "": band for system, band in value.items()}
    return bands if "" not in bands and all(it in (*BANDS, None) for it in bands.values()) else None


IN_THE_PATH = {"name": "The name goes in the path. `rename` changes it."}
SECTOR_NAME = _fact("", sector_name)

SYSTEM_FORM = form(
    "SystemFields",
    {
        "grid": text(
            "Its square.",
            "a grid square such as `L-9`",
            _read_square,
            {"examples": ["L-9"]},
            allow_none=True,
        ),
        "sector": _fact("Its sector.", sector_name, allow_none=True),
        "region": _fact("Such as `Mid Rim`, or one of your own.", region_name, allow_none=True),
        "development": text(
            "Without it, the D6 rules go by the region.",
            series([f"`{each}`" for each in DEVELOPMENTS], "or"),
            parse_development,
            {"enum": list(DEVELOPMENTS)},
            allow_none=True,
        ),
        "charted": flag("Whether public charts show the way.", allow_none=True),
        "at": group(
            "Makes it of the place where a ship is. It is then hidden, unless `hidden` says not.",
            form("Discoverer", {"ship": name("A ship that is off the map.", required=True)}),
        ),
        "neighbours": Strict(
            "How far other systems are, under D6. It holds both ways, and null removes one.",
            f"an object of up to {limits.NEIGHBOURS_A_SYSTEM} systems, each with null or "
            + series([f"`{band}`" for band in BANDS], "or"),
            {
                "type": "object",
                "maxProperties": limits.NEIGHBOURS_A_SYSTEM,
                "additionalProperties": {"enum": [*BANDS, None]},
                "examples": [{"Geonosis": "adjacent_system"}],
            },
            _read_neighbours,
            plainly=f"up to {limits.NEIGHBOURS_A_SYSTEM} systems, and how far away each is",
        ),
        "hidden": flag("Players cannot find it. Default false."),
        "rename": name("A new name. Its lanes and all that refers to it follow."),
    },
    IN_THE_PATH,
)
LANE_FORM = form(
    "LaneFields",
    {
        "systems": names("The worlds along it, in order. A new lane needs two.", limits.LANE_STOPS),
        "discount": whole(
            f"Percent off the travel time. Default {USUAL_DISCOUNT}.",
            LEAST_DISCOUNT,
            MOST_DISCOUNT,
            allow_none=True,
        ),
        "private": flag("Players cannot find or use it. Default false."),
        "rename": name("A new name. The charts of ships follow."),
    },
    IN_THE_PATH,
)
SECTOR_FORM = form(
    "SectorFields",
    {"adjacent": many("Its neighbours.", SECTOR_NAME, limits.BORDERS_A_SECTOR, required=True)},
    IN_THE_PATH,
)


def _read_columns(value: str) -> dict[str, str] | None:
    try:
        choices = json.decode(value, type=dict[str, str])
    except DecodeError:
        return None
    return choices if set(choices.values()) <= set(ROLES) else None


IMPORT_QUERY = form(
    "MapImportQuery",
    {
        "merge": flag("Add to the map, and do not replace it."),
        "preview": flag("Say what the import would do, and change nothing."),
        "columns": text(
            "Which column holds what, by its heading or by `Sheet!Heading`.",
            'a JSON object such as {"Body": "name"}, where each role is '
            + series([f"`{role}`" for role in ROLES], "or"),
            _read_columns,
            {"examples": ['{"Body": "name", "Moons": "unread"}']},
            limits.URL_BYTES,
        ),
        "sheets": text(
            "Which sheets to read. Without it, those that are plainly the map.",
            "names with commas between them, or a JSON list of names",
            lambda value: split_list(value) or None,
            {"examples": ["Planets,Moons"]},
            limits.URL_BYTES,
        ),
        "far_squares": flag("Keep squares that lie far outside the rest of the map."),
    },
)

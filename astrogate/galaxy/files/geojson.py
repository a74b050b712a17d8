"""GeoJSON: a point is a world, and a line is a lane through the points that it touches."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from astrogate.common.pacing import paced
from astrogate.common.text import fold
from astrogate.errors import Fix, Unprocessable
from astrogate.galaxy.files.headings import LOCATING, SECRECY
from astrogate.galaxy.files.json_records import Record, has_role, name_of, table_of
from astrogate.galaxy.files.lanes import joined
from astrogate.galaxy.files.table import Table

Position = tuple[float, ...]
LINES_ALONE = (
    "This GeoJSON has lines but no points, and only points say which worlds a line goes through. "
    "Import it together with the file of its worlds."
)
SEND_BOTH = Fix(
    "Send both in one body: cat worlds.geojson lanes.geojson | curl --data-binary @-",
    console="Choose or drop both files at once.",
)


def feature_tables(features: list[Any], key: str | None) -> Iterator[Table]:
    records, areas = [], []
    worlds: dict[Position, str] = {}
    lines: dict[object, list[tuple[int, Record, Any]]] = defaultdict(list)
    for number, feature in enumerate(paced(features), 1):
        facts, shape = _member(feature, "properties"), _member(feature, "geometry")
        kind, coordinates = shape.get("type"), shape.get("coordinates")
        if kind in ("Polygon", "MultiPolygon"):
            areas.append((number, facts))
        elif kind not in ("LineString", "MultiLineString"):
            records.append((number, facts))
            if kind == "Point":
                worlds |= dict.fromkeys(_positions(coordinates), name_of(facts))
        else:
            facts = {at: each for at, each in facts.items() if not has_role(at, *LOCATING)}
            if _lists_its_stops(facts):
                records.append((number, facts))
            else:
                secrecy = repr([each for at, each in facts.items() if has_role(at, *SECRECY)])
                lines[fold(name_of(facts)) or number, secrecy].append((number, facts, coordinates))
    if lines and not (worlds or records):
        raise Unprocessable(LINES_ALONE, fix=SEND_BOTH, code="unreadable_map")
    for parts in paced(lines.values()):
        number, facts, _ = parts[0]
        line = joined([piece for _, _, coordinates in parts for piece in _pieces(coordinates)])
        records.append((number, facts | {"stops": [worlds[at] for at in line if at in worlds]}))
    if records:
        yield table_of(records, key)
    if areas:
        yield table_of(areas, key)._replace(not_worlds="It is an area, and a world is a point.")


def _lists_its_stops(facts: Record) -> bool:
    has_ends = all(any(has_role(key, end) for key in facts) for end in ("from", "to"))
    return has_ends or any(has_role(key, "stops") and isinstance(facts[key], list) for key in facts)


def _member(feature: Any, key: str) -> Record:
    member = feature.get(key) if isinstance(feature, dict) else None
    return member if isinstance(member, dict) else {}


def _pieces(coordinates: Any) -> list[list[Position]]:
    """The pieces of a line. A LineString has one, and a MultiLineString several."""
    is_one = not isinstance(coordinates, list) or any(map(_is_position, coordinates))
    return [list(_positions(piece)) for piece in ([coordinates] if is_one else coordinates)]


def _is_position(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, int | float) for each in value)


def _positions(coordinates: Any) -> Iterator[Position]:
    if _is_position(coordinates):
        yield tuple(coordinates[:2])
    elif isinstance(coordinates, list):
        for inner in paced(coordinates):
            yield from _positions(inner)

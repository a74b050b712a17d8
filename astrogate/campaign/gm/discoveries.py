"""Adding and changing systems, and making one of the point where a ship is."""

from msgspec.structs import asdict

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.gm.renames import follow_system
from astrogate.campaign.records.ship import Ship, ships_at
from astrogate.campaign.records.viewer import GM
from astrogate.campaign.world.charts import tell_of_charts, unnamed_place
from astrogate.campaign.world.maps import edit_map, galaxy_for
from astrogate.campaign.world.visibility import has_crew, seen_ship
from astrogate.common.types import Json
from astrogate.errors import Invalid
from astrogate.galaxy import edits
from astrogate.limits import PAGE
from astrogate.rules.places import Place

KEPT = ("grid", "region", "development", "charted", "surroundings", "bounty")


def put_system(turn: Turn, name: str, fields: Json) -> Place:
    galaxy, fields = galaxy_for(turn, GM), dict(fields)
    point = _point(turn, name, fields.pop("at")["ship"]) if "at" in fields else None
    if point:
        facts = {
            key: fact for key, fact in asdict(point).items() if key in KEPT and fact is not None
        }
        uncharted = {"development": "uncharted"} if point.kind == "deep_space" else {}
        fields = {"hidden": True} | uncharted | facts | fields
    edit = edits.put_system(galaxy, name, fields)
    [system] = filter(None, edit.systems.values())
    hidden = edit.hidden[system.key]
    if old := point or galaxy.find(name):
        follow_system(turn, old, system, hidden, is_discovery=bool(point))
    edit_map(turn, edit, f"editing {system.name} on the map")
    if point:
        for ship in list(turn.scan(Ship, ships_at(system), page=PAGE)):
            tell_of_charts(turn, ship, [system.name] * has_crew(turn, ship))
    return system


def _point(turn: Turn, name: str, beside: str) -> Place:
    if taken := galaxy_for(turn, GM).find(name):
        raise Invalid(
            "at", f"The map already has {taken.name}. Use another name.", code="already_exists"
        )
    return unnamed_place(turn, seen_ship(turn, GM, beside))

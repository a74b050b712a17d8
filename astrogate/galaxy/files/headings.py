"""What a column's heading, or a sheet's name, says about what it holds."""

import re
from functools import lru_cache

from astrogate.common.text import fold

HEADINGS: dict[str, tuple[str, ...]] = {
    "name": ("name",),
    "planet": ("planet", "world", "planetname", "worldname", "planets", "worlds"),
    "system": ("system", "systemname", "starsystem", "systems", "starsystems"),
    "grid": (
        *("grid", "square", "gridsquare", "gridref", "gridreference", "gridlocation"),
        *("gridcoord", "gridcoords", "gridcoordinate", "gridcoordinates"),
    ),
    "sector": ("sector", "sectors", "sectorname"),
    "region": ("region", "regions", "regionname", "galacticregion"),
    "development": ("development", "developmentlevel"),
    "charted": ("charted",),
    "uncharted": ("uncharted",),
    "hidden": (
        *("hidden", "ishidden", "hide", "hiddenfromplayers", "hidefromplayers"),
        *("secret", "issecret", "private", "isprivate", "gmonly", "dmonly", "gmsecret"),
    ),
    "visible": (
        *("visible", "isvisible", "visibility", "visibletoplayers", "playervisible"),
        *("public", "ispublic", "revealed", "shown", "showplayers", "knowntoplayers"),
    ),
    "lane": (
        *("lane", "lanename", "hyperlane", "hyperlanename", "hyperspacelane"),
        *("route", "routename", "traderoute", "hyperroute", "hyperspaceroute", "hyperspace"),
    ),
    "stops": ("stops", "systems", "worlds", "planets", "waypoints", "path", "route", "nodes"),
    "from": (
        *("from", "source", "origin", "start"),
        *("fromplanet", "fromsystem", "fromworld", "startplanet", "startsystem"),
    ),
    "to": (
        *("to", "target", "destination", "end"),
        *("toplanet", "tosystem", "toworld", "endplanet", "endsystem"),
    ),
    "order": ("order", "sequence", "seq", "position", "step", "stop", "index"),
    "discount": ("discount",),
    "adjacent": ("adjacent", "adjacentsectors", "borders", "neighbours", "neighbors"),
    "distances": ("distances", "neighbourdistances", "neighbordistances", "adjacentsystems"),
    "surroundings": ("discoveredsurroundings",),
    "notes": ("notes", "note", "description", "descriptions", "gmnotes", "dmnotes"),
    "player_notes": ("playernotes", "playersnotes", "notesforplayers"),
}
"""Each role that a column can have, and its usual headings without case, spaces or punctuation."""

UNREAD = "unread"
ROLES = (*HEADINGS, UNREAD)
NAMING = ("name", "planet", "system")
LOCATING = ("grid", "sector", "region")
NOTES = ("notes", "player_notes")
SECRECY = ("hidden", "visible")

BODY_WORDS = frozenset(("body", "bodies", "object", "planet", "world", "system"))
PLACE_WORDS = frozenset(("name", "location", "place", "title", "label"))
FILLER_WORDS = frozenset(("of", "the", "or", "and", "celestial", "astronomical", "moon", "station"))
WORLD_WORDS = frozenset(("planet", "planets", "world", "worlds", "system", "systems"))
LANE_WORDS = frozenset(("lanes", "routes", "hyperlanes", "hyperroutes", "edges", "connections"))
LOG_WORDS = frozenset(("log", "flown", "taken", "travelled", "traveled", "itinerary"))
BORDER_WORDS = frozenset(("borders", "sectors", "adjacency", "regions"))
# A table that is alone in its file, or has the map's own headings, has nothing else to tell it by.
OTHER_THINGS = frozenset(("npc", "character", "crew", "ship", "fleet"))
OF_OTHER_THINGS = frozenset(("gender", "occupation", "hyperdrive"))

_NUMBERED_STOP = re.compile(r"(stop|world|planet|system|waypoint)[0-9]+")
_WORD = re.compile(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]")


def letters(heading: str) -> str:
    return re.sub(r"\(.*?\)|[\W_]", "", fold(heading[:200]))


def roles(heading: str) -> tuple[str, ...]:
    return _roles(heading.strip()[:80])


@lru_cache(maxsize=1024)
def _roles(heading: str) -> tuple[str, ...]:
    plain = letters(heading)
    if _NUMBERED_STOP.fullmatch(plain):
        return ("stops",)
    return tuple(role for role, usual in HEADINGS.items() if plain in usual)


def words(heading: str | None) -> frozenset[str]:
    """The words of a heading. `SubGridCoord` and `sub_grid coord` have the same three."""
    return frozenset(map(str.lower, _WORD.findall((heading or "")[:80])))


def may_name_worlds(heading: str) -> bool:
    """Whether it is a heading such as `Body`, `Location` or `Planet / Moon`."""
    said = words(heading) - FILLER_WORDS
    return bool(said) and said <= BODY_WORDS | PLACE_WORDS


def names_a_home(heading: str) -> bool:
    """Whether, beside a `name`, the column would say where someone or something is."""
    return letters(heading) in ("planet", "world", "homeworld", "homeplanet")


def names_other_things(title: str | None) -> bool:
    """`NPCs` does, and `Worlds and ships` does not."""
    said = words(title)
    return not said & WORLD_WORDS and any(word.removesuffix("s") in OTHER_THINGS for word in said)


def numbers_rows(heading: str) -> bool:
    return letters(heading) in ("", "id", "key", "no", "nr", "number", "code", "slug", "uuid")

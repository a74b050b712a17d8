"""The GM's commands for the map: systems, lanes and sectors."""

from astrogate.campaign.world.maps import galaxy_for
from astrogate.common.text import fold
from astrogate.common.types import Json
from astrogate.errors import Fix, NotFound, Slip
from astrogate.views.cards.card import Card, private
from astrogate.views.cards.reference import lane_card, sector_card
from astrogate.views.words import each_sentence
from service.chat.answers import for_both, messages_since
from service.chat.calls import Answer, TurnCall
from service.chat.commands.lookups import sector_report, system_report
from service.chat.parsing.grammar import Command, Verb
from service.routes.map_lanes import delete_lane, get_lane, put_lane
from service.routes.map_sectors import put_sector
from service.routes.map_systems import delete_system, get_system, put_system

BAND_SLOTS = {
    "adjacent": "adjacent_system",
    "near": "same_sector",
    "across": "across_sector",
    "border": "border_world",
    "beyond": "adjacent_sector",
    "orbits": "same_system",
    "estimate": None,
}
"""The keywords of `system` that give neighbours, and the band that each stands for."""


def system(call: TurnCall, command: Command) -> Answer:
    fields = dict(command.fields)
    name = fields.pop("name")
    near = {other: band for key, band in BAND_SLOTS.items() for other in fields.pop(key, ())}
    fields |= {"neighbours": near} if near else {}
    if not fields:
        return for_both(call, lambda who: system_report(who, name))
    known = galaxy_for(call.turn, call.viewer).find(name)
    if not known and not fields.keys() & {"grid", "at"} and not command.words.has_quoted(name):
        raise NotFound(
            f"{name} is not on the map.",
            fix=Fix(f"To add it: system {name} at SQUARE"),
            slip=Slip(name, galaxy_for(call.turn, call.viewer).suggest(name)),
            code="not_on_map",
        )
    return save_system(call, known.name if known else name, fields)


def save_system(call: TurnCall, name: str, fields: Json) -> Answer:
    known = galaxy_for(call.turn, call.viewer).find(name)
    before = call.turn.head.events
    saved = call.send(put_system, fields, name=known.name if known else name)
    _, card = system_report(call, saved["name"], saved)
    if call.turn.rules.needs_regions and not saved["region"]:
        lack = f"Jumps need a region: type “system {saved['name']} region Outer Rim”, or another."
        card = card._replace(text=each_sentence(card.text, lack))
    return saved, [private(call.viewer, card), *messages_since(call.turn, call.viewer, before)]


def lane(call: TurnCall, command: Command) -> Answer:
    fields = dict(command.fields)
    name = fields.pop("name")
    known = galaxy_for(call.turn, call.viewer).lanes.get(fold(name))
    shown = call.send(put_lane if fields else get_lane, fields, name=known.name if known else name)
    return shown, [private(call.viewer, lane_card(shown))]


def sector(call: TurnCall, command: Command) -> Answer:
    fields = dict(command.fields)
    name = fields.pop("name")
    if not fields:
        return for_both(call, lambda who: sector_report(who, name))
    shown = call.send(put_sector, fields, name=name)
    return shown, [private(call.viewer, sector_card(shown))]


def delete(call: TurnCall, command: Command) -> Answer:
    """A system or a lane."""
    get = get_system if command.route is delete_system else get_lane
    name = call.send(get, name=command.fields["name"])["name"]
    call.send(command.route, name=name)
    return {}, [private(call.viewer, Card(name, "It is off the map. “undo” brings it back."))]


def _adding(*nouns: str) -> tuple[str, ...]:
    begun = [f"{verb} {noun}" for noun in nouns for verb in ("add", "new", "create", "make")]
    return (*begun, *(f"{words} called" for words in begun))


VERBS = (
    Verb(
        "system",
        "{name:new_system+} at|grid|square {grid:square}? sector {sector:sector}?"
        " region {region:region}? [in] {in:area}? rename {rename:rename}?"
        + "".join(f" {it} {{{it}:places}}?" for it in BAND_SLOTS),
        "Verge at F-16 hidden",
        "Add a system to the map, or change it.",
        system,
        put_system,
        aliases=("planet", "world", *_adding("system", "planet", "world")),
        words={"uncharted": {"charted": False}, "is": {}},
        gm_only=True,
    ),
    Verb(
        "lane",
        "{name:new_lane+} via|through|from|to|between {systems:places}? rename {rename:rename}?",
        "Spice Run via Kessel, Nal Hutta private",
        "Add a lane, or change it.",
        lane,
        put_lane,
        aliases=_adding("lane", "route"),
        gm_only=True,
    ),
    Verb(
        "sector",
        "{name:sector_name} borders|touches|adjacent|neighbours|neighbors {adjacent:sector_names}?",
        "Arkanis borders Savareen, Gaulus",
        "A sector's worlds. The GM can say which sectors it borders.",
        sector,
        aliases=_adding("sector"),
    ),
    Verb(
        "delete system",
        "{name:place+}",
        "Verge",
        "Take a system off the map.",
        delete,
        delete_system,
        aliases=("remove system", "delete planet", "remove planet"),
        gm_only=True,
    ),
    Verb(
        "delete lane",
        "{name:lane+}",
        "Spice Run",
        "Take a lane off the map.",
        delete,
        delete_lane,
        aliases=("remove lane",),
        gm_only=True,
    ),
)

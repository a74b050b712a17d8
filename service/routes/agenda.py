"""The agenda, restocking and the recap."""

from astrogate import limits
from astrogate.campaign.activities import supplies
from astrogate.campaign.agenda import coming, entries, scheduling
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.order_types import AgendaOrder, ShipOrder
from astrogate.campaign.records.agenda import AgendaEntry
from astrogate.campaign.records.viewer import PLAYERS
from astrogate.common.types import Json
from astrogate.errors import Invalid
from astrogate.schemas.agenda import entry_form
from astrogate.schemas.fields import choice, flag, name, whole
from astrogate.schemas.forms import form
from astrogate.schemas.jumps import ship_field
from astrogate.schemas.times import game_time
from astrogate.views.agenda import AgendaItemView, coming_view, entry_view
from astrogate.views.recap import LINES, RecapView, recap_view
from astrogate.views.ships import ShipView
from service.api.calls import Call
from service.api.listing import BAD_CURSOR, Page, act_and_show, limit_of, list_query, page
from service.api.routing import named_ship, route

PATH = "/v1/agenda/{id}"
QUERY = list_query(
    "AgendaQuery",
    ship=name("Only this ship's."),
    entries_only=flag("Leave out the arrivals, repairs, surveys and supplies."),
)
RECAP_QUERY = form(
    "RecapQuery",
    {
        "since": game_time("Read on from then, a page at a time. Default: the latest news."),
        "until": game_time("Where to stop. Without `since`, it reads from the campaign's start."),
        "ship": name("Only this ship's log."),
        "audience": choice("For the GM: tell only what the party knows.", ("players",)),
        "limit": whole(f"The most things to tell. Default {LINES}.", 1, limits.PAGE),
    },
)


@route(
    "POST",
    "/v1/agenda",
    "player",
    {201: AgendaItemView},
    body=entry_form,
    example={"at": "Day 30", "note": "Jabba's spice is due", "ship": "Falcon", "place": "Tatooine"},
)
def schedule(call: Call) -> Json:
    """Put a note, a deadline, a jump or a voyage on the agenda.

    An order is given at its time, with the rights of whoever scheduled it, and is rolled then.
    """
    return act_and_show(call, scheduling.schedule, AgendaOrder.of(call.body))


@route("GET", "/v1/agenda", "player", {200: Page[AgendaItemView]}, query=QUERY)
def list_agenda(call: Call) -> Page[AgendaItemView]:
    """List what is coming, the soonest first.

    The entries that this token may see are merged with its ships' planned arrivals, repairs and
    surveys, and with the days on which their supplies run out.
    """
    viewer, query = call.viewer, call.query

    def look(turn: Turn) -> Page[AgendaItemView]:
        after, size = _position(turn, query.get("after")), limit_of(call) + 1
        only = query.get("entries_only", False)
        return page(
            call,
            iter(coming.coming(turn, viewer, after, size, query.get("ship"), only)),
            lambda item: coming_view(item, turn, viewer),
            lambda item: f"{item.at}.{turn.public_id(AgendaEntry, item.serial)}",
        )

    return call.read(look)


def _position(turn: Turn, cursor: str | None) -> tuple[int, int]:
    if not cursor:
        return coming.START
    at, _, identifier = cursor.partition(".")
    serial = turn.number_of(AgendaEntry, identifier)
    if serial is None or not (at.isascii() and at.isdigit()):
        raise Invalid("after", BAD_CURSOR)
    return int(at), serial


@route("GET", PATH, "player", {200: AgendaItemView})
def get_entry(call: Call) -> AgendaItemView:
    """One entry of the agenda."""
    viewer, wanted = call.viewer, call.path["id"]
    return call.read(
        lambda turn: entry_view(entries.seen_entry(turn, viewer, wanted), turn, viewer)
    )


@route(
    "PATCH",
    PATH,
    "player",
    {200: AgendaItemView},
    body=entry_form,
    keyed=True,
    example={"at": "Day 35"},
)
def edit_entry(call: Call) -> Json:
    """Change some of an entry's fields.

    A player may change only its own. A `jump` or a `voyage` is replaced whole.
    """
    return act_and_show(call, scheduling.edit, call.path["id"], AgendaOrder.of(call.body))


@route("DELETE", PATH, "player", {200: AgendaItemView}, keyed=True)
def cancel_entry(call: Call) -> AgendaItemView:
    """Take an entry off the agenda, with all of its repeats.

    The GM can do so even in the middle of a long advance.
    """
    viewer = call.viewer

    def decide(turn: Turn) -> AgendaItemView:
        return entry_view(scheduling.cancel(turn, viewer, call.path["id"]), turn, viewer)

    return call.act(decide, always=viewer.is_gm)


@route(
    "POST",
    "/v1/restocks",
    "player",
    {200: ShipView},
    body=form("Restock", ship_field()),
    prefetch=named_ship,
    example={"ship": "Falcon"},
)
def restock(call: Call) -> Json:
    """Fill a ship's supplies, at a system of the map or aboard a carrier."""
    return act_and_show(call, supplies.restock, ShipOrder.of(call.body))


@route("GET", "/v1/recap", "player", {200: RecapView}, query=RECAP_QUERY)
def get_recap(call: Call) -> RecapView:
    """A dated ship's log of what this token knows, in Markdown.

    It is the crews' own story, short enough to read out: far traffic is left out, and what repeats
    is told once. Nothing that was undone is in it.
    """
    query = call.query
    viewer = PLAYERS if call.viewer.is_gm and query.get("audience") else call.viewer

    def look(turn: Turn) -> RecapView:
        since, until = (
            turn.game_time(query[field], field) if field in query else None
            for field in ("since", "until")
        )
        return recap_view(turn, viewer, since, until, query.get("ship"), query.get("limit", LINES))

    return call.read(look)

"""What the routes of systems, lanes and sectors share."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence

from astrogate.campaign.world.charts import crew_map
from astrogate.errors import Invalid, NotFound, Slip
from astrogate.galaxy.galaxy import SUGGESTIONS, Galaxy
from astrogate.galaxy.search import Names
from service.api.calls import Call
from service.api.listing import BAD_CURSOR, Page, Shown, limit_of, page


def seen_galaxy(call: Call) -> Galaxy:
    return call.read(lambda turn: crew_map(turn, call.viewer))


def key_among(names: Mapping[str, str], key: str, noun: str, typed: str) -> str:
    if key in names:
        return key
    close = [names[each] for each in Names(sorted(names)).best_matches(key, SUGGESTIONS)]
    raise NotFound(
        f"The map has no {noun} called {typed}.", slip=Slip(typed, close), code="not_on_map"
    )


def page_by_name(call: Call, keys: Sequence[str], show: Callable[[str], Shown]) -> Page[Shown]:
    start = bisect_right(keys, key_after(call))
    return page(call, iter(keys[start : start + limit_of(call) + 1]), show, cursor_of)


def cursor_of(key: str) -> str:
    return key.encode().hex()


def key_after(call: Call) -> str:
    try:
        return bytes.fromhex(call.query.get("after", "")).decode()
    except ValueError:
        raise Invalid("after", BAD_CURSOR) from None

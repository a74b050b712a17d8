"""In the GM's requests, a group's name stands for its ships in any list of ships."""

from collections.abc import Iterator
from typing import Any

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.world.groups import with_groups_opened
from astrogate.common.types import Json

SHIP_LISTS = ("with", "ships", "except", "targets", "spares", "witnesses")
ORDERS_WITHIN = ("jump", "voyage")


def _ship_lists(body: Any) -> Iterator[str]:
    """The keys of those that are well formed. The route's form refuses any other."""
    for key in SHIP_LISTS if isinstance(body, dict) else ():
        names = body.get(key)
        is_list = isinstance(names, list) and 0 < len(names) <= limits.GROUP_SHIPS
        if is_list and all(isinstance(it, str) and len(it) <= limits.NAME_LENGTH for it in names):
            yield key


def lists_ships(body: Any) -> bool:
    inner = [body.get(key) for key in ORDERS_WITHIN] if isinstance(body, dict) else []
    return any(key for each in (body, *inner) for key in _ship_lists(each))


def opened(turn: Turn, body: Json) -> Json:
    """The ship that gives the order is left out of a group that it is in."""
    inner = {key: body[key] for key in ORDERS_WITHIN if isinstance(body.get(key), dict)}
    own = {key: _opened_lists(turn, order) for key, order in inner.items()}
    return _opened_lists(turn, body) | own


def _opened_lists(turn: Turn, body: Json) -> Json:
    actor = str(body.get("ship", ""))[: limits.NAME_LENGTH]
    return body | {key: with_groups_opened(turn, body[key], actor) for key in _ship_lists(body)}

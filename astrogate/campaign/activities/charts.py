"""Charts as possessions: listing them, giving them, copying them and taking them away."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.order_types import ChartOrder
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM, Viewer
from astrogate.campaign.world.charts import charts_of, secrets_known, tell_of_charts
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.visibility import (
    crewed_ship,
    own_ships,
    party_like,
    sample_ships,
    seen_ship,
)
from astrogate.common.matching import alike
from astrogate.common.pacing import paced
from astrogate.common.text import fold, key_of, keys_of
from astrogate.errors import Conflict, Fix, Invalid, NotFound, Slip, listed_at
from astrogate.galaxy.galaxy import Galaxy


class Chart(NamedTuple):
    name: str
    kind: Literal["system", "lane", "place"]
    secret: bool
    ships: list[str]


class Charts(Mapping[str, Chart]):
    """Ships' private charts, and the hidden systems that they know the way to, by folded name.

    Each is described only when it is asked for. `like` gives the ships that one stands for.
    """

    def __init__(
        self, galaxy: Galaxy, *ships: Ship, like: Callable[[Ship], Iterable[Ship]] = lambda it: [it]
    ) -> None:
        self._galaxy, self._like = galaxy, like
        self._held = [
            (ship, keys_of(ship.vessel.charts), secrets_known(galaxy, ship)) for ship in ships
        ]
        self._keys = frozenset[str]().union(*(keys for it in self._held for keys in it[1:]))

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._keys))

    def __len__(self) -> int:
        return len(self._keys)

    def __getitem__(self, key: str) -> Chart:
        having = [each for each in self._held if key in each[1] or key in each[2]]
        if not having:
            raise KeyError(key)
        holders = (it for ship, _, _ in having for it in self._like(ship))
        ships = [it.name for it in sorted(holders, key=lambda it: (not it.party, it.key))]
        galaxy, (first, _, secrets) = self._galaxy, having[0]
        is_on_its_map = key in secrets or key not in galaxy.secrets
        if is_on_its_map and (system := galaxy.systems.get(key)):
            return Chart(system.name, "system", key in secrets, ships)
        if is_on_its_map and (lane := galaxy.lanes.get(key)):
            return Chart(lane.name, "lane", key in secrets, ships)
        name = next(each for each in first.vessel.charts if key_of(each) == key)
        return Chart(name, "place", False, ships)


def list_charts(turn: Turn, viewer: Viewer, ship: str | None) -> Charts:
    """One ship's, or else those of the viewer's crew. The GM gets every crew's."""
    galaxy = galaxy_for(turn, GM)
    if ship or not viewer.crews_the_party:
        ships = [crewed_ship(turn, viewer, ship)] if ship else own_ships(turn, viewer)
        return Charts(galaxy, *ships)
    others = [each for each in turn.named_ships() if viewer.is_gm and not each.party]
    like = cache(lambda key: list(party_like(turn, turn.ship_called(key))))
    ships = [*sample_ships(turn, viewer), *others]
    return Charts(galaxy, *ships, like=lambda it: like(it.name) if it.party else [it])


def give(turn: Turn, viewer: Viewer, order: ChartOrder) -> Ship:
    """The GM grants any chart. Anyone copies those of a ship that is beside this one."""
    ship, galaxy = seen_ship(turn, viewer, order.ship), galaxy_for(turn, GM)
    had, giver = Charts(galaxy, ship), None
    if not order.charts:
        raise Invalid("charts", "Name at least one chart.")
    if viewer.is_gm and not order.giver:
        for typed in paced(order.charts):
            ship = _granted(ship, _name_on_map(galaxy, typed, order.off_map))
    else:
        givers = _givers(turn, viewer, ship, order.giver)
        held = [(each, Charts(galaxy, each)) for each in givers]
        for typed in paced(order.charts):
            giver, chart = _holder(held, typed)
            ship = _copied(ship, giver, chart)
    if len(ship.vessel.charts) > limits.NAMES_ON_A_SHEET:
        raise Conflict(
            f"A ship holds at most {limits.NAMES_ON_A_SHEET:,} charts. The GM can take some away.",
            code="limit_reached",
        )
    turn.undo_label = f"giving {ship.name} charts"
    now = Charts(galaxy, turn.put(ship))
    tell_of_charts(turn, ship, [it.name for key, it in now.items() if it != had.get(key)], giver)
    return ship


def _name_on_map(galaxy: Galaxy, typed: str, off_map: bool) -> str:
    if known := galaxy.find(typed) or galaxy.lanes.get(fold(typed)):
        return known.name
    if off_map:
        return typed
    raise NotFound(
        f"The map has no system or lane called {typed}.",
        fix=Fix(
            "For a place off the map, give `off_map: true`.",
            "For a place off the map, put its name in quotes.",
        ),
        slip=Slip(
            typed, [*alike(typed, galaxy.lane_names.values(), at_least=0.8), *galaxy.suggest(typed)]
        ),
        code="not_on_map",
    )


def _granted(ship: Ship, name: str) -> Ship:
    false = tuple(key for key in ship.false_charts if key != key_of(name))
    return replace(ship, vessel=ship.vessel.with_chart(name), false_charts=false)


def _givers(turn: Turn, viewer: Viewer, ship: Ship, name: str | None) -> list[Ship]:
    ships = [crewed_ship(turn, viewer, name)] if name else sample_ships(turn, viewer)
    if not name and viewer.crews_the_party and ship in ships:
        # It stands for others, which may give though it may not.
        ships = sorted([*ships, *islice(party_like(turn, ship), 1, 2)], key=lambda it: it.key)
    beside = [each for each in ships if each.is_at(ship.location) and each.key != ship.key]
    if not beside:
        lack = f"{name} is not" if name else "no other ship of yours is"
        raise Conflict(
            f"A chart is copied from one ship to another, and {lack} beside {ship.name}.",
            code="not_together",
        )
    return beside


def _holder(held: list[tuple[Ship, Charts]], typed: str) -> tuple[Ship, Chart]:
    """The first that has the chart. The real one comes before a namesake's."""
    having = [(ship, charts[fold(typed)]) for ship, charts in held if fold(typed) in charts]
    if not having:
        names = sorted({chart.name for _, charts in held for chart in charts.values()})
        raise _no_such_chart(held[0][0], typed, names)
    return max(having, key=lambda each: each[1].secret)


def _copied(ship: Ship, giver: Ship, chart: Chart) -> Ship:
    """The copy is worth what the original is: a namesake's chart opens no secret."""
    name, key = chart.name, key_of(chart.name)
    if key in charts_of(giver):
        return _granted(ship, name)
    if chart.secret:
        return ship.having_visited(key)
    if ship.vessel.has_chart(name):
        return ship
    false = tuple(sorted({*ship.false_charts, key}))
    return replace(ship, vessel=ship.vessel.with_chart(name), false_charts=false)


def take(turn: Turn, viewer: Viewer, name: str, typed: str) -> Ship:
    """The ship forgets the way too, even if it has been there."""
    ship, key, galaxy = seen_ship(turn, viewer, name), fold(typed), galaxy_for(turn, GM)
    held = Charts(galaxy, ship)
    if key not in held:
        raise _no_such_chart(ship, typed, [chart.name for chart in held.values()])
    had_chart = ship.vessel.has_chart(typed)
    ship = replace(
        ship,
        vessel=ship.vessel.with_charts(it for it in ship.vessel.charts if key_of(it) != key),
        visited=tuple(each for each in ship.visited if each != key),
        false_charts=tuple(each for each in ship.false_charts if each != key),
    )
    if key in secrets_known(galaxy, ship) and not had_chart:
        raise Conflict(
            f"{ship.name} is at {held[key].name}, or has the chart of a lane that stops there. "
            "Move it, or take that chart.",
            code="already_there",
        )
    turn.undo_label = f"taking {ship.name}'s chart"
    return turn.put(ship)


def _no_such_chart(ship: Ship, typed: str, names: list[str]) -> NotFound:
    return NotFound(
        f"{ship.name} has no chart of {typed}.",
        fix=listed_at("/v1/charts", "charts"),
        slip=Slip(typed, alike(typed, names)),
        code="no_such_chart",
    )

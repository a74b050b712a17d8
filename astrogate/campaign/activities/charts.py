"""Charts as possessions: listing them, giving them, copying them and taking them away."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.order_types import ChartOrder
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM, Viewer
from astrogate.campaign.world.charts import charts_of, secrets_known, tell_of_charts
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.visibility import crewed_ship, crewed_ships, own_ships, seen_ship
from astrogate.common.matching import alike
from astrogate.common.pacing import paced
from astrogate.common.text import fold, key_of
from astrogate.errors import Conflict, Fix, Invalid, NotFound, Slip, listed_at
from astrogate.galaxy.galaxy import Galaxy


class Chart(NamedTuple):
    name: str
    kind: Literal["system", "lane", "place"]
    secret: bool
    ships: list[str]


def charts_held(galaxy: Galaxy, ship: Ship) -> dict[str, Chart]:
    """Its private charts, and the hidden systems that it knows the way to, by folded name."""
    secrets, held = secrets_known(galaxy, ship), {}
    names = {key_of(name): name for name in ship.vessel.charts}
    for key in sorted(names.keys() | secrets):
        is_on_its_map = key in secrets or key not in galaxy.secrets
        if is_on_its_map and (system := galaxy.systems.get(key)):
            held[key] = Chart(system.name, "system", key in secrets, [ship.name])
        elif is_on_its_map and (lane := galaxy.lanes.get(key)):
            held[key] = Chart(lane.name, "lane", key in secrets, [ship.name])
        else:
            held[key] = Chart(names[key], "place", False, [ship.name])
    return held


def list_charts(turn: Turn, viewer: Viewer, ship: str | None) -> dict[str, Chart]:
    """One ship's, or else those of the viewer's crew. The GM gets every crew's."""
    ships: Iterable[Ship] = crewed_ships(turn) if viewer.is_gm else own_ships(turn, viewer)
    galaxy, found = galaxy_for(turn, GM), dict[str, Chart]()
    for each in [crewed_ship(turn, viewer, ship)] if ship else ships:
        for key, chart in charts_held(galaxy, each).items():
            found.setdefault(key, chart._replace(ships=[])).ships.append(each.name)
    return dict(sorted(found.items()))


def give(turn: Turn, viewer: Viewer, order: ChartOrder) -> Ship:
    """The GM grants any chart. Anyone copies those of a ship that is beside this one."""
    ship, galaxy = seen_ship(turn, viewer, order.ship), galaxy_for(turn, GM)
    had, giver = charts_held(galaxy, ship), None
    if not order.charts:
        raise Invalid("charts", "Name at least one chart.")
    if viewer.is_gm and not order.giver:
        for typed in paced(order.charts):
            ship = _granted(ship, _name_on_map(galaxy, typed, order.off_map))
    else:
        givers = _givers(turn, viewer, ship, order.giver)
        held = [(each, charts_held(galaxy, each)) for each in givers]
        for typed in paced(order.charts):
            giver, chart = _holder(held, typed)
            ship = _copied(ship, giver, chart)
    if len(ship.vessel.charts) > limits.NAMES_ON_A_SHEET:
        raise Conflict(
            f"A ship holds at most {limits.NAMES_ON_A_SHEET:,} charts. The GM can take some away.",
            code="limit_reached",
        )
    turn.undo_label = f"giving {ship.name} charts"
    now = charts_held(galaxy, turn.put(ship))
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
    ships = [crewed_ship(turn, viewer, name)] if name else own_ships(turn, viewer)
    beside = [each for each in ships if each.is_at(ship.location) and each.key != ship.key]
    if not beside:
        lack = f"{name} is not" if name else "no other ship of yours is"
        raise Conflict(
            f"A chart is copied from one ship to another, and {lack} beside {ship.name}.",
            code="not_together",
        )
    return beside


def _holder(held: list[tuple[Ship, dict[str, Chart]]], typed: str) -> tuple[Ship, Chart]:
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
    held = charts_held(galaxy, ship)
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

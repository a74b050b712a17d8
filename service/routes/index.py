"""Every route. A module declares its own when it is imported."""

from service.api import routing
from service.chat import routes  # noqa: F401
from service.routes import (  # noqa: F401
    agenda,
    ambushes,
    archives,
    campaigns,
    card_claims,
    catalog,
    charts,
    clock,
    dockings,
    events,
    groups,
    jumps,
    map_lanes,
    map_sectors,
    map_systems,
    maps,
    notes_and_tables,
    operations,
    overview,
    plans_and_voyages,
    repairs_and_surveys,
    ships,
    sublight,
    tabletops,
    tokens,
    traces_and_pursuits,
    webhooks,
)

ROUTES = list(routing.ROUTES.values())

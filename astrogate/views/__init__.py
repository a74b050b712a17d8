"""What a viewer may know of each record, and that as replies, cards and sentences."""

# Each of these registers how its records and their events are shown.
from astrogate.views import (  # noqa: F401
    agenda,
    ambushes,
    campaigns,
    charts,
    events,
    jump_filter,
    notes,
    pursuits,
    repairs,
    ship_events,
    ships,
    sublight,
    voyages,
)

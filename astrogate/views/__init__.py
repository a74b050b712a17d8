"""What a given viewer may see of a record. Every channel goes through here."""

# Each of these registers how its records and their events are shown.
from astrogate.views import (  # noqa: F401
    agenda,
    ambushes,
    campaigns,
    events,
    jump_filter,
    notices,
    pursuits,
    repairs,
    riders,
    ships,
    supplies,
    voyages,
)

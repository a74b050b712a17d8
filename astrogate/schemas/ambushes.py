"""Docking, interdiction fields and beacons."""

from marshmallow.validate import Length

from astrogate import limits
from astrogate.schemas.fields import name, names
from astrogate.schemas.forms import form
from astrogate.schemas.jumps import ship_field

DOCKING_FORM = form(
    "DockingOrder",
    {
        **ship_field(),
        "carrier": name("A ship at the same place. Null launches.", required=True, allow_none=True),
    },
)
INTERDICTION_FORM = form(
    "InterdictionOrder",
    {
        "ship": name("The interdictor: at rest, at a place with a square.", required=True),
        "targets": names(
            "The only ships that it takes. Default: all but its `spares`.",
            limits.INTERDICTION_SHIPS,
            # An empty list must not come to mean every ship.
            validate=Length(min=1, error="Name a ship, or leave it out to take every ship."),
        ),
        "spares": names("Ships that it lets pass.", limits.INTERDICTION_SHIPS),
    },
)
BEACON_FORM = form(
    "BeaconOrder",
    {
        "ship": name("The tracker, which gets the signals.", required=True),
        "quarry": name("The ship that the beacon is planted on.", required=True),
    },
)

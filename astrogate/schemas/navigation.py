"""Orders for flights at sublight, charts and cached jumps."""

from astrogate import limits
from astrogate.schemas.fields import names, whole
from astrogate.schemas.forms import form
from astrogate.schemas.jumps import ship_field
from astrogate.schemas.places import place

SUBLIGHT_HOURS = 10_000
SUBLIGHT_FORM = form(
    "SublightOrder",
    {
        **ship_field(),
        "hours": whole("How far to fly out. Without it, the ship flies in.", 1, SUBLIGHT_HOURS),
        "to": place("With `hours`, a label for where it goes. Or a ship in the system to fly to."),
        "with": names("Further ships at the same spot, which stay together.", limits.CONVOY),
    },
)

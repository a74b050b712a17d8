"""Orders for flights at sublight, charts and cached jumps."""

from astrogate import limits
from astrogate.schemas.fields import name, names, whole
from astrogate.schemas.forms import form
from astrogate.schemas.jumps import ship_field
from astrogate.schemas.places import off_map_field, place

SUBLIGHT_FORM = form(
    "SublightOrder",
    {
        **ship_field(),
        "hours": whole(
            "How far to fly out. Without it, the ship flies in.", 1, limits.SUBLIGHT_HOURS
        ),
        "to": place("With `hours`, a label for where it goes. Or a ship in the system to fly to."),
        "with": names("Further ships at the same spot, which stay together.", limits.CONVOY),
    },
)
CHARTS_FORM = form(
    "ChartOrder",
    {
        "ship": name("The ship that gets them.", required=True),
        "charts": names("Systems, lanes or places.", limits.NAMES_ON_A_SHEET, required=True),
        "from": name("The ship beside it to copy them from. Default: any of a player's own."),
        **off_map_field(),
    },
)
CACHE_FORM = form(
    "CacheOrder",
    {
        **ship_field(),
        "to": place(required=True),
        "from": place("Where the jump starts. Default: where the ship is."),
        **off_map_field(),
    },
)

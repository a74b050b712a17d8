"""The campaign's map."""

from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.turn import Turn
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.starter import starter_galaxy


def galaxy_for(turn: Turn, viewer: Viewer) -> Galaxy:
    galaxy = turn.galaxy or starter_galaxy()
    return galaxy if viewer.is_gm else galaxy.public

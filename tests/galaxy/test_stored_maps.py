"""The memo that campaigns share, and the records behind it."""

import pytest

from astrogate.campaign.core.changes import Blank
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.head import Campaign, Head
from astrogate.campaign.records.map import MapEdit, WholeMap, map_id
from astrogate.campaign.records.viewer import GM
from astrogate.campaign.world import maps
from astrogate.campaign.world.maps import MapCache
from astrogate.galaxy.edits import Edit
from astrogate.galaxy.galaxy import Galaxy
from astrogate.rules.places import Place


def test_a_full_memo_forgets_the_map_unused_the_longest():
    memo, galaxy = MapCache(most=500), Galaxy(Place(f"World {n}") for n in range(100))
    memo.keep("first", galaxy)
    memo.keep("second", galaxy)
    memo.get("first")
    memo.keep("third", galaxy)
    assert [memo.get(each) for each in ("first", "second", "third")] == [galaxy, None, galaxy]


def test_a_map_under_the_id_of_another_cannot_take_its_place():
    real, forged = (WholeMap.of(Galaxy([Place(name)])) for name in ("Real", "Forged"))
    campaign = Campaign("Test", "saga", "seed", map={"id": map_id(real)})
    with pytest.raises(maps.DamagedMap):
        maps.galaxy_for(Turn(Blank(Head(), campaign, forged), 0), GM)
    assert maps.galaxy_for(Turn(Blank(Head(), campaign, real), 0), GM).keys == ["real"]


def test_an_id_outlasts_an_editor_that_sorts_keys():
    edits = (Edit(lanes=dict.fromkeys(keys)) for keys in ("ba", "ab"))
    assert len({map_id(MapEdit(1, "", edit)) for edit in edits}) == 1

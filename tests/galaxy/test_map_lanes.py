"""Lanes in pieces, in pairs and by squares."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from astrogate.errors import TooLarge, Unprocessable
from astrogate.galaxy.files.lanes import joined
from astrogate.galaxy.map_data import Lane
from tests.galaxy.files import feature, notes, read

STOPS = ("Ansel", "Brill", "Corvane", "Dray")
WORLDS, _ = read("name,grid\nAnsel,A1\nBrill,A2\nCorvane,A3\nDray,A4\nEast,B1\nEast Two,B1")
POINTS = [feature({"name": it, "grid": "A1"}, "Point", [n, 0]) for n, it in enumerate(STOPS)]
PIECES = [[[2.5, 1], [3, 0]], [[0, 0], [1, 0]], [[2.5, 1], [2, 0], [1.5, 1]], [[1, 0], [1.5, 1]]]
LINES = [feature({"name": "Run"}, "LineString", piece) for piece in PIECES]


def lanes(galaxy):
    return {lane.name: lane.systems for lane in galaxy.lanes.values()}


@pytest.mark.parametrize(
    "file",
    [
        {"features": [*LINES, *POINTS]},
        [*POINTS, feature({"name": "Run", "sector": "North"}, "MultiLineString", PIECES)],
        json.dumps({"features": POINTS}) + "\ufeff" + json.dumps({"features": LINES}),
        "lane,stops\nRun,Corvane > Dray\nRun,Ansel > Brill\nRun,Corvane > Brill",
        "Route,From,To\nRun,Brill,Zed\nRun,Corvane,Dray\nRun,Zed,Corvane\nRun,Ansel,Brill",
        {"lanes": [{"name": "Run", "region": "Core", "route": ["A1", "a-2", "Corvane", "A4"]}]},
    ],
    ids=["lines", "a multi-line", "two files", "rows", "pairs", "squares"],
)
def test_a_lane_has_each_stop_once_and_in_order(file):
    assert lanes(read(file, WORLDS).galaxy) in ({"Run": STOPS}, {"Run": STOPS[::-1]})


@settings(derandomize=True, deadline=None, database=None)
@given(st.permutations([[n, n + 1, n + 2] for n in range(0, 12, 2)]), st.sets(st.integers(0, 5)))
def test_pieces_join_in_any_order_and_either_way_round(pieces, turned):
    whole = joined([piece[::-1] if n in turned else piece for n, piece in enumerate(pieces)])
    assert whole in (list(range(13)), list(range(13))[::-1])


def test_lines_without_their_points_are_refused_with_the_way_to_send_both():
    with pytest.raises(Unprocessable, match=r"together with the file of its worlds.*cat worlds"):
        read({"features": LINES}, WORLDS, merge=True)


def test_a_square_with_no_world_or_with_several_is_no_stop():
    galaxy, found = read("lane,stops\nRun,A1 > B1 > C1 > A2", WORLDS)
    assert lanes(galaxy) == {"Run": ("Ansel", "Brill")}
    assert "`B1` has 2 worlds. Name one, such as East or East Two" in notes(found)
    assert "`C1` has no world" in notes(found)


@pytest.mark.parametrize(
    "file",
    [
        "From,To,Hours\nBrill,Ansel,3\nAnsel,Brill,3\nBrill,Dray,4",
        {"edges": [{"source": "Ansel", "target": "Brill"}, {"source": "Brill", "target": "Dray"}]},
    ],
)
def test_pairs_without_a_name_are_lanes_of_two_stops(file):
    assert {name: set(stops) for name, stops in lanes(read(file, WORLDS).galaxy).items()} == {
        "Ansel - Brill": {"Ansel", "Brill"},
        "Brill - Dray": {"Brill", "Dray"},
    }


def test_a_map_takes_20_000_lanes():
    file = "lane,from,to\n" + "".join(f"L{n},Ansel,Brill\n" for n in range(20_000))
    assert len(read(file, WORLDS).galaxy.lanes) == 20_000
    with pytest.raises(TooLarge, match="20,000 lanes"):
        read(file + "More,Ansel,Dray", WORLDS)


@pytest.mark.parametrize("stops", ["Ansel > Brill > Corvane > Dray", "Dray > Corvane"])
def test_a_merge_that_extends_a_lane_keeps_its_discount(stops):
    old, _ = read("lane,stops,discount\nRun,Ansel > Brill > Corvane,20", WORLDS)
    galaxy, _ = read(f"lane,stops\nRun,{stops}", old, merge=True)
    assert galaxy.lanes["run"] == Lane("Run", STOPS, 20)

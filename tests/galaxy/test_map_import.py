"""What becomes of each row, of repeated names and of the map that was there."""

import csv
import re
from io import StringIO
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from astrogate.common.text import fold
from astrogate.errors import Unprocessable
from astrogate.galaxy.files.export import export_csv
from astrogate.galaxy.files.importing import import_map
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.map_data import Lane, Sector, is_placeholder, sector_name
from astrogate.galaxy.starter import starter_galaxy
from astrogate.rules.places import Place
from tests.galaxy import files
from tests.galaxy.files import names

REAL_MAPS = Path(__file__).parents[3] / "shared" / "galaxy"
needs_real_maps = pytest.mark.skipif(not REAL_MAPS.is_dir(), reason="../shared/galaxy is absent")


def read(*lines, **options):
    return files.read("\n".join(lines), **options)


def test_a_row_that_cannot_be_used_is_reported_under_its_number():
    galaxy, found = read(
        "My map",
        "name,grid,hidden",
        "Ansel,L-9",
        "",
        ",L-8",
        "Brill,somewhere",
        "Corvane,,,too many",
        f"{'x' * 81},L-6",
        "name,grid,hidden",
        "ansel,L9",
        "Total",
    )
    assert names(galaxy) == ["Ansel"]
    causes = ["no name", "grid square", "more cells", "80", "header", "of row 3", "no square"]
    assert [source.row for source, _ in found.skipped] == [5, 6, 7, 8, 9, 10, 11]
    assert all(cause in each.reason for cause, each in zip(causes, found.skipped, strict=True))


def test_a_cell_beside_a_system_lists_its_worlds():
    galaxy, found = read(
        "System;Planet;Sector;Grid",
        "Zug system;Aaghra, Aargau;Kashyyyk Region, Mytaranor sector;Q-7/Q-8",
        "Aradia system ;?;Corporate Sector;",
    )
    assert names(galaxy) == ["Aaghra", "Aargau", "Aradia"]
    assert galaxy.find("Aargau") == Place("Aargau", "Q-7", sector="Mytaranor")
    assert galaxy.find("Aradia").sector == "Corporate Sector"
    assert "Q-7 and Q-8" in found.notes[1].reason


def test_repeated_names_keep_every_world_told_apart_by_sector_or_square():
    galaxy, _ = read(
        "name,grid,sector", "Ford,A-1,North", "Ford,B-2,", "Ford,C-3,Far", "Ford,D4,Far"
    )
    assert names(galaxy) == ["Ford (B-2)", "Ford (C-3)", "Ford (D-4)", "Ford (North)"]
    with pytest.raises(Unprocessable, match="4 worlds called Ford"):
        galaxy.place("Ford")


def test_a_hidden_namesake_leaves_no_mark_on_the_name_that_players_see():
    galaxy, _ = read("name,grid,hidden", "Ford,A-1,yes", "Ford,B-2,")
    assert (names(galaxy), names(galaxy.public)) == (["Ford", "Ford (A-1)"], ["Ford"])


def test_a_lane_says_which_stops_it_lost():
    old, _ = read("name,grid", "Ansel,A1", "Brill,A2", "Ford,A3", "Ford,A4")
    galaxy, found = read(
        "lane,stops", "Run,Ansel > Ford > Zed > Brill", "Stub,Ansel > Zed", old=old
    )
    assert list(galaxy.lanes.values()) == [Lane("Run", ("Ansel", "Brill"))]
    assert "could be Ford (A-3) or Ford (A-4). `Zed` is not" in found.notes[0].reason
    assert [source.row for source, _ in found.skipped] == [3]


def test_a_file_replaces_the_map_unless_it_is_merged():
    lines = ("name,grid,development", "Ansel,A-1,", "tatooine,,Industrial", "Hoth,K-19,")
    replaced, _ = read(*lines, old=starter_galaxy())
    assert (names(replaced), replaced.lanes) == (["Ansel", "Hoth"], {})
    merged, found = read(*lines, old=starter_galaxy(), merge=True)
    assert len(merged.systems) == len(starter_galaxy().systems) + 1
    assert merged.lanes == starter_galaxy().lanes
    tatooine = merged.find("Tatooine")
    assert (tatooine.name, tatooine.grid, tatooine.development) == (
        "Tatooine",
        "R-16",
        "industrial",
    )
    assert [each.reason for each in found.notes] == ["Hoth moved from K-18 to K-19."]


def test_a_merge_never_overwrites_another_world_of_the_same_name():
    old, _ = read("name,grid,sector", "Ford,A-1,North")
    merged, _ = read("name,grid,sector", "Ford,B-2,South", old=old, merge=True)
    assert [merged.find(name).grid for name in ("Ford", "Ford (South)")] == ["A-1", "B-2"]
    again, _ = read("name,grid,sector", "Ford,B-2,South", old=merged, merge=True)
    assert again.data() == merged.data()


@pytest.mark.parametrize("merge", [False, True])
def test_a_secret_outlasts_a_file_that_is_silent_about_it(merge):
    old, _ = read("name,grid,hidden,stops", "Ansel,A1,x", "Brill,A2,x", "Run,,x,Ansel > Brill")
    lines = ("name,grid,hidden,stops", "Ansel,A1", "Brill,A2,no", "Run,,,Brill > Ansel")
    galaxy, _ = read(*lines, old=old, merge=merge)
    assert (galaxy.hidden, galaxy.lanes["run"].private) == ({"ansel"}, True)


AWKWARD = st.lists(
    st.sampled_from([*"=+-@'\";,>|[]()aB é?→＝", " system", ", The", "name", "L-9", " sector"]),
    min_size=1,
    max_size=6,
).map(lambda parts: " ".join("".join(parts).split()))
NAMES = AWKWARD.filter(fold)
SECTORS = NAMES.map(sector_name).filter(lambda name: not is_placeholder(name))


@st.composite
def galaxies(draw):
    worlds = draw(st.lists(NAMES, min_size=2, max_size=5, unique_by=fold))
    facts = {
        "grid": st.sampled_from([None, "L-9"]),
        "sector": st.none() | SECTORS,
        "region": st.sampled_from([None, "Hutt Space", "=Beyond"]),
        "development": st.sampled_from([None, "charted_only"]),
        "charted": st.none() | st.booleans(),
    }
    systems = [draw(st.builds(Place, st.just(name), **facts)) for name in worlds]
    lane = Lane(draw(NAMES), tuple(worlds), draw(st.sampled_from([None, 20])), draw(st.booleans()))
    sector = Sector.bordering(draw(SECTORS), draw(st.lists(SECTORS, max_size=3)))
    return Galaxy(systems, [lane], [sector], worlds[:1])


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(galaxies())
def test_an_export_holds_no_formula_and_imports_back_to_the_same_map(galaxy):
    file = export_csv(galaxy)
    for separator in ",;":
        for row in csv.reader(StringIO(file.decode("utf-8-sig")), delimiter=separator):
            assert not [cell for cell in row if re.match(r"\s*[-=+@＝]", cell)]
    back, found = import_map(file)
    assert found.skipped == []
    for part in ("systems", "lanes", "sectors", "hidden"):
        assert getattr(back, part) == getattr(galaxy, part)


@needs_real_maps
@pytest.mark.parametrize(
    ("file", "rows", "systems", "skipped", "example"),
    [
        ("systems-semicolon.csv", 6757, 6757, 0, ("Junction (Vorc)", "J-7", "Vorc", "Mid Rim")),
        ("planets-no-grid.csv", 5007, 5006, 1, ("Aaloth", None, "Gaulus", "Outer Rim")),
        ("catalog-core.csv", 164, 166, 0, ("Plympto", "M-11", "Corellian", "Core Worlds")),
        ("catalog-mid-rim.csv", 428, 434, 0, ("Adoris", "L-17", "Senex", "Mid Rim")),
    ],
)
def test_real_maps_import_with_every_row_accounted_for(file, rows, systems, skipped, example):
    galaxy, found = import_map((REAL_MAPS / file).read_bytes())
    assert (found.rows, len(galaxy.systems), len(found.skipped)) == (rows, systems, skipped)
    assert (
        len({row.source for row in found.worlds} | {each.source for each in found.skipped}) == rows
    )
    name, grid, sector, region = example
    assert galaxy.find(name) == Place(name, grid, sector=sector, region=region)
    assert import_map(export_csv(galaxy)).galaxy.systems == galaxy.systems


@needs_real_maps
def test_the_starter_map_agrees_with_the_full_one():
    full, _ = import_map((REAL_MAPS / "systems-semicolon.csv").read_bytes())
    starter = starter_galaxy().systems
    assert starter.keys() - full.systems.keys() == {"kamino", "nar shaddaa"}
    for key in starter.keys() & full.systems.keys():
        ours, theirs = starter[key], full.systems[key]
        assert (ours.grid, ours.region) == (theirs.grid, theirs.region)
        assert (ours.sector or "") in (theirs.sector or "")


@pytest.mark.parametrize(
    ("heading", "secret", "open_"),
    [
        ("Hidden from players?", "yes", ""),
        ("Visible", "no", "yes"),
        ("Public", "FALSE", "TRUE"),
        ("Visibility", "hidden", "public"),
        ("Visibility", "GM only", "all"),
    ],
)
def test_a_secret_is_kept_whichever_way_round_its_column_asks(heading, secret, open_):
    galaxy, _ = read(
        f"name,grid,stops,{heading}",
        f"Haven,L-9,,{secret}",
        f"Ansel,L-8,,{open_}",
        "Brill,L-7,,",
        f"Back Way,,Ansel > Brill,{secret}",
    )
    assert names(galaxy.public) == ["Ansel", "Brill"]
    assert galaxy.hidden == {"haven"} and galaxy.lanes and not galaxy.public.lanes


def test_a_column_may_say_which_worlds_are_uncharted():
    galaxy, _ = read("name,grid,uncharted", "Ansel,L-9,yes", "Brill,L-8,no", "Corvane,L-7,")
    assert [each.charted for each in galaxy.systems.values()] == [False, True, None]


def test_a_column_of_lanes_that_made_no_lane_is_reported_as_unread():
    galaxy, found = read("name,grid,Trade Route,stops", "Ansel,L-9,Main,", "Brill,L-8,Main,")
    assert not galaxy.lanes and list(found.unread_columns) == ["Trade Route"]


def test_a_square_may_be_a_pair_and_a_subgrid_is_no_square():
    galaxy, _ = read('[{"Name": "Ansel", "Coord": ["K", 18], "SubGridCoord": "A-2"}]')
    assert galaxy.find("Ansel").grid == "K-18"


def test_where_the_visible_worlds_are_ticked_the_rest_are_hidden():
    galaxy, _ = read("name,grid,Revealed", "Ansel,L-9,x", "Haven,L-8,")
    assert galaxy.hidden == {"haven"}


def test_a_full_stop_after_a_sector_or_a_region_does_not_make_it_another():
    galaxy, _ = read("name,sector,region", "A,Senex,Core", "B,Senex.,Core.", "C,Senex sector.,Core")
    assert {(each.sector, each.region) for each in galaxy.systems.values()} == {("Senex", "Core")}


def test_a_column_headed_no_is_half_a_square_only_after_its_letter():
    galaxy, _ = read("No.,name,Letter,No.", "1,Ansel,K,18", "2,Brill,O,17")
    assert [each.grid for each in galaxy.systems.values()] == ["K-18", "O-17"]

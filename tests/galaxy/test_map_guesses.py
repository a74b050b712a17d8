"""A file is never misread in silence: a guess is named, and a doubt is a refusal."""

import csv
from io import StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from astrogate.errors import Unprocessable
from astrogate.galaxy.files.findings import Unclear
from astrogate.galaxy.starter import starter_galaxy
from astrogate.rules.places import parse_region
from tests.galaxy.files import feature, names, notes, places, read, workbook

NOT_MAPS = {
    "people": "Name,Species,Homeworld,Secret\nOla,Human,Ansel,no\nHoth,Droid,Brill,yes",
    "people with a sector": "Name,Planet,Sector\nOla,Ansel,North",
    "people in JSON": [{"name": "Ola", "homeworld": {"name": "Ansel", "region": "Core"}}],
    "ships": "Name,Model,Hyperdrive\nDart,T-16,1\nBarge,Y-4,2\nTin,R2,0",
    "ships under any heading": "Name,Make\nDart,T-16\nBarge,Y-4",
    "ships in squares": "Name,Location,Hyperdrive\nDart,R-16,1",
    "regions": {"Core": {"name": "Core Worlds"}, "Mid Rim": {"name": "Mid Rim"}},
    "secrets of no world": "Name,Secret\nOla,yes",
    "sectors": {"sectors": [{"name": "North", "region": "Core"}]},
}


@pytest.mark.parametrize("merge", [False, True])
@pytest.mark.parametrize("kind", NOT_MAPS)
def test_a_list_of_other_things_is_refused(kind, merge):
    with pytest.raises(Unclear, match="No row can be used"):
        read(NOT_MAPS[kind], starter_galaxy(), merge)


@pytest.mark.parametrize("sheet", ["NPCs", "Sheet2"])
def test_a_sheet_of_people_beside_the_worlds_gets_a_note(sheet):
    people = [["Name", "Species", "Planet", "Sector"], ["Ola", "Human", "Ansel", "North"]]
    galaxy, found = read(workbook(Map=[["Planet", "Grid"], ["Ansel", "L-9"]], **{sheet: people}))
    assert names(galaxy) == ["Ansel"]
    assert [each.source for each in (*found.notes, *found.skipped)] == [(1, sheet)]
    assert found.unread_sheets == [sheet]


def test_an_area_in_geojson_is_no_world():
    area = feature({"name": "North", "region": "Core"}, "Polygon", [[[0, 0], [1, 1], [0, 1]]])
    point = feature({"name": "Ansel", "region": "Core"}, "Point", [0, 0])
    galaxy, found = read({"features": [area, point]})
    assert names(galaxy) == ["Ansel"] and "an area" in found.skipped[0].reason


def test_a_letter_beside_a_number_is_no_square():
    galaxy, found = read("name,sector,Air,Moons,Color,Growth\nA,N,B,2,R,3\nB,N,C,11,G,4\nC,S,,3,,")
    assert places(galaxy) == {
        "A": (None, "N", None),
        "B": (None, "N", None),
        "C": (None, "S", None),
    }
    assert list(found.unread_columns) == ["Air", "Moons", "Color", "Growth"]


def test_a_cell_that_says_planet_does_not_make_its_row_the_header():
    rows = "\nAnsel,Planet,L-9\nBrill,Moon,M-10\nCorvane,Station,R-16"
    galaxy, found = read("Body,Kind,Grid" + rows)
    assert names(galaxy) == ["Ansel", "Brill", "Corvane"]
    assert notes(found) == "`Body` was read as the names."
    for header in ("Thing,Kind,Grid", "Welt,Art,Feld"):
        with pytest.raises(Unclear, match="No column is headed `name`"):
            read(header + rows)


@pytest.mark.parametrize(
    ("file", "columns"),
    [
        ("Welt;Art;Feld\nAnsel;Planet;L9", {"welt": "name", "Feld": "grid"}),
        ("Ansel,L-9", {"Column A": "name", "Column B": "grid"}),
        ("name,canon,legends\nAnsel,M-9,L-9", {"legends": "grid"}),
        ("Body,Object,Grid\nRock,Ansel,L-9", {"Object": "name"}),
        ("Name,Planet,Grid\nAnsel,Brill,L-9", {"Name": "name"}),
        ("Name,Planet,Grid\nOla,Ansel,L-9", {"Planet": "name"}),
        ("name,n,l\nAnsel,9,L", {"n": "grid", "l": "grid"}),
        ("name,grid,secret lore\nAnsel,L-9,Has a base", {"secret lore": "unread"}),
        (workbook(NPCs=[["Name", "Grid"], ["Ansel", "L-9"]]), {"NPCs!Name": "name"}),
    ],
)
def test_where_the_reader_is_unsure_the_request_can_say(file, columns):
    with pytest.raises(Unclear) as unsure:
        read(file)
    assert "Ansel" in unsure.value.tables[0].first_rows[0][1]
    galaxy, found = read(file, columns=columns)
    assert places(galaxy) == {"Ansel": ("L-9", None, None)} and not found.skipped


def test_a_choice_of_a_column_that_the_file_lacks_is_refused():
    with pytest.raises(Unprocessable, match=r"`nmae`, which the file lacks.*`name` and `grid`"):
        read("name,grid\nAnsel,L-9", columns={"nmae": "name"})


def test_squares_under_an_unusual_heading_are_a_named_guess_or_a_named_doubt():
    galaxy, found = read("name,sector,Feld\nAnsel,North,L-9")
    assert (galaxy.find("Ansel").grid, notes(found)) == (
        "L-9",
        "`Feld` was read as the grid squares.",
    )
    galaxy, found = read("name,sector,Sun\nAnsel,North,G2")
    assert galaxy.find("Ansel").grid is None and "`Sun` may hold grid squares" in notes(found)


def test_a_world_with_a_bad_square_keeps_its_sector_unless_its_cells_have_shifted():
    galaxy, found = read(
        "name,grid,sector,region\nAnsel,@-7,North,Wild Space\n"
        "Daan, Melida,L-9,South,\nBrill,East,Core"
    )
    assert places(galaxy) == {"Ansel": (None, "North", "Wild Space")}
    assert "`@-7` is not a grid square" in notes(found)
    assert [each.source.row for each in found.skipped] == [3, 4]


@pytest.mark.parametrize(
    ("written", "region"),
    [
        ("Expansion Regions", "expansion_region"),
        ("Core World", "core"),
        ("Colonies Region", "colonies"),
        ("OuterRim", "outer_rim"),
        ("Outer Rim Territory", "outer_rim"),
        ("The Unknown Regions", "unknown_space"),
        ("Unknown", None),
    ],
)
def test_a_region_is_known_however_it_is_written(written, region):
    assert parse_region(written) == region


def test_a_region_that_the_rules_lack_gets_one_note():
    _, found = read("name,grid,region\nAnsel,L-9,Core\nBrill,L-8,Outer Rimm\nC,L-7,Outer Rimm")
    [(source, reason)] = found.notes
    assert source.row == 3 and "`Outer Rimm`, given for 2 worlds. Did you mean Outer Rim" in reason


def test_a_merged_cell_counts_for_each_of_its_rows():
    rows = [
        ["My map"],
        ["Region", "Sector", "Planet", "Grid", "Hidden"],
        ["Core", "North", "Ansel", "L-9", "yes"],
        [None, None, "Brill", "L-8"],
        [None, "South", "Corvane", "L-7"],
    ]
    galaxy, _ = read(workbook(("A1:E1", "A3:A5", "B3:B4", "E3:E4"), Map=rows))
    assert [facts[1:] for facts in places(galaxy).values()] == [
        *[("North", "Core")] * 2,
        ("South", "Core"),
    ]
    assert galaxy.hidden == {"ansel", "brill"}


A, B = {"name": "Ansel"}, {"name": "Brill"}
BY_SQUARE = {"Ansel": ("L-9", None, None), "Brill": ("M-10", None, None)}
BY_REGION = {"Ansel": (None, None, "Core"), "Brill": (None, None, "Mid Rim")}
BY_SECTOR = {"Ansel": (None, "North", "Core"), "Brill": (None, "South", "Mid Rim")}


@pytest.mark.parametrize(
    ("document", "expected", "guess"),
    [
        ({"L-9": [A], "M-10": [B]}, BY_SQUARE, "grid squares"),
        ({"grid": {"L9": ["Ansel"], "M10": ["Brill"]}}, BY_SQUARE, "grid squares"),
        ({"L-9": "Ansel", "M-10": B}, BY_SQUARE, "grid squares"),
        ({"Core": ["Ansel"], "Mid Rim": {"planets": [B]}}, BY_REGION, "regions."),
        ({"Core": {"North": [A]}, "Mid Rim": {"South": ["Brill"]}}, BY_SECTOR, "and sectors"),
        (
            {"Core": {"Ansel": {"sector": "North"}}, "Mid Rim": [B | {"sector": "South"}]},
            BY_SECTOR,
            "regions.",
        ),
        ({"p1": A | {"region": "Core"}, "p2": B | {"region": "Mid Rim"}}, BY_REGION, None),
        (
            [{"region": "Core", "planets": ["Ansel"]}, {"region": "Mid Rim", "planets": [B]}],
            BY_REGION,
            None,
        ),
        (
            {
                "regions": [
                    {"name": "Core", "sectors": [{"name": "North", "planets": [A]}]},
                    {"name": "Mid Rim", "sectors": {"South": ["Brill"]}},
                ]
            },
            BY_SECTOR,
            None,
        ),
    ],
)
def test_json_may_list_its_worlds_under_their_squares_sectors_or_regions(document, expected, guess):
    galaxy, found = read(document)
    assert places(galaxy) == expected and not galaxy.lanes
    assert guess in notes(found) if guess else not found.notes


def test_a_sector_may_list_both_its_worlds_and_its_borders():
    galaxy, _ = read({"sectors": {"North": {"adjacent": ["South"], "planets": ["Ansel"]}}})
    assert places(galaxy) == {"Ansel": (None, "North", None)}
    assert galaxy.sectors["north"].adjacent == ("South",)


READ = {
    "name": (("Name", "Planet", "Body", "system"), ("Ansel", "Brill", "Corvane")),
    "grid": (("Grid", "Where"), ("L-9", "M10", "")),
    "sector": (("Sector",), ("North", "", "South")),
    "region": (("Region",), ("Core", "Mid Rim", "Outer Rim")),
    "hidden": (("Hidden",), ("", "yes", "")),
}
UNREAD_HEADINGS = (
    *("Atmosphere", "Moons", "Model", "Kind", "Class", "id", "Color", "Growth", "Notes", "Source"),
    *("Star name", "Number of suns", "Colony", "Species", "Planet link", "No.", "Z", "", "Qx7"),
)
UNREAD_VALUES = (
    *(("B", "C", ""), ("2", "11", "3"), ("G2", "K5", "M1"), ("P-1", "P-2", "P-3")),
    *(("T-65", "Z-95", "R2"), ("Planet", "Moon", "System"), ("yes", "no", "no"), ("", "", "")),
    *(("Sector", "Name", "Grid"), ("Core", "Hutt Space", "x"), ("Brill > Ansel", "a, b", "c;d")),
)


def table(columns):
    csv.writer(file := StringIO()).writerows(zip(*columns, strict=True))
    return file.getvalue()


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.data())
def test_shuffling_and_renaming_the_unread_columns_never_changes_the_map(data):
    roles = ["name", "region", *data.draw(st.sets(st.sampled_from(["grid", "sector", "hidden"])))]
    used = [(data.draw(st.sampled_from(READ[it][0])), *READ[it][1]) for it in sorted(roles)]
    unread = [
        (data.draw(st.sampled_from(UNREAD_HEADINGS)), *values)
        for values in data.draw(st.lists(st.sampled_from(UNREAD_VALUES), min_size=1, max_size=6))
    ]
    galaxy, _ = read(table(data.draw(st.permutations(used + unread))))
    assert galaxy.data() == read(table(used)).galaxy.data()

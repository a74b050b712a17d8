"""Of a workbook, the map is read and nothing else."""

from itertools import permutations

import pytest

from astrogate.galaxy.files.findings import Unclear
from astrogate.galaxy.files.reading import read_tables
from astrogate.galaxy.files.table import below_header, filled
from astrogate.galaxy.starter import starter_galaxy
from tests.galaxy.files import names, read, workbook


def rows(text):
    return [line.split(",") for line in text.split("/")]


def found_in(sheets, asked=()):
    """Without the workbook's own process, which is slow to start."""
    tables = [below_header(list(filled(rows(text))), title) for title, text in sheets]
    return read_tables(tables, {}, asked)


MAPS = [
    "Planet,Grid,Sector,Region,Secret?/Ansel,L-9,North,Core,/Haven,M-9,North,Core,yes",
    "Name,Grid,Sector,Region,Hidden/Ansel,L-9,North,Core,/Haven,M-9,North,Core,x",
    "No.,World,Sector,Region,Classified/1,Ansel,North,Core,/2,Haven,North,Core,x",
]
OTHERS = {
    "agents": "Agent,Species,Planet,Secret?/Ola,Human,Hoth,yes/Bo,Droid,Ansel,yes/Cy,Hutt,Kuat,no",
    "homes": "Who,Planet,Grid,Region/Ola,Haven,M-9,Core/Bo,Aboard,A-1,Core/Cy,Ansel,L-9,Core",
    "cast": "Name,Role,Location,Sector/Ola,Fixer,Ansel,North/Bo,Cook,Haven,North/Cy,Spy,Kuat,East",
    "party": "Name,Race,Level,Sector,Region/Ola,Human,4,North,Core/Bo,Hutt,2,East,Core/C,H,1,,",
    "fleet": "Name,Class,Position/Dart,Fighter,L-9/Barge,Hauler,M-9/Tin,Pod,R-16",
    "log": "Session,From,To,What happened/1,Ansel,Haven,x/2,Haven,Hoth,y",
    "log by route": "Date,From,To,Route/Day 1,Ansel,Haven,Back Way/Day 2,Haven,Hoth,Main",
    "bare log": "From,To,Days/Ansel,Haven,3/Haven,Hoth,2",
    "routes flown": "From,To,Cargo/Ansel,Haven,ore",
    "routes": "Date,From,To,Cargo/1,Ansel,Haven,ore",
    "factions": "Name,Planets,Leader/Guild,Ansel > Haven,Ola",
    "prices": "Planet,Region,Goods/Ansel,Core,ore/Ansel,Core,gas/Haven,Core,ice",
    "rumours": "Planet,Secret/Ansel,The mayor takes bribes",
    "notes": "Planet,Notes/Ansel,The mayor takes bribes",
    "sectors": "Sector,Region,Planet/North,Core,Ansel/East,Core,Kuat/West,Core,Dray",
    "loot": "Item,Cost,Found,Secret notes/Sword,5,Ansel,cursed",
    "bases": "Base,System,Sector,Hidden/Echo,Hoth,Anoat,yes/Crait,Ansel,North,yes",
}


@pytest.mark.parametrize("worlds", MAPS)
@pytest.mark.parametrize("kind", OTHERS)
def test_another_sheet_changes_nothing_whatever_its_title_and_place(kind, worlds):
    for titles in (("Sheet1", "Sheet2"), ("Planets", kind), ("Data", f"Secret {kind}")):
        for sheets in permutations(zip(titles, (worlds, OTHERS[kind]), strict=True)):
            found = found_in(sheets)
            assert [(it.place.name, it.hidden) for it in found.worlds] == [
                ("Ansel", None),
                ("Haven", True),
            ]
            assert not (found.updates or found.lanes or found.sectors or found.skipped)
            assert found.unread_sheets == [titles[1]]


def test_sheets_with_the_same_headings_and_those_of_lanes_and_borders_are_read():
    galaxy, found = read(
        workbook(
            Core=rows("Planet,Grid,Sector/Ansel,L-9,North"),
            Rim=rows("Sector,planet,Grid,Hidden/East,Brill,R-9,x"),
            Hyperlanes=rows("From,To/Ansel,Brill"),
            Sheet4=rows("Route,Stops/Run,Brill > Ansel"),
            Sheet5=rows("Sector,Adjacent/North,East"),
            Sheet6=rows(OTHERS["cast"]),
        )
    )
    assert (names(galaxy), galaxy.hidden) == (["Ansel", "Brill"], {"brill"})
    assert (len(galaxy.lanes), len(galaxy.sectors), found.unread_sheets) == (2, 1, ["Sheet6"])


def test_between_two_sheets_of_names_the_order_and_the_titles_decide():
    party = "Name,Class,Grid,Sector,Region/Ola,Scout,L-9,North,Core/Bo,Jedi,L-9,North,Core"
    log = "From,To,Date/Ansel,Haven,1"
    sheets = [
        ("Sheet1", "Name,Sector,Region/Ansel,North,Core"),
        ("Party", party),
        ("Old routes", log),
    ]
    assert found_in(sheets).unread_sheets == ["Party", "Old routes"]


def test_a_sheet_of_lanes_adds_no_worlds():
    found = found_in([("Map", MAPS[0]), ("Routes", "Name,Region,Length/Run,Core,3")])
    assert len(found.worlds) == 2 and "lanes and borders only" in found.skipped[0].reason


def test_a_workbook_of_lanes_and_people_has_no_worlds():
    people = "Who,Planet,Region/Ola,Ansel,Core"
    found = found_in([("Lanes", "Name,Stops/Run,Hoth > Kuat"), ("Sheet2", people)])
    assert (len(found.lanes), found.worlds, found.unread_sheets) == (1, [], ["Sheet2"])


@pytest.mark.parametrize(
    ("title", "sheet"),
    [
        ("Sheet2", "Planet,Hidden/Ansel,yes"),
        ("GM", "Planet,Hidden,Notes/Ansel,yes,base"),
        ("Secret worlds", "Name,Why/Ansel,base"),
        ("Hidden", "Planet,Why/Ansel,base"),
        ("Secret worlds", "Ansel"),
        ("Secret worlds", "Planet/Ansel"),
    ],
)
def test_a_sheet_that_lists_secret_worlds_is_read(title, sheet):
    [row] = found_in([("Map", MAPS[0]), (title, sheet)]).updates
    assert (row.place.name, row.hidden) == ("Ansel", True)


def test_a_sheet_of_what_is_secret_about_worlds_hides_none():
    assert found_in([("Map", MAPS[0]), ("Secrets", OTHERS["notes"])]).unread_sheets == ["Secrets"]


def test_a_fuller_copy_of_the_map_keeps_its_secrets():
    handout = rows("Planet,Grid/Ansel,L-9/Haven,M-9")
    master = rows("Planet,Grid,Climate,Secret/Ansel,L-9,wet,/Haven,M-9,dry,x")
    assert read(workbook(Sheet1=handout, Master=master)).galaxy.hidden == {"haven"}


@pytest.mark.parametrize("title", ["Locations", "Galaxy data"])
@pytest.mark.parametrize(
    "first", ["System,Grid,Job,Pay/Ansel,L-9,haul,5", "Name,Value,Grid,Sector/Sword,5,L-9,North"]
)
def test_a_sheet_with_only_a_maps_headings_is_plainer_than_the_first(title, first):
    worlds = "Name,Grid,Sector,Region/Ansel,L-9,North,Core/Brill,M-9,North,Core"
    assert found_in([("Jobs", first), (title, worlds)]).unread_sheets == ["Jobs"]


def test_a_table_below_another_counts_as_a_sheet():
    galaxy, found = read(
        "Planet,Grid,Type\nAnsel,L-9,Planet\n\nDray,,Planet,Secret\n\n"
        "NPCs\nName,Species,Planet\nOla,Human,Ansel\n\n"
        "Planet,Grid,Type,Secret\nHaven,M-9,Moon,x\n\n"
        "Lane,Stops\nRun,Ansel > Haven"
    )
    assert (names(galaxy), galaxy.hidden) == (["Ansel", "Haven"], {"haven"})
    assert (list(galaxy.lanes), found.unread_sheets) == (["run"], ["NPCs"])
    assert [it.source.row for it in found.skipped] == [4]


def test_neither_a_world_nor_the_same_header_again_begins_another_table():
    file = "Name,Type,Sector\nAnsel,Planet,North\n\nBrill,Planet,Hyperspace\n\nNAME,TYPE,SECTOR\n"
    assert names(read(f"{file}Dray,Moon,East").galaxy) == ["Ansel", "Brill", "Dray"]


def test_the_request_can_say_which_sheets_to_read():
    sheets = [("Map", MAPS[0]), ("Ships", OTHERS["fleet"]), ("Log", OTHERS["log"])]
    found = found_in(sheets, ["ships", "Log"])
    assert (len(found.worlds), len(found.lanes), found.unread_sheets) == (3, 2, ["Map"])
    with pytest.raises(Unclear, match=r"`Shps`, which the file lacks.*`Map`, `Ships` and `Log`"):
        found_in(sheets, ["Shps"])


def test_the_keys_of_json_and_the_tables_of_markdown_are_sheets_too():
    document = {
        "cast": [{"who": "Ola", "planet": "Hoth", "secret": True}],
        "planets": [{"name": "Ansel", "grid": "L-9"}],
    }
    page = (
        "# Notes\nSome text.\n## cast\n| Who | Planet | Secret |\n|-|-|-|\n| Ola | Hoth | yes |\n\n"
        "## planets\n| Name | Grid |\n|-|-|\n| Ansel | L-9 |\n"
    )
    for file in (document, page):
        galaxy, found = read(file, starter_galaxy(), merge=True)
        assert galaxy.find("Ansel") and not galaxy.hidden and found.unread_sheets == ["cast"]


def test_a_file_of_characters_alone_hides_no_world():
    with pytest.raises(Unclear, match="about `NPC`"):
        read("NPC,Planet,Secret?\nOla,Hoth,yes", starter_galaxy(), merge=True)

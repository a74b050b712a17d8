"""A file makes a secret public only by saying so."""

import pytest

from astrogate.galaxy.files.changes import made_public
from astrogate.galaxy.files.export import export_csv
from astrogate.galaxy.files.findings import Unclear
from astrogate.galaxy.galaxy import Galaxy
from tests.galaxy.files import names, notes, places, read, workbook

HEADER = "name,grid,sector,hidden\n"


def seen_squares(galaxy):
    return {world.grid for world in galaxy.public.systems.values()}


@pytest.mark.parametrize("merge", [False, True])
@pytest.mark.parametrize(
    ("before", "rows", "seen"),
    [
        ("Haven,M-10,North,x", "Haven,N-11,South\nHaven,M-10,North", {"N-11"}),
        ("Haven,M-10,,x", "Haven,M-10,South\nHaven,M-10,North", set()),
        ("Haven,M-10,North,x", "Haven,A-1,East\nHaven,B-2,West", set()),
        ("Haven,M-10,North,x", "Haven,A-1,East", set()),
        ("Haven,M-10,North,x", "Haven (North),M-10,North", set()),
        ("Haven (North),M-10,North,x", "Haven,M-10,North", set()),
        ("Haven,M-10,North,x\nHaven,N-11,South", "Haven,M-10,North\nHaven,N-11,South", {"N-11"}),
    ],
)
def test_a_hidden_world_stays_hidden_under_any_label(before, rows, seen, merge):
    old, _ = read(HEADER + before)
    galaxy, _ = read(HEADER + rows, old, merge)
    assert seen_squares(galaxy) == seen and not made_public(old, galaxy)
    assert len(galaxy.systems) >= len(rows.splitlines())


@pytest.mark.parametrize("merge", [False, True])
def test_an_older_download_leaves_what_was_hidden_since(merge):
    earlier, _ = read("name,grid,stops\nAnsel,A1\nBrill,A2\nRun,,Ansel > Brill")
    now, _ = read("name,hidden,stops\nAnsel,x\nRun,x,Ansel > Brill", earlier, merge=True)
    galaxy, _ = read(export_csv(earlier), now, merge)
    assert (galaxy.hidden, galaxy.lanes["run"].private) == ({"ansel"}, True)


def test_an_export_that_a_german_spreadsheet_has_saved_is_the_same_map():
    galaxy, _ = read("name,grid,charted,hidden\nAnsel,A1,no,yes\nBrill,A2,yes,")
    saved = export_csv(galaxy).replace(b",", b";").replace(b"true", b"WAHR")
    again, found = read(saved.replace(b"false", b"FALSCH"))
    assert again.data() == galaxy.data() and not found.skipped


WORLDS = [["Planet", "Grid"], ["Ansel", "A-1"]]
MORE = [["Planet", "Grid"], ["Haven", "A-2"]]
ANSEL, HAVEN = {"name": "Ansel", "grid": "A-1"}, {"name": "Haven", "grid": "A-2"}


@pytest.mark.parametrize(
    "file",
    [
        "name,grid,Secret base?\nAnsel,A1,no\nHaven,A2,yes",
        "name,grid,Players know it\nAnsel,A1,yes\nHaven,A2,no",
        "name,grid,Not secret\nAnsel,A1,yes\nHaven,A2,no",
        "name,grid,Status\nAnsel,A1,Settled\nHaven,A2,Secret",
        "name,grid,Region\nAnsel,A1,Core\nHaven,A2,Classified",
        "name,grid,Player notes\nAnsel,A1,Fine\nHaven,A2,(secret)",
        "name,grid\nAnsel,A1\nHaven,A2,,secret",
        "Where,,GM only\nPlanet,Grid,Yes/No\nAnsel,A1,\nHaven,A2,x",
        "Planet,Grid\nAnsel,A1\n\nPlanet,Grid,Status\nAnsel,A1\n\nSecret\nPlanet,Grid\nHaven,A2",
        [ANSEL, HAVEN | {"tags": ["rebel", "secret"]}],
        workbook(Worlds=WORLDS, **{"Secret worlds": MORE}),
        workbook(Worlds=WORLDS, GM=MORE),
        "|Planet|Grid|\n|-|-|\n\n|Ansel|A1|\n\n**Secret:**\n\n|Planet|Grid|\n|-|-|\n|Haven|A2|",
        workbook(hidden=["More"], Worlds=WORLDS, More=MORE),
        {"planets": [ANSEL], "hiddenPlanets": [HAVEN]},
        {"planets": [ANSEL, HAVEN], "hidden": ["Haven"]},
    ],
    ids=lambda file: str(file)[10:30],
)
def test_a_secret_that_is_marked_in_an_unusual_way_is_kept_and_the_guess_is_named(file):
    galaxy, found = read(file)
    assert (names(galaxy.public), galaxy.hidden) == (["Ansel"], {"haven"})
    assert "hidden" in notes(found) or "players may see" in notes(found)


def test_another_sheet_does_not_give_away_what_the_worlds_sheet_hides():
    worlds = [["Planet", "Grid", "Hidden"], ["Haven", "A-2", "yes"]]
    galaxy, _ = read(workbook(Worlds=worlds, Rumours=[["Planet", "Secret"], ["Haven", "no"]]))
    assert galaxy.hidden == {"haven"}


def test_a_list_of_secrets_alone_changes_the_map_that_is_there():
    old, _ = read("name,grid\nAnsel,A1\nHaven,A2")
    galaxy, found = read("name,hidden\nHaven,yes\nOla,yes", old)
    assert galaxy.data() == Galaxy(old.systems, hidden=["Haven"]).data()
    assert "`Ola` is not on the map" in found.skipped[0].reason


@pytest.mark.parametrize(
    "mark", ["✔️", "✅", "Yes!", "Rebel base", "?", "❌", "no?", "players", "[x]"]
)
def test_any_mark_that_is_no_plain_no_hides_its_world(mark):
    noes = ["no", "No.", "FALSE", "0", "-", "n/a", "public", "[ ]"]
    rows = "".join(f"\nW{n}x,A1,{no}" for n, no in enumerate(noes))
    galaxy, found = read(f"name,grid,Secret\nHaven,A2,{mark}{rows}")
    assert (galaxy.hidden, len(galaxy.systems), found.skipped) == ({"haven"}, 9, [])


@pytest.mark.parametrize(
    ("heading", "open_", "secret"),
    [
        ("Classified", "", "Level 5"),
        ("GM eyes only", "", "x"),
        ("GM", "", "x"),
        ("🔒", "", "x"),
        ("Tags", "trade", '"rebel, #secret"'),
        ("Spoiler (Y/N)", "N", "Y"),
        ("Undiscovered", "no", "yes"),
        ("Not yet revealed", "", "x"),
        ("Known?", "yes", "no"),
        ("Known to PCs", "✅", ""),
        ("Discovered", "yes", "not yet"),
        ("Players", "yes", "no"),
        ("Visible", "yes", "❌"),
        ("Visible", "Public", ""),
        ("Visibility", "", "GM"),
        ("To be revealed", "", "x"),
        ("Keep from players", "", "x"),
        ("Don't tell players", "", "x"),
        ("Classified", "", "?"),
        ("Secret", "", "!"),
        ("Status", "Known", "Hidden from players"),
        ("Status", "", "🔒"),
        ("Tags", "#trade", "#rebel #secret"),
    ],
)
@pytest.mark.parametrize("other", ["Climate", "Hidden"])
def test_a_column_that_hints_at_secrecy_is_read(heading, open_, secret, other):
    galaxy, _ = read(f"name,grid,{other},{heading}\nAnsel,A1,,{open_}\nHaven,A2,,{secret}")
    assert (names(galaxy.public), galaxy.hidden) == (["Ansel"], {"haven"})


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Discovered", "Session 3"),
        ("Secret notes", "A spy"),
        ("Restricted airspace", "yes"),
        ("Secert", "x"),
        ("Secret planets", "Haven"),
    ],
)
def test_a_column_that_may_mark_secrets_is_asked_about(heading, cell):
    file = f"name,grid,{heading}\nAnsel,A1,{cell}"
    with pytest.raises(Unclear, match=f"Does the column `{heading}` say"):
        read(file)
    assert not read(file, columns={heading: "unread"}).galaxy.hidden
    assert read(file, columns={heading: "hidden"}).galaxy.hidden == {"ansel"}


@pytest.mark.parametrize(
    "heading", ["GM notes", "Known for", "Public works", "Player notes", "Party"]
)
def test_a_column_of_prose_hides_nothing(heading):
    galaxy, found = read(f"name,grid,{heading}\nAnsel,A1,Fine ports")
    assert not galaxy.hidden
    assert found.world_notes if "notes" in heading else list(found.unread_columns) == [heading]


@pytest.mark.parametrize(
    ("heading", "open_", "doubtful"),
    [
        ("Notes", "Fine ports", "SECRET: a Rebel base"),
        ("Status", "Visited", "Not yet revealed"),
        ("Status", "Known", "Unknown"),
        ("Starport", "Public", "Private"),
    ],
)
def test_a_cell_that_may_mark_a_secret_is_asked_about(heading, open_, doubtful):
    file = f"name,grid,{heading}\nAnsel,A1,{open_}\nHaven,A2,{doubtful}"
    with pytest.raises(Unclear) as asked:
        read(file)
    assert [it.label for it in asked.value.tables[0].columns if it.in_doubt] == [heading]
    assert not read(file, columns={heading: "unread"}).galaxy.hidden


@pytest.mark.parametrize("heading", ["Secure", "Fog", "Facing", "Party stop", "Force sensitive"])
def test_a_yes_or_no_about_something_else_hides_nothing(heading):
    assert not read(f"name,grid,{heading}\nAnsel,A1,y\nBrill,A2,n").galaxy.hidden


def test_beside_a_column_for_secrets_a_note_is_only_a_note():
    assert not read("name,grid,hidden,notes\nAnsel,A1,,Secret: its mayor is a spy").galaxy.hidden


@pytest.mark.parametrize(
    "name",
    [
        *("{} - secret", "{} 🔒", "SECRET: {}", "[GM] {}", "{} (hidden from players)"),
        *("{} #secret", "{} <!-- secret -->", "{}<sup>secret</sup>", "{}{{{{Spoiler}}}}"),
    ],
)
def test_a_mark_beside_a_name_hides_that_world_or_lane(name):
    rows = f"Ansel,A1\n{name.format('Haven')},A2\n{name.format('Run')},,Ansel > Haven"
    galaxy, _ = read(f"name,grid,stops\n{rows}")
    assert (names(galaxy), galaxy.hidden) == (["Ansel", "Haven"], {"haven"})
    assert galaxy.lanes["run"].private


@pytest.mark.parametrize("name", ["Hidden Valley - North", "Ansel (Unknown Regions)", "Sigma: GMT"])
def test_a_name_that_only_sounds_secret_is_kept(name):
    assert names(read(f"name,grid\n{name},A1").galaxy.public) == [name]


@pytest.mark.parametrize(
    "file",
    [
        "name,grid\nHaven*,A1\n* = secret",
        "Worlds in red are secret\nname,grid\nHaven,A1",
        "|name|grid|\n|-|-|\n|Haven[^1]|A1|\n\n[^1]: Hidden from players",
    ],
)
def test_a_legend_for_marks_that_are_not_read_is_asked_about(file):
    with pytest.raises(Unclear, match="colours and footnotes are not read"):
        read(file)


TABLE = "| Planet | Grid |\n|-|-|\n"


@pytest.mark.parametrize(
    "below",
    [
        "**SECRET**\n",
        "\n## Secret\n\n",
        f"\n**GM only**\n\nThese come up later.\n\n{TABLE}",
        f"\n## Act 3 spoilers\n\nSee [[Plot|the plot]].\n\n{TABLE}",
        f"\n## GM\n### Outer Rim\n{TABLE}",
        f"\nSecret\n------\n\n{TABLE}",
        "\n> [!secret]\n> | Planet | Grid |\n> |-|-|\n> ",
    ],
)
def test_a_markdown_page_marks_secrets_in_the_text_around_its_rows(below):
    galaxy, _ = read(
        f"# Secrets of the Rim\n## Known\n{TABLE}| Ansel | A1 |\n{below}| Haven | A2 |"
    )
    assert (names(galaxy.public), galaxy.hidden) == (["Ansel"], {"haven"})


def test_a_row_that_is_commented_out_is_skipped():
    galaxy, found = read(f"{TABLE}| Ansel | A1 |\n<!--\n| Haven | A2 |\n-->")
    assert (names(galaxy), len(found.skipped)) == (["Ansel"], 1)


def test_a_no_under_an_unsure_heading_makes_nothing_public():
    old, _ = read("name,grid,hidden\nHaven,A2,x")
    assert read("name,grid,Secret base?\nHaven,A2,no", old).galaxy.hidden == {"haven"}


@pytest.mark.parametrize("row", ["Haven,nowhere,,x", "Haven,A2,maybe,x", "Haven (secret),A2,,"])
def test_a_slip_elsewhere_in_its_row_does_not_lose_a_secret(row):
    old, _ = read("name,grid\nHaven,A2")
    galaxy, _ = read(f"name,grid,charted,hidden\n{row}", old, merge=True)
    assert (names(galaxy), galaxy.hidden) == (["Haven"], {"haven"})


def banded(*lines):
    return read("\n".join(["World,Sector,Grid,Notes", *lines]))


@pytest.mark.parametrize(
    "band",
    [
        *("SECRET", "Secret - players must not see these", "--- Hidden worlds ---", ",,GM only"),
        *(
            "Not known to the players",
            "To be revealed",
            "Players stop reading here",
            "SECRET,---,---",
            "CLASSIFIED,,,do not read out",
            "Secret,Secret,Secret,Secret",
        ),
    ],
)
def test_a_band_counts_for_the_rows_below_it(band):
    galaxy, found = banded(
        *("OUTER RIM", "Ansel,,A1", "North sector", "Brill,,A2", "Unknown Regions", "Corvane,,A3"),
        *(band, "Haven,,A4", "Public", "Dray,,A5"),
    )
    assert places(galaxy) == {
        "Ansel": ("A-1", None, "Outer Rim"),
        "Brill": ("A-2", "North", "Outer Rim"),
        "Corvane": ("A-3", None, "Unknown Regions"),
        "Haven": ("A-4", None, None),
        "Dray": ("A-5", None, None),
    }
    assert galaxy.hidden == {"haven"} and not found.skipped


def test_a_secret_band_may_have_bands_of_regions_below_it_or_stand_above_the_header():
    galaxy, _ = banded("Ansel,,A1", "SECRET", "Core", "Haven,,A2", "Mid Rim", "Brill,,A3")
    assert galaxy.hidden == {"haven", "brill"}
    assert read("Secret worlds\nname,grid\nHaven,A1").galaxy.hidden == {"haven"}
    assert not read("Secrets of the Jedi\nname,grid\nAnsel,A1").galaxy.hidden


@pytest.mark.parametrize(
    "lines",
    [
        ("Core", "Ansel,,A1", "SECRET", "Haven,,A2", "Mid Rim", "Brill,,A3"),
        ("Hidden Valley", "Ansel,,A1"),
        ("GM stuff", "Ansel,,A1"),
        ("SECRET,do not read aloud", "Ansel,,A1"),
    ],
)
def test_a_band_whose_reach_is_unclear_is_asked_about(lines):
    with pytest.raises(Unclear, match="secret"):
        banded(*lines)


def test_a_secret_sheet_hides_the_rows_that_its_column_leaves_blank():
    header = ["Planet", "Grid", "Hidden"]
    sheets = {"Map": [header, ["Ansel", "A-1"]], "Secret worlds": [header, ["Haven", "A-2"]]}
    assert read(workbook(**sheets)).galaxy.hidden == {"haven"}

"""Tables from a wiki or in Markdown, and slips in a map's file."""

import pytest

from astrogate.galaxy.files.findings import Unclear
from astrogate.galaxy.files.markup import plain_text
from astrogate.galaxy.starter import starter_galaxy
from tests.galaxy.files import names, notes, places, read, workbook


@pytest.mark.parametrize(
    "written",
    [
        *("[[Hoth]]", "[[Hoth (planet)|Hoth]]", r"[[Hoth#Base\|Hoth]]", "[Hoth](h_(a).md)"),
        *("**Hoth**", "_Hoth_", "`Hoth`", "'''Hoth'''", "<b>Hoth</b>&nbsp;", "**[[Hoth]]**[^a]"),
        *("Hoth[1][note 2]", "Hoth<ref>A book</ref>", "Hoth<sup>3</sup>", "Hoth{{Fact}}"),
        *("Hoth*", "Hoth†", "Hoth[edit]", "[[File:Ice.png]] Hoth", "![[ice.png]] Hoth"),
    ],
)
def test_a_name_loses_its_markup_and_so_hides_the_real_world(written):
    for file in (
        f"| Planet | Grid | **Hidden** |\n|:--|:-:|--:|\n| {written} | K-18 | yes |\n",
        f"Planet\tGrid\tHidden\n{written.replace(chr(92), '')}\tK-18[2]\t**yes**\n",
    ):
        galaxy, found = read(file, starter_galaxy(), merge=True)
        assert (galaxy.systems, galaxy.hidden) == (starter_galaxy().systems, {"hoth"})
        assert (found.rows, found.skipped) == (1, [])


@pytest.mark.parametrize(
    "text",
    ["Phaegon_III", "Dxun & Onderon", "R-16*", "A > B", "Ka'ra's", "[x]", "{{Yes}}", '["L", 9]'],
)
def test_what_only_looks_like_markup_is_kept(text):
    assert plain_text(text) == text


def test_a_workbook_loses_its_footnote_marks():
    galaxy, _ = read(
        workbook(Map=[["Planet", "Region", "Grid"], ["Ansel[1]", "Core[2]", "L-9[3]"]])
    )
    assert places(galaxy) == {"Ansel": ("L-9", None, "Core")}


def test_the_headings_of_a_markdown_page_count_for_the_tables_below_them():
    table = "Planet | Grid\n--- | ---\n"
    page = f"# Core\n{table}Ansel | L-9\n\n## Secret\n{table}Haven | L-8\n"
    page += f"# Mid Rim\n{table}Brill | P-9"
    galaxy, _ = read(page)
    assert {name: facts[2] for name, facts in places(galaxy).items()} == {
        "Ansel": "Core",
        "Haven": "Core",
        "Brill": "Mid Rim",
    }
    assert galaxy.hidden == {"haven"}


def test_a_stop_is_found_by_its_letters_and_a_slip_gets_a_suggestion():
    lane = {"name": "Run", "systems": ["coruscant", "ord-mantell", "NAL_HUTTA", "Tatoine"]}
    galaxy, found = read([lane], starter_galaxy(), merge=True)
    assert galaxy.lanes["run"].systems == ("Coruscant", "Ord Mantell", "Nal Hutta")
    assert "`Tatoine` is not on the map. Did you mean Tatooine?" in notes(found)


def test_a_square_far_outside_the_map_is_asked_about_once():
    file = "name,grid\nAnsel,R-19\nBrill,Z-99"
    with pytest.raises(Unclear, match=r"Brill at Z-99 \(row 3\) is far outside") as asked:
        read(file)
    assert asked.value.code == "far_square"
    galaxy, _ = read(file, far_squares=True)
    assert names(read(file, galaxy).galaxy) == ["Ansel", "Brill"]


def test_a_map_with_a_larger_grid_of_its_own_is_not_asked_about():
    galaxy, _ = read("name,grid\n" + "".join(f"W{n}x,B-{n}\n" for n in range(1, 99, 6)))
    assert len(galaxy.systems) == 17

"""However a map is saved, it is the same map."""

import json
import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from astrogate import limits
from astrogate.errors import TooLarge, Unprocessable
from astrogate.galaxy.files.importing import import_map
from astrogate.galaxy.map_data import Lane
from astrogate.rules.places import Place
from tests.galaxy.files import feature, read, workbook

HEADER = ["name", "grid", "sector", "region"]
ROWS = [
    ["Ansel", "L-9", "North", "Core Worlds"],
    ["Temerancé", "M-10", "D'Astan", "Mid Rim"],
    ["5251977", "P-18", "", "Outer Rim"],
]
WORLDS = [Place(n, g, sector=s or None, region=r) for n, g, s, r in ROWS]
RUN = ["Ansel", "5251977", "Temerancé"]


def text(rows=(HEADER, *ROWS), separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def records(*keys):
    return [dict(zip(keys, row, strict=True)) for row in ROWS]


POINTS = [feature(each, "Point", [n, 2.5]) for n, each in enumerate(records(*HEADER))]
SPLIT = [[n, g[0], g[2:], s, r] for n, g, s, r in ROWS]
SAME_MAP = {
    "commas": text(),
    "semicolons from Windows": text(separator=";", end="\r\n").encode("cp1252"),
    "tabs in UTF-16": text(separator="\t").encode("utf-16"),
    "a byte-order mark": text().encode("utf-8-sig"),
    "old Mac line ends": text(end="\r"),
    "padded pipes": text(separator=" | "),
    "titles and blank rows": "[Draft] Planets, by sector\nsep=;\n\n"
    + text([HEADER, [";"], *ROWS], ";"),
    "other headings": text([["Planet Name", "Where", "SECTOR", "galactic_region"], *ROWS]),
    "squares without a dash": text().replace("L-9", "l9").replace("M-10", "M 10"),
    "a letter and a number": text([["World", "X", "Y", "Sector", "Region"], *SPLIT]),
    "numbers from pandas": text(
        [["name", "col", "row", *HEADER[2:]], *([*r[:2], r[2] + ".0", *r[3:]] for r in SPLIT)]
    ),
    **{
        f"names under {heading}": text([[heading, *HEADER[1:]], *ROWS])
        for heading in ("Location", "Body", "Object", "Planet / Moon", "Title")
    },
    "squares under Location": text([["Body", "Location", *HEADER[2:]], *ROWS]),
    "a title beside the planet": text(
        [["Title", "Planet", *HEADER[1:]], *(["Gem", *r] for r in ROWS)]
    ),
    "ids like squares": text([["id", "name", "at", *HEADER[2:]], *(["P1", *r] for r in ROWS)]),
    "subregions": text(separator=";").replace("Mid Rim", "Mid Rim, The Slice"),
    "the word sector": text().replace("North", "North sector").replace(",,", ",n/a,"),
    "xlsx": workbook(Map=[["My map"], [], HEADER, *ROWS[:2], [5251977, *ROWS[2][1:]]]),
    "a JSON list": records("Name", "Coord", "Sector", "Region"),
    "JSON from pandas": json.dumps(records(*HEADER)).replace('""', "NaN"),
    "JSON lines": "\n".join(map(json.dumps, records(*HEADER))),
    "JSON rows": [HEADER, *ROWS],
    "wrapped JSON": {"name": "My map", "data": {"planets": records(*HEADER)}},
    "JSON by name": {n: {"grid": g, "sector": s, "region": r} for n, g, s, r in ROWS},
    "a page of our own API": {"items": records(*HEADER), "next": None},
    "JSON by column": dict(zip(HEADER, zip(*ROWS, strict=True), strict=True)),
    "nested JSON": [
        {"name": n, "at": {"x": x, "y": int(y), "region": r}, "sector": {"name": s}}
        for n, x, y, s, r in SPLIT
    ],
    "GeoJSON": {"type": "FeatureCollection", "features": POINTS},
}


@pytest.mark.parametrize("kind", SAME_MAP)
def test_a_file_as_people_save_it_gives_the_same_map(kind):
    galaxy, found = read(SAME_MAP[kind])
    assert list(galaxy.systems.values()) == WORLDS
    assert (found.rows, found.skipped) == (3, [])


@pytest.mark.parametrize(
    "name", ["Öetrago", "údRè", "ÉdÉ", "Clær", "Oran-µ", "Saloch²", "Ka’ra – Œil"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_even_a_one_row_file_keeps_its_accents(name, encoding):
    galaxy, _ = read(f"name;grid\n{name};L-9".encode(encoding))
    assert [each.name for each in galaxy.systems.values()] == [name]


LANES = {
    "a list in a cell": text([["Route", "Worlds"], ["Run", " > ".join(RUN)]]),
    "a quoted list": text([["name", "systems"], ["Run", f'"{", ".join(RUN)}"']]),
    "a cell a stop": text([["lane", "stops"], ["Run", *RUN]]),
    "numbered columns": text([["lane", "Stop 1", "Stop 2", "Stop 3"], ["Run", *RUN]]),
    "a row a stop": text(
        [["hyperlane", "order", "planet"], *(["Run", str(n), RUN[n]] for n in (2, 0, 1))]
    ),
    "a JSON list": [{"name": "Run", "planets": RUN}],
    "one JSON lane": {"name": "Run", "systems": RUN},
    "JSON by name": {"Run": RUN},
    "wrapped JSON": {"lanes": [{"name": "Run", "route": [{"name": each} for each in RUN]}]},
}


@pytest.mark.parametrize("kind", LANES)
def test_a_file_of_lanes_alone_keeps_the_systems(kind):
    file = LANES[kind] if isinstance(LANES[kind], str) else json.dumps(LANES[kind])
    galaxy, _ = import_map(file.encode(), read(text()).galaxy)
    assert list(galaxy.lanes.values()) == [Lane("Run", tuple(RUN))]
    assert list(galaxy.systems.values()) == WORLDS


LINE = feature({"name": "Run"}, "LineString", [[0, 2.5], [7, 7], [2, 2.5], [1, 2.5]])
BOTH = {
    "JSON": {"lanes": {"Run": RUN}, "systems": records(*HEADER)},
    "GeoJSON": {"features": [LINE, *POINTS]},
    "xlsx": workbook(Worlds=[HEADER, *ROWS], Lanes=[["Lane", "Worlds"], ["Run", *RUN]]),
}


@pytest.mark.parametrize("kind", BOTH)
def test_one_file_may_hold_both_systems_and_lanes(kind):
    galaxy, _ = read(BOTH[kind])
    assert list(galaxy.lanes.values()) == [Lane("Run", tuple(RUN))]
    assert list(galaxy.systems.values()) == WORLDS


def test_a_star_class_beside_a_number_is_no_square():
    galaxy, _ = read("name,star class,moons,star type,region\nAnsel,G,2,G2,Core")
    assert galaxy.find("Ansel").grid is None


def zipped(content, name="xl/worksheets/sheet1.xml"):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return file.getvalue()


NO_MAPS = {
    "nothing": (b"", "no rows"),
    "a header alone": (text([HEADER]), "no rows"),
    "no header": (text(ROWS), "begins `Ansel"),
    "a page": ("<html><body>Sign in</body></html>", "web page"),
    "a picture": (b"\x89PNG\r\n\x1a\n\x00\x00\x81\x8d\x90", "a picture"),
    "other bytes": (b"\x00\x00\x81\x8d\x90", "not text"),
    "a dBase table": (b"\x03}\x01\x01\x01\x00\x00\x00a\x00name", "shapefile"),
    "a wiki's source": ("{| class=wikitable\n! Planet !! Grid\n|}", "wiki's source"),
    "a sector's systems": ([{"Name": "North", "Systems": [{"Name": "A"}]}], "sector with its sys"),
    "buried worlds": (
        2
        * (
            json.dumps(
                {
                    "pages": [{}],
                    "flags": {"m": {"id": "a", "seed": {"name": "A", "region": "Core", "x": [{}]}}},
                }
            )
            + "\n"
        ),
        "nested in other records, under `flags.m.seed`",
    ),
    "a PDF": (b"%PDF-1.7", "a PDF"),
    "a Markdown fence": (
        f"Your map:\n```json\n{json.dumps([HEADER, *ROWS], indent=0)}\n```",
        "fence",
    ),
    "a script": ('export const planets = [{name: "Ansel", grid: "L-9"}];', "JavaScript"),
    "a comment": ('// Mine\n[{"name": "Ansel", "grid": "L-9"}]', "comment"),
    "YAML": ("planets:\n  - name: Ansel\n    grid: L-9", "YAML"),
    "XML": ('<?xml version="1.0"?><kml/>', "XML"),
    "SQL": ("INSERT INTO planets (id, name, grid) VALUES\n(1, 'Ansel', 'L-9');", "SQL"),
    "a pointer": ("version https://git-lfs.github.com/spec/v1\nsize 12", "Git LFS"),
    "a failed download": ("404: Not Found", "error message"),
    "a zip of maps": (zipped(text(), "map.csv"), "Unpack"),
    "a document": (zipped("", "word/document.xml"), "Word"),
    "shops": ("name,region,sales\nAcme,North,12", "No row has a grid square"),
    "a package": ({"name": "left-pad", "version": "1.0"}, "No row can be used"),
    "broken JSON": ('[{"name": "Ansel",\n"grid": }]', "line 2"),
    "half a character": ('[{"name": "\\ud800", "grid": "L9"}]', "cannot be read"),
    "bottomless JSON": ("[" * 100_000, "nested too deeply"),
    "a stray quote": ('name,grid,notes\nAnsel,L-9,"big\nBrill,L-8,\n', "Line 2"),
    "two grids": ("name,canon,legends\nAnsel,L-9,M-9", "`canon` and `legends`"),
    "another zip": (zipped("hello"), "not a spreadsheet"),
    "half a workbook": (SAME_MAP["xlsx"][:900], "damaged"),
    "lanes to nowhere": ({"Run": RUN}, "`Ansel` is not on the map"),
}


@pytest.mark.parametrize("kind", NO_MAPS)
def test_a_file_that_is_no_map_is_refused_with_the_cause(kind):
    file, cause = NO_MAPS[kind]
    with pytest.raises(Unprocessable, match=cause):
        read(file)


def reaching(cell):
    book = Workbook()
    book.active["A1"], book.active[cell] = "name", "x"
    book.save(file := BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "figure"),
    [
        (lambda: b"x" * (limits.MAP_BYTES + 1), "20 MiB"),
        (lambda: "name,grid\n" + "".join(f"W{n}x,L9\n" for n in range(100_001)), "100,000 systems"),
        (lambda: "name,grid\n" + "\n" * 5_000_001, "5,000,000 cells"),
        (lambda: [{f"key{n}": 1} for n in range(1001)], "1,000 columns"),
        (lambda: zipped(bytes(101 * limits.MIB)), "100 MiB"),
        (lambda: reaching("XFD1048576"), "5,000,000 cells"),
        (lambda: reaching("ZZ100000"), "5,000,000 cells"),
    ],
)
def test_a_file_past_a_limit_is_refused_with_the_figure(make, figure):
    with pytest.raises(TooLarge, match=figure):
        read(make())


def test_an_odd_entry_among_worlds_by_name_is_reported():
    galaxy, found = read({"Ansel": "L-9", "Brill": {"grid": "A1"}, "Corvane": {}})
    assert [each.grid for each in galaxy.systems.values()] == ["L-9", "A-1"]
    assert [source.row for source, _ in found.skipped] == [3]


def test_a_lane_may_be_named_for_its_stops():
    name = " > ".join(RUN)
    galaxy, _ = read(text([[*HEADER, "stops"], *ROWS, [name, "", "", "", name]]))
    assert list(galaxy.lanes.values()) == [Lane(name, tuple(RUN))]


@pytest.mark.parametrize("discount", ["14", "14 %", "14.0", "0.14", "0,14", "1.4E+01"])
def test_a_discount_is_read_as_spreadsheets_write_it(discount):
    file = f"lane;stops;discount\nRun;{' > '.join(RUN)};{discount}"
    assert import_map(file.encode(), read(text()).galaxy).galaxy.lanes["run"].discount == 14


def with_formula(cell, calculation):
    """A map whose one `hidden` cell, and whose settings for calculating, are those."""
    written = workbook(Map=[["name", "grid", "hidden"], ["Ansel", "L-9", "=1=1"]])
    with ZipFile(BytesIO(written)) as old, ZipFile(saved := BytesIO(), "w") as new:
        for name in old.namelist():
            text = re.sub('<c r="C2".*?</c>', f'<c r="C2"{cell}</c>', old.read(name).decode())
            new.writestr(name, re.sub("<calcPr[^>]*>", f"<calcPr {calculation}/>", text))
    return saved.getvalue()


@pytest.mark.parametrize(
    ("cell", "calculation"),
    [
        pytest.param("><f>1=1</f><v></v>", 'fullCalcOnLoad="1"', id="openpyxl"),
        pytest.param("><f>1=1</f><v>0</v>", 'fullCalcOnLoad="1"', id="XlsxWriter"),
        pytest.param("><f>1=1</f>", "", id="no value"),
    ],
)
def test_a_formula_that_was_never_calculated_is_refused(cell, calculation):
    with pytest.raises(Unprocessable, match="never calculated"):
        read(with_formula(cell, calculation))


def test_a_formula_counts_as_the_value_that_libreoffice_saved():
    true, blank = ' t="b"><f>1=1</f><v>1</v>', ' t="str"><f>""</f><v></v>'
    assert read(with_formula(true, 'iterate="false"')).galaxy.hidden == {"ansel"}
    assert not read(with_formula(blank, 'iterate="false"')).galaxy.hidden


def test_an_ods_file_with_merged_cells_is_refused_since_they_cannot_be_read():
    def ods(span):
        space = "urn:oasis:names:tc:opendocument:xmlns"
        spaces = " ".join(f'xmlns:{it}="{space}:{it}:1.0"' for it in ("office", "table", "text"))
        cell = f'<table:table-cell office:value-type="string" table:number-rows-spanned="{span}">'
        rows = (
            "".join(f"{cell}<text:p>{it}</text:p></table:table-cell>" for it in row)
            for row in (HEADER, ROWS[0])
        )
        table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
        with ZipFile(file := BytesIO(), "w") as archive:
            archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
            archive.writestr("META-INF/manifest.xml", "<manifest/>")
            archive.writestr(
                "content.xml",
                f"<office:document-content {spaces}><office:body><office:spreadsheet>"
                f'<table:table table:name="Map">{table}</table:table>'
                "</office:spreadsheet></office:body></office:document-content>",
            )
        return file.getvalue()

    assert list(read(ods(1)).galaxy.systems.values()) == WORLDS[:1]
    with pytest.raises(Unprocessable, match="merged cells"):
        read(ods(2))

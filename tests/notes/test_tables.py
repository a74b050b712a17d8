"""Tables: reading them, checking them and rolling on them."""

import json
from collections import Counter
from itertools import product

import pytest

from astrogate import limits
from astrogate.campaign.notes.dice_codes import parse_dice


def put(table, text, name="T", status=None, **fields):
    return table.gm.put(f"/v1/tables/{name}", {"text": text, **fields}, status)


def roll(table, what="T"):
    return table.gm.post("/v1/rolls", {"roll": what})


@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        ("pirates, 3x nothing", "1x pirates|3x nothing"),
        ("a tug (old, slow), 1,000 credits", "1x a tug (old, slow)|1x 1,000 credits"),
        ("wet, cold; 2× dry", "1x wet, cold|2x dry"),
        ('"wet, cold", dry', "1x wet, cold|1x dry"),
        ("2 pirates, 5 traders", "1x 2 pirates|1x 5 traders"),
        ("1-3 pirates, 4-6 nothing", "1d6|1-3 pirates|4-6 nothing"),
        ("wet, cold\r\n\r\n- dry\n", "1x wet, cold|1x dry"),
        ("1. one\n2) two\n3: three", "1d3|1 one|2 two|3 three"),
        ("2–6 low\n7 - mid\n8-12 high", "2d6|2-6 low|7 mid|8-12 high"),
        ("01-50 low\n51-00 high", "1d100|1-50 low|51-100 high"),
        ("d4\tWho\tHow\n1-3\tpirates\tangry\n4\ttraders\t", "1d4|1-3 pirates, angry|4 traders"),
        ("| 1d6+1 | Who |\n|---|---|\n| 2-6 | a |\n| 7 | b |", "1d6+1|2-6 a|7 b"),
        ("11-36 low\n41-66 high", "1d6*10+1d6|11-36 low|41-66 high"),
    ],
)
def test_a_table_is_read_as_a_gm_writes_it_and_reads_back(table, text, read_as):
    saved = put(table, text)
    assert "|".join(saved["text"].splitlines()) == read_as
    assert put(table, saved["text"]) == saved
    assert table.gm.put("/v1/tables/T", {"rows": saved["rows"], "dice": saved["dice"]}) == saved


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1-3 a\n5-6 b", "No row has 4"),
        ("1-3 a\n3-6 b", "Two rows have 3"),
        ("d6\n1-3 a\n4-8 b", "rolls 1 to 6"),
        ("3-4 a\n5-7 b", "Give the table's"),
        ("1-3 TIE fighters, pirates", "[[1d3]]"),
        ("3-1 a\n4-6 b", "from 3 to 1"),
        ("0x a, b", "at least 1"),
        ("[[Absent]], b", "no table named Absent"),
        ("again [[T]], b", "T → T"),
        ("", "from 1 to"),
        ("a\x07, b", "Row 1"),
        ('{"results": 7}', "not Foundry's export"),
    ],
)
def test_a_table_that_would_not_play_is_refused(table, text, cause):
    assert cause in put(table, text, status=422)["detail"]
    assert not table.gm.items("/v1/tables")


@pytest.mark.parametrize("code", ["2d6", "d%", "3D+2", "d66", "2d4*3-1d6+1", "(1d6 * 10) + 1d6"])
def test_the_totals_of_a_dice_code_are_those_of_its_dice(code):
    parsed = parse_dice(code)
    faces = [
        range(t.times, t.times * (t.sides + 1), t.times)
        for t in parsed.terms
        for _ in range(t.dice)
    ]
    assert parsed.totals() == sorted({parsed.plus + sum(each) for each in product(*faces)})
    assert parse_dice(str(parsed)) == parsed


@pytest.mark.parametrize(
    "text", ["", "d", "7", "0d6", "1d0", "101d6", "2d6+", "Droids", "2d6 days"]
)
def test_other_text_is_no_dice_code(text):
    assert not parse_dice(text)


def test_rows_come_up_by_their_weights_and_their_dice(table):
    put(table, "rare, 3x usual")
    put(table, "2-4 low\n5-12 high", "Curve")
    put(table, " ".join(["[[T]] [[Curve]]"] * 50), "Many")
    seen = Counter(word for _ in range(20) for word in roll(table, "Many")["text"].split())
    assert seen["rare"] / 1000 == pytest.approx(1 / 4, abs=0.05)
    assert seen["low"] / 1000 == pytest.approx(1 / 6, abs=0.05)


def test_tables_nest_five_deep_and_one_in_use_stays(table):
    put(table, "[[1d1+1]] cats", "T1")
    for depth in range(2, 7):
        put(table, f"[[T{depth - 1}]]", f"T{depth}", 422 if depth == 6 else 201)
    assert roll(table, "T5")["text"] == "2 cats"
    assert "ring" in put(table, "[[T3]]", "T1", 422)["detail"]
    assert table.gm.delete("/v1/tables/T4", 409)["code"] == "table_in_use"
    for path, body in (
        ("/v1/notes", {"about": "hyperspace", "text": "[[T5]]"}),
        ("/v1/agenda", {"in": "1d", "note": "[[T5]]"}),
    ):
        table.gm.post(path, body)
        table.gm.delete("/v1/tables/T5", 409)
        table.gm.post("/v1/undo")
    table.gm.delete("/v1/tables/T5", 204)
    assert table.gm.post("/v1/rolls", {"roll": "T5"}, 422)["code"] == "no_such_table"


def test_tables_that_multiply_come_to_an_end(table):
    put(table, "word " * 300, "T1")
    for depth in range(2, 6):
        put(table, f"[[T{depth - 1}]] " * 200, f"T{depth}")
    assert len(roll(table, "T5")["text"]) <= limits.SHOWN_LENGTH


def test_a_roll_is_for_its_audience_and_undo_does_not_reroll_it(table):
    secret = roll(table, "3d6+1")
    assert secret["total"] == sum(secret["rolls"][0]["faces"]) + 1 and not table.player.events()
    first = table.player.post("/v1/rolls", {"roll": "20d100"})
    assert table.player.events()[0]["data"] == first
    table.gm.post("/v1/undo")
    assert table.player.post("/v1/rolls", {"roll": "20d100"}) == first
    assert table.player.post("/v1/rolls", {"roll": "20d100"}) != first


def result(lowest, highest, **fields):
    """With the keys that every result has in exports of versions 9 to 13."""
    usual = {"_id": "7uQYDurObPJZIi4j", "weight": 1, "drawn": False, "flags": {}, "img": "d20.svg"}
    return {"range": [lowest, highest], **usual, **fields}


def export(*results, formula="1d6"):
    return {"name": "X", "formula": formula, "replacement": True, "results": list(results)}


def test_foundrys_export_is_read_in_its_old_and_new_shapes(table):
    put(table, "a probe", "Imperials")
    linked = "Compendium.world.tables.RollTable.abcdefgh12345678"
    body = export(
        result(6, 6, type="document", name="Imperials", description="", documentUuid=linked),
        result(1, 1, type=0, text="<p>Dust &amp; <b>i</b>ce</p><p>[[/r 1d1#Hours]]{a} hours</p>"),
        result(2, 2, type=1, text="Imperials", documentCollection="RollTable", documentId="a"),
        result(3, 3, type="text", name="Wreck", description="Of @UUID[Actor.a]{the Wren}"),
        result(4, 5, type="text", name="", description="[[Absent]] [[/damage 3d10 type=ion]]"),
    )
    rows = [
        "Dust & ice [[1d1]] hours",
        "[[Imperials]]",
        "Wreck: Of the Wren",
        "[[Absent]] [[/damage 3d10 type=ion]]",
        "[[Imperials]]",
    ]
    for saved in (table.gm.put("/v1/tables/T", body), put(table, json.dumps(body, indent=2))):
        assert [row["text"] for row in saved["rows"]] == rows
    given = {roll(table)["text"] for _ in range(40)}
    assert given == {"Dust & ice 1 hours", "a probe", *rows[2:4]}


def test_an_imported_table_draws_every_row_of_a_total_and_rolls_again_in_a_gap(table):
    table.gm.put("/v1/tables/T", export(result(1, 2, text="a"), result(2, 2, text="b")))
    assert {roll(table)["text"] for _ in range(20)} == {"a", "a; b"}


def test_the_largest_table_is_taken_and_a_larger_one_refused(table):
    rows = [result(n, n, text=f"Row {n} " + "x" * 200) for n in range(1, limits.TABLE_ROWS + 2)]
    saved = table.gm.put("/v1/tables/T", export(*rows[:-1], formula=""))
    assert saved["dice"] == f"1d{limits.TABLE_ROWS}"
    assert table.gm.put("/v1/tables/T", export(*rows), 422)["code"] == "limit_reached"
    table.gm.put("/v1/tables/T", {"text": "x" * limits.TABLE_BYTES}, 413)
    table.player.put("/v1/tables/T", {"text": "x" * limits.TABLE_BYTES}, 403)

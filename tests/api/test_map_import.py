"""What an import says that it does, or would do."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.galaxy.files import workbook
from tests.support.table import over_http

FILE = b"name,grid,Climate\nAnsel,A-1,wet\nHoth,K-19,cold\nLost,,"


def upload(table, file=FILE, status=200, **query):
    return table.gm.put("/v1/galaxy", status=status, data=file, **query)


def exported(table):
    return table.gm.request("GET", "/v1/galaxy").content


def test_a_preview_changes_nothing_and_says_what_the_import_then_does(table):
    before = exported(table)
    preview = upload(table, preview="true")
    assert exported(table) == before
    table.gm.post("/v1/undo", {}, 409)
    assert preview["summary"] == (
        "This file hides nothing new. It leaves out the column “Climate”. "
        "It adds 1 system; changes 1 system; removes 106 systems and 5 lanes. "
        "It skips 1 row."
    )
    assert [preview[how] for how in ("added", "changed", "removed")] == [1, 1, 111]
    assert [each["names"][:1] for each in preview["changes"][:3]] == [
        ["Ansel"],
        ["Hoth"],
        ["Abregado"],
    ]
    [read] = preview["tables"]
    assert [column["role"] for column in read["columns"]] == ["name", "grid", "unread"]
    assert read["rows"][0] == {"row": 2, "cells": ["Ansel", "A-1", "wet"]}
    done = upload(table)
    assert done | {"summary": preview["summary"], "preview": True} == preview
    assert upload(table)["summary"] == (
        "The import left out the column “Climate”. It changed nothing. It skipped 1 row."
    )


def test_a_preview_says_first_what_is_hidden_and_what_is_not_read(table):
    worlds = [["Planet", "Grid", "Classified"], ["Hoth", "K-19", "yes"], ["Haven", "A-1", "base"]]
    file = workbook(Planets=worlds, Moons=[["Name", "Grid", "Size"], ["Ansel", "A-2", 3]])
    preview = upload(table, file, preview="true", merge="true")
    assert preview["summary"].startswith(
        "This file hides Haven and Hoth. It leaves out the sheet “Moons”."
    )
    assert (preview["made_hidden"], preview["unread_sheets"]) == (["Haven", "Hoth"], ["Moons"])
    assert preview["changes"][1]["differences"] == [
        {"name": "Hoth", "field": "grid", "before": "K-18", "after": "K-19"},
        {"name": "Hoth", "field": "hidden", "before": "no", "after": "yes"},
    ]
    unread = upload(table, file, preview="true", columns='{"Classified": "unread"}')
    assert unread["summary"].startswith("This file hides nothing new.")
    assert upload(table, file, sheets="Planets,Moons")["systems"] == 3


def test_a_far_square_is_kept_only_when_the_request_says_so(table):
    assert upload(table, b"name,grid\nAnsel,Z-99", 422)["code"] == "far_square"
    assert upload(table, b"name,grid\nAnsel,Z-99", far_squares="true")["systems"] == 1


def test_a_preview_shows_rows_with_accents_however_far_down_they_are(table):
    file = "name,grid\n" + "".join(f"W{n}x,A1\n" for n in range(50)) + "TemerancÃ©,A2"
    rows = upload(table, file.encode(), preview="true")["tables"][0]["rows"]
    assert rows[-1] == {"row": 52, "cells": ["TemerancÃ©", "A2"]}


def test_every_secret_that_a_file_makes_public_is_named(table):
    worlds = [f"Haven {n:02}" for n in range(30)]
    file = "name,grid,hidden,stops\n" + "".join(f"{name},A1,SAID\n" for name in worlds)
    file += "Back Way,,SAID,Hoth > Bespin"
    assert upload(table, file.replace("SAID", "yes"), merge="true")["made_public"] == []
    preview = upload(table, file.replace("SAID", "no"), merge="true", preview="true")
    assert preview["made_public"] == [*worlds, "Back Way"]
    assert "makes 31 secrets public" in preview["summary"]


@pytest.mark.parametrize("merge", ["true", "false"])
def test_a_saved_campaign_is_refused_and_told_where_to_go(table, merge):
    table.gm.put("/v1/systems/Haven", {"grid": "A-1", "hidden": True})
    before, saved = exported(table), table.gm.request("GET", "/v1/campaign/export").content
    for file in (saved, json.dumps(json.loads(saved), indent=2, sort_keys=True)):
        detail = upload(table, file, 422, merge=merge)["detail"]
        assert "saved campaign" in detail and "/v1/campaigns/import" in detail
    assert exported(table) == before


def test_an_unclear_file_is_refused_with_its_columns_and_the_request_can_name_them(table):
    file = b"Welt;Feld\nAnsel;L9"
    [read] = upload(table, file, 422, preview="true")["tables"]
    assert [column["heading"] for column in read["columns"]] == ["Welt", "Feld"]
    assert "`name`" in upload(table, file, 422, columns='{"Welt": "nom"}')["detail"]
    upload(table, file, columns='{"Welt": "name", "Feld": "grid"}')
    assert table.gm.get("/v1/systems/Ansel")["grid"] == "L-9"


def test_a_region_in_the_plural_is_quoted_as_that_region(d6):
    upload(d6, b"name,grid,region\nAnsel,L-9,Core\nBrill,M-10,Expansion Regions")
    d6.add_ship(location="Ansel")
    assert d6.gm.quote("Falcon", "Brill")["travel_seconds"] == 22.5 * 3600


def test_requests_that_arrive_while_a_process_loads_a_large_map_are_all_answered(api, table):
    """Loading pauses for other requests, which then wait for the same map."""
    upload(table, "name,grid,hidden\nHaven,A1,x\n" + "".join(f"W{n}x,A1\n" for n in range(20_000)))
    table.player.send = over_http(api.url)
    with ThreadPoolExecutor(6) as pool:
        found = pool.map(lambda n: table.player.get(f"/v1/systems/W{n}x")["name"], range(6))
    assert list(found) == [f"W{n}x" for n in range(6)]

"""The map through the API."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from urllib.parse import quote

import pytest
from openpyxl import Workbook

from astrogate import limits
from astrogate.campaign.world import maps
from astrogate.campaign.world.maps import MapCache
from service.routes import maps as routes
from tests.support.table import Table, assert_refused, over_http

FILE = b"""My galaxy
System;Sector;Region;Square;Climate
Ansel;North;Core Worlds;A-1;wet
Brill;Middle;Mid Rim;A-4;dry
Ford;North;Core Worlds;B-1
Ford;South;Outer Rim;H-9
Lost;;;somewhere
"""


def upload(table, file=FILE, status=200, **query):
    return table.gm.put("/v1/galaxy", status=status, data=file, **query)


def exported(table):
    return table.gm.request("GET", "/v1/galaxy").content


def found(client, typed, **query):
    return [each["name"] for each in client.get("/v1/systems", q=typed, **query)["items"]]


@pytest.fixture
def forget(monkeypatch):
    """Become a process that has seen no map."""
    return lambda: monkeypatch.setattr(maps, "CACHE", MapCache())


def test_an_import_accounts_for_its_rows_and_jumps_go_by_it(table, forget):
    report = upload(table)
    assert (report["systems"], report["lanes"], report["rows"]) == (4, 0, 5)
    assert report["skipped"] == [
        {"row": 7, "reason": "`somewhere` is not a grid square such as L-9."}
    ]
    assert ([note["row"] for note in report["notes"]], report["unread_columns"]) == (
        [5, 6],
        ["Climate"],
    )
    forget()
    table.add_ship(location="Ansel")
    assert table.gm.quote("Falcon", "brill")["squares"] == 3
    assert_refused(
        table.gm.quote("Falcon", "Ford", 422), "ambiguous_name", "Ford (North) or Ford (South)"
    )
    table.gm.get("/v1/systems/Coruscant", 404)


def test_a_merge_keeps_the_starter_map_and_no_other_campaign_sees_it(table, new_table):
    report = upload(table, merge="true")
    assert (report["systems"], report["lanes"]) == (111, 5)
    new_table().gm.get("/v1/systems/Ansel", 404)


@pytest.mark.parametrize(
    ("make", "status"),
    [(bytes, 422), (lambda: b"Dear GM,\nhello", 422), (lambda: bytes(limits.MAP_BYTES + 1), 413)],
)
def test_a_refused_file_leaves_the_map_alone(table, make, status):
    before = exported(table)
    upload(table, make(), status)
    assert exported(table) == before


def test_a_new_map_does_not_disturb_a_ship_in_flight(table):
    table.add_ship()
    jump = table.gm.jump("Falcon", "Tatooine", roll=99)
    upload(table)
    assert table.advance()["now"] == jump["arrives_at"]
    assert table.gm.ship("Falcon")["location"] == jump["to"]


def test_an_export_makes_the_same_map_in_another_campaign(table, new_table):
    odd = "=Nar/Haaska;  Ⅱ"
    table.gm.put(f"/v1/systems/{quote(odd)}", {"sector": "Baxel sector", "hidden": True}, 201)
    table.gm.put("/v1/lanes/Back way", {"systems": ["Hoth", odd], "private": True}, 201)
    table.gm.put("/v1/sectors/Baxel", {"adjacent": ["Arkanis"]}, 201)
    upload(other := new_table(), exported(table))
    for path in ("/v1/systems", "/v1/lanes", "/v1/sectors"):
        assert other.gm.items(path) == table.gm.items(path)


def test_search_puts_the_best_match_first_and_pages_without_gaps(table):
    assert found(table.player, "tatoine")[0] == "Tatooine"
    assert found(table.player, "COR", limit=3) == ["Corellia", "Corsin", "Coruscant"]
    for query in ({"q": "ta"}, {}):
        whole = table.player.get("/v1/systems", limit=1000, **query)["items"]
        assert table.player.items("/v1/systems", limit=7, **query) == whole
        assert len(whole) > 7
    table.player.get("/v1/systems", 422, after="nonsense")


def test_putting_a_system_changes_only_the_fields_given(table):
    changed = table.gm.put("/v1/systems/tatooine", {"development": "Fringe", "sector": None}, 200)
    assert changed == table.player.get("/v1/systems/Tatooine")
    assert (changed["name"], changed["grid"]) == ("Tatooine", "R-16")
    assert (changed["development"], changed["sector"]) == ("fringe", None)


@pytest.mark.parametrize(
    ("path", "body", "pointer", "advice"),
    [
        ("systems/New", {"grid": "9-L"}, "/grid", "`L-9`"),
        ("systems/New", {"sector": "?"}, "/sector", "null"),
        ("lanes/New", {"systems": ["Hoth", "Bespn"]}, "/systems/1", "Did you mean Bespin"),
        ("lanes/New", {"systems": ["Hoth", "hoth"]}, "/systems", "at least two"),
        ("lanes/New", {"private": True}, "/systems", "at least two"),
        ("lanes/Hydian Way", {"discount": 50}, "/discount", "10 to 20"),
        ("sectors/New", {}, "/adjacent", "list"),
    ],
)
def test_a_wrong_edit_names_the_field_and_changes_nothing(table, path, body, pointer, advice):
    before = exported(table)
    [error] = table.gm.put(f"/v1/{path}", body, 422)["errors"]
    assert (error["pointer"], advice in error["detail"]) == (pointer, True)
    assert exported(table) == before


def test_only_the_gm_changes_or_exports_the_map(table):
    for path in ("systems/Hoth", "lanes/Hydian Way", "sectors/Javin"):
        table.player.put(f"/v1/{path}", {}, 403)
        table.player.delete(f"/v1/{path}", 403)
    table.player.put("/v1/galaxy", status=403, data=FILE)
    table.player.get("/v1/galaxy", 403)


def test_a_deleted_system_leaves_its_lanes_for_good(table, forget):
    table.gm.put("/v1/lanes/Long", {"systems": ["Hoth", "Bespin", "Endor"]})
    table.gm.put("/v1/lanes/Short", {"systems": ["Hoth", "Bespin"]})
    table.gm.delete("/v1/systems/Bespin", 204)
    table.gm.put("/v1/systems/Bespin", {"grid": "K-18"}, 201)
    forget()
    assert table.gm.get("/v1/lanes/long")["systems"] == ["Hoth", "Endor"]
    table.gm.get("/v1/lanes/Short", 404)


def test_lanes_and_borders_change_a_d6_jump(d6):
    d6.add_ship(party=True)

    def dcs():
        return [client.quote("Falcon", "Tatooine")["dc"] for client in (d6.gm, d6.player)]

    assert dcs() == [51, 51]
    d6.gm.put("/v1/sectors/Corusca", {"adjacent": ["Between"]}, 201)
    between = d6.gm.put("/v1/sectors/Between", {"adjacent": ["arkanis sector"]}, 201)
    assert (between["adjacent"], between["named_by"]) == (["Arkanis", "Corusca"], ["Corusca"])
    assert dcs() == [26, 26]
    d6.gm.put("/v1/lanes/Dash", {"systems": ["Coruscant", "Tatooine"], "private": True}, 201)
    assert dcs() == [26, 26]
    d6.edit_ship("Falcon", private_charts=["dash"])
    assert dcs() == [21, 21]
    d6.gm.delete("/v1/lanes/dash", 204)
    d6.gm.delete("/v1/sectors/Between", 204)
    assert dcs() == [51, 51]


@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_players_get_the_very_replies_of_a_campaign_without_the_secrets(new_table, rules):
    secretive, innocent = new_table(rules), new_table(rules)
    facts = {"grid": "A-1", "sector": "Veil", "region": "Wild Space", "hidden": True}
    secretive.gm.put("/v1/systems/Haven", facts)
    secretive.gm.put("/v1/sectors/Veil", {"adjacent": ["Javin"]})
    secretive.gm.put("/v1/lanes/Back way", {"systems": ["Hoth", "Endor"], "private": True})
    secretive.gm.put("/v1/lanes/Run", {"systems": ["Hoth", "Haven", "Naboo"]})
    innocent.gm.put("/v1/lanes/Run", {"systems": ["Hoth", "Naboo"]})
    assert found(secretive.gm, "havn")[0] == "Haven"
    assert secretive.gm.get("/v1/galaxy/drawing")["hidden"] == ["Haven"]

    def replies(table):
        table.add_ship(location="Hoth", party=True)
        ask = table.player.request
        paths = ["galaxy/drawing", "systems", "lanes", "sectors", "systems/Haven", "systems/Havn"]
        paths += ["lanes/Back way", "lanes/Back", "sectors/Veil", "sectors/Javin"]
        return [
            *(ask("GET", f"/v1/{path}").json for path in paths),
            *(found(table.player, typed) for typed in ("Haven", "hav", "Havn")),
            *(
                ask("POST", "/v1/quotes", {"ship": "Falcon", "to": to}).json
                for to in ("Haven", "Havn", "A-1", "Endor")
            ),
        ]

    assert replies(secretive) == replies(innocent)


def test_undo_takes_back_each_edit_and_import_in_turn(table, forget, monkeypatch):
    monkeypatch.setattr(maps, "MOST_EDITS", 2)
    steps = [
        lambda: table.gm.put("/v1/systems/Hoth", {"hidden": True}),
        lambda: upload(table, merge="true"),
        lambda: table.gm.put("/v1/lanes/Run", {"systems": ["Ansel", "Hoth"]}),
        lambda: table.gm.put("/v1/sectors/North", {"adjacent": ["Middle"]}),
        lambda: table.gm.delete("/v1/systems/Ansel"),
        lambda: table.gm.delete("/v1/lanes/Hydian Way"),
        lambda: upload(table),
    ]
    history = []
    for step in steps:
        history.append(exported(table))
        step()
    assert len({*history, exported(table)}) == len(steps) + 1
    while history:
        table.gm.post("/v1/undo")
        forget()
        assert exported(table) == history.pop()


def test_an_edit_after_an_undo_is_not_mistaken_for_the_one_undone(table):
    for grid in ("A-1", "B-2"):
        table.gm.put("/v1/systems/New", {"grid": grid}, 201)
        assert table.gm.get("/v1/systems/New")["grid"] == grid
        table.gm.post("/v1/undo")


def test_an_edit_made_during_a_merge_is_kept(table, monkeypatch):
    lay_out, pending = routes.lay_out, ["Latecomer"]

    def interrupted(*arguments):
        if pending:
            with ThreadPoolExecutor() as other:
                other.submit(table.gm.put, f"/v1/systems/{pending.pop()}", {}, 201).result()
        return lay_out(*arguments)

    monkeypatch.setattr(routes, "lay_out", interrupted)
    assert len(upload(table, merge="true")["notes"]) == 2
    assert [found(table.gm, name)[0] for name in ("Latec", "Ansel")] == ["Latecomer", "Ansel"]


def test_gunicorn_reads_a_workbook_and_another_process_sees_the_map(api, table):
    book = Workbook()
    for row in (["Planet", "Grid"], ["Ansel", "A-1"]):
        book.active.append(row)
    book.save(file := BytesIO())
    remote, logged = Table(over_http(api.url)), len(api.log)
    assert upload(remote, file.getvalue())["systems"] == 1
    upload(remote, b"no map", 422)
    assert "Traceback" not in api.log[logged:]
    remote.gm.send = table.send
    assert found(remote.gm, "") == ["Ansel"]

"""Notes that come with a map's file, and go out with it."""

import csv
from io import StringIO

from astrogate import limits

WORLDS = "name,grid,Notes\nDunmoor,L-9,Prell takes bribes\nBrine,L-10,\nKolt,M-9,See [[Jabba]]\n"


def load(table, text, **query):
    return table.gm.put("/v1/galaxy", data=text.encode(), **query)


def notes(client):
    return [(it["about"]["system"], it["text"], it["audience"]) for it in client.items("/v1/notes")]


def test_a_column_of_notes_is_secret_and_one_step_to_undo(table):
    preview = load(table, WORLDS, preview=True)
    assert "adds 2 secret notes" in preview["summary"] and not notes(table.gm)
    assert load(table, WORLDS)["notes_added"] == 2
    assert notes(table.gm) == [
        ("Dunmoor", "Prell takes bribes", "gm"),
        ("Kolt", "See [[Jabba]]", "gm"),
    ]
    assert not notes(table.player)
    table.gm.post("/v1/undo")
    assert not notes(table.gm)


def test_the_gm_can_share_them_and_brackets_that_name_no_table_stay(table):
    load(table, WORLDS, columns='{"Notes": "player_notes"}')
    assert notes(table.player)[1] == ("Kolt", "See [[Jabba]]", "players")
    table.add_ship("Falcon", "Dunmoor", party=True)
    table.gm.jump("Falcon", "Kolt", roll=100)
    assert table.advance()["events"][1]["data"]["text"] == "See [[Jabba]]"


def test_importing_again_replaces_only_what_the_last_import_brought(table):
    load(table, WORLDS)
    table.gm.post("/v1/notes", {"about": {"system": "Dunmoor"}, "text": "By hand"})
    assert "changed nothing" in load(table, WORLDS)["summary"]
    load(table, "name,description\nDunmoor,Prell is dead\n")
    assert [text for _, text, _ in notes(table.gm)] == ["See [[Jabba]]", "By hand", "Prell is dead"]
    load(table, "name,grid\nDunmoor,L-9\nKolt,M-9\n")
    assert len(notes(table.gm)) == 3
    assert load(table, "name,grid,notes\nDunmoor,L-9,\nKolt,M-9,\n")["notes_removed"] == 2


def test_notes_go_out_with_the_map_and_come_back_as_they_were(table, new_table):
    written = [
        ("secret", "gm", False),
        ("=1+1, 'or' \"so\"", "gm", True),
        ("Cold", "players", False),
    ]
    for text, audience, once in written:
        body = {"about": {"system": "Hoth"}, "text": text, "audience": audience, "once": once}
        table.gm.post("/v1/notes", body)
    table.player.post("/v1/notes", {"about": {"system": "Hoth"}, "text": "Ours"})
    file = table.gm.request("GET", "/v1/galaxy").content.decode()
    assert not any(cell.startswith("=") for row in csv.reader(StringIO(file)) for cell in row)
    assert "changed nothing" in load(table, file)["summary"]
    copy = new_table()
    assert not load(copy, file)["made_hidden"]
    assert [
        (it["text"], it["audience"], it["once"]) for it in copy.gm.items("/v1/notes")
    ] == written


def test_a_long_cell_becomes_several_notes_and_loses_no_word(table):
    text = " ".join(f"word{number}" for number in range(600))
    load(table, f"name,grid,description\nDunmoor,L-9,{text}\n")
    pieces = [each for _, each, _ in notes(table.gm)]
    assert " ".join(pieces) == text and max(map(len, pieces)) <= limits.GM_NOTE_LENGTH


def test_a_map_with_too_many_notes_changes_nothing(table, monkeypatch):
    monkeypatch.setattr(limits, "NOTES", 1)
    assert table.gm.put("/v1/galaxy", None, 409, data=WORLDS.encode())["code"] == "limit_reached"
    table.gm.get("/v1/systems/Coruscant")

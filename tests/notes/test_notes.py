"""Notes: when they show, and to whom."""

import json

import pytest

from astrogate import limits
from tests.archive.games import exported, imported
from tests.support.references import dangling_references
from tests.support.table import DAY


def note(client, about, text, status=201, **fields):
    about = about if about == "hyperspace" or isinstance(about, dict) else {"system": about}
    return client.post("/v1/notes", {"about": about, "text": text, **fields}, status)


def shown(client):
    return [it["data"]["text"] for it in client.events() if it["type"] == "note.shown"]


def texts(client, **query):
    return [each["text"] for each in client.items("/v1/notes", **query)]


def fly(table, to, ship="Falcon"):
    table.gm.jump(ship, to, roll=100)
    table.advance("30d")


@pytest.fixture
def table(table):
    table.add_ship(party=True)
    return table


def test_a_crew_that_comes_out_is_shown_what_is_there(table):
    table.add_ship("Barge", "Tatooine")
    things = ("Tatooine", {"sector": "arkanis sector"}, {"region": "outer rim"}, {"ship": "Barge"})
    for number, about in enumerate(things):
        note(table.gm, about, f"Secret {number}")
        note(table.gm, about, f"Open {number}", audience="players")
    for about in ("Hoth", {"region": "Core"}, {"ship": "Falcon"}):
        note(table.gm, about, "Elsewhere", audience="players")
    fly(table, "Tatooine")
    assert shown(table.player) == [f"Open {number}" for number in range(4)]
    assert shown(table.gm) == shown(table.player) + [f"Secret {number}" for number in range(4)]


def test_a_ship_without_a_crew_is_shown_nothing_unless_it_carries_one(table):
    table.add_ship("Liner")
    note(table.gm, "Kuat", "Yards", audience="players")
    note(table.gm, "Coruscant", "Towers", audience="players")
    fly(table, "Kuat", "Liner")
    fly(table, "Coruscant", "Liner")
    assert not shown(table.gm)
    table.gm.post("/v1/dockings", {"ship": "Falcon", "carrier": "Liner"})
    table.edit_ship("Liner", hidden=True)
    fly(table, "Kuat", "Liner")
    assert shown(table.player) == ["Yards"] and "Liner" not in str(table.player.events()[-3:])


def test_the_outer_rim_takes_in_hutt_space_but_not_the_reverse(table):
    table.gm.put("/v1/systems/Slug", {"grid": "S-12", "region": "Hutt Space"})
    for region in ("Outer Rim", "Hutt Space"):
        note(table.gm, {"region": region}, region)
    assert texts(table.gm, at="Slug") == ["Outer Rim", "Hutt Space"]
    assert texts(table.gm, at="Tatooine") == ["Outer Rim"]


def test_a_note_for_once_shows_once_and_again_after_undo(table):
    made = note(table.gm, "Kuat", "A distress call", once=True)
    for place in ("Kuat", "Coruscant", "Kuat"):
        fly(table, place)
    assert shown(table.gm) == ["A distress call"]
    assert table.gm.get(f"/v1/notes/{made['id']}")["shown"]
    for _ in range(5):
        table.gm.post("/v1/undo")
    assert not table.gm.get(f"/v1/notes/{made['id']}")["shown"]


@pytest.mark.parametrize("written_in_flight", [False, True])
def test_a_note_about_hyperspace_stops_the_clock_half_way(table, written_in_flight):
    steps = [
        lambda: note(table.gm, "hyperspace", "A knock on the hull"),
        lambda: table.gm.jump("Falcon", "Tatooine", roll=100),
    ]
    for step in reversed(steps) if written_in_flight else steps:
        step()
    table.advance()
    assert table.gm.get("/v1/clock")["now"] == 13 * DAY // 2
    assert (shown(table.gm), shown(table.player)) == (["A knock on the hull"], [])
    table.advance()
    assert table.gm.ship("Falcon")["location"] and len(shown(table.gm)) == 1


@pytest.mark.parametrize("what", ["jumps", "notes"])
def test_no_timer_outlives_its_jump_or_its_note(table, what):
    made = {"notes": note(table.gm, "hyperspace", "Hum"), "jumps": table.gm.jump("Falcon", "Hoth")}
    table.gm.delete(f"/v1/{what}/{made[what]['id']}")
    table.advance(next="any")
    assert not dangling_references(table) and not shown(table.gm)
    assert table.gm.ship("Falcon")["location"]


def test_a_row_of_nothing_makes_no_event_and_no_stop(table):
    table.gm.put("/v1/tables/Quiet", {"text": "Nothing."})
    note(table.gm, "hyperspace", "[[Quiet]]")
    note(table.gm, "Tatooine", "[[quiet]]", once=True)
    table.gm.post("/v1/agenda", {"in": "1d", "note": "[[Quiet]]", "audience": "players"})
    table.gm.jump("Falcon", "Tatooine", roll=100)
    table.advance()
    assert table.gm.happenings() == ["jump.departed", "jump.arrived"]


def test_the_next_thing_is_the_first_repeat_that_comes_to_something(table):
    table.gm.put("/v1/tables/Rare", {"text": "patrol, 9x nothing"})
    table.gm.post("/v1/agenda", {"in": "1d", "every": "1d", "note": "[[Rare]]"})
    for _ in range(5):
        assert [it["type"] for it in table.advance()["events"]] == ["agenda.due"]
    assert table.gm.get("/v1/clock")["now"] > 5 * DAY


def test_notes_change_no_dice_of_a_jump_or_of_each_other(new_table):
    def story(with_secrets):
        table = new_table("d6")
        table.add_ship(party=True, astrogation="3D")
        if with_secrets:
            table.gm.put("/v1/tables/Trouble", {"text": "mynocks, [[2d6]] pirates"})
            note(table.gm, "hyperspace", "[[Trouble]]")
            note(table.gm, {"region": "Core"}, "[[Trouble]]")
            table.gm.post("/v1/rolls", {"roll": "Trouble"})
        note(table.gm, "hyperspace", "[[10d100]]", audience="players")
        table.player.post("/v1/rolls", {"roll": "10d100"})
        table.gm.jump("Falcon", "Corellia")
        table.advance("30d")
        return [(it["at"], it["summary"]) for it in table.player.events()]

    assert story(True) == story(False)


def test_players_read_a_note_only_while_they_may_see_its_thing(table):
    table.gm.put("/v1/systems/Haven", {"grid": "M-9", "sector": "Veil", "hidden": True})
    table.add_ship("Probe", "Haven", hidden=True)
    things = ({"system": "Haven"}, {"sector": "Veil"}, {"ship": "Probe"})
    made = [note(table.gm, about, *about, audience="players") for about in things]
    made.append(note(table.gm, "Coruscant", "A plot"))
    assert not texts(table.player) and not texts(table.player, at="Coruscant")
    for each in made:
        table.player.get(f"/v1/notes/{each['id']}", 404)
        table.player.delete(f"/v1/notes/{each['id']}", 404)
    for about in things:
        [(topic, name)] = about.items()
        secret, absent = (
            table.player.request("GET", "/v1/notes", **{topic: it}).content.replace(
                it.encode(), b""
            )
            for it in (name, "Qqqqq")
        )
        assert secret == absent
    fly(table, "Haven")
    assert shown(table.player) == texts(table.player) == ["system", "sector"]
    assert shown(table.gm) == ["system", "sector", "ship"]


def test_players_are_never_told_a_tables_name(table):
    table.gm.put("/v1/tables/Traitors", {"text": "Prell"})
    text = "Met by [[Traitors]] and [[2d6]] guards"
    note(table.gm, "Kuat", text, audience="players")
    due = {"in": "20d", "note": text, "audience": "players", "ship": "Falcon", "place": "Kuat"}
    table.gm.post("/v1/agenda", due)
    assert texts(table.player) == ["Met by … and [[2d6]] guards"]
    seen = [table.player.quote("Falcon", "Kuat"), table.player.get("/v1/overview")]
    seen.append(table.player.items("/v1/agenda"))
    table.gm.post("/v1/rolls", {"roll": "Traitors", "audience": "players"})
    table.gm.post("/v1/undo")
    fly(table, "Kuat")
    seen += [table.player.events(), table.player.get("/v1/recap")]
    assert "Met by Prell" in json.dumps(seen) and "Traitors" not in json.dumps(seen)
    for name in ("Traitors", "Absent"):
        refused = note(table.player, "Kuat", f"[[{name}]]", 422)
        assert "In a player's text" in refused["detail"] and not refused["suggestions"]
        assert table.player.post("/v1/rolls", {"roll": name}, 422)["code"] == "invalid_field"
        table.player.post("/v1/agenda", {"in": "1d", "note": f"[[{name}]]"}, 422)
        table.player.get(f"/v1/tables/{name}", 403)


def test_a_crews_note_is_its_own_and_the_gms(table):
    table.add_ship("Ghost")
    own, other = table.crew_of("Falcon"), table.crew_of("Ghost")
    made = note(table.player, "Kuat", "We owe Prell money")
    path = f"/v1/notes/{made['id']}"
    assert texts(own) == texts(table.gm) == ["We owe Prell money"] and not texts(other)
    fly(table, "Kuat", "Ghost")
    assert not shown(table.gm)
    fly(table, "Kuat")
    assert shown(own) == ["We owe Prell money"] and not shown(other)
    own.patch(path, {"audience": "gm"}, 422)
    own.patch(path, {"audience": "players", "about": {"system": "Hoth"}})
    assert texts(other, system="Hoth") and not texts(table.gm, system="Kuat")
    assert other.delete(path, 403)["code"] == "not_your_entry"
    shared = note(table.gm, "Hoth", "Cold", audience="players")
    table.player.patch(f"/v1/notes/{shared['id']}", {"text": "Warm"}, 403)


def test_a_slip_is_refused_with_what_was_meant(table):
    table.gm.put("/v1/tables/Encounters", {"text": "pirates"})
    for about, meant in (("Tatoine", "Tatooine"), ({"sector": "Arkanes"}, "Arkanis")):
        assert note(table.gm, about, "Sand", 422)["suggestions"][0] == meant
    assert "Outer Rim" in note(table.gm, {"region": "Outter Rim"}, "Far", 422)["suggestions"][0]
    assert note(table.gm, "Hoth", "[[Encounter]]", 422)["suggestions"] == ["Encounters"]
    reminder = table.gm.post("/v1/agenda", {"in": "1d", "note": "[[Encuonters]]"}, 422)
    assert reminder["code"] == "no_such_table" and not texts(table.gm)


def test_notes_follow_renames_and_deletions_and_an_export(table):
    table.add_ship("Barge", "Kuat")
    note(table.gm, {"ship": "Barge"}, "Stolen")
    note(table.gm, "Kuat", "Yards")
    note(table.gm, "Hoth", "Cold")
    table.edit_ship("Barge", rename="Scow")
    table.gm.delete("/v1/systems/Hoth")
    table.gm.put("/v1/systems/Kuat", {"rename": "Hoth"})
    copy = imported(table.send, exported(table))
    fly(copy, "Hoth")
    assert sorted(shown(copy.gm)) == ["Cold", "Stolen", "Yards"]
    table.gm.delete("/v1/ships/Scow")
    assert texts(table.gm) == ["Yards", "Cold"] and not dangling_references(table)
    campaign = table.send.turn(table).campaign
    assert (campaign.notes, campaign.noted_ships) == (2, 0)


def test_undoing_a_secret_note_tells_players_nothing(table):
    for audience, heard in (("gm", []), ("players", ["campaign.undone"])):
        note(table.gm, "Kuat", "Yards", audience=audience)
        table.gm.post("/v1/undo")
        assert table.player.happenings() == heard and not texts(table.gm)


def test_players_and_the_gm_have_limits_apart(table, monkeypatch):
    for limit in ("NOTES_A_THING", "CREW_NOTES_A_THING"):
        monkeypatch.setattr(limits, limit, 2)
    for limit in ("NOTES", "CREWS_NOTES"):
        monkeypatch.setattr(limits, limit, 3)
    for client in (table.gm, table.player):
        for place, status in (("Kuat", 201), ("Kuat", 201), ("Kuat", 409), ("Hoth", 201)):
            note(client, place, "Text", status)
        assert note(client, "Naboo", "Text", 409)["code"] == "limit_reached"
    assert len(texts(table.gm, limit=2)) == 6


def test_a_message_reaches_one_crew_when_it_is_due(table):
    table.add_ship("Wayward Son")
    crew = table.crew_of("Wayward Son")
    message = {"in": "3d", "note": "The fleet is found", "audience": {"ship": "wayward son"}}
    assert table.gm.post("/v1/agenda", message)["audience"] == {"ship": "Wayward Son"}
    table.player.post("/v1/agenda", message, 403)
    table.gm.post("/v1/agenda", message | {"ship": "Falcon", "place": "Hoth"}, 422)
    table.edit_ship("Wayward Son", rename="Prodigal")
    assert not crew.items("/v1/agenda")
    table.advance("10d", stop_for_party=True)
    assert table.gm.get("/v1/clock")["now"] == 3 * DAY
    assert crew.events()[0]["summary"] == "For Prodigal: The fleet is found."
    assert not table.player.happenings()


def test_a_players_text_throws_no_more_dice_than_one_roll_may(table):
    def repeating(text):
        return {"in": "1h", "every": "1h", "note": text}

    table.player.post("/v1/agenda", repeating("[[60d6]] [[40d6]]"))
    refused = table.player.post("/v1/agenda", repeating("[[60d6]] [[41d6]]"), 422)
    assert "at most 100 of them in all" in refused["detail"]
    table.gm.post("/v1/agenda", repeating("[[60d6]] [[41d6]]"))

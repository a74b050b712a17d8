"""Notes, scheduled orders and the list of what is coming."""

import pytest

from tests.support.table import DAY, HOUR, Client, assert_refused

SURE = {"rolls": {"astrogation": 99}}


def schedule(client, status=201, **body):
    return client.post("/v1/agenda", {key.rstrip("_"): body[key] for key in body}, status)


def coming(client, **query):
    return [(item["date"], item["summary"]) for item in client.items("/v1/agenda", **query)]


def told(client, *types):
    return [(each["at"], each["summary"]) for each in client.events() if each["type"] in types]


def shuttle(to, ship="Packet", **fields):
    return {"ship": ship, "to": to, **SURE, **fields}


def test_a_note_is_an_event_for_its_audience_at_its_time(table):
    secret = schedule(table.gm, at="Day 3, 14:00", note="The bounty\n doubles")
    schedule(table.gm, in_="1 week", note="Life Day!", audience="players")
    assert (secret["at"], secret["audience"]) == (3 * DAY + 14 * HOUR, "gm")
    assert coming(table.player) == [("Day 7", "Life Day!")]
    table.player.get(f"/v1/agenda/{secret['id']}", 404)
    (first,) = table.advance()["events"]
    assert (first["type"], first["data"]["id"]) == ("agenda.due", secret["id"])
    assert first["summary"] == "The bounty doubles."
    assert table.advance("30d", stop_for_party=True)["now"] == 7 * DAY
    assert told(table.player, "agenda.due") == [(7 * DAY, "Life Day!")]
    assert coming(table.gm) == []


def test_a_gms_note_does_not_stop_an_advance_for_the_party(table):
    schedule(table.gm, at="Day 3", note="Hush")
    assert table.advance("9d", stop_for_party=True)["now"] == 9 * DAY


def test_a_repeat_goes_on_until_its_end(table):
    entry = schedule(table.player, at="Day 1", every="2 days", until="Day 5", note="Pay day")
    assert entry["summary"] == "Pay day. This repeats every 2 days, until Day 5."
    table.advance("2d")
    assert table.gm.get(f"/v1/agenda/{entry['id']}")["date"] == "Day 3"
    table.advance("30d")
    assert [at for at, _ in told(table.player, "agenda.due")] == [DAY, 3 * DAY, 5 * DAY]
    assert coming(table.gm) == []


def test_a_timetable_turns_round_in_the_second_in_which_it_arrives(table):
    table.add_ship("Packet")
    schedule(table.gm, at="Day 1", every="26 days", jump=shuttle("Tatooine"))
    schedule(table.gm, at="Day 14", every="26 days", jump=shuttle("Coruscant"))
    table.advance(to="Day 54")
    assert [jump["departs_at"] // DAY for jump in table.gm.items("/v1/jumps")] == [
        1,
        14,
        27,
        40,
        53,
    ]
    assert told(table.gm, "agenda.failed") == []


@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_a_voyage_is_planned_and_rolled_at_its_time(new_table, rules):
    table = new_table(rules)
    table.add_ship("Packet", "Naboo", astrogation=30 if rules == "saga" else "12D")
    schedule(table.gm, at="Day 2", voyage={"ship": "Packet", "to": "Corellia"})
    table.edit_ship("Packet", location="Kuat")
    assert table.gm.items("/v1/jumps") == []
    table.advance("90d")
    assert table.gm.items("/v1/jumps")[0]["from"]["name"] == "Kuat"
    assert table.gm.ship("Packet")["location"]["name"] == "Corellia"


def test_a_repeating_voyage_is_planned_for_the_ship_as_it_then_is(table):
    table.add_ship("Packet", astrogation=30)
    voyage = {"ship": "Packet", "to": "Tatooine", "min_chance": 1}
    schedule(table.gm, at="Day 1", every="20 days", voyage=voyage)
    for skill in (30, 3, 30):
        table.edit_ship("Packet", location="Coruscant", astrogation=skill)
        table.advance("20d")
    assert [len(each["legs"]) for each in table.gm.items("/v1/voyages")] == [1, 4, 1]


def test_a_refused_order_says_why_and_is_tried_again(table):
    table.add_ship(party=True)
    schedule(table.player, at="Day 2", every="20 days", jump=shuttle("Coruscant", "Falcon"))
    table.gm.jump("Falcon", "Tatooine", roll=99)
    (failed,) = table.advance()["events"]
    assert failed["type"] == "agenda.failed"
    assert "already in hyperspace" in failed["data"]["reason"]
    assert told(table.player, "agenda.failed")[0][1].endswith("tried again on Day 22.")
    table.advance(to="Day 43")
    assert table.gm.ship("Falcon")["location"]["name"] == "Coruscant"
    assert "Falcon is at Coruscant already" in told(table.player, "agenda.failed")[1][1]


def test_a_crews_order_waits_while_the_clock_is_stopped_for_its_arrival(table):
    table.add_ship(party=True)
    table.gm.jump("Falcon", "Tatooine", roll=99)
    schedule(table.player, at="Day 13", jump=shuttle("Naboo", "Falcon"))
    table.advance()
    assert table.gm.ship("Falcon")["location"]["name"] == "Tatooine"
    table.advance()
    assert table.gm.items("/v1/jumps")[1]["departs_at"] == 13 * DAY


def test_next_passes_over_a_hidden_ships_order(table):
    table.add_ship(party=True)
    table.add_ship("Packet", hidden=True)
    schedule(table.gm, at="Day 2", jump=shuttle("Tatooine"))
    schedule(table.gm, at="Day 5", note="Stop here")
    assert table.advance()["now"] == 5 * DAY
    assert table.gm.ship("Packet")["status"] == "in_hyperspace"


@pytest.mark.parametrize(
    ("body", "status", "says"),
    [
        ({"at": "Day 1", "note": "x"}, 422, "it is now Day 2"),
        ({"in": 0, "note": "x"}, 422, "Give a later time"),
        ({"note": "x"}, 422, "Give `at`"),
        ({"at": "Day 3", "in": "1d", "note": "x"}, 422, "either `at` or `in`"),
        ({"in": "1d"}, 422, "Give a `note`"),
        ({"in": "1d", "note": " "}, 422, "printable"),
        ({"in": "1d", "every": "59 min", "note": "x"}, 422, "1 hour or more"),
        ({"in": "1d", "until": "Day 9", "note": "x"}, 422, "Give `every` too"),
        ({"in": "5d", "every": "1d", "until": "Day 3", "note": "x"}, 422, "Day 7 or later"),
        ({"in": "1d", "note": "x", "ship": "Packet"}, 422, "both `ship` and `place`"),
        ({"in": "1d", "note": "x", "jump": shuttle("Hoth")}, 422, "either a note or an order"),
        ({"in": "1d", "jump": shuttle("Hoth", "Paket")}, 404, "Did you mean Packet?"),
        ({"in": "1d", "jump": {"ship": "Packet"}}, 422, "either `to`"),
        ({"in": "1d", "jump": {"ship": "Packet", "follow": "Nobody"}}, 404, "no ship named"),
        ({"in": "1d", "jump": shuttle("Tatoine")}, 422, "Tatooine"),
        ({"in": "1d", "jump": shuttle("Xyzzy")}, 422, "`squares`"),
        ({"in": "1d", "voyage": shuttle("Xyzzy")}, 422, "`squares`"),
        ({"in": "1d", "voyage": shuttle("Hoth", via=["Xyzzy"])}, 422, "not on the map"),
        ({"in": "1d", "jump": shuttle("Hoth", drive="backup")}, 409, "no backup drive"),
        ({"in": "1d", "jump": shuttle("Hoth", sectors=2)}, 422, "D6 field"),
    ],
)
def test_what_could_never_work_is_refused_when_it_is_scheduled(table, body, status, says):
    table.add_ship("Packet")
    table.gm.jump("Packet", "Naboo", roll=99)
    table.advance("2d")
    assert says in schedule(table.gm, status, **body)["detail"]
    assert coming(table.gm, entries_only="true") == []


def test_what_only_today_forbids_is_accepted(table):
    table.add_ship("Packet", "Hideout", drives={"main": "stressed"})
    table.add_ship("Ox")
    table.gm.jump("Ox", "Naboo")
    schedule(table.gm, in_="30d", jump=shuttle("Hoth"))
    schedule(table.gm, in_="30d", jump=shuttle({"ship": "Ox"}))


def test_an_advance_that_would_run_too_much_is_refused_with_the_figure(table):
    schedule(table.gm, in_="1h", every="1h", note="Tick")
    refused = table.gm.post("/v1/clock/advance", {"by": "5000 days"}, 422)
    assert_refused(refused, "too_many_runs", "120,000 entries")
    assert table.gm.get("/v1/clock")["now"] == 0


def test_the_agenda_holds_a_thousand_entries(table, monkeypatch):
    monkeypatch.setattr("astrogate.limits.AGENDA", 2)
    first, _ = (schedule(table.gm, in_=by, note="x") for by in ("1d", "2d"))
    assert_refused(schedule(table.gm, 409, in_="1d", note="x"), "limit_reached", "at most 2")
    table.gm.delete(f"/v1/agenda/{first['id']}")
    table.advance("2d")
    assert [schedule(table.gm, in_="1d", note="x")["kind"] for _ in "ab"] == ["note", "note"]


def test_the_players_leave_the_gm_room(table, monkeypatch):
    for _ in range(10):
        schedule(table.player, in_="1h", every="1h", note="Tick")
    assert_refused(
        schedule(table.player, 409, in_="1h", every="9d", note="x"), "limit_reached", "240 times"
    )
    monkeypatch.setattr("astrogate.limits.PLAYERS_AGENDA", 10)
    assert_refused(schedule(table.player, 409, in_="1h", note="x"), "limit_reached", "at most 10")
    schedule(table.gm, in_="1h", every="1h", note="Tock")


def test_an_edit_changes_only_what_it_names(table):
    table.add_ship(party=True)
    entry = schedule(table.gm, at="Day 9", every="1w", note="Spice", ship="Falcon", place="Hoth")
    path = f"/v1/agenda/{entry['id']}"
    edited = table.gm.patch(path, {"at": "Day 4", "every": None, "audience": "players"})
    assert edited["summary"] == "Spice. Falcon is due at Hoth."
    assert coming(table.player) == [("Day 4", edited["summary"])]
    table.gm.patch(path, {"jump": shuttle("Hoth", "Falcon")}, 422)
    assert table.gm.patch(path, {"ship": None})["kind"] == "note"
    table.advance("30d")
    assert told(table.gm, "agenda.due") == [(4 * DAY, "Spice.")]


def test_a_player_has_only_its_own_rights(table):
    table.add_ship(party=True)
    table.add_ship("Rival")
    rival = table.crew_of("Rival")
    for body in (
        {"jump": {"ship": "Rival", "to": "Hoth"}},
        {"jump": {"ship": "Falcon", "to": "Hoth", "squares": 1}},
        {"jump": {"ship": "Falcon", "to": "Hoth", "rolls": {"overstress": 100}}},
        {"note": "x", "audience": "gm"},
        {"note": "x", "ship": "Rival", "place": "Hoth"},
    ):
        schedule(table.player, 403, in_="1d", **body)
    order = schedule(table.player, in_="1d", jump=shuttle("Hoth", "Falcon"))
    schedule(table.player, in_="1d", note="Ours", ship="Falcon", place="Hoth")
    note = schedule(table.player, in_="1d", note="For all")
    schedule(table.gm, in_="2d", jump=shuttle("Naboo", "Rival"))
    assert coming(rival) == [("Day 1", "For all.")]
    rival.delete(f"/v1/agenda/{order['id']}", 404)
    rival.patch(f"/v1/agenda/{note['id']}", {"note": "Mine"}, 403)
    table.edit_ship("Falcon", party=False)
    table.advance("1d")
    assert table.gm.ship("Falcon")["status"] == "idle"
    assert len(told(table.gm, "agenda.failed")) == 1


def test_a_revoked_token_does_nothing_even_after_an_undo(table):
    table.add_ship()
    token = table.gm.post("/v1/tokens", {"role": "player", "ships": ["Falcon"]}, 201)
    schedule(Client(table.send, token["token"]), in_="2d", jump=shuttle("Hoth", "Falcon"))
    table.advance("1d")
    table.gm.delete(f"/v1/tokens/{token['id']}")
    assert coming(table.gm) == []
    assert "has been revoked" in told(table.gm, "agenda.failed")[0][1]
    table.gm.post("/v1/undo")
    table.advance("5d")
    assert table.gm.items("/v1/jumps") == coming(table.gm) == []


def test_deleting_a_ship_says_what_goes_with_it(table):
    table.add_ship("Packet")
    table.add_ship("Ox")
    schedule(table.gm, at="Day 5", jump=shuttle("Hoth"))
    schedule(table.gm, at="Day 9", note="Stays")
    removed = table.gm.delete("/v1/ships/Packet", 200)
    assert removed["summary"] == "That takes 1 entry off the agenda. Day 5: Packet jumps to Hoth."
    table.gm.delete("/v1/ships/Ox", 204)
    assert coming(table.gm) == [("Day 9", "Stays.")]
    table.gm.post("/v1/undo")
    table.gm.post("/v1/undo")
    assert len(coming(table.gm)) == 2


def test_entries_follow_a_system_that_is_renamed(table):
    table.add_ship("Packet", astrogation=30)
    schedule(table.gm, at="Day 1", voyage={"ship": "Packet", "to": "hoth", "via": ["Naboo"]})
    schedule(table.gm, at="Day 90", note="Ice", ship="Packet", place="Hoth")
    for old, new in (("Hoth", "Echo Base"), ("Naboo", "Theed")):
        table.gm.put(f"/v1/systems/{old}", {"rename": new})
    table.advance("90d")
    assert told(table.gm, "agenda.due")[0][1] == "Ice. Packet is due at Echo Base, and is there."


def test_the_list_merges_what_the_viewer_may_know_of(table):
    table.add_ship(party=True, consumables="20 days", astrogation=10)
    table.add_ship("Wreck", party=True, hyperdrive=3, drives={"main": "stressed"}, mechanics=20)
    table.add_ship("Stranger")
    table.gm.jump("Falcon", "Tatooine", roll=1)
    table.gm.jump("Stranger", "Far", squares=5)
    table.gm.post("/v1/repairs", {"ship": "Wreck"})
    schedule(table.gm, at="Day 13", note="Market day", audience="players")
    theirs = [
        ("Day 3", "Wreck's main drive is repaired, at best."),
        ("Day 13", "Falcon is expected at Tatooine."),
        ("Day 13", "Market day."),
        ("Day 20", "Falcon's supplies run out, unless it has made port."),
    ]
    assert coming(table.player) == coming(table.player, limit=1) == theirs
    all_of_it = [theirs[0], ("Day 5", "Stranger is expected at Far."), *theirs[1:]]
    assert coming(table.gm) == coming(table.gm, limit=1) == all_of_it
    assert coming(table.gm, ship="falcon") == theirs[1::2]
    assert coming(table.player, ship="Stranger") == []


def test_the_agenda_goes_through_export_and_import(new_table):
    table = new_table(calendar="Day 1, 3 BBY")
    table.add_ship(party=True, consumables="5 days")
    schedule(table.player, in_="2d", jump=shuttle("Tatooine", "Falcon"))
    schedule(table.gm, in_="3d", every="9d", note="Spice", ship="Falcon", place="Hoth")
    table.advance("1d")
    file = table.gm.request("GET", "/v1/campaign/export").content
    made = table.admin.request("POST", "/v1/campaigns/import", data=file).json
    copy = Client(table.send, made["gm_token"])
    assert copy.items("/v1/agenda") == table.gm.items("/v1/agenda")
    for gm in (table.gm, copy):
        gm.post("/v1/clock/advance", {"by": "20d"}, 200, wait=30)
    types = ("agenda.due", "jump.arrived", "ship.supplies_low", "ship.supplies_out")
    assert told(copy, *types) == told(table.gm, *types)
    assert [at // DAY for at, _ in told(copy, *types)] == [3, 6, 7, 12, 15, 21]

"""Deadlines in quotes and plans, and the safest way that is in time."""

from tests.support.table import DAY, HOUR


def deadline(table, at, place="Tatooine", audience="players", note="Jabba's spice"):
    body = {"at": at, "note": note, "ship": "Falcon", "place": place, "audience": audience}
    return table.gm.post("/v1/agenda", body, 201)


def test_a_quote_says_how_late_the_ship_is(table):
    table.add_ship(party=True, hyperdrive=2)
    table.advance("8d")
    entry = deadline(table, "Day 30")
    secret = deadline(table, "Day 40", audience="gm", note="The raid")
    quote = table.player.quote("Falcon", "Tatooine")
    assert quote["deadlines"] == [
        {"id": entry["id"], "note": "Jabba's spice", "at": 30 * DAY, "spare_seconds": -4 * DAY}
    ]
    assert "arrives Day 34, 4 days late for “Jabba's spice”." in quote["summary"]
    known = table.gm.quote("Falcon", "Tatooine")
    assert [each["id"] for each in known["deadlines"]] == [entry["id"], secret["id"]]
    assert "6 days early for “The raid”" in known["summary"]


def test_a_trip_elsewhere_says_which_deadline_it_makes_impossible(table):
    table.add_ship(party=True)
    deadline(table, "Day 9")
    near, far = (table.player.quote("Falcon", "Far", squares=squares) for squares in (8, 10))
    assert near["deadlines"] == far["deadlines"] == []
    assert "Jabba" not in near["summary"]
    assert "missing “Jabba's spice” at Tatooine on Day 9" in far["summary"]


def test_a_plan_measures_a_deadline_on_the_way(table):
    table.add_ship(party=True, astrogation=30)
    deadline(table, "Day 10", "Corellia")
    plan = table.player.post("/v1/plans", {"ship": "Falcon", "to": "Hoth", "via": ["Corellia"]})
    (found,) = plan["deadlines"]
    assert found["spare_seconds"] == 10 * DAY - plan["legs"][0]["travel_seconds"] > 0
    assert "early for “Jabba's spice” at Corellia" in plan["summary"]


def test_a_deadline_says_whether_it_was_met_and_stops_the_clock(table):
    table.add_ship(party=True)
    deadline(table, "Day 12", audience="gm")
    deadline(table, "Day 13")
    table.gm.jump("Falcon", "Tatooine", roll=99)
    (missed,) = table.advance("30d", stop_for_party=True)["events"]
    assert missed["summary"] == "Jabba's spice. Falcon is due at Tatooine, but is not there."
    table.advance()
    (met,) = (event for event in table.player.events() if event["type"] == "agenda.due")
    assert (met["at"], met["data"]["met"], met["ship"]) == (13 * DAY, True, "Falcon")


def test_players_are_not_told_where_another_ship_is_at_its_deadline(table):
    table.add_ship(location="Tatooine")
    deadline(table, "Day 1")
    table.advance()
    (due,) = (event for event in table.player.events() if event["type"] == "agenda.due")
    assert due["summary"] == "Jabba's spice. Falcon is due at Tatooine."
    assert "met" not in due["data"]


def test_in_d6_the_planner_finds_the_safest_way_that_is_in_time(d6):
    d6.add_ship(party=True, astrogation="5D")
    trip = {"ship": "Falcon", "to": "Tatooine"}
    usual = d6.player.post("/v1/plans", trip)
    due = usual["total_seconds"] - 12 * HOUR
    date = deadline(d6, due)["date"]
    assert f"ask to arrive by {date}" in d6.player.post("/v1/plans", trip)["summary"]
    hurried = d6.player.post("/v1/plans", trip | {"arrive_by": date})
    assert hurried["deadlines"][0]["spare_seconds"] >= 0
    assert 0 < hurried["chance"] < usual["chance"]
    assert f"the safest way that arrives by {date}" in hurried["summary"]
    relaxed = d6.player.post("/v1/plans", trip | {"arrive_by": "Day 300"})
    assert relaxed["chance"] > usual["chance"]
    assert d6.player.post("/v1/voyages", hurried["voyage"], 201)["chance"] == hurried["chance"]


def test_when_nothing_is_in_time_the_plan_says_so_and_no_voyage_starts(d6):
    d6.add_ship(astrogation="5D")
    trip = {"ship": "Falcon", "to": "Tatooine", "arrive_by": "Day 0, 01:00"}
    plan = d6.gm.post("/v1/plans", trip)
    assert "No way arrives by Day 0, 01:00" in plan["summary"] and plan["meets_min_chance"]
    assert d6.gm.post("/v1/voyages", trip, 409)["code"] == "too_late"
    d6.gm.post("/v1/plans", trip | {"arrive_by": "Day 0"}, 422)


def test_a_scheduled_voyage_keeps_its_time_limit(d6):
    d6.add_ship(astrogation="9D")
    voyage = {"ship": "Falcon", "to": "Corellia", "arrive_by": "Day 3"}
    d6.gm.post("/v1/agenda", {"at": "Day 4", "voyage": voyage}, 422)
    entry = d6.gm.post("/v1/agenda", {"at": "Day 1", "voyage": voyage}, 201)
    assert entry["voyage"]["arrive_by"] == 3 * DAY
    d6.advance(to="Day 3")
    assert d6.gm.ship("Falcon")["location"]["name"] == "Corellia"

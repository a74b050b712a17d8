"""Names that are not on the map: slips, new worlds, and namesakes of its secrets."""

import json

import pytest

from tests.support.table import DAY, assert_refused, ship_path

SLIPS = {
    "Tatoine": "Tatooine",
    "Corus": "Coruscant",
    "Hoht": "Hoth",
    "Kashyk": "Kashyyyk",
    "Hoth system": "Hoth",
}
A_NEW_WORLD = {"sectors": 2, "destination": {"region": "outer_rim", "development": "fringe"}}
SECRET = {"grid": "G-7", "region": "Unknown Regions", "hidden": True}


@pytest.mark.parametrize(("typed", "meant"), SLIPS.items())
def test_a_slip_is_refused_wherever_a_place_is_named(table, typed, meant):
    table.add_ship()
    table.add_ship("Mule")
    flying = table.gm.jump("Mule", "Naboo")
    far = {"ship": "Falcon", "to": typed, "squares": 2}
    for method, path, body in [
        ("PUT", ship_path("New"), {"location": typed}),
        ("PATCH", ship_path("Falcon"), {"location": typed}),
        ("PATCH", f"/v1/jumps/{flying['id']}", {"to": typed}),
        ("POST", "/v1/resolutions", {"from": typed, "to": "Kuat", "squares": 2}),
        ("POST", "/v1/quotes", {"ship": "Falcon", "from": typed, "to": "Kuat", "squares": 2}),
        *(("POST", f"/v1/{kind}", far) for kind in ("quotes", "plans", "voyages", "jumps")),
    ]:
        assert table.gm.call(method, path, body, 422)["suggestions"][0] == meant, path
    assert table.gm.jump(**far, off_map=True)["to"] == {
        "name": typed,
        "grid": None,
        "kind": "system",
    }


def test_a_name_at_which_a_ship_stands_is_no_slip(table):
    table.add_ship("Outpost", "Corus", off_map=True)
    table.add_ship(party=True)
    assert table.add_ship("Tender", "corus")["location"]["name"] == "Corus"
    table.player.quote("Falcon", "Corus", 422, squares=1)


def test_a_ship_is_not_a_place_but_one_can_be_put_beside_it(table):
    table.add_ship("ISD Relentless", "Kuat")
    refused = table.gm.put(ship_path("TIE"), {"location": "ISD Relentless"}, 422)
    assert refused["code"] == "ship_not_place"
    assert table.add_ship("TIE", {"ship": "isd relentless"})["location"]["name"] == "Kuat"


@pytest.mark.parametrize("stop_after", [{}, {"stop_after": 1}])
def test_a_hop_to_an_invented_name_brings_no_mapped_world_nearer(table, stop_after):
    table.add_ship(party=True, astrogation=30)
    table.player.jump("Falcon", "Nowhere", squares=50 if stop_after else 1, **stop_after)
    table.advance()
    assert (
        "at least 12 squares" in table.player.quote("Falcon", "Tatooine", 403, squares=1)["detail"]
    )
    table.player.quote("Falcon", "Tatooine", squares=12)
    table.gm.quote("Falcon", "Tatooine", squares=1)
    table.player.jump("Falcon", "Further", squares=2)
    table.advance()
    assert (
        "at least 10 squares" in table.player.quote("Falcon", "Tatooine", 403, squares=9)["detail"]
    )


def test_a_d6_hop_to_an_invented_name_brings_no_mapped_world_nearer(d6):
    d6.add_ship(party=True)
    d6.player.jump("Falcon", "Nowhere", roll=99, sectors=1)
    d6.advance("30d")
    refused = d6.player.quote("Falcon", "Tatooine", 403, proximity="adjacent_system")
    assert_refused(refused, "overrules_map", "at least 6 sectors")
    d6.player.quote("Falcon", "Tatooine", sectors=6)


def test_the_way_back_and_the_way_there_again_need_no_distance(table):
    table.add_ship(party=True, astrogation=30)
    table.gm.jump("Falcon", "Verge", squares=6, roll=2, rolls={"overstress": 100})
    table.advance()
    for to, squares in (("Verge", 4), ("Coruscant", 6), ("Verge", 6)):
        assert table.player.jump("Falcon", to)["squares"] == squares
        table.advance()
    table.add_ship("Tender", "Verge")
    assert table.gm.post("/v1/plans", {"ship": "Tender", "to": "Coruscant", "min_chance": 0})[
        "legs"
    ]


def test_a_new_world_keeps_its_distance_and_region(d6):
    d6.add_ship(party=True)
    there = d6.gm.jump("Falcon", "Verge", roll=99, **A_NEW_WORLD)
    d6.advance("30d")
    d6.player.post("/v1/surveys", {"ship": "Falcon"})
    d6.advance("30d")
    back = d6.player.quote("Falcon", "Coruscant")
    assert (back["sectors"], back["origin"]) == (2, there["destination"])
    assert back["travel_seconds"] == there["travel_seconds"]
    assert d6.player.quote("Falcon", "Corellia", sectors=3)["origin"]["region"] == "outer_rim"


def test_a_hidden_systems_name_leads_a_crew_without_its_chart_somewhere_else(table):
    table.gm.put("/v1/systems/Vault", SECRET)
    table.add_ship("Warden", "Vault")
    table.add_ship(party=True, astrogation=30)
    table.player.jump("Falcon", "Vault", squares=1)
    assert (
        "hidden system Vault" in str(table.gm.events()) and "jump.off_map" in table.gm.happenings()
    )
    table.advance()
    assert [ship["name"] for ship in table.player.items("/v1/ships")] == ["Falcon"]
    assert table.player.quote("Falcon", "Coruscant")["squares"] == 1
    seen = [table.player.ship("Falcon"), table.player.events(), table.player.items("/v1/jumps")]
    assert not [each for each in ("G-7", "Warden", "off_map") if each in json.dumps(seen)]


def test_a_trip_to_a_secret_name_looks_like_one_to_a_name_that_is_made_up(new_table):
    seen = []
    for secret in ("Vault", "Other"):
        table = new_table("d6")
        table.gm.put(f"/v1/systems/{secret}", SECRET)
        table.gm.put(f"/v1/lanes/{secret}", {"systems": ["Coruscant", "Kuat"], "private": True})
        table.add_ship(party=True)
        crew, replies = table.player, []
        crew.jump("Falcon", "Vault", roll=99, sectors=1)
        table.advance("30d")
        crew.post("/v1/surveys", {"ship": "Falcon"})
        table.advance("30d")
        crew.jump("Falcon", "Coruscant", roll=99)
        table.advance("30d")
        replies += [
            crew.ship("Falcon"),
            crew.quote("Falcon", "Vault"),
            crew.quote("Falcon", "Kuat"),
        ]
        replies += [[each["from"] for each in crew.items("/v1/traces", **{"from": "Vault"})]]
        seen.append([*replies, [each["summary"] for each in crew.events()]])
    assert seen[0] == seen[1]


def test_a_crew_that_the_gm_sent_towards_a_hidden_system_can_finish_the_way(table):
    table.gm.put("/v1/systems/Vault", SECRET)
    table.add_ship(party=True, astrogation=30)
    table.gm.jump("Falcon", "Vault", roll=3, rolls={"overstress": 100})
    table.advance()
    assert table.player.quote("Falcon", "Vault")["to"]["grid"] == "G-7"


def test_correcting_a_systems_square_moves_the_ships_there(table):
    table.gm.put("/v1/systems/Verge", {"grid": "F-16"})
    table.add_ship(location="Verge", party=True)
    table.gm.put("/v1/systems/Verge", {"grid": "L-10"})
    assert table.player.ship("Falcon")["location"]["grid"] == "L-10"
    assert table.player.quote("Falcon", "Coruscant")["squares"] == 1


@pytest.mark.parametrize(
    ("status", "development", "charted"),
    [(95, "fringe", True), (60, "charted_only", True), (20, "uncharted", False)],
)
def test_the_surroundings_stay_with_the_place(d6, status, development, charted):
    d6.add_ship(location="Tatooine", party=True, hull="20D")
    rolls = {"mishap_row": 12, "piloting": 99, "truncated": 10, "system_status": status}
    d6.gm.jump("Falcon", "Hoth", roll=1, rolls=rolls)
    d6.advance("999d")
    place = d6.player.ship("Falcon")["location"]
    assert place["kind"] == "system" and "in orbit of a planet" in place["surroundings"]
    quote = d6.player.quote("Falcon", "Tatooine")
    assert (quote["origin"]["development"], quote["origin"]["charted"]) == (development, charted)
    assert ("from_uncharted" in str(quote["modifiers"])) != charted
    assert d6.player.post("/v1/surveys", {"ship": "Falcon"})["duration"] == 7 * DAY
    assert d6.add_ship("Tender", place["name"])["location"] == place


def test_a_quote_or_a_plan_can_start_from_anywhere(table):
    table.add_ship(party=True, astrogation=30)
    table.gm.jump("Falcon", "Naboo")
    order = {"ship": "Falcon", "from": "Corellia", "to": "Tatooine"}
    quote, plan = (table.player.post(f"/v1/{kind}", order) for kind in ("quotes", "plans"))
    assert (quote["from"]["name"], quote["squares"]) == ("Corellia", 10)
    assert plan["from"]["name"] == "Corellia" and "from" not in plan["voyage"]
    for kind in ("jumps", "voyages"):
        table.player.post(f"/v1/{kind}", order, 422)

"""What the GM's edits and undo do to all that is under way, and who is told."""

import pytest

from tests.support.table import DAY, ship_path


def last_event(client):
    return client.events()[-1]


def test_hidden_and_party_change_only_when_named(table):
    table.add_ship(party=True)
    table.add_ship("Ghost", hidden=True, astrogation=9)
    assert table.gm.put(ship_path("Falcon"), {"hyperdrive": 2})["party"]
    ghost = table.gm.put(ship_path("Ghost"), {"hyperdrive": 2})
    assert (ghost["hidden"], ghost["astrogation"]) == (True, 0)
    table.player.ship("Ghost", 404)
    assert not table.gm.put(ship_path("Ghost"), {"hidden": False})["hidden"]


@pytest.fixture
def voyage(table):
    table.add_ship(party=True, astrogation=30)
    order = {"ship": "Falcon", "to": "Tatooine", "via": ["Corellia"]}
    made = table.gm.post("/v1/voyages", order)
    table.advance("1d")
    return made


@pytest.mark.parametrize("reason", ["pulled_out", "moved"])
def test_a_voyage_halts_when_the_gm_takes_the_ship_off_its_way(table, voyage, reason):
    if reason == "moved":
        table.edit_ship("Falcon", location="Kuat")
    else:
        rolls = {"rolls": {"overstress": 100}}
        table.gm.post(f"/v1/jumps/{voyage['legs'][0]}/interruption", rolls)
    halted = table.player.get(f"/v1/voyages/{voyage['id']}")
    assert (halted["status"], halted["reason"]) == ("halted", reason)
    table.advance("1d")
    assert table.gm.ship("Falcon")["status"] == "idle"
    table.gm.post("/v1/voyages", table.gm.get(f"/v1/voyages/{voyage['id']}")["resume"], 201)
    table.advance("60d")
    arrivals = [
        each["data"]["to"]["name"] for each in table.gm.events() if each["type"] == "jump.arrived"
    ]
    assert arrivals == ["Corellia", "Tatooine"]


def test_a_ship_that_is_put_at_the_end_of_its_voyage_is_there(table, voyage):
    table.advance("3d")
    table.edit_ship("Falcon", location="Tatooine")
    assert table.gm.get(f"/v1/voyages/{voyage['id']}")["status"] == "completed"


def test_a_repair_takes_the_terms_of_the_place_that_the_ship_is_moved_to(table):
    table.add_ship(location="K-9", mechanics=10, hyperdrive=3, drives={"main": "stressed"})
    order = {"ship": "Falcon", "trained_aid": 2, "rushed": True}
    path = "/v1/repairs/" + table.gm.post("/v1/repairs", order)["id"]
    table.advance("1d 18h")
    table.edit_ship("Falcon", location="Corellia")
    repair = table.gm.get(path)
    modifiers = {each["name"]: each["value"] for each in repair["modifiers"]}
    assert (modifiers, repair["seconds_per_check"]) == ({"rushed": -5, "trained_aid": 4}, DAY / 2)
    assert repair["next_check_at"] == 2 * DAY
    table.edit_ship("Falcon", mechanics=0, location="K-9")
    assert table.gm.get(path)["status"] == "called_off"


def test_a_move_is_told_to_those_who_see_it_and_only_as_far_as_they_do(table):
    for name, place in (("Here", "Kuat"), ("There", "Hoth"), ("Elsewhere", "Naboo")):
        table.add_ship(name, place)
    here, there, elsewhere = map(table.crew_of, ("Here", "There", "Elsewhere"))
    table.add_ship("Mule", "Kuat")
    table.add_ship("Ghost", "Kuat", hidden=True)
    for name in ("Mule", "Ghost"):
        table.edit_ship(name, location="Hoth")
    assert [each.happenings() for each in (here, there)] == [["ship.moved"]] * 2
    assert not elsewhere.events()
    assert "Hoth" not in str(here.events()) and "Kuat" not in str(there.events())
    assert last_event(there)["data"]["location"]["name"] == "Hoth"
    assert last_event(table.gm)["ship"] == "Ghost"


@pytest.mark.parametrize("noun", ["repair", "survey"])
def test_starting_and_calling_off_are_events(d6, noun):
    d6.add_ship(location="F-16", party=True, drives={"main": "disabled"})
    begun = d6.player.post(f"/v1/{noun}s", {"ship": "Falcon"})
    d6.player.delete(f"/v1/{noun}s/{begun['id']}")
    assert d6.player.happenings() == [f"{noun}.started", f"{noun}.called_off"]


@pytest.mark.parametrize(("total", "passed"), [(99, True), (1, False)])
def test_a_waiting_check_that_is_passed_is_an_event(new_table, total, passed):
    table = new_table("d6", crew_rolls="ask")
    table.add_ship(party=True, hull="12D")
    table.gm.jump("Falcon", "Corellia", roll=1, rolls={"mishap_row": 15})
    table.advance("30d")
    before = len(table.player.happenings())
    table.player.post("/v1/checks", {"ship": "Falcon", "roll": total})
    told = table.player.happenings()[before:]
    assert told and ("check.passed" in told) == passed


def test_undone_events_say_so_to_everyone_and_the_others_do_not(table):
    table.add_ship(party=True)
    table.gm.jump("Falcon", "Corellia", roll=30)
    table.advance("9d")
    table.gm.post("/v1/undo")
    table.advance("1d")

    def marks(client):
        return [(event["type"], event.get("undone", False)) for event in client.events()]

    assert (
        marks(table.gm)
        == marks(table.player)
        == [
            ("jump.departed", False),
            ("jump.arrived", True),
            ("clock.changed", True),
            ("campaign.undone", False),
            ("clock.changed", False),
        ]
    )
    table.gm.post("/v1/undo")
    table.gm.post("/v1/undo")
    assert {kind for kind, undone in marks(table.gm) if not undone} == {"campaign.undone"}


def test_repeating_a_keyed_order_after_its_undo_says_that_it_was_taken_back(table):
    table.add_ship()
    order = {"ship": "Falcon", "to": "Corellia"}
    table.gm.post("/v1/jumps", order, 201, key="once")
    table.gm.post("/v1/undo")
    assert table.gm.post("/v1/jumps", order, 409, key="once")["code"] == "undone"
    assert table.gm.ship("Falcon")["status"] == "idle"
    table.gm.post("/v1/jumps", order, 201, key="again")

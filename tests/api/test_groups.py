"""Groups: lists of ships that the GM names, edits and sends as one."""

import json

import pytest
from marshmallow import fields

from astrogate import limits
from astrogate.campaign.activities import plans
from astrogate.rules import RULE_SETS
from astrogate.schemas.forms import Form
from service.api.group_names import ORDERS_WITHIN, SHIP_LISTS
from service.routes.index import ROUTES
from tests.support.random_play import everything
from tests.support.table import DAY, Client, ship_path

REBELS = "/v1/groups/Rebels"


@pytest.fixture
def rebels(table):
    table.add_ship("Home One", "Kuat", astrogation=20)
    table.add_ship("Redemption", "Kuat", astrogation=60, hyperdrive=2)
    table.add_ship("Scout", "Duro", astrogation=60)
    table.add_ship("TIE 1", "Kuat")
    table.gm.post("/v1/dockings", {"ship": "TIE 1", "carrier": "Home One"})
    table.gm.put(REBELS, {"ships": ["home one", "Redemption", "Scout", "TIE 1", "scout"]}, 201)
    return table


def standings(table):
    members = table.gm.get(REBELS)["members"]
    return {each["ship"]: each["status"] + " late" * each["overdue"] for each in members}


def test_a_group_follows_renames_and_deletions_and_goes_with_its_last_ship(rebels):
    gm = rebels.gm
    rebels.edit_ship("Scout", rename="Pathfinder")
    gm.delete(ship_path("TIE 1"))
    assert gm.items("/v1/groups") == [
        {"name": "Rebels", "ships": ["Home One", "Redemption", "Pathfinder"], "to": None}
    ]
    gm.put("/v1/groups/rebels", {"ships": ["Pathfinder"]}, 200)
    gm.delete(ship_path("Pathfinder"))
    assert gm.get(REBELS, 404)["code"] == "no_such_group"
    gm.post("/v1/undo")
    assert gm.get(REBELS)["ships"] == ["Pathfinder"]
    assert gm.get("/v1/groups/Rebles", 404)["suggestions"] == ["rebels"]
    gm.delete(REBELS, 204)
    assert gm.items("/v1/groups") == [] and gm.ship("Pathfinder")


def test_no_name_stands_for_both_a_ship_and_a_group(rebels):
    gm = rebels.gm
    assert gm.put("/v1/groups/scout", {"ships": ["Scout"]}, 409)["code"] == "name_taken"
    assert gm.put(ship_path("rebels"), {"location": "Kuat"}, 409)["code"] == "name_taken"
    assert rebels.edit_ship("Scout", 409, rename="Rebels")["code"] == "name_taken"
    gm.put("/v1/groups/Empty", {"ships": []}, 422)
    assert gm.put("/v1/groups/A", {"ships": ["Scuot"]}, 422)["errors"][0]["pointer"] == "/ships/0"


def test_ships_that_are_together_jump_behind_the_best_navigator(rebels):
    gm, before = rebels.gm, everything(rebels.gm)
    gm.post(f"{REBELS}/jumps", {"to": "Naboo", "posted": False}, 201)
    jumps = gm.items("/v1/jumps")
    assert sorted((it["ship"], it["with"], it["posted"]) for it in jumps) == [
        ("Redemption", ["Home One"], False),
        ("Scout", [], False),
    ]
    assert set(standings(rebels).values()) == {"under_way"}
    assert gm.post("/v1/undo")["undone"] == "the jump of Rebels"
    assert everything(gm) == before and gm.get(REBELS)["to"] is None


def test_the_status_says_who_has_arrived_and_who_is_overdue(rebels):
    gm = rebels.gm
    gm.post(f"{REBELS}/jumps", {"to": "Naboo"})
    rebels.edit_ship("Scout", location="Hoth")
    assert standings(rebels)["Scout"] == "stopped"
    rebels.advance("60 days")
    assert gm.get(REBELS)["summary"] == "3 of 4 ships have arrived at Naboo. Scout is overdue."
    gm.jump("Home One", "Tatooine")
    rebels.edit_ship("Redemption", location="Hoth")
    assert standings(rebels) == {
        "Home One": "left_again",
        "Redemption": "left_again",
        "Scout": "stopped late",
        "TIE 1": "left_again",
    }


def test_one_ship_that_cannot_go_holds_them_all_unless_it_is_left_behind(rebels):
    gm = rebels.gm
    rebels.edit_ship("Scout", drives={"main": "stressed"})
    refused = gm.post(f"{REBELS}/jumps", {"to": "Naboo"}, 409)
    assert refused["code"] == "drive_unusable" and "Scout" in refused["detail"]
    assert gm.items("/v1/jumps") == []
    gm.post(f"{REBELS}/jumps", {"to": "Naboo", "except": ["Scout"]}, 201)
    assert standings(rebels)["Scout"] == "not_sent"


def test_ships_that_are_there_already_and_wrecks_stay(d6):
    for name, place in [("Here", "Kuat"), ("There", "Corellia"), ("Hulk", "Duro")]:
        d6.add_ship(name, place, astrogation="9D")
    d6.edit_ship("Hulk", damage="destroyed")
    d6.gm.put(REBELS, {"ships": ["Here", "There", "Hulk"]})
    d6.gm.post(f"{REBELS}/voyages", {"to": {"ship": "Here"}}, 201)
    assert standings(d6) == {"Here": "arrived", "There": "under_way", "Hulk": "destroyed"}
    both = {"to": "Kuat", "except": ["There"]}
    assert d6.gm.post(f"{REBELS}/jumps", both, 409)["code"] == "already_there"


@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_a_scattered_squadron_is_planned_once_and_due_on_its_date(new_table, rules, monkeypatch):
    table = new_table(rules)
    gm, skill = table.gm, {"saga": 40, "d6": "9D"}[rules]
    body = {"name": "X-wing", "count": 4, "location": "Kuat", "astrogation": skill, "sure": True}
    gm.put(REBELS, {"ships": [it["name"] for it in gm.post("/v1/ships", body)["items"]]})
    too_soon = {"to": "Corellia", "arrive_by": "Day 0, 01:00"}
    assert gm.post(f"{REBELS}/voyages", too_soon, 409)["code"] == "too_late"

    searches, work_out = [], plans.work_out
    monkeypatch.setattr(plans, "work_out", lambda *a, **k: searches.append(a) or work_out(*a, **k))
    sent = gm.post(f"{REBELS}/voyages", {"to": "Corellia", "arrive_by": "Day 140"}, 201, key="k")
    assert len(searches) == 1 and {each["due_at"] for each in sent["members"]} == {140 * DAY}
    assert gm.post(f"{REBELS}/voyages", {"to": "Corellia", "arrive_by": "Day 140"}, key="k") == sent
    assert [it["with"] for it in gm.items("/v1/voyages")] == [[]] * 4
    assert gm.get("/v1/clock")["undo"] == "scattering Rebels"
    table.advance(to="Day 141")
    assert gm.get(REBELS)["summary"] == "4 of 4 ships have arrived at Corellia."


def test_a_group_with_a_crew_in_it_asks_before_a_deadly_jump(d6):
    d6.add_ship(location="Tatooine", party=True)
    d6.add_ship("Mule", "Tatooine")
    d6.gm.put(REBELS, {"ships": ["Mule", "Falcon"]})
    order = {"to": "Coruscant", "if_risky": "ask"}
    assert d6.gm.post(f"{REBELS}/jumps", order, 409)["code"] == "too_risky"
    d6.gm.post(f"{REBELS}/jumps", order | {"if_risky": "accept"}, 201)


def test_all_its_ships_are_edited_in_one_step(rebels):
    gm, before = rebels.gm, everything(rebels.gm)
    members = gm.patch(f"{REBELS}/ships", {"hidden": True, "location": "Hoth"})["members"]
    assert {(it["hidden"], it["location"]["name"]) for it in members} == {(True, "Hoth")}
    assert gm.ship("TIE 1")["aboard"] == "Home One"
    gm.post("/v1/undo")
    assert everything(gm) == before


def test_a_group_stands_for_its_ships_in_a_list(rebels):
    gm = rebels.gm
    gm.put("/v1/groups/Pair", {"ships": ["Home One", "Redemption"]})
    assert (
        gm.put("/v1/groups/All", {"ships": ["Scout", "pair"]})["ships"][1:]
        == gm.get("/v1/groups/Pair")["ships"]
    )
    assert gm.quote("Home One", "Naboo", **{"with": ["Pair"]})["with"] == ["Redemption"]
    assert gm.post("/v1/interdictions", {"ship": "Scout", "targets": ["All"]})["targets"] == [
        "Home One",
        "Redemption",
    ]
    assert len(gm.post("/v1/tokens", {"role": "player", "ships": ["Rebels"]})["ships"]) == 4
    trip = {"ship": "Redemption", "to": "Naboo", "with": ["Pair"]}
    assert gm.post("/v1/agenda", {"in": "1d", "jump": trip})["jump"]["with"] == ["Home One"]


def test_every_list_of_ships_in_a_request_takes_a_group():
    def lists(form, path=()):
        for name, field in form.fields.items():
            if isinstance(field, fields.Nested):
                yield from lists(field.schema, (*path, name))
            elif field.json_schema.get("items", {}).get("maxLength") == limits.NAME_LENGTH:
                yield *path, name

    bodies = [route.body for route in ROUTES]
    forms = [it(rules) if callable(it) else it for it in bodies for rules in RULE_SETS]
    found = {path for form in forms if isinstance(form, Form) for path in lists(form)}
    of_other_things = {"cards", "via", "avoid", "systems", "adjacent", "private_charts", "charts"}
    for *within, name in found:
        assert name in of_other_things or (name in SHIP_LISTS and set(within) <= set(ORDERS_WITHIN))
    assert {path[-1] for path in found} >= set(SHIP_LISTS)


def test_players_learn_of_no_group(rebels):
    gm, player = rebels.gm, rebels.player
    rebels.add_ship(location="Kuat", party=True, astrogation=60)
    before = player.get("/v1/overview")
    gm.put(REBELS, {"ships": ["Falcon", "Redemption"]})
    assert player.get("/v1/overview") == before
    for path in ("/v1/groups", REBELS, "/v1/groups/None"):
        player.get(path, 403)
    known, unknown = (
        player.quote("Falcon", "Naboo", 404, **{"with": [it]}) for it in ("Rebels", "Rubles")
    )
    assert json.dumps(known).replace("Rebels", "Rubles") == json.dumps(unknown)

    gm.post(f"{REBELS}/jumps", {"to": "Naboo"})
    gm.post("/v1/undo")
    gm.post(f"{REBELS}/voyages", {"to": "Naboo"})
    rebels.advance("60 days")
    assert "Rebels" not in json.dumps([everything(player), player.events()])


def test_groups_go_out_with_an_export(rebels):
    rebels.gm.post(f"{REBELS}/jumps", {"to": "Naboo"})
    file = rebels.gm.request("GET", "/v1/campaign/export").content
    copy = Client(rebels.send, rebels.admin.post("/v1/campaigns/import", data=file)["gm_token"])
    assert copy.get(REBELS) == rebels.gm.get(REBELS)


def test_the_limits_are_stated(rebels, monkeypatch):
    monkeypatch.setattr(limits, "GROUPS", 2)
    rebels.gm.put("/v1/groups/A", {"ships": ["Scout"]}, 201)
    assert rebels.gm.put("/v1/groups/B", {"ships": ["Scout"]}, 409)["code"] == "limit_reached"
    assert [it["name"] for it in rebels.gm.items("/v1/groups", limit=1)] == ["A", "Rebels"]
    many = {"name": "Drone", "count": limits.GROUP_SHIPS, "location": "Kuat"}
    drones = [it["name"] for it in rebels.gm.post("/v1/ships", many)["items"]]
    rebels.gm.put("/v1/groups/A", {"ships": drones}, 200)
    rebels.gm.put(REBELS, {"ships": ["A", "Scout"]}, 422)

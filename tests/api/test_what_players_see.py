import json

import pytest

SURE = 100


@pytest.fixture
def port(table):
    """The party's Falcon lies at Coruscant beside the GM's Ghost."""
    table.add_ship(party=True, astrogation=SURE)
    table.add_ship("Ghost", astrogation=SURE)
    return table


def test_the_crew_sees_the_check_at_departure_and_the_rest_at_the_end(port):
    path = "/v1/jumps/" + port.gm.jump("Falcon", "Tatooine", roll=5, rolls={"overstress": 1})["id"]
    flying = port.player.get(path)
    assert (flying["check"]["success"], flying["outcome"]) == (False, None)
    everything = json.dumps([flying, port.player.events(), port.player.ship("Falcon")])
    assert "stress" not in everything
    assert "Deep space" not in everything
    port.advance(next="any")
    seen, whole = port.player.get(path), port.gm.get(path)
    assert [roll["total"] for roll in seen.pop("rolls")] == [5, 1]
    assert seen == {field: whole[field] for field in whole if field != "rolls"}


@pytest.mark.parametrize("by_house_rule", [True, False])
def test_a_blind_check_shows_only_at_the_end(port, by_house_rule):
    port.gm.patch("/v1/campaign", {"house_rules": {"blind": by_house_rule}})
    flying = port.player.jump("Falcon", "Tatooine", blind=not by_house_rule)
    assert (flying["check"], flying["rolls"]) == (None, [])
    assert "success" not in json.dumps([flying, port.player.events()])
    port.advance(next="any")
    assert port.player.get(f"/v1/jumps/{flying['id']}")["check"]["success"]


def test_a_posted_course_is_seen_from_anywhere_but_never_the_jump(port):
    port.add_ship("Trader", "Naboo")
    jump = port.gm.jump("Trader", "Tatooine")
    (trace,) = port.player.items("/v1/traces")
    assert (trace["ship"], trace["to"]["name"], trace["departed_at"]) == ("Trader", "Tatooine", 0)
    port.advance(next="any")
    assert port.player.happenings() == ["jump.departed"]
    assert port.player.events()[0]["data"] == trace
    assert port.player.get(f"/v1/jumps/{jump['id']}", 404) == port.player.get("/v1/jumps/x", 404)


def test_an_unposted_course_is_seen_to_leave_only_by_those_there(port):
    port.add_ship("Smuggler", "Naboo")
    for ship in ("Ghost", "Smuggler"):
        port.gm.jump(ship, "Tatooine", posted=False)
    assert [(each["ship"], each["to"]) for each in port.player.items("/v1/traces")] == [
        ("Ghost", None)
    ]
    assert [event["data"]["to"] for event in port.player.events()] == [None]


def test_a_copy_of_an_unposted_course_shows_no_destination_though_posted(port):
    port.add_ship("Shadow")
    port.gm.jump("Ghost", "Tatooine", posted=False)
    port.gm.jump("Shadow", follow="Ghost")
    assert port.player.items("/v1/traces", ship="Shadow")[0]["posted"]
    port.player.jump("Falcon", follow="Shadow")
    assert "Tatooine" not in json.dumps([port.player.events(), port.player.items("/v1/jumps")])


@pytest.mark.parametrize("arrives", [True, False])
def test_following_an_unposted_course_reveals_it_only_by_getting_there(port, arrives):
    port.gm.jump("Ghost", "Tatooine", posted=False, in_combat=True)
    quote = port.player.quote("Falcon", follow="Ghost", moving=True)
    assert [modifier["name"] for modifier in quote["modifiers"]] == ["following_unposted", "moving"]
    assert quote["modifiers"][0]["value"] == -20
    assert {quote[field] for field in ("to", "squares", "dc", "travel_seconds", "odds")} == {None}
    jump = port.player.jump("Falcon", follow="Ghost", roll=60 if arrives else 30)
    assert (jump["dc"], jump["to"], jump["squares"]) == (13, None, None)
    port.advance(next="any")
    ended = port.player.get(f"/v1/jumps/{jump['id']}")
    assert ("Tatooine" in json.dumps([ended, port.player.events()])) == arrives
    assert ended["squares"] == (13 if arrives else None)


def test_another_ship_shows_its_name_and_place_only_while_beside_ours(port):
    assert set(port.player.ship("Ghost")) == {"name", "location"}
    port.player.jump("Ghost", "Naboo", 403)
    port.gm.jump("Ghost", "Naboo", posted=False)
    port.advance(next="any")
    unseen = port.player.ship("Ghost", 404)
    assert [ship["name"] for ship in port.player.items("/v1/ships")] == ["Falcon"]
    port.gm.jump("Ghost", "Coruscant", posted=False)
    (arrival,) = port.advance(next="any")["events"]
    assert port.player.events()[-2]["id"] == arrival["id"]
    assert set(port.player.events()[-2]["data"]) == {"ship", "with", "location", "also_here"}
    port.gm.delete("/v1/ships/Ghost")
    assert port.player.ship("Ghost", 404) == unseen


def test_a_hidden_ship_is_announced_only_by_posting_outright(port):
    port.edit_ship("Ghost", hidden=True)
    port.player.ship("Ghost", 404)
    assert "Ghost" not in port.player.ship("Ghots", 404)["detail"]
    port.gm.jump("Ghost", "Naboo")
    port.player.quote("Falcon", status=404, follow="Ghost")
    port.advance(next="any")
    assert port.player.happenings() == port.player.items("/v1/traces") == []
    port.gm.jump("Ghost", "Tatooine", posted=True)
    assert port.player.happenings() == ["jump.departed"]


def test_a_pursuit_shows_only_when_it_catches_a_crewed_ship(port):
    port.player.jump("Falcon", "Tatooine")
    port.advance("1d")
    pursuit = port.gm.post("/v1/pursuits", {"ship": "Ghost", "quarry": "Falcon"})
    port.advance("12d")
    assert port.player.items("/v1/pursuits") == []
    assert "follow" not in json.dumps(port.player.events()[2])
    port.advance(next="any")
    assert port.player.happenings()[-1] == "pursuit.caught"
    assert port.player.get(f"/v1/pursuits/{pursuit['id']}")["legs"] == []


def test_tokens_that_crew_different_ships_know_different_things(port):
    port.add_ship("Moth", "Naboo")
    ghost, moth = port.crew_of("Ghost"), port.crew_of("moth")
    ghost.jump("Ghost", "Tatooine", posted=False)
    moth.jump("Falcon", "Tatooine", 404)
    assert [client.events()[0]["data"]["to"] is None for client in (ghost, port.player)] == [
        False,
        True,
    ]
    assert moth.events() == moth.items("/v1/jumps") == moth.items("/v1/traces") == []
    assert [len(client.items("/v1/jumps")) for client in (ghost, port.player)] == [1, 0]


def test_a_new_ship_does_not_inherit_the_history_of_its_namesake(port):
    port.gm.jump("Ghost", "Secret Base", squares=1, posted=False)
    port.advance(next="any")
    port.gm.delete("/v1/ships/Ghost")
    port.add_ship("Ghost", party=True)
    for client in (port.player, port.crew_of("Ghost")):
        assert "Secret" not in json.dumps(
            [client.events(), client.items("/v1/jumps", ship="Ghost")]
        )


def test_a_ship_that_leaves_the_party_takes_its_jump_with_it(port):
    path = "/v1/jumps/" + port.player.jump("Falcon", "Tatooine")["id"]
    port.edit_ship("Falcon", party=False)
    port.player.get(path, 404)
    port.edit_ship("Falcon", party=True)
    port.player.get(path, 200)


def test_the_feeds_cursor_does_not_move_for_what_players_cannot_see(port):
    port.add_ship("Smuggler", "Naboo")
    port.player.jump("Falcon", "Tatooine")
    before = port.player.get("/v1/events")
    port.gm.jump("Smuggler", "Tatooine", posted=False)
    assert port.player.get("/v1/events") == before
    assert "seed" not in port.player.get("/v1/campaign")


def test_a_ship_hidden_while_it_calculates_leaves_unannounced(d6):
    d6.add_ship("Spy")
    d6.gm.jump("Spy", "Corellia")
    d6.edit_ship("Spy", hidden=True)
    d6.advance(next="any")
    assert d6.player.happenings() == []


def test_an_amendment_reaches_players_only_as_the_jump_ends(port):
    paths = [f"/v1/jumps/{port.gm.jump(ship, 'Tatooine')['id']}" for ship in ("Falcon", "Ghost")]
    port.add_ship("Moth", party=True)
    port.gm.patch(paths[1].replace("jumps", "traces"), {"witnesses": ["Moth"]})

    def seen():
        lists = [port.player.items(f"/v1/{kind}") for kind in ("jumps", "traces", "events")]
        return lists, port.player.quote("Moth", follow="Ghost")

    before = seen()
    for path in paths:
        port.gm.patch(path, {"to": "Rebel Base", "arrives_at": "2d"})
    assert seen() == before
    port.advance(next="any")
    assert port.player.get(paths[0])["to"]["name"] == "Rebel Base"
    assert "Rebel" not in json.dumps(port.player.items("/v1/traces"))


def test_a_token_made_later_can_follow_what_its_ship_saw_leave(port):
    port.add_ship("Spy", hidden=True)
    for ship in ("Ghost", "Spy"):
        port.gm.jump(ship, "Tatooine", posted=False)
    crew = port.crew_of("Falcon")
    assert [trace["ship"] for trace in crew.items("/v1/traces")] == ["Ghost"]
    crew.jump("Falcon", follow="Ghost")


def test_a_crew_can_plot_to_a_hidden_system_that_it_has_charted(d6):
    d6.gm.put("/v1/systems/Base", {"grid": "L-11", "region": "Core", "hidden": True})
    d6.add_ship(party=True)
    d6.player.quote("Falcon", "Base", 422)
    d6.edit_ship("Falcon", private_charts=["base"])
    assert d6.player.quote("Falcon", "Base")["to"]["grid"] == "L-11"


def test_a_quote_cannot_be_matched_against_the_mark_of_a_point(port):
    port.gm.jump("Ghost", "Tatooine", posted=False, roll=13)
    port.advance(next="any")
    mark = port.gm.ship("Ghost")["location"]["name"][-10:]
    assert mark in json.dumps(port.gm.quote("Falcon", "Tatooine", stop_after=3))
    assert mark not in json.dumps(port.player.quote("Falcon", "Tatooine", stop_after=3))

"""No crew's ship is sent into a risk that nobody accepted."""

import pytest

from astrogate.rules.d6 import tables
from tests.support.table import DAY

TURBULENCE = next(row for row, it in tables.MISHAP_TABLE.items() if it is tables.TURBULENCE)
FREIGHTER = {"hyperdrive": 1, "astrogation": "4D", "piloting": "4D", "hull": "4D"}


@pytest.mark.parametrize("crew", ["party", "token", "nobody"])
def test_a_deadly_quote_or_plan_needs_confirmation_if_any_ship_is_a_crews(d6, crew):
    d6.add_ship("Escort", **FREIGHTER)
    d6.add_ship("Falcon", party=crew == "party", **FREIGHTER)
    if crew == "token":
        d6.crew_of("Falcon")
    order = {"ship": "Escort", "with": ["Falcon"], "to": "Tatooine"}
    hurried = d6.gm.post("/v1/plans", order | {"min_chance": 0})
    for shown in (d6.gm.post("/v1/quotes", order), hurried):
        assert shown["odds"]["destroyed"] > 0.5
        assert shown["needs_confirmation"] == (crew != "nobody")
    d6.gm.patch("/v1/campaign", {"house_rules": {"confirm_above": 1}})
    assert not d6.gm.post("/v1/quotes", order)["needs_confirmation"]


def test_nothing_needs_confirmation_under_rules_that_destroy_no_ship(table):
    table.add_ship(party=True, hyperdrive=10)
    assert not table.player.quote("Falcon", "Tatooine")["needs_confirmation"]


def event_data(client, kind):
    return [event["data"] for event in client.events() if event["type"] == kind]


@pytest.mark.parametrize("path", ["/v1/jumps", "/v1/voyages"])
def test_an_order_that_says_to_ask_is_refused_just_when_it_needs_confirmation(d6, path):
    d6.add_ship(party=True, **FREIGHTER)
    order = {"ship": "Falcon", "to": "Tatooine", "if_risky": "ask"}
    order |= {"min_chance": 0} if path == "/v1/voyages" else {}
    shown = d6.player.post("/v1/plans" if path == "/v1/voyages" else "/v1/quotes", order)
    problem = d6.player.post(path, order, 409)
    assert (problem["code"], problem["risk"]) == ("too_risky", shown["odds"]["destroyed"])
    assert d6.gm.events() == []
    d6.player.post(path, order | {"accept_risk": problem["risk"]}, 201)


@pytest.mark.parametrize("kind", ["jump", "voyage"])
def test_a_scheduled_order_is_judged_at_its_time_from_where_the_ship_then_is(d6, kind):
    d6.add_ship(location="Corellia", party=True, **FREIGHTER)
    order = {"ship": "Falcon", "to": "Coruscant"} | ({"min_chance": 0} if kind == "voyage" else {})
    d6.player.post("/v1/agenda", {"at": "Day 60", kind: order})
    d6.edit_ship("Falcon", location="Tatooine")
    assert d6.advance("100d", stop_for_party=True)["now"] == 60 * DAY
    (failed,) = event_data(d6.player, "agenda.failed")
    assert failed["risk"] > 0.1 and f"{failed['risk']:.1%}" in failed["reason"]
    assert d6.gm.ship("Falcon")["location"]["name"] == "Tatooine"

    entry = d6.player.post("/v1/agenda", {"in": "1d", kind: order, "accept_risk": failed["risk"]})
    assert entry["accept_risk"] == failed["risk"]
    d6.advance("2d")
    assert len(d6.gm.items("/v1/jumps")) == 1


def test_the_way_home_is_judged_from_where_the_way_out_ends(d6):
    d6.add_ship(party=True, **FREIGHTER)
    d6.gm.post("/v1/agenda", {"at": "Day 1", "voyage": {"ship": "Falcon", "to": "Tatooine"}})
    home = {"ship": "Falcon", "to": "Coruscant"}
    risk = d6.gm.post("/v1/quotes", home | {"from": "Tatooine"})["odds"]["destroyed"]
    asked = d6.gm.post("/v1/agenda", {"at": "Day 60", "jump": home | {"if_risky": "ask"}}, 409)
    taken = d6.gm.post("/v1/agenda", {"at": "Day 60", "jump": home | {"if_risky": "accept"}})
    assert asked["risk"] == taken["accept_risk"] == risk


def test_a_voyage_halts_before_a_leg_that_has_become_too_risky(d6):
    d6.add_ship(party=True, **FREIGHTER | {"astrogation": "9D"})
    order = {"ship": "Falcon", "to": "Tatooine", "via": ["Corellia"], "rolls": {"astrogation": 99}}
    voyage = d6.player.post("/v1/voyages", order | {"min_chance": 0})
    d6.edit_ship("Falcon", astrogation="2D", damage="severe")
    d6.advance("100d")
    voyage = d6.player.get(f"/v1/voyages/{voyage['id']}")
    assert (voyage["status"], voyage["reason"]) == ("halted", "too_risky")
    assert voyage["risk"] > 0.1 and len(voyage["legs"]) == 1
    assert d6.gm.ship("Falcon")["location"]["name"] == "Corellia"
    assert d6.player.post("/v1/plans", voyage["resume"])["odds"]["destroyed"] > voyage["risk"]
    resumed = d6.player.post("/v1/voyages", voyage["resume"] | {"if_risky": "accept"})
    assert resumed["legs"] and resumed["accept_risk"] == voyage["risk"]


def chase_with_a_deadly_second_leg(d6, to, posted):
    d6.add_ship(party=True, **FREIGHTER)
    d6.add_ship("Raider", hyperdrive=0.5, sure=True)
    d6.gm.jump("Raider", "Corellia")
    d6.advance("1h")
    order = {"ship": "Falcon", "quarry": "Raider", "rolls": {"astrogation": 99}}
    pursuit = d6.player.post("/v1/pursuits", order)
    d6.advance(to=d6.gm.items("/v1/jumps")[0]["arrives_at"])
    d6.gm.jump("Raider", to, posted=posted)
    d6.advance("100d")
    return f"/v1/pursuits/{pursuit['id']}"


def test_a_pursuit_waits_before_a_deadly_leg_until_its_risk_is_accepted(d6):
    path = chase_with_a_deadly_second_leg(d6, "Tatooine", posted=True)
    pursuit = d6.player.get(path)
    assert (pursuit["status"], pursuit["reason"]) == ("waiting", "too_risky")
    assert len(pursuit["legs"]) == len(event_data(d6.player, "pursuit.waiting")) == 1
    assert len(d6.player.patch(path, {"accept_risk": pursuit["risk"] - 0.01})["legs"]) == 1
    going = d6.player.patch(path, {"accept_risk": pursuit["risk"]})
    assert (going["status"], going["risk"], len(going["legs"])) == ("following", None, 2)


def test_the_risk_of_an_unknown_course_says_nothing_of_where_it_leads(new_table):
    risks = set()
    for to in ("Tatooine", "Coruscant", "Hoth"):
        d6 = new_table("d6")
        risks.add(d6.player.get(chase_with_a_deadly_second_leg(d6, to, posted=False))["risk"])
    (risk,) = risks
    assert risk > 0.1


def test_a_timetable_with_dice_asks_first_and_one_without_runs_all_year(d6):
    d6.add_ship("Patrol", "Tatooine", **FREIGHTER | {"hyperdrive": 2})
    out = {"at": "Day 1", "every": "10d", "jump": {"ship": "Patrol", "to": "Geonosis"}}
    back = {"at": "Day 6", "every": "10d", "jump": {"ship": "Patrol", "to": "Tatooine"}}
    once = d6.gm.quote("Patrol", "Geonosis")["odds"]["destroyed"]
    problem = d6.gm.post("/v1/agenda", out, 409)
    assert problem["code"] == "too_risky" and "`sure: true`" in problem["detail"]
    assert problem["risk"] == pytest.approx(1 - (1 - once) ** 37)
    d6.edit_ship("Patrol", sure=True)
    d6.gm.post("/v1/agenda", out)
    d6.gm.post("/v1/agenda", back)
    d6.advance("365d")
    assert len(event_data(d6.gm, "jump.arrived")) == 73
    assert event_data(d6.gm, "agenda.failed") == []


@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_a_sure_order_passes_with_the_total_that_it_needed_in_the_usual_time(new_table, rules):
    table = new_table(rules)
    table.add_ship(hyperdrive=5)
    usual = table.gm.quote("Falcon", "Tatooine", posted=False)
    assert table.gm.quote("Falcon", "Tatooine", sure=True)["odds"]["success"] == 1
    plan = table.gm.post("/v1/plans", {"ship": "Falcon", "to": "Tatooine", "sure": True})
    assert plan["chance"] == 1 and all("bonus" not in leg["order"] for leg in plan["legs"])
    jump = table.gm.jump("Falcon", "Tatooine", posted=False, sure=True)
    assert (jump["check"]["total"], jump["arrives_at"]) == (usual["dc"], usual["arrives_at"])
    table.advance("1d")
    stopped = table.gm.post(f"/v1/jumps/{jump['id']}/interruption", {})
    assert {(roll["sure"], "supplied" in roll) for roll in stopped["rolls"]} == {(True, False)}
    assert table.gm.ship("Falcon")["drives"]["main"] == "ok"


def test_a_sure_ship_repairs_at_the_first_try(d6):
    d6.add_ship(sure=True, repair="1D", drives={"main": "burnt_out"})
    d6.gm.post("/v1/repairs", {"ship": "Falcon"})
    d6.advance("1h")
    assert d6.gm.ship("Falcon")["drives"]["main"] == "ok"


def test_only_the_gm_does_without_dice(table):
    table.add_ship(party=True)
    table.add_ship("Raider")
    trip = {"ship": "Falcon", "to": "Corellia", "sure": True}
    for path, body in [
        *((path, trip) for path in ("/v1/jumps", "/v1/quotes", "/v1/plans", "/v1/voyages")),
        ("/v1/pursuits", {"ship": "Falcon", "quarry": "Raider", "sure": True}),
        ("/v1/repairs", {"ship": "Falcon", "sure": True}),
        ("/v1/agenda", {"in": "1d", "jump": trip}),
    ]:
        assert table.player.post(path, body, 403)["code"] == "gm_only"
    assert "sure" not in table.player.ship("Falcon")


def test_following_an_unknown_course_needs_confirmation_if_the_easiest_one_would(d6):
    d6.add_ship(party=True, **FREIGHTER)
    d6.add_ship("Raider", sure=True)
    d6.gm.jump("Raider", "Corellia", posted=False)
    d6.advance("1h")
    quote = d6.player.quote("Falcon", follow="Raider")
    assert quote["needs_confirmation"] and quote["odds"] is None
    d6.edit_ship("Falcon", astrogation="14D")
    assert not d6.player.quote("Falcon", follow="Raider")["needs_confirmation"]


@pytest.mark.parametrize("seed", "abcdefgh")
def test_a_table_that_never_answers_gets_what_a_crew_left_to_itself_would_do(new_table, seed):
    """Nobody with 1D passes these checks, so only shutting the drive off saves the ship."""
    stories = []
    for house in ({}, {"crew_rolls": "ask", "ask_timeout": "1h"}):
        d6 = new_table("d6", seed, **house)
        d6.add_ship(party=True, **FREIGHTER | {"piloting": "1D"})
        rolls = {"mishap_row": TURBULENCE, "damage": [23] * 20, "hull": [14] * 20, "system_hit": 1}
        jump = d6.gm.jump("Falcon", "Corellia", roll=1, rolls=rolls)
        d6.advance("30d")
        jump = d6.gm.get(f"/v1/jumps/{jump['id']}")
        stories.append(([roll["total"] for roll in jump["rolls"]], jump["outcome"]["damage"]))
    assert stories[0] == stories[1] and stories[0][1] != "destroyed"
    assert event_data(d6.player, "check.needed")[0]["waiting_for"]["may_shut_off"]


@pytest.mark.parametrize("rules", ["saga", "d6"])
@pytest.mark.parametrize(
    "trip",
    [
        {"jump": {"ship": "Falcon", "to": "Coruscant", "if_risky": "ask"}},
        {"jump": {"ship": "Falcon", "to": "Coruscant"}, "every": "20d"},
        {"voyage": {"ship": "Falcon", "to": "Coruscant", "accept_risk": 0}, "every": "20d"},
        {"jump": {"ship": "Falcon", "to": "Nowhere at all"}},
    ],
)
def test_scheduling_a_trip_from_a_place_ahead_tells_nothing_of_a_field_there(
    new_table, rules, trip
):
    def answer(has_field):
        table = new_table(rules)
        table.add_ship(party=True, astrogation="6D" if rules == "d6" else 20)
        table.add_ship("Grappler", "Corellia", hidden=True)
        table.player.post("/v1/agenda", {"in": "1d", "jump": {"ship": "Falcon", "to": "Corellia"}})
        if has_field:
            table.gm.post("/v1/interdictions", {"ship": "Grappler"})
        reply = table.player.request("POST", "/v1/agenda", {"in": "5d"} | trip)
        return reply.status, reply.json | {"id": None}

    assert answer(has_field=True) == answer(has_field=False)


@pytest.mark.parametrize("by_gm", [True, False])
@pytest.mark.parametrize(
    ("path", "order"), [("/v1/voyages", {"to": "Corellia"}), ("/v1/pursuits", {"quarry": "Prey"})]
)
def test_a_standing_order_shows_its_accepted_risk_to_whoever_gave_it(d6, path, order, by_gm):
    d6.add_ship(party=True, **FREIGHTER)
    d6.add_ship("Prey", sure=True)
    d6.gm.jump("Prey", "Corellia")
    d6.advance("1h")
    (d6.gm if by_gm else d6.player).post(path, {"ship": "Falcon", "accept_risk": 0.4} | order)
    assert d6.gm.items(path)[0]["accept_risk"] == 0.4
    assert d6.player.items(path)[0]["accept_risk"] == (None if by_gm else 0.4)

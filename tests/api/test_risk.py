"""No crew's ship is sent into a risk that nobody accepted."""

import pytest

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

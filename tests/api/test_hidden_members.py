"""A hidden member of a convoy shows in no sentence, and the GM's amendment in no trace."""

import pytest

from tests.commands.chat import cards, command
from tests.support.table import ship_path

WITH = {"with": ["Shade"]}
MISFORTUNES = {
    "moved": lambda t: t.edit_ship("Shade", location="Hoth"),
    "ship_deleted": lambda t: t.gm.delete(ship_path("Shade")),
    "no_drive": lambda t: t.edit_ship("Shade", hyperdrive=None),
    "cannot_repair": lambda t: t.edit_ship("Shade", drives={"main": "stressed"}, mechanics=-50),
}


@pytest.mark.parametrize("hidden", [True, False])
@pytest.mark.parametrize("reason", MISFORTUNES)
def test_a_voyage_names_the_member_that_ended_it_or_gives_no_reason(table, reason, hidden):
    table.add_ship(party=True, astrogation=40)
    table.add_ship("Shade", hidden=hidden)
    table.gm.post("/v1/voyages", {"ship": "Falcon", "to": "Naboo", "via": ["Kuat"], **WITH})
    MISFORTUNES[reason](table)
    table.advance("30d")
    [known], [whole] = table.player.items("/v1/voyages"), table.gm.items("/v1/voyages")
    assert (whole["reason"], whole["because_of"]) == (reason, "Shade")
    assert "Shade" in whole["summary"]
    if hidden:
        assert known["reason"] is None and ":" not in known["summary"]
        assert "Shade" not in str(table.player.events())
    else:
        assert known["summary"] == whole["summary"]


def test_the_order_to_resume_leaves_out_a_member_that_the_token_does_not_see(table):
    table.add_ship(party=True, astrogation=40)
    table.add_ship("Shade", hidden=True)
    table.crew_of("Falcon", "Shade").post("/v1/voyages", {"ship": "Falcon", "to": "Naboo", **WITH})
    table.edit_ship("Falcon", location="Hoth")
    [voyage] = table.player.items("/v1/voyages")
    assert voyage["resume"] and "Shade" not in str(voyage)


@pytest.mark.parametrize(("rating", "told"), [(4, "The trip takes"), (1, "The x1 drive needs")])
def test_the_working_credits_the_crew_with_no_drive_that_it_lacks(table, rating, told):
    table.add_ship(party=True)
    table.add_ship("Shade", hidden=True, hyperdrive=rating)
    jump = table.gm.jump("Falcon", "Naboo", roll=99, **WITH)
    assert f"The x{rating} drive needs" in str(jump["working"])
    working = str(table.player.get(f"/v1/jumps/{jump['id']}")["working"])
    assert told in working and "x4" not in working and "convoy" not in working


@pytest.mark.parametrize(("hidden", "why"), [(True, "."), (False, ": a ship of its convoy")])
def test_a_jump_that_a_member_cannot_make_does_not_blame_the_leaders_drive(d6, hidden, why):
    d6.add_ship(party=True)
    d6.add_ship("Shade", hidden=hidden)
    d6.gm.jump("Falcon", "Corellia", roll=99, **WITH)
    d6.edit_ship("Shade", drives={"main": "disabled"})
    assert "ship of its convoy" in d6.advance()["events"][-1]["summary"]
    [told] = [each["summary"] for each in d6.player.events() if each["type"] == "jump.voided"]
    assert f"is called off{why}" in told


def test_the_gms_trace_shows_the_course_that_a_follower_flies(table):
    table.add_ship("Mule")
    table.add_ship(party=True)
    jump = table.gm.jump("Mule", "Naboo", roll=99)
    table.gm.patch(f"/v1/jumps/{jump['id']}", {"to": "Hoth"})
    [trace] = table.gm.items("/v1/traces")
    assert trace["to"] == table.gm.quote("Falcon", follow="Mule")["to"] == jump["to"]
    assert trace["amended_to"]["name"] == "Hoth"
    assert table.gm.get("/v1/overview", ship="Falcon")["details"]["followable"] == [trace]
    listed = command(table.gm, "traces")
    assert "→ Naboo" in cards(listed, "players") and "Hoth" not in cards(listed, "players")
    assert "really to Hoth" in cards(listed, "gm")

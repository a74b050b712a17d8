"""Convoys, carriers, fields and beacons from the chat."""

import re

from tests.commands.chat import audiences, cards, command
from tests.support.table import DAY


def test_a_convoys_failure_is_one_card_with_a_repair_for_each_drive(table):
    for name in ("Mule", "Ox", "Yak"):
        table.add_ship(name, party=True, hyperdrive=3)
    rolls = {"rolls": {"astrogation": 3, "overstress": [99, 1, 1]}}
    command(table.gm, "jump Mule with Ox, Yak to Naboo", fields=rolls)
    assert "In convoy with: Mule and Yak" in cards(command(table.player, "status Ox"), "players")
    (card,) = [it for it in command(table.gm, "advance")["messages"] if it["audience"] == "players"]
    assert "Aboard Ox and Yak, the main drive is overstressed" in card["content"]
    assert [action["label"] for action in card["actions"]] == ["Repair Ox", "Repair Yak"]


def test_a_crew_among_strangers_gets_no_figures_and_hears_of_the_wreck(d6):
    d6.add_ship("Mule", hull="4D")
    d6.add_ship("Ox", party=True, hull="30D")
    rolls = {"rolls": {"astrogation": 3, "mishap_row": 18, "damage": [99, 1]}}
    told = [command(d6.gm, "jump Mule with Ox to Corellia unposted anyway", fields=rolls)]
    told += [command(d6.gm, "advance 9 days"), command(d6.player, "why Ox")]
    public = " ".join(cards(reply, "players") for reply in told)
    assert "Mule is destroyed" in public
    assert not re.search("→ Corellia|DC|astrogation roll", public), public
    assert not [
        it
        for reply in told
        for it in reply["messages"]
        if it["audience"] == "players" and it["dice"]
    ]


def test_a_squadron_docks_and_launches_in_one_step(table):
    for name in ("Relentless", "TIE Alpha", "TIE Beta"):
        table.add_ship(name)
    docked = command(table.gm, "dock TIE Alpha, TIE Beta in Relentless")
    assert audiences(docked) == ["gm"]
    command(table.gm, "jump Relentless to Kuat roll 30")
    status = cards(command(table.gm, "status TIE Alpha"), "gm")
    assert "Aboard: Relentless" in status and "Coruscant → Kuat" in status
    command(table.gm, "advance")
    command(table.gm, "launch all from Relentless")
    assert table.gm.ship("Relentless")["carrying"] == []
    command(table.gm, "undo")
    command(table.gm, "launch TIE Alpha")
    assert table.gm.ship("Relentless")["carrying"] == ["TIE Beta"]


def test_an_ambush_tells_the_gm_when_it_strikes_and_the_players_nothing(table):
    table.add_ship("Gundark", party=True, astrogation=30)
    table.add_ship("Grappler", "O-13", hidden=True)
    table.add_ship("Snare", "Hoth")
    command(table.player, "jump to Tatooine")
    missed, raised = (
        command(table.gm, f"interdict Gundark with {it}") for it in ("Snare", "Grappler")
    )
    assert (
        audiences(missed) == audiences(raised) == audiences(command(table.gm, "fields")) == ["gm"]
    )
    assert "misses Gundark, which from now on crosses L-9, L-10" in cards(missed, "gm")
    assert "pulls Gundark out on Day 6, 12:00" in cards(raised, "gm")
    struck = command(table.gm, "advance")
    assert table.gm.get("/v1/clock")["now"] == 13 * DAY // 2
    assert "A gravity well pulls Gundark out" in cards(struck, "players")
    assert "Grappler" not in cards(struck, "players")
    assert "Grappler is hidden here" in cards(struck, "gm")
    freed = cards(command(table.gm, "stop Grappler"), "players")
    assert "The gravity well at O-13 is gone." in freed and "Grappler" not in freed
    assert audiences(command(table.gm, "lower Snare")) == ["gm"]
    assert table.gm.items("/v1/interdictions") == []


def test_a_crew_pursues_by_beacon_a_ship_that_it_has_never_seen(table):
    table.add_ship("Talon", "Hoth", party=True, astrogation=30)
    table.add_ship("Gundark")
    command(table.gm, "beacon on Gundark for Talon")
    assert "at Coruscant" in cards(command(table.player, "beacons"), "players")
    command(table.player, "pursue gund")
    assert "caught up with Gundark" in cards(command(table.gm, "advance 30 days"), "players")
    command(table.gm, "remove beacon on Gundark")
    command(table.gm, "remove beacon on Gundark", 409)


def test_the_harm_to_a_large_convoy_is_tallied(d6):
    names = [f"Barge {number}" for number in range(30)]
    for name in names:
        d6.add_ship(name, party=True, hull="4D")
    rolls = {"mishap_row": 8, "piloting": [1, 1, 30], "hull": [20] * 90, "system_hit": [1] * 60}
    rolls["damage"] = [0, *[40] * 9, *[24] * 20, 0, *[29] * 20]
    d6.gm.jump(names[-1], "Corellia", roll=1, rolls=rolls, **{"with": names[:-1]})
    told = cards(command(d6.gm, "advance 9 days"), "players")
    assert "Each of Barge 0, Barge 1, Barge 2, Barge 3 and 5 more is destroyed" in told
    assert told.count("is destroyed") == told.count("is damaged") == 1

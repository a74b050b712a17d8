"""The recap: a dated log of what a viewer knows."""

import pytest
from markdown_it import MarkdownIt

from tests.commands.chat import cards, command


def log(client, **query):
    return [(day["date"], day["text"]) for day in client.get("/v1/recap", **query)["days"]]


@pytest.fixture
def played(table):
    table.add_ship(party=True)
    table.add_ship("Shadow", hidden=True)
    table.gm.post("/v1/agenda", {"at": "Day 2", "note": "A spy is aboard"})
    table.gm.post("/v1/agenda", {"at": "Day 14", "note": "Life Day", "audience": "players"})
    table.gm.jump("Shadow", "Hoth", roll=99)
    table.gm.jump("Falcon", "Tatooine", roll=99)
    table.advance("15d")
    return table


def test_a_recap_is_a_dated_log_of_what_the_viewer_knows(played):
    assert played.player.get("/v1/recap")["markdown"] == (
        "# Test: the log to Day 15\n\n"
        "- **Day 0.** Falcon leaves Coruscant for Tatooine.\n"
        "- **Day 13.** Falcon arrives at Tatooine.\n"
        "- **Day 14.** Life Day.\n"
    )
    assert log(played.gm, audience="players") == log(played.player)
    assert ("Day 2", "A spy is aboard.") in log(played.gm)
    assert log(played.gm, ship="shadow")[0] == ("Day 0", "Shadow leaves Coruscant for Hoth.")
    assert log(played.player, since="Day 13", ship="Falcon") == log(played.player)[1:2]
    played.player.get("/v1/recap", 404, ship="Shadow")
    assert "only Day 15" in played.player.get("/v1/recap", 422, since="Day 16")["detail"]


def test_nothing_that_was_undone_or_cancelled_is_in_it(played):
    before = log(played.player)
    played.gm.jump("Falcon", "Naboo", roll=99)
    played.advance("30d")
    played.gm.post("/v1/undo")
    played.gm.post("/v1/undo")
    played.gm.delete(f"/v1/jumps/{played.gm.jump('Falcon', 'Hoth')['id']}")
    assert log(played.player) == before
    assert log(played.player, since="Day 14") == before[-1:]


def test_a_voyage_is_told_as_one_trip(table):
    table.add_ship(party=True, astrogation=3)
    table.gm.post("/v1/voyages", {"ship": "Falcon", "to": "Tatooine", "min_chance": 1})
    table.advance("9d")
    assert log(table.player) == [("Day 0", "Falcon sets out from Coruscant for Tatooine.")]
    table.advance("9d")
    assert log(table.player)[1:] == [("Day 13", "Falcon arrives at Tatooine, after 4 jumps.")]


def test_a_mishap_is_told_without_its_dice(d6):
    d6.add_ship(party=True)
    d6.gm.jump("Falcon", "Tatooine", roll=1, rolls={"mishap_row": 3})
    d6.advance("30d")
    ((_, text),) = log(d6.player)
    assert "Falcon's hyperdrive burns out. The main drive is dead until it is repaired." in text
    assert "DC" not in text


def test_a_wreck_is_not_said_to_be_off_its_mark(d6):
    d6.add_ship(party=True)
    d6.gm.jump("Falcon", "Tatooine", roll=1)
    d6.advance("30d")
    text = log(d6.player)[-1][1]
    assert "Falcon is destroyed." in text and "the wreck of Falcon" in text
    assert "off its mark" not in text


def patrol(table, ship, *ports):
    """It leaves for each port in turn, five days apart."""
    table.add_ship(ship, ports[-1], sure=True)
    for number, to in enumerate(ports):
        order = {"ship": ship, "to": to, "squares": 1}
        when = {"in": f"{1 + 5 * number}d", "every": f"{5 * len(ports)}d"}
        table.gm.post("/v1/agenda", {**when, "jump": order})


def test_far_traffic_is_left_out(played):
    before = [log(played.player), log(played.gm)]
    patrol(played, "Packet", "Corellia", "Coruscant")
    played.advance("300d")
    assert [log(played.player), log(played.gm)] == before
    assert played.gm.get("/v1/recap")["note"] == "" and "Shadow" not in str(before)
    assert log(played.gm, ship="Packet")[0][1].startswith("Packet leaves")


def test_what_repeats_is_one_line_that_says_how_often(played):
    patrol(played, "Packet", "Tatooine", "Geonosis")
    played.advance("100d")
    assert log(played.player)[3:] == [
        ("Day 107", "Packet arrives at Tatooine. That is 10 times since Day 17, every 10 days."),
        (
            "Day 111",
            "Packet leaves Tatooine for Geonosis. That is 10 times since Day 21, every 10 days.",
        ),
    ]


def test_a_crews_own_trips_are_folded_only_when_they_keep_a_timetable(table):
    table.add_ship(party=True, sure=True)
    for days, to in enumerate(["Kuat", "Coruscant"] * 3, 5):
        table.gm.jump("Falcon", to, squares=1)
        table.advance(f"{days}d")
    assert len(log(table.player)) == 12
    table.gm.delete("/v1/ships/Falcon")
    start = table.gm.get("/v1/clock")["now"]
    patrol(table, "Ferry", "Kuat", "Coruscant")
    table.edit_ship("Ferry", party=True)
    table.advance("50d")
    told = log(table.player, since=start)
    assert len(told) == 4 and all("That is 5 times" in text for _, text in told)


def test_with_no_crew_nothing_is_far(table):
    patrol(table, "Packet", "Corellia", "Coruscant")
    table.advance("3d")
    assert [text for _, text in log(table.gm)] == [
        "Packet leaves Coruscant for Corellia.",
        "Packet arrives at Corellia.",
    ]


def test_the_gm_is_told_of_a_hidden_ship_that_came_beside_the_crew(played):
    played.gm.jump("Shadow", "Tatooine", roll=99)
    played.advance("30d")
    assert log(played.gm)[-1][1] == "Shadow arrives at Tatooine. Shadow is hidden beside Falcon."
    assert "Shadow" not in str(log(played.player))


def test_a_discovery_and_damage_are_told_in_their_own_words(d6):
    d6.add_ship(party=True)
    rolls = {"mishap_row": 12, "piloting": 1, "damage": 15, "hull": 10, "system_hit": 1}
    rolls |= {"truncated": 3, "hazard_charted": 100, "bounty": 4}
    d6.gm.jump("Falcon", "Corellia", roll=2, rolls=rolls)
    d6.advance("2d")
    text = " ".join(text for _, text in log(d6.player))
    assert all(each in text for each in ("brown dwarf", "4,000 credits", "takes light damage."))
    assert not any(each in text for each in ("against", "misses", "off its mark", "is damaged"))


@pytest.mark.parametrize(
    ("hidden", "cause"), [(False, "Grappler's field"), (True, "A gravity well")]
)
def test_an_ambush_is_told_in_its_own_words(table, hidden, cause):
    table.add_ship(party=True)
    table.add_ship("Grappler", "Corellia", hidden=hidden)
    table.gm.post("/v1/interdictions", {"ship": "Grappler"})
    table.gm.jump("Falcon", "Corellia", roll=99)
    table.advance("9d")
    assert f"{cause} pulls Falcon out of hyperspace at Corellia." in log(table.player)[-1][1]


@pytest.fixture
def long_game(table):
    """Sixty trips, with a secret after each, and an advance in the middle that was undone."""
    table.add_ship(party=True, sure=True)
    for trip in range(60):
        table.gm.jump("Falcon", f"Port {trip}", squares=1, off_map=True)
        table.gm.post("/v1/agenda", {"in": "2d", "note": f"Secret {trip}"})
        if trip == 30:
            table.advance("900d")
            table.gm.post("/v1/undo")
        table.advance("3d")
    return table


@pytest.mark.parametrize("events_read", [2000, 25])
def test_pages_reach_from_the_start_to_the_present(long_game, monkeypatch, events_read):
    whole = log(long_game.player, limit=1000)
    monkeypatch.setattr("astrogate.campaign.world.recap.RECAP_EVENTS", events_read)
    page, read = long_game.player.get("/v1/recap"), []
    assert (page["note"], page["days"][-1]["date"]) == ("Older news is left out.", "Day 178")
    while page["next"] is not None:
        page = long_game.player.get("/v1/recap", since=page["next"])
        read += [(day["date"], day["text"]) for day in page["days"]]
        assert len(page["days"]) <= 40
    assert read == whole and len(whole) == 120
    assert log(long_game.player, since="Day 90", until="Day 93") == whole[60:63]


def test_one_button_reads_on_in_the_players_log_and_the_gms(long_game):
    text, told = "recap", {"players": "", "gm": ""}
    for label in ("From the start", "Read on", "Read on", None):
        reply = command(long_game.gm, text)
        if text != "recap":
            told = {audience: told[audience] + cards(reply, audience) for audience in told}
        offered = reply["messages"][0]["actions"]
        assert [each["label"] for each in offered] == [label] * bool(label)
        text = offered and offered[0]["text"]
    for trip in range(60):
        assert told["players"].count(f"arrives at Port {trip}.") == 1
        assert told["gm"].count(f"Secret {trip}.") == 1
    assert "Secret" not in told["players"]


def test_a_repeating_note_does_not_crowd_the_crew_out(played, monkeypatch):
    monkeypatch.setattr("astrogate.campaign.world.recap.RECAP_EVENTS", 10)
    played.gm.post("/v1/agenda", {"in": "1d", "every": "1d", "note": "Tick", "audience": "players"})
    played.advance("20d")
    for client in (played.gm, played.player):
        assert [date for date, _ in log(client)] == ["Day 0", "Day 13", "Day 35"]


def test_the_gm_is_told_a_voyage_that_the_party_watched_as_one_trip(table):
    for name in ("Falcon", "Packet"):
        table.add_ship(name, party=name == "Falcon", astrogation=3)
        table.gm.post("/v1/voyages", {"ship": name, "to": "Tatooine", "min_chance": 1})
    table.gm.post("/v1/agenda", {"in": "3h", "every": "3h", "note": "Watch"})
    table.advance("29d")
    arrivals = (f"{name} arrives at Tatooine, after 4 jumps." for name in ("Falcon", "Packet"))
    assert log(table.gm)[1] == ("Day 13", " ".join(arrivals))


def test_users_text_stays_text(table):
    name = "<b>*X*</b> [a](b) `c` \\"
    note = "# ![i](http://e.test/i) _u_ ~~s~~ &amp; | www.e.test a@e.test\n\n- item"
    table.gm.patch("/v1/campaign", {"name": "**Rim** #"})
    table.add_ship(name.replace("/", ""), party=True)
    table.gm.jump(name.replace("/", ""), "Tatooine")
    table.gm.post("/v1/agenda", {"in": "1h", "note": note})
    table.advance("2h")
    recap = table.gm.get("/v1/recap")
    parser = MarkdownIt("commonmark").enable(["strikethrough", "table"])
    title, line = (each.children for each in parser.parse(recap["markdown"]) if each.children)
    assert [(each.type, each.content) for each in title] == [("text", recap["title"])]
    assert [each.type for each in line] == ["text", "strong_open", "text", "strong_close", "text"]
    assert line[-1].content.strip() == recap["days"][0]["text"]
    assert " ".join(note.split()) in line[-1].content


def test_a_passenger_is_told_only_what_it_knows_of_its_carriers_jump(d6):
    d6.add_ship("Shadow", hidden=True, hull="20D")
    d6.add_ship(party=True)
    d6.gm.post("/v1/dockings", {"ship": "Falcon", "carrier": "Shadow"})
    d6.gm.jump("Shadow", "Tatooine", roll=1, posted=False, rolls={"mishap_row": 12})
    d6.advance("1h")
    assert d6.player.items("/v1/agenda") == []
    d6.advance("30d")
    told = d6.player.get("/v1/recap")["markdown"]
    assert "Coruscant" in told and "Tatooine" not in told
    assert "Shadow" not in told

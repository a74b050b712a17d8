"""Notes, tables and rolls in chat."""

import re

import pytest

from tests.commands.chat import audiences, cards, command, offers


@pytest.fixture
def table(table):
    table.add_ship("Millennium Falcon", party=True)
    return table


@pytest.mark.parametrize(
    ("head", "about", "audience", "once"),
    [
        ("Kuat", {"system": "Kuat"}, "gm", False),
        ("players kuat", {"system": "Kuat"}, "players", False),
        ("on Kuat sector, once", {"sector": "Kuat"}, "gm", True),
        ("once for the players Arkanis", {"sector": "Arkanis"}, "players", True),
        ("the Outer Rim public", {"region": "Outer Rim Territories"}, "players", False),
        ("falcon", {"ship": "Millennium Falcon"}, "gm", False),
        ("Hyperspace", "hyperspace", "gm", False),
    ],
)
def test_a_note_keeps_every_word_after_its_colon(table, head, about, audience, once):
    text = "day 30 at noon: a secret, once public."
    reply = command(table.gm, f"note {head}: {text}")
    note = reply["data"]
    assert (note["about"], note["audience"], note["once"]) == (about, audience, once)
    assert note["text"] == text and audiences(reply) == ["gm"]


@pytest.mark.parametrize(
    "text",
    ["note day 30 pay Jabba", "note in 3 days: pay Jabba", "every week note Hoth: pay Jabba"],
)
def test_a_note_with_a_time_still_goes_on_the_agenda(table, text):
    assert command(table.gm, text)["data"]["kind"] == "note"
    assert not table.gm.items("/v1/notes")


def test_a_last_word_that_may_be_an_option_gets_a_question(table):
    as_text, as_option = offers(command(table.gm, "note Hoth: a Jedi lived here once", 422))
    notes = (command(table.gm, each)["data"] for each in (as_text, as_option))
    assert [(it["text"], it["once"]) for it in notes] == [
        ("a Jedi lived here once.", False),
        ("a Jedi lived here", True),
    ]
    assert command(table.gm, "note Hoth: the base is secret")["data"]["audience"] == "gm"


def test_a_slip_gets_a_button(table):
    command(table.gm, "table Encounters: pirates")
    assert offers(command(table.gm, "note Tatoine: sand", 404))[0] == "note Tatooine: sand"
    assert offers(command(table.gm, "roll Encountrs", 422)) == ["roll Encounters"]
    assert (
        "Did you mean Encounters?" in command(table.gm, "note Hoth: [[Encountrs]]", 422)["detail"]
    )
    table.add_ship("Hoth")
    assert command(table.gm, "note Hoth: cold", 422)["code"] == "two_readings"
    assert command(table.gm, "note system Hoth: cold")["data"]["about"] == {"system": "Hoth"}


@pytest.mark.parametrize("text", ["where is Coruscant", "status falcon", "notes Coruscant"])
def test_a_look_up_gives_each_audience_its_notes_and_rolls_nothing(table, text):
    command(table.gm, "note Coruscant: [[2d6]] spies\nnote players Core: old money")
    reply = command(table.gm, text)
    assert "old money" in cards(reply, "players") and "spies" not in cards(reply, "players")
    assert "[[2d6]] spies" in cards(reply, "gm") and "old money" not in cards(reply, "gm")
    assert "spies" not in str(command(table.player, text))


def test_the_arrivals_card_has_the_notes(table):
    command(table.gm, "note Kuat: Prell takes bribes\nnote players Kuat: a ring of shipyards")
    command(table.gm, "jump to Kuat roll 40")
    reply = command(table.gm, "advance")
    assert audiences(reply) == ["players", "gm"]
    public, secret = cards(reply, "players"), cards(reply, "gm")
    assert "arrival" in public and "shipyards" in public and "Prell" not in public
    assert "Prell takes bribes" in secret and "shipyards" not in secret


def test_a_note_is_shared_and_deleted_by_its_words(table):
    command(table.gm, "note Hoth: cold\nnote Hoth: colder caves")
    first, second = offers(command(table.gm, "delete note Hoth", 422))
    command(table.gm, "share note Hoth: caves")
    command(table.gm, first)
    assert [each["text"] for each in table.player.items("/v1/notes")] == ["colder caves"]
    command(table.player, second, 403)


def test_a_pasted_table_takes_the_lines_below_it(table):
    page = """
        table Weather:
        1-3 rain
        4-6 ship in distress
        table Cargo:
        - spice, raw
        - 2x ore

        table Odds: 2d6
        2-7 low
        8-12 high
        note Hoth: [[Weather]] and [[Cargo]]
    """
    command(table.gm, page)
    assert [(it["name"], it["dice"], it["row_count"]) for it in table.gm.items("/v1/tables")] == [
        ("Cargo", None, 2),
        ("Odds", "2d6", 2),
        ("Weather", "1d6", 2),
    ]
    command(table.gm, "undo")
    column = "\n".join(f"name {number}, of Hoth" for number in range(1000))
    assert command(table.gm, f"table Names:\n{column}")["data"]["row_count"] == 1000
    assert len(table.gm.items("/v1/tables")) == 1


def test_roll_takes_dice_a_table_or_a_check(table):
    command(table.gm, "table Bad Luck: mynocks")
    secret = command(table.gm, "roll bad luck")
    assert audiences(secret) == ["gm"] and "Mynocks." in cards(secret, "gm")
    assert "Mynocks." in cards(command(table.gm, "roll [[Bad Luck]] public"), "players")
    thrown = command(table.player, "roll 2d6 + 1")
    assert [die["sides"] for die in thrown["messages"][0]["dice"]] == [6, 6]
    assert command(table.gm, "roll 17", 409)["code"] == "not_waiting"
    known, unknown = (
        table.player.request("POST", "/v1/commands", {"text": f"roll {name} Luck"}).content
        for name in ("Bad", "Sad")
    )
    assert known == unknown.replace(b"Sad", b"Bad") and b"Only the GM rolls tables" in known
    for text in ("roll astrogation", "roll falcon", "roll check"):
        assert command(table.gm, text, 409)["code"] == "not_waiting"


def test_remind_with_a_ship_is_a_message_to_its_crew(table):
    table.add_ship("Wayward Son")
    reply = command(table.gm, "remind Wayward Son in 3 days the fleet is found")
    assert reply["data"]["audience"] == {"ship": "Wayward Son"} and audiences(reply) == ["gm"]
    assert command(table.gm, "remind day 5 Wayward Son is due")["data"]["audience"] == "gm"


@pytest.mark.parametrize("chat", ["foundry", "roll20", "discord"])
def test_nothing_that_a_table_gives_is_markup_in_a_chat(table, chat):
    row = "[[/r 1d20]] @{x|y} %{a|b} &{t} }} <b>@everyone</b> [a](!b) @Macro[m]\n/roll 1d6"
    results = [{"range": [1, 1], "text": row.replace("<", "&lt;").replace("@M", "@ M")}]
    table.gm.put("/v1/tables/T", {"results": results})
    table.gm.put("/v1/tables/U", {"rows": [{"text": "[[T]] [[[1d1]]d6] [ [[1d1]]]"}]})
    [message] = command(table.gm, "roll U public", format=chat)["messages"]
    content = message["content"].removeprefix("&{template:default}")
    markup = {"foundry": r"\[\[|<b>|@e", "roll20": r"[\[@%\n]|&\{", "discord": r"(?<!\\)[@<\[]"}
    assert "everyone" in content and not re.findall(markup[chat], content)


def test_a_crew_reads_the_players_notes_of_a_hidden_system_that_it_has_the_chart_of(table):
    table.add_ship("Rival")
    command(table.gm, "system Vault at R-16 sector Tamber secret\ngive Rival chart Vault")
    command(table.gm, "note players Vault: code 1138\nnote players Tamber sector: dusty")
    rival = table.crew_of("Rival")
    for text in ("notes Vault", "where is Vault", "notes"):
        reply = command(rival, text)
        assert audiences(reply) == ["sender"] and "code 1138" in cards(reply, "sender")
    assert "dusty" in cards(command(rival, "notes Tamber"), "sender")
    assert table.player.items("/v1/notes") == []


def test_a_note_is_not_both_for_the_players_and_secret(table):
    for text in ("note players Hoth secret: a spy", "note players Hoth: a spy, gm only"):
        command(table.gm, text, 422)
    assert table.gm.items("/v1/notes") == []
    assert command(table.player, "note Hoth secret: our cache")["data"]["audience"] == "crew"


def test_a_players_secret_roll_is_not_posted_to_the_table(table):
    reply = command(table.player, "roll 2d6 secret")
    assert audiences(reply) == ["sender"] and "2d6" in cards(reply, "sender")
    assert "roll.made" in table.gm.happenings() and "roll.made" not in table.player.happenings()


@pytest.mark.parametrize(
    ("text", "dice", "rows"),
    [
        ("table Loot 2d6: 2-11 junk, 12 gold", "2d6", ["2-11 junk", "12 gold"]),
        ("add table Loot (d3): a, b, c", "1d3", ["1 a", "2 b", "3 c"]),
        ("table Loot: d3\na\nb\nc", "1d3", ["1 a", "2 b", "3 c"]),
        ("table Loot\n1-3 rain\n4 sun", "1d4", ["1-3 rain", "4 sun"]),
        ("table Loot: 70% nothing, 30% gold", None, ["70x nothing", "30x gold"]),
        (
            "table Loot:\nship in distress\nsurvey team",
            None,
            ["1x ship in distress", "1x survey team"],
        ),
        ("table Loot:\n1x ship at Hoth\ngold", None, ["1x ship at Hoth", "1x gold"]),
    ],
)
def test_a_tables_dice_and_weights_are_no_part_of_its_name_or_rows(table, text, dice, rows):
    made = command(table.gm, text)["data"]
    assert (made["name"], made["dice"]) == ("Loot", dice)
    assert made["text"].splitlines()[bool(dice) :] == rows


@pytest.mark.parametrize(
    "text",
    [
        "table Loot d6: a, b, c",
        "table Loot: gold, nothing x3",
        "table Loot:\ngold\nship Bar at Naboo hidden",
        "table Loot:\ngold\n- remind in 3 days pay",
        "ship Ox at Hoth\ntable Loot:\ngold\nhide Ox",
    ],
)
def test_a_table_that_may_be_misread_is_refused(table, text):
    command(table.gm, text, 422)
    assert table.gm.items("/v1/tables") == []


def test_notes_and_messages_as_people_type_them(table):
    assert command(table.gm, "add note here: a bar")["data"]["about"] == {"system": "Coruscant"}
    for text in ("the Millennium Falcon in 3 days", "Millennium Falcon every week"):
        entry = command(table.gm, f"remind {text} rent is due")["data"]
        assert (entry["audience"], entry["note"]) == ({"ship": "Millennium Falcon"}, "Rent is due")

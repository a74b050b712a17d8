"""The `ship` command does what was meant, or refuses and says what to type."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.chat.commands.table import GRAMMAR
from service.chat.parsing.options import LEAD_INS
from tests.commands.chat import cards, command, offers

FALCON = "Millennium Falcon"


@pytest.fixture
def game(table):
    table.add_ship(FALCON, party=True)
    table.add_ship("ISD Relentless", "Bespin")
    return table


def fleet(table):
    return {
        ship["name"]: (ship["location"]["name"], ship["hyperdrive"], ship["party"], ship["hidden"])
        for ship in table.gm.items("/v1/ships")
    }


@pytest.mark.parametrize(
    ("text", "name", "ship"),
    [
        ("At Dawn at Hoth x3", "At Dawn", ("Hoth", 3, False, False)),
        ("Road to Rust at Hoth", "Road to Rust", ("Hoth", 1, False, False)),
        ("Marlin at Hoth 2x", "Marlin", ("Hoth", 2, False, False)),
        ("Marlin x2 at Hoth hidden", "Marlin", ("Hoth", 2, False, True)),
        ("Marlin, party, at Hoth backup 0", "Marlin", ("Hoth", 1, True, False)),
        ("TIE Alpha at ISD Relentless", "TIE Alpha", ("Bespin", 1, False, False)),
        ("TIE Alpha at relentless", "TIE Alpha", ("Bespin", 1, False, False)),
        ('"The "Tin" Dame" at Hoth', 'The "Tin" Dame', ("Hoth", 1, False, False)),
        ('The "Tin" Dame at Hoth', 'The "Tin" Dame', ("Hoth", 1, False, False)),
        ("add Falcon at Naboo", "Falcon", ("Naboo", 1, False, False)),
        ("falcon x2", FALCON, ("Coruscant", 2, True, False)),
        ("falcon to Naboo", FALCON, ("Naboo", 1, True, False)),
        ("millennium falcon hidden at Naboo", FALCON, ("Naboo", 1, True, True)),
    ],
)
def test_it_does_what_was_meant(game, text, name, ship):
    before = fleet(game)
    command(game.gm, f"ship {text}")
    assert fleet(game) == before | {name: ship}


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("Hidden Ember at Hoth", ['"Hidden Ember" at Hoth', '"Ember" at Hoth hidden']),
        ("War Party at Hoth", ['"War Party" at Hoth', '"War" at Hoth party']),
        (
            "Life of the Party at Hoth",
            ['"Life of the Party" at Hoth', '"Life" at Hoth of the party'],
        ),
        ("New Hope at Hoth", ['"New Hope" at Hoth', '"Hope" at Hoth']),
        ("Falcon at Naboo", [f'"{FALCON}" at Naboo', '"Falcon" at Naboo']),
        ("Milennium Falcon at Naboo", [f'"{FALCON}" at Naboo', '"Milennium Falcon" at Naboo']),
        ("Marlin at Hoth hiden", ["Marlin at Hoth hidden"]),
        ("Marlin at Hoth 2y", ["Marlin at Hoth", 'Marlin at "Hoth 2y"']),
    ],
)
def test_what_could_mean_two_things_is_refused_with_each_way_to_type_it(game, text, choices):
    before = fleet(game)
    assert offers(command(game.gm, f"ship {text}", 422)) == [f"ship {each}" for each in choices]
    assert fleet(game) == before
    for choice in choices:
        command(game.gm, f"ship {choice}")
        command(game.gm, "undo")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Road to Rust", "say where it is"),
        ("Marlin at Tatoine", "Tatooine"),
        ("TIE at the old ISD Relentless", "a ship named ISD Relentless"),
    ],
)
def test_a_slip_makes_no_ship(game, text, advice):
    before = fleet(game)
    reply = game.gm.request("POST", "/v1/commands", {"text": f"ship {text}"})
    assert reply.status >= 400 and advice in cards(reply.json, "gm")
    assert fleet(game) == before


@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_a_name_made_of_the_grammars_own_words_is_never_misread(new_table, rules):
    table, verb = new_table(rules), GRAMMAR.verbs["ship"]
    table.add_ship(FALCON, party=True)
    before = fleet(table)
    phrases = {phrase for phrase, _ in verb.own_options(rules)} | set(GRAMMAR.by_word)
    own_words = {word for phrase in phrases for word in phrase.split() if word.isalpha()}
    common = st.sampled_from(
        ["at", "to", "hidden", "party", "npc", "new", "hoth", *sorted(LEAD_INS)]
    )
    word = common | st.sampled_from(sorted(own_words))

    @settings(max_examples=60)
    @given(st.lists(word, min_size=1, max_size=4), st.sampled_from([str.title, str.capitalize]))
    def check(words, style):
        name = style(" ".join(words))
        reply = table.gm.request("POST", "/v1/commands", {"text": f"ship {name} at Hoth x2"})
        if reply.status != 200:
            assert fleet(table) == before
            assert f'ship "{name}" at Hoth x2' in offers(reply.json), reply.json["detail"]
            command(table.gm, f'ship "{name}" at Hoth x2')
        try:
            assert fleet(table) == before | {name: ("Hoth", 2, False, False)}
            for order in (f"quote {name} to Naboo", f'quote "{name}" to "Naboo" unposted'):
                assert command(table.gm, order)["data"]["ship"] == name
        finally:
            table.gm.post("/v1/undo", {})

    check()

"""The commands page lists every command, and all that it shows can be typed."""

import re
from pathlib import Path

import pytest

from service.chat.commands.table import GRAMMAR
from service.chat.parsing.words import Words

PAGE = (Path(__file__).parents[2] / "docs" / "commands.md").read_text()
ROWS = re.findall(r"^\| (`.*?`) \|", PAGE.partition("## Names")[0], re.MULTILINE)
EXAMPLES = [example for row in ROWS for example in re.findall("`(.*?)`", row)]
IN_HELP = [f"{verb.name} {verb.example}" for verb in GRAMMAR.verbs.values()]
SHIPS = ("Falcon", "Slave I", "Mule", "Ox", "Yak", "TIE Alpha", "Relentless", "Packet")
MORE_SHIPS = ("Latecomer", "Gundark", "Grappler", "Talon")


def test_every_command_is_listed():
    listed = {GRAMMAR.verb_at(Words(example))[0].name for example in EXAMPLES}
    assert listed == GRAMMAR.verbs.keys() - {"help"}


@pytest.mark.parametrize("examples", [EXAMPLES, IN_HELP], ids=["page", "help"])
def test_every_example_is_understood_under_one_of_the_rule_sets(table, d6, examples):
    for game, skill in ((table, 30), (d6, "20D")):
        for name in (*SHIPS, *MORE_SHIPS):
            game.add_ship(name, party=name == "Falcon", astrogation=skill, consumables="1 year")
        game.advance("15 days")
    for example in examples:
        replies = [
            game.gm.request("POST", "/v1/commands", {"text": example}) for game in (table, d6)
        ]
        # An example may not fit what earlier ones have done, but its words must be understood.
        assert any(reply.status != 422 for reply in replies), (example, replies[0].json["detail"])


def test_every_shorter_word_is_understood(app):
    rows = dict(re.findall(r"^\| (Both|Saga|D6) \| (.*) \|$", PAGE, re.MULTILINE))
    for rules, title in (("saga", "Saga"), ("d6", "D6")):
        for option in re.findall("`(.*?)`", rows["Both"] + rows[title]):
            words = Words(option)
            verbs = (GRAMMAR.verbs[name] for name in ("jump", "pursue", "repair"))
            matches = (verb.options(rules).match(words, 0) for verb in verbs)
            assert any(match and match.end == words.count for match in matches), option

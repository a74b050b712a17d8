"""Lines that a fuzzer found, and lines that are made to be costly. Each gets a card."""

import pytest

from tests.commands.chat import command

LINES = [
    "lane a, b",
]


def prepared(table):
    lines = [
        "rule calendar Day 360, 2 ABY",
        "ship Falcon at Coruscant party consumables 1 month",
        'ship "Slave I", "Mule", "Ox", "Red 1", "Red 2", "Road to Ruin" at Coruscant',
        "group Rebels: Red 1, Red 2",
        "remind day 3 the fair opens",
        "jump Ox to Naboo",
    ]
    command(table.gm, "\n".join(lines))
    return table


@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_each_line_gets_a_card(new_table, rules):
    table = prepared(new_table(rules))
    for text in LINES:
        assert table.gm.request("POST", "/v1/commands", {"text": text}).json["messages"], text
        table.gm.items("/v1/agenda")

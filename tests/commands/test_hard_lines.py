"""Lines that a fuzzer found, and lines that are made to be costly. Each gets a card."""

from urllib.parse import quote

import pytest

from tests.commands.chat import command

LINES = [
    "lane a, b",
    "on " + "day 1 " * 80,
    "roll " + "1 " * 240,
    "roll \t\x00\x00",
    *(
        f"{verb} {word * 250}"[:490]
        for verb in ("follow", "ship")
        for word in ("a,", "on ", '"a",')
    ),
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
        for client in (table.gm, table.player):
            client.get(f"/v1/completions?text={quote(text)}")

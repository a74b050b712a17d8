"""Fuzzes chat, durations and dates. It is no part of the suite, and needs `pip install atheris`.

    python -m tests.commands.fuzz FOLDER -max_total_time=600 -max_len=500 -len_control=0

FOLDER keeps the lines that reach new code. `test_hard_lines.py` keeps those that once failed.
"""

import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["service.chat", "astrogate.common"]):
    from astrogate.campaign.records.viewer import GM, PLAYERS
    from astrogate.common.dates import parse_date
    from astrogate.common.durations import NUMERALS, parse_dice_length, parse_duration
    from astrogate.errors import Refusal
    from service.chat.commands.table import GRAMMAR
    from service.chat.parsing.completions import completions
    from service.chat.parsing.names import Names
    from service.chat.parsing.reading import read
    from service.chat.parsing.times import HOURS
    from service.chat.parsing.words import Words
    from tests.commands.test_hard_lines import prepared
    from tests.support.in_memory import InMemory
    from tests.support.table import Table

NAMES = ("Falcon", "Mule, Ox", "Red 1-2", "Rebels", "the party", "all at Coruscant", "Hoth", "R-16")
COMMANDS_A_CAMPAIGN = 25
calls, tables = count(), {}


def try_line(data):
    text = data.decode(errors="ignore")
    for parse in (parse_duration, parse_dice_length, parse_date):
        parse(text)
        parse(text.partition(" ")[2])
    rules, is_gm = "d6" if len(data) % 2 else "saga", len(data) % 5 > 0
    if rules not in tables:
        tables[rules] = prepared(Table(InMemory(), rules))
    table = tables[rules]
    names = Names(table.send.turn(table), GM if is_gm else PLAYERS)
    completions(GRAMMAR, names, text)
    with suppress(Refusal):
        read(GRAMMAR, Words(text), names, {})
        # A fault in the command's handler is raised from here.
        (table.gm if is_gm else table.player).request("POST", "/v1/commands", {"text": text})
        if next(calls) % COMMANDS_A_CAMPAIGN == 0:
            tables.clear()


def main(folder, *options):
    Path(folder).mkdir(exist_ok=True)
    for number, (word, verb) in enumerate(GRAMMAR.by_word.items()):
        Path(folder, f"example-{number}").write_text(f"{word} {verb.example}")
    phrases = {*NAMES, *HOURS, *NUMERALS}
    for verb in GRAMMAR.verbs.values():
        phrases |= {*verb.by_keyword, *verb.words, *verb.options("d6").offered}
    words = Path(f"{folder}.dict")
    words.write_text("".join(f'" {it} "\n' for it in sorted(phrases) if it.isascii()))
    atheris.Setup([sys.argv[0], folder, f"-dict={words}", *options], try_line)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Rolling dice and tables: when asked to, and where text has `[[2d6]]` or `[[Encounters]]`."""

import re
from collections.abc import Container, Iterable

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.notes.dice_codes import DiceCode, Term, parse_dice
from astrogate.campaign.records.note import Listed, MadeRoll, RollCount, Table, TableList
from astrogate.campaign.records.viewer import EVERYONE, Viewer
from astrogate.common.matching import alike
from astrogate.common.text import fold
from astrogate.errors import Fix, Forbidden, Invalid, Slip

MARK = re.compile(r"\[\[([^\[\]]+)\]\]")
NOTHING = "nothing"
LEFT_OUT = "…"
REROLLS = 100
"""Where an imported table has no row for a total, the dice are thrown again, as in Foundry."""
DICE = f"dice such as 2d6 or 1d20+3, at most {limits.DICE_A_ROLL} of them"


def all_tables(turn: Turn) -> dict[str, Listed]:
    return (turn.get(TableList) or TableList()).by_key


def tables_named(texts: Iterable[str]) -> tuple[str, ...]:
    """The keys of all that stands in brackets and is no dice code."""
    marks = (mark for text in texts for mark in MARK.findall(text))
    return tuple(dict.fromkeys(fold(mark) for mark in marks if not parse_dice(mark)))


def likely_tables(turn: Turn, name: str) -> Slip:
    names = (each.name for each in all_tables(turn).values())
    return Slip(name, alike(name[: limits.NAME_LENGTH], names, 3, 0.7, parts=True))


def check_marks(turn: Turn, text: str, field: str, by_gm: bool, also: Container[str] = ()) -> None:
    """Refuse brackets that would not be rolled. A player is not told whether a table exists."""
    dice = 0
    for mark in MARK.findall(text):
        code = parse_dice(mark)
        # A player's note may repeat every hour, and the GM's advance waits for all of its dice.
        dice += sum(term.dice for term in code.terms) if code else 0
        if not by_gm and (not code or dice > limits.DICE_A_ROLL):
            raise Invalid(field, f"In a player's text, double brackets hold {DICE} in all.")
        if code:
            continue
        if fold(mark) not in all_tables(turn) and fold(mark) not in also:
            slip = likely_tables(turn, mark.strip())
            fix = None if slip.suggestions else Fix(f"Make that table first, or give {DICE}.")
            cause = f"There is no table named {slip.typed}."
            raise Invalid(field, cause, fix, slip=slip, code="no_such_table")


def without_tables(turn: Turn, text: str) -> str:
    """The GM's text for players to look up. A table's name is a secret."""
    return MARK.sub(lambda mark: LEFT_OUT if fold(mark[1]) in all_tables(turn) else mark[0], text)


def filled_in(turn: Turn, text: str, occasion: str, by_gm: bool) -> str | None:
    """The text with its rolls made. None if all that comes out is `nothing`.

    The dice go by the text and the occasion alone, so they shift no others and undo repeats them.
    """
    if not MARK.search(text):
        return text
    filled = Roller(turn, f"text {occasion} {text}", by_gm).fill(text)
    return None if set(re.findall(r"\w+", fold(filled))) == {NOTHING} else filled


class Roller:
    """The rolls of one text. They are counted, since tables that name tables multiply."""

    def __init__(self, turn: Turn, occasion: str, with_tables: bool) -> None:
        self.dice = turn.dice(occasion, {})
        self._turn, self._with_tables = turn, with_tables
        self._left = limits.ROLLS_A_TEXT

    def fill(self, text: str, depth: int = 0) -> str:
        filled = MARK.sub(lambda mark: self._result(mark, depth), text)
        fits = len(filled) <= limits.SHOWN_LENGTH
        return filled if fits else filled[: limits.SHOWN_LENGTH - 1] + LEFT_OUT

    def draw(self, table: Table, depth: int = 0) -> tuple[int, str]:
        """The total, and the text of every row that has it."""
        whole = DiceCode((Term(1, table.rows[-1].highest, 1),), 0)
        code = (table.dice and parse_dice(table.dice)) or whole
        for _ in range(REROLLS):
            total = code.roll(self.dice)
            if rows := [row.text for row in table.rows if row.lowest <= total <= row.highest]:
                return total, self.fill("; ".join(rows), depth + 1)
        return total, NOTHING

    def _result(self, mark: re.Match[str], depth: int) -> str:
        code, key = parse_dice(mark[1]), fold(mark[1])
        if not code and not (self._with_tables and key in all_tables(self._turn)):
            return mark[0]
        self._left -= 1
        if self._left < 0 or (not code and depth >= limits.TABLE_DEPTH):
            return LEFT_OUT
        if code:
            return f"{code.roll(self.dice):,}"
        return self.draw(self._turn.need(Table, Table.address_for(key)), depth)[1]


def roll(turn: Turn, viewer: Viewer, wanted: str, audience: str | None) -> MadeRoll:
    """Roll dice, or for the GM a table. The GM's roll is secret unless it is for the players."""
    if viewer.spectator:
        raise Forbidden("This token only watches. Ask the GM for one that plays.", code="spectator")
    audience = audience or ("gm" if viewer.is_gm else "players")
    code = parse_dice(wanted)
    table = turn.get(Table, fold(wanted)) if viewer.is_gm and not code else None
    # A crew's rolls for the GM alone are counted apart from the GM's own.
    whose = audience if viewer.is_gm or audience == "players" else "crews"
    counted = turn.get(RollCount) or RollCount()
    number = counted.by_audience.get(whose, 0) + 1
    roller = Roller(turn, f"roll {whose} {number}", viewer.is_gm)
    if code:
        total = code.roll(roller.dice)
        by = None if viewer.is_gm else viewer.label or "A player"
        made = MadeRoll(str(code), total, roller.dice.take(), by=by)
    elif table:
        total, text = roller.draw(table)
        made = MadeRoll(table.name, total, text=text)
    elif viewer.is_gm:
        cause, slip = f"{wanted} is no dice code and no table.", likely_tables(turn, wanted)
        fix = None if slip.suggestions else Fix(f"Give a table's name, or {DICE}.")
        raise Invalid("roll", cause, fix, slip=slip, code="no_such_table")
    else:
        raise Invalid("roll", f"Only the GM rolls tables. Give {DICE}.")
    turn.undo_label = f"rolling {made.name if code or audience == 'gm' else 'on a table'}"
    turn.put(replace(counted, by_audience=counted.by_audience | {whose: number}))
    # What the party's feed holds is posted to the whole table.
    crew = () if viewer.is_gm or viewer.crews_the_party else tuple(viewer.own_feeds)
    turn.emit("roll.made", made, (EVERYONE,) if audience == "players" else crew)
    return made

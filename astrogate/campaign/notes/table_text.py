"""Reading a table as a GM has it: typed on a line, pasted as lines, or exported by Foundry."""

import re
from html import unescape
from typing import Any, NamedTuple

from msgspec import DecodeError, Struct, json

from astrogate import limits
from astrogate.campaign.notes.dice_codes import D66, parse_dice
from astrogate.common.types import Json
from astrogate.errors import Invalid

USUAL_DICE = (4, 6, 8, 10, 12, 20)
FOUNDRY_TABLE = "RollTable"

_NUMBERED = re.compile(
    r"([0-9]{1,6})(?: ?[-–—] ?([0-9]{1,6}))?(?:[.):=]? +|[.):=]? *\t\s*)(?:[-–—] )?"
)
_WEIGHT = re.compile(r"([0-9]{1,6}) ?[x×]\s+")
_PERCENT = re.compile(r"([0-9]{1,3}) ?%:?\s+")
_WEIGHT_LAST = re.compile(r"(?i)nothing\W+[x×]? ?([0-9]{1,6})\W*")
_BULLET = re.compile(r"[-*•]\s+")
_RULE = re.compile(r"[-:|\s]*")
# A separator within brackets or quotes belongs to its row.
_ENCLOSED = r'\[\[[^\[\]]*\]\]|\([^()]*\)|"[^"]*"|“[^“”]*”|(?<=[0-9]),(?=[0-9]{3}\b)'

_TAG = re.compile(r"<(/?(?:p|br|div|li|tr|td|h[1-6])\b)?[^<>]*>", re.IGNORECASE)
_LINK = re.compile(r"@(\w{1,20})\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_INLINE_ROLL = re.compile(r"\[\[(?:/\w+ )?([^\[\]#]*)(?:#[^\[\]]*)?\]\](?:\{([^{}]*)\})?")


class TableText(NamedTuple):
    rows: list[Json]
    """As the API takes them."""
    dice: str | None = None
    imported: bool = False
    """Its ranges and its brackets are to be taken as they are."""


def read_table(text: str, dice: str | None = None) -> TableText:
    """`dice` come before any that the text names. Without ranges, each total has the next row."""
    text = text.lstrip("\ufeff").strip()
    table = _from_foundry(text) if text.startswith("{") else _from_lines(text)
    table = table._replace(dice=dice or table.dice)
    code = parse_dice(table.dice or "")
    if code and code.spread <= limits.TABLE_TOTALS and all(len(it) == 1 for it in table.rows):
        totals = code.totals()
        if len(totals) == len(table.rows):
            rows = [row | {"from": total} for row, total in zip(table.rows, totals, strict=True)]
            return table._replace(rows=rows)
    return table


def _from_lines(text: str) -> TableText:
    lines = [line for line in map(_without_markup, text.splitlines()) if line]
    lines = _split_line(lines[0]) if len(lines) == 1 else lines
    heading = parse_dice(re.split(r"[\s:]", lines[0])[0]) if lines[1:] else None
    numbered = [_NUMBERED.match(line) for line in lines]
    # A heading such as `d6  Encounter`, or any other above numbered rows.
    if lines[1:] and not numbered[0] and all(numbered[1:]) and (heading or "\t" in lines[0]):
        return TableText(_ranges(lines[1:]), str(heading) if heading else None)
    if any(found and found[2] for found in numbered) or (all(numbered) and _counts_up(numbered)):
        return TableText(_ranges(lines))
    # Dice alone above rows of text are no row.
    is_headed = heading and parse_dice(lines[0]) and not any(map(parse_dice, lines[1:]))
    lines = lines[1:] if is_headed else lines
    weight = _PERCENT if all(map(_PERCENT.match, lines)) else _WEIGHT
    return TableText([_weighted(it, weight) for it in lines], str(heading) if is_headed else None)


def dice_for(lowest: int, highest: int, has_gaps: bool) -> str | None:
    """The dice whose totals run from one number to the other."""
    if (lowest, highest, has_gaps) == (11, 66, True):
        return D66
    if lowest == 1 or (lowest > 1 and highest / lowest in USUAL_DICE):
        return f"{lowest}d{highest // lowest}"
    return None


def _without_markup(line: str) -> str:
    """A line without a list's bullet, and with tabs for the bars of a Markdown table."""
    line = line.strip()
    if _RULE.fullmatch(line):
        return ""
    if line.startswith("|"):
        return "\t".join(cell.strip() for cell in line.strip("|").split("|"))
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line


def _split_line(line: str) -> list[str]:
    """Split at semicolons or bars if the line has any, and otherwise at commas."""
    bare = re.sub(_ENCLOSED, lambda found: "_" * len(found[0]), line)
    pieces = re.finditer("[^;|]+" if re.search("[;|]", bare) else "[^,]+", bare)
    return list(filter(None, (line[each.start() : each.end()].strip() for each in pieces)))


def _counts_up(numbered: list[Any]) -> bool:
    """Whether the numbers are a die's totals, unlike those of `2 pirates, 5 traders`."""
    numbers = [_number(each[1]) for each in numbered]
    rises = bool(numbers[1:]) and numbers == sorted(set(numbers))
    has_gaps = rises and numbers[-1] - numbers[0] >= len(numbers)
    dice = rises and dice_for(numbers[0], numbers[-1], has_gaps)
    return bool(dice) and (not has_gaps or dice == D66)


def _number(digits: str) -> int:
    return 100 if digits == "00" else int(digits)


def _ranges(lines: list[str]) -> list[Json]:
    rows = []
    for line in lines:
        if not (found := _NUMBERED.match(line)):
            raise Invalid(
                "text",
                f"“{line[:40]}” has no number, and other rows have. Number every row, or none. "
                "For a number that is rolled, write [[1d3]] and not 1-3.",
            )
        lowest, highest = _number(found[1]), _number(found[2] or found[1])
        rows.append({"text": _cells(line[found.end() :]), "from": lowest, "to": highest})
    return rows


def _weighted(line: str, weight: re.Pattern[str]) -> Json:
    # After any other row, such a number may say how many come.
    if found := _WEIGHT_LAST.fullmatch(line):
        raise Invalid("text", f"Put each weight before its row, as in “{found[1]}x nothing”.")
    if found := weight.match(line):
        return {"text": _cells(line[found.end() :]), "weight": int(found[1])}
    return {"text": _cells(line)}


def _cells(text: str) -> str:
    """One text of a spreadsheet's cells, without the quotes that it puts round some."""
    cells = filter(None, (cell.strip() for cell in text.split("\t")))
    return ", ".join(it[1:-1] if re.fullmatch('"[^"]*"', it) else it for it in cells)


class _Result(Struct, rename="camel"):
    """Up to version 12 a result has `text`. From 13 it has `name` and `description`."""

    range: tuple[int | None, int | None] = (None, None)
    text: str | None = None
    name: str | None = None
    description: str | None = None
    document_uuid: str | None = None
    document_collection: str | None = None
    collection: str | None = None


class _Export(Struct):
    results: list[_Result]
    formula: str | None = None


def _from_foundry(text: str) -> TableText:
    try:
        export = json.decode(text, type=_Export)
    except (DecodeError, RecursionError, UnicodeError) as error:
        cause = f"This is not Foundry's export of a roll table: {str(error)[:100]}."
        raise Invalid("text", cause) from None
    rows = [
        {"text": _text_of(result) or "nothing", "from": result.range[0], "to": result.range[1]}
        for result in export.results
    ]
    return TableText(rows, export.formula or None, imported=True)


def _text_of(result: _Result) -> str:
    name, kinds = result.name or "", (result.document_collection, result.collection)
    if FOUNDRY_TABLE in (*kinds, *(result.document_uuid or "").split(".")):
        return f"[[{name or result.text}]]"
    body = _plain(result.description or result.text or "")
    return body if body.startswith(name) else ": ".join(filter(None, (name, body)))


def _plain(markup: str) -> str:
    """Foundry's rich text as plain text. Its links to tables and its inline rolls still roll."""

    def link(found: re.Match[str]) -> str:
        label = found[3] or found[2]
        return f"[[{label}]]" if FOUNDRY_TABLE in (found[1], *found[2].split(".")) else label

    def inline_roll(found: re.Match[str]) -> str:
        code = parse_dice(found[1])
        return f"[[{code}]]" if code else found[2] or found[0]

    text = unescape(_TAG.sub(lambda tag: " " if tag[1] else "", markup))
    return " ".join(_LINK.sub(link, _INLINE_ROLL.sub(inline_roll, text)).split())

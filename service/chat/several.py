"""Several orders in one turn: a list of ships, or several lines. They are one step to undo."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, islice
from typing import NamedTuple

from astrogate import defaults, limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.gm.groups import best_navigator
from astrogate.campaign.notes.dice_codes import parse_dice
from astrogate.campaign.records.ship import Ship
from astrogate.common.text import count, fold
from astrogate.common.types import Json
from astrogate.errors import Conflict, Refusal, Unprocessable
from astrogate.galaxy.planner.trip import without
from astrogate.views.cards.card import Card, Fact, Message, private
from astrogate.views.words import capitalised, each_sentence, some_of
from service.chat.answers import messages_since
from service.chat.calls import Answer, TurnCall
from service.chat.parsing.grammar import Command, Grammar
from service.chat.parsing.names import Names, check_how_many
from service.chat.parsing.times import time_at
from service.chat.parsing.words import MOST_WORDS_IN_A_NAME, NotUnderstood, Words

_BULLET = re.compile(r"^\s*(?:[-*•]|[0-9]{1,3}[.)])\s+")
_TABLE = re.compile(r"(?i)(\s*(?:[/!]?nav:? +)?(?:add |new )?table [^:]+)(?::(.*))?")
_NUMBERED = re.compile(r"[\s|]*[0-9]+\b(?! ?[x×]\s)")
_RANGED = re.compile(r"[\s|]*[0-9]+ ?[-–—] ?[0-9]+\b")
_WITH_A_COLON = re.compile(r"(?i)\s*(?:add |new )?(?:table|note|group) [^:]+:")
_COURSE = ("to", "follow", "from", "off_map")
FACTS_IN_A_LINE = 3
LONGEST_QUOTED = 60
"""Of a refused line, the characters that its card repeats."""


class Line(NamedTuple):
    number: int
    text: str
    fields: Json = {}
    """For a table: the rows that follow it on lines of their own."""


def lines_of(text: str) -> list[Line]:
    """Each command's line, less the blank ones, comments, and the marks of a list."""
    typed, found, at = text.splitlines(), [], 0
    while at < len(typed):
        line, at = _BULLET.sub("", typed[at]), at + 1
        heading = _TABLE.fullmatch(line)
        rows = _rows_below(typed, at) if heading and _is_bare(heading[2] or "") else []
        # Without its colon the line may only show the table, and other commands follow it.
        if heading and heading[2] is None and not any(map(_RANGED.match, rows[:2])):
            rows = []
        if heading and rows:
            found.append(Line(at, heading[1], {"text": "\n".join([heading[2] or "", *rows])}))
        elif line.strip():
            found.append(Line(at, line))
        at += len(rows)
    return [it for it in found if not it.text.lstrip().startswith(("#", "//"))] or found[:1]


def _is_bare(after_colon: str) -> bool:
    return not after_colon.strip() or bool(parse_dice(after_colon))


def check_rows(grammar: Grammar, names: Names, fields: Json) -> None:
    """Refuse a table's row that may be the next command, where the blank line was left out."""
    for row in fields.get("text", "").splitlines()[1:]:
        words = Words(_BULLET.sub("", row)[: limits.COMMAND_LENGTH])
        if words.count and _is_a_command(grammar, names, words):
            raise NotUnderstood(
                f"“{words.text[:LONGEST_QUOTED]}” could be a row or a command. Put a blank line "
                "before a command, or “1x” before a row.",
                code="two_readings",
            )


def _is_a_command(grammar: Grammar, names: Names, words: Words) -> bool:
    """Whether it begins as one, and has a name or a time in it, unlike `ship in distress`."""
    verb, start = grammar.verb_at(words)
    later = range(start, min(words.count, start + MOST_WORDS_IN_A_NAME)) if verb else ()
    named = (name for at in later for name, _ in words.possible_names(at))
    return any(names.is_place(it) or names.ship(it) for it in named) or any(
        names.group_at(words, at) or (verb and verb.takes_text and time_at(words, at))
        for at in later
    )


def _rows_below(lines: list[str], start: int) -> list[str]:
    """Up to a blank line or another command with a colon. Numbered rows end with their numbers."""
    rows: list[str] = []
    for line in islice(lines, start, None):
        was_numbered = len(rows) > 1 and all(_NUMBERED.match(each) for each in (rows[1], rows[-1]))
        is_bare = was_numbered and not _NUMBERED.match(line)
        if not line.strip() or is_bare or _WITH_A_COLON.match(_BULLET.sub("", line)):
            break
        rows.append(line)
    return rows


def parts_of(command: Command, turn: Turn) -> list[Command]:
    """The command once for each name of its list. Ships that can go as a convoy are one part."""
    for slot in command.verb.slots:
        value = command.fields.get(slot.field)
        if isinstance(value, Command):
            changes = [{slot.field: part} for part in parts_of(value, turn)]
        elif slot.each and isinstance(value, list):
            check_how_many(len(value))
            names = list({fold(str(name)): name for name in value}.values())
            if slot.kind == "busy":
                names = _one_for_each_activity(turn, names)
            if any(each.field == "with" for each in command.verb.slots):
                convoys = _together(turn, [*names, *command.fields.get("with", ())])
                fields = {key: it for key, it in command.fields.items() if key != "with"}
                return [
                    _with_leader(turn, command, fields | {slot.field: first} | _escorts(others))
                    for first, *others in convoys
                ]
            changes = [{slot.field: name} for name in names]
        else:
            continue
        return [command._replace(fields=command.fields | each) for each in changes]
    return [_with_leader(turn, command, command.fields)]


def _with_leader(turn: Turn, command: Command, fields: Json) -> Command:
    """A convoy that a group heads goes behind its best navigator, as the group's own jump does."""
    others = fields.get("with") if command.grouped else None
    names = [*filter(None, [fields.get("ship")]), *others] if isinstance(others, list) else []
    if names and names[0] in command.grouped:
        ships = turn.ships(fold(name) for name in names if name in command.grouped)
        course = {key: it for key, it in fields.items() if key in _COURSE}
        names.remove(leader := best_navigator(turn, ships, course).name)
        fields = without(fields, ("with",)) | {"ship": leader} | _escorts(names)
    return command._replace(fields=fields)


def _one_for_each_activity(turn: Turn, names: list[str]) -> list[str]:
    """A convoy's jump is stopped once, and not once for each of its ships."""
    first: dict[str, str] = {}
    for name in names:
        ship = turn.get(Ship, fold(name))
        first.setdefault((ship and (ship.standing_order or ship.activity)) or f" {name}", name)
    return list(first.values())


def _escorts(names: list[str]) -> dict[str, list[str]]:
    return {"with": names} if names else {}


def _together(turn: Turn, names: list[str]) -> list[list[str]]:
    """The ships that are beside each other, in the order in which they were named."""
    turn.prefetch(Ship.address_for(fold(name)) for name in names)
    places: dict[object, list[str]] = {}
    for name in dict.fromkeys(names):
        ship = turn.get(Ship, fold(name))
        place = (ship.location.key, ship.spot) if ship and ship.location else name
        places.setdefault(place, []).append(name)
    return list(places.values())


@dataclass
class Batch:
    """Carries commands out one after another. Their events get no cards of their own."""

    call: TurnCall
    orders: int = 0
    plans: int = 0

    def run(self, command: Command) -> Answer:
        verb, turn = command.verb, self.call.turn
        handler = verb.within if verb.turn == "none" else verb.run
        if verb.alone or not handler:
            raise Conflict(
                f"“{verb.name}” cannot be one of several commands. Send it by itself.",
                code="not_with_others",
            )
        self.orders, self.plans = self.orders + 1, self.plans + (verb.turn == "none")
        if self.orders > limits.ORDERS_A_COMMAND or self.plans > limits.PLANS_A_COMMAND:
            raise Unprocessable(
                f"One command gives at most {limits.ORDERS_A_COMMAND:,} orders, of which "
                f"{limits.PLANS_A_COMMAND} may be plans or voyages. Send the rest as another.",
                code="limit_reached",
            )
        own = turn.branch() if verb.turn == "discard" else turn
        shown, messages = self.call.with_rolls(
            handler(replace(self.call, turn=own, is_quiet=True), command)
        )
        return shown, [message for message in messages if not message.event]


def for_each(call: TurnCall, parts: list[Command]) -> Answer:
    """The answer to a command with a list: the cards of all its events, told together."""
    turn, batch, before = call.turn, Batch(call), call.turn.head.events
    answers, labels = [], []
    for part in parts:
        answers.append(batch.run(part))
        labels += [turn.undo_label] if turn.undo_label else []
    if labels:
        turn.undo_label = some_of(list(dict.fromkeys(labels)))
    cards = [message for _, messages in answers for message in messages]
    # A command that answers with a card of its own leaves its events to the feed.
    has_own = all(messages for _, messages in answers) and not any(
        "rolled" in it for it, _ in answers
    )
    told = [] if has_own else messages_since(turn, call.viewer, before)
    messages = told + list(_merged(parts[0], cards))
    done = Card("Astrogate", f"Done: {turn.undo_label}." if labels else "Nothing needed to change.")
    return {"items": [shown for shown, _ in answers]}, messages or [private(call.viewer, done)]


def _merged(command: Command, messages: list[Message]) -> Iterator[Message]:
    """Give an audience that would get many cards one card, with a line for each."""
    by_audience = sorted(messages, key=lambda each: each.audience != "players")
    for audience, group in groupby(by_audience, key=lambda each: each.audience):
        own = list(group)
        if len(own) <= defaults.CARDS_BEFORE_A_DIGEST:
            yield from own
            continue
        lines = [_line(command, each.card) for each in own[: defaults.DIGEST_LINES]]
        rest = [each.card.title for each in own[defaults.DIGEST_LINES :]]
        more = f"And {some_of(rest)}." if rest else ""
        yield Message(audience, Card(command.verb.name.capitalize(), more, tuple(lines)))


def _line(command: Command, card: Card) -> Fact:
    """A card as one line: all of it for a question, and its beginning for a change."""
    shown = card.facts if command.verb.turn == "discard" else card.facts[:FACTS_IN_A_LINE]
    facts = (f"{label}: {' '.join(each_sentence(value)).rstrip('.')}." for label, value in shown)
    return card.title, (*each_sentence(card.text), *facts)


class Digest:
    """What several lines did, as one card for their sender. The feed tells the table."""

    def __init__(self) -> None:
        self._lines: list[tuple[str, str, Fact]] = []
        """For each order: its command, what it is about, and its line."""

    def add(self, command: Command, answer: Answer, label: str | None) -> None:
        shown, messages = answer
        first = command.fields.get(command.verb.slots[0].field) if command.verb.slots else None
        subject = first if isinstance(first, str) else ""
        if messages:
            lines = [_line(command, each.card) for each in messages]
            line: Fact = (
                lines[-1][0],
                tuple(said for _, text in lines for said in each_sentence(text)),
            )
        else:
            line = (
                subject or command.verb.name,
                shown.get("summary") or f"{capitalised(label or 'done')}.",
            )
        self._lines.append((command.verb.name, subject, line))

    def card(self, lines: int) -> Card:
        facts = [line for _, _, line in self._lines]
        if len(facts) > defaults.DIGEST_LINES:
            subjects: dict[str, list[str]] = {}
            for verb, subject, _ in self._lines:
                subjects.setdefault(verb, []).append(subject)
            facts = [
                (
                    f"{verb.capitalize()} ({len(names)})",
                    some_of([it for it in names if it]) or "Done",
                )
                for verb, names in subjects.items()
            ]
        return Card(f"Done: {count(lines, 'line')}", facts=tuple(facts))


def of_line(refusal: Refusal, number: int, line: str) -> Refusal:
    """The same refusal, naming the line. A button would send that line without the others."""
    typed = " ".join(line.split())
    typed = typed if len(typed) <= LONGEST_QUOTED else f"{typed[:LONGEST_QUOTED]}…"
    refusal.cause = f"Nothing is changed, because of line {number}, “{typed}”. {refusal.cause}"
    refusal.fix = refusal.fix._replace(actions=())
    return refusal

"""A command's options: every field of its form as it is spoken, and some shorter words."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from marshmallow import Schema, fields

from astrogate.common.matching import within_typos
from astrogate.common.text import fold, spoken
from astrogate.schemas.fields import Strict
from service.chat.parsing import values
from service.chat.parsing.words import NotUnderstood, Words

Path = tuple[str, ...]

LEAD_INS = frozenset(
    ("with", "on", "in", "using", "and", "while", "its", "the", "a", "an", "of")
) | {"we", "my", "our", "taking", "has"}
"""May come before any option: `with its backup drive`, `in a mass shadow`."""
LINKS = frozenset(("of", "by", "a", "an", "is", "to"))
"""May come between an option and its value: `slowed by 4`."""
BARE_LEAD_INS = frozenset(("at", "least", "for"))
LACKS = ("no ", "without ", "without a ")
"""May come before whatever can be `none`: `no hyperdrive`."""
DENIALS = (*LACKS, "not ", "non ", "do not ", "don't ", "dont ", "un")
SHORTHANDS = {
    "post": "posted",
    "chance": "min chance",
    "supplies": "supplies seconds",
    "legs": "max legs",
    "class": "hyperdrive",
    "drive": "drives main",
    "main drive": "drives main",
    "backup drive": "drives backup",
    "hyperdrive": "drives main",
    "backup": "backup hyperdrive",
    "npc": "no party",
    "no dice": "sure",
    "without dice": "sure",
    "dice": "not sure",
}
"""Those of every rule set. A rule set's own are in its `RuleFields`."""
NOT_TYPED = ("if_risky",)
"""Chat always asks, unless it is told `anyway`."""
SYNONYMS = (
    (
        *("secret", "hidden", "private", "unposted", "audience gm", "gm only", "secretly"),
        *("privately", "top secret", "keep secret", "keep hidden", "unlisted", "not public"),
        *("hidden from players", "hidden from the players", "hidden from the party"),
        *("gm", "for the gm", "keep it secret", "keep it hidden"),
    ),
    ("public", "not hidden", "not private", "posted", "audience players", "visible", "publicly"),
)
"""A command that has one of a row's words takes them all, in that meaning."""
BARE_VALUES: dict[Path, Callable[[str], Any]] = {
    ("bonus",): values.signed,
    ("min_chance",): values.percentage,
    ("hyperdrive",): values.rating,
    ("roll",): values.total,
    ("duration",): values.length,
}
"""The fields whose value says what it is without a name: `+2`, `80%`, `x2`."""


class Option(NamedTuple):
    path: Path
    read: Callable[[str], Any] | None = None
    """Reads the value that follows the phrase, if one may."""
    alone: Any = None
    """What the phrase means with no value after it."""
    units: frozenset[str] = frozenset()
    """The words that may follow its number: `hop 3 squares`."""
    numeric: bool = False
    signed: bool = False

    @property
    def takes(self) -> Literal["number", "value"] | None:
        """What must follow the phrase."""
        return None if self.alone is not None else "number" if self.numeric else "value"


class Match(NamedTuple):
    path: Path
    value: Any
    end: int


def _match(path: Path, value: Any, end: int) -> Match:
    return Match(path, None if value is values.NOTHING else value, end)


def options_in(form: Schema, bare_choices: bool, path: Path = ()) -> Iterator[tuple[str, Option]]:
    """Each phrase that a form's fields give. With `bare_choices`, `backup` is `drive backup`."""
    for name, field in form.fields.items():
        here = (*path, field.data_key or name)
        phrase = spoken(" ".join(here))
        if isinstance(field, fields.Nested):
            yield from options_in(field.schema, bare_choices, here)
        elif path == ("rolls",):
            # Never the bare name: `astrogation 8` might as well be the skill.
            yield f"{spoken(name)} roll", Option(here, values.total, numeric=True)
        elif not isinstance(field, Strict) or name in NOT_TYPED:
            continue
        elif choices := field.json_schema.get("enum"):
            for choice in choices:
                option, word = Option(here, alone=choice), spoken(str(choice))
                yield f"{phrase} {word}", option
                yield f"{word} {phrase}", option
                if bare_choices:
                    yield spoken(" ".join((*path, word))), option
        elif valued := _with_value(here, field):
            yield phrase, valued


def _with_value(path: Path, field: Strict) -> Option | None:
    schema = field.json_schema
    kinds = [each.get("type") for each in schema.get("anyOf", [schema])]
    if "boolean" in kinds:
        return Option(path, values.yes_or_no, alone=True)
    if kinds in (["integer"], ["number"]):
        units = frozenset((field.unit, f"{field.unit}s") if field.unit else ())
        read = values.chance if values.is_chance(field) else values.number
        return Option(path, read, units=units, numeric=True, signed=schema["minimum"] < 0)
    if kinds == ["object"]:
        return Option(path, values.row_reader_for(field))
    is_name = any("minLength" in each for each in schema.get("anyOf", [schema]))
    return Option(path, values.reader_for(field)) if "string" in kinds and not is_name else None


class Options:
    def __init__(self, phrases: Mapping[str, Option], shorthands: Mapping[str, str]) -> None:
        self._phrases = dict(phrases)
        self._add_denials()
        for short, full in shorthands.items():
            self._add_shorthand(short, full)
        for phrase, option in list(self._phrases.items()):
            self._phrases.setdefault(re.sub(r"\bdrive\b", "hyperdrive", phrase), option)
        for row in SYNONYMS:
            if known := next((self._phrases[it] for it in row if it in self._phrases), None):
                self._phrases |= {word: known for word in row if word not in self._phrases}
        self.offered = {
            phrase: option
            for phrase, option in self._phrases.items()
            if option.path and (phrase in phrases or phrase in shorthands or " " not in phrase)
        }
        """The phrases that are suggested, which are fewer than those that are understood."""
        self._add_denials()
        self._beginnings = {
            " ".join(words[:length])
            for words in map(str.split, self._phrases)
            for length in range(1, len(words) + 1)
        }
        self._counted = {
            noun: option
            for phrase, option in self._phrases.items()
            if option.numeric and phrase.endswith("s") and " " not in phrase
            for noun in (phrase, phrase[:-1])
        }
        paths = {option.path for option in self._phrases.values()}
        self._bare = {path: read for path, read in BARE_VALUES.items() if path in paths}

    def _add_denials(self) -> None:
        for phrase, option in list(self._phrases.items()):
            if option.read and option.alone:
                off = Option(option.path, alone=0 if option.numeric else False)
                for denial in DENIALS:
                    self._phrases.setdefault(denial + phrase, off)
            elif option.read and option.read("none") is values.NOTHING:
                for lack in LACKS:
                    self._phrases.setdefault(
                        lack + phrase, Option(option.path, alone=values.NOTHING)
                    )

    def _add_shorthand(self, short: str, full: str) -> None:
        """`full` is a phrase, the beginning of some, or a phrase and its number."""
        phrase, _, last = full.rpartition(" ")
        if last.isdigit() and (option := self._phrases.get(phrase)) and option.numeric:
            self._phrases[short] = option._replace(alone=int(last))
        for phrase, option in list(self._phrases.items()):
            if f"{phrase} ".startswith(f"{full} "):
                self._phrases.setdefault(short + phrase.removeprefix(full), option)

    def match(self, words: Words, at: int) -> Match | None:
        while (key := words.key(at)) is not None:
            if key in self._beginnings and (match := self._named(words, at)):
                return match
            if values.may_begin(key) and (match := self._unnamed(words, at)):
                return match
            if key in BARE_LEAD_INS:
                return self._unnamed(words, at + 1 + (words.key(at + 1) in BARE_LEAD_INS))
            # Without its comma, the `I` of `jump Hoth, I rolled 9` may end a name such as Slave I.
            if key not in LEAD_INS and not (key == "i" and at and words.follows_comma(at)):
                break
            at += 1
        return None

    def _named(self, words: Words, at: int) -> Match | None:
        """A phrase, the longest that fits, and then its value."""
        found, phrase = [], words.keys[at]
        while phrase in self._beginnings:
            at += 1
            if option := self._phrases.get(phrase):
                found.append((option, at))
            # As in `drive is stressed`.
            at += (
                words.key(at) in ("is", "to")
                and f"{phrase} {words.key(at + 1)}" in self._beginnings
            )
            phrase = f"{phrase} {words.key(at)}"
        for option, end in reversed(found):
            if match := self._value(option, words, end):
                return match
            if option.alone is not None:
                return _match(option.path, option.alone, end)
        return None

    def _value(self, option: Option, words: Words, at: int) -> Match | None:
        if not option.read or at == words.count or words.follows_comma(at):
            return None
        if option.read is values.yes_or_no and not values.is_answer(words, at):
            return None
        found = words.longest(at, values.MOST_WORDS, option.read)
        if not found and words.key(at) in LINKS:
            at += 1
            found = words.longest(at, values.MOST_WORDS, option.read)
        if not found:
            return None
        value, end = found
        if words.key(end) in option.units and not self._has_own_number(words, end):
            end += 1
        elif option.numeric and self._number_first(words, at):
            return None
        return _match(option.path, value, end)

    def _unnamed(self, words: Words, at: int) -> Match | None:
        if match := self._number_first(words, at):
            return match
        for path, read in self._bare.items():
            if found := words.longest(at, values.MOST_WORDS, read):
                value, end = found
                if read is values.signed and self._is_two_ways(words, end):
                    bonus, noun = words.typed(at, end), words.typed(end, end + 1)
                    raise NotUnderstood(
                        f"It is not clear which number goes with “{noun}”.",
                        words.replaced(at, end + 1, f"{bonus} {noun},"),
                        words.replaced(at, end + 1, f"{bonus}, {noun}"),
                        code="two_readings",
                    )
                return _match(path, value, end)
        return self._value_first(words, at)

    def _value_first(self, words: Words, at: int) -> Match | None:
        """`2 months of consumables`, `4D hull`. A bare number could end a name, and is left."""
        for end in range(at + 1, min(at + 4, words.count)):
            name = end + (words.keys[end] == "of" and end + 1 < words.count)
            option, typed = self._phrases.get(words.keys[name]), words.typed(at, end)
            if not option or not option.read or option.takes != "value" or typed.isdigit():
                continue
            value = None if words.follows_comma(end) else option.read(typed)
            if value is not None and not self._value(option, words, name + 1):
                return _match(option.path, value, name + 1)
        return None

    def _number_first(self, words: Words, at: int) -> Match | None:
        """`13 squares`, `+20 hours`. In `Yavin 4 squares 3` the squares have their own number."""
        amount, end = words.longest(at, 2, values.number) or (0, words.count)
        end += words.key(end) in ("extra", "more")
        option = self._counted.get(words.key(end) or "")
        if option and not words.follows_comma(end) and not self._has_own_number(words, end):
            return Match(option.path, amount, end + 1)
        return None

    def _has_own_number(self, words: Words, noun: int) -> bool:
        option, at = self._counted.get(words.keys[noun]), noun + 1
        if not option or words.follows_comma(at) or not words.longest(at, 2, values.number):
            return False
        may_be_its = option.signed or not words.longest(at, 2, values.signed)
        return may_be_its and not self._number_first(words, at)

    def _is_two_ways(self, words: Words, noun: int) -> bool:
        """`+20 hours +2`, where either number could be the bonus."""
        option = self._counted.get(words.key(noun) or "")
        if not option or option.path == ("bonus",) or words.follows_comma(noun):
            return False
        return bool(words.longest(noun + 1, 2, values.signed))

    def nearest(self, typed: str, with_values: bool = True) -> list[str]:
        """The phrases that are one slip of the finger away, or that lack only `roll`.

        Anything further off may mean something else, as `mishap row` and `mishap roll` do.
        """
        key = fold(typed)
        phrases = [
            phrase
            for phrase, option in self.offered.items()
            if phrase[0] == key[:1] and (with_values or option.alone is not None)
        ]
        if rolls := [it for it in (f"{key} roll", f"{key} row") if it in phrases]:
            return [key] if key in phrases else rolls
        typos = 0 if len(key) < 4 else 2 if len(key) > 8 and " " not in key else 1
        near = within_typos(typos, key, phrases)
        return [phrases[index] for count, index in near if count == near[0][0]][:2]

    def nearest_at(self, words: Words, at: int) -> tuple[list[str], int] | None:
        """The phrases that the words from there may be a slip for, and where they end."""
        for end in range(min(at + 3, words.count), at, -1):
            near = self.nearest(" ".join(words.keys[at:end]))
            if near := [phrase for phrase in near if phrase.count(" ") >= end - at - 1]:
                return near, end
        return None

    def choices_at(self, words: Words, at: int) -> tuple[str, list[str]] | None:
        """The name of a choice that the words from there begin with, and what may follow it."""
        for end in range(min(at + 3, words.count), at, -1):
            name = " ".join(words.keys[at:end])
            choices = [
                phrase.removeprefix(f"{name} ")
                for phrase, option in self._phrases.items()
                if phrase.startswith(f"{name} ") and isinstance(option.alone, str)
                if phrase == f"{name} {spoken(option.alone)}"
            ]
            if choices:
                return name, choices
        return None

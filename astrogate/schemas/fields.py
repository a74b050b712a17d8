"""Strict fields. Each says what it expected when it refuses, and declares its own JSON schema."""

from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from math import isfinite
from typing import Any

from marshmallow import ValidationError, fields

from astrogate import limits
from astrogate.common.durations import (
    DiceLength,
    Duration,
    ambiguity,
    parse_dice_length,
    parse_duration,
)
from astrogate.common.text import fold, series
from astrogate.common.types import Json
from astrogate.errors import Fix
from astrogate.rules.contract import HouseRules
from astrogate.rules.vessel import parse_rating

Fields = Mapping[str, fields.Field[Any]]
LONGEST_SHORT_TEXT = 200


class Strict(fields.Field[Any]):
    """`read` gives the value, or None when it is not what `expected` describes.

    `unit` is what a number counts, in the singular. `plainly` stands for `expected` in the
    console, where what is typed is not JSON.
    """

    def __init__(
        self,
        doc: str,
        expected: str,
        schema: Json,
        read: Callable[[Any], Any],
        unit: str = "",
        plainly: str = "",
        **options: Any,
    ) -> None:
        super().__init__(metadata={"description": doc}, **options)
        self.expected = expected
        self.plainly = plainly
        self.json_schema = schema
        self.read = read
        self.unit = unit

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        loaded = self.read(value)
        if loaded is None:
            raise self.make_error("invalid")
        return loaded

    def make_error(self, key: str, **kwargs: Any) -> ValidationError:
        give = f"Give {self.expected}{', or leave it out' * (key == 'null')}."
        return ValidationError([Fix(give, console=f"Give {self.plainly or self.expected}.")])


def whole_number(value: Any, lowest: int, highest: int) -> int | None:
    is_whole = type(value) is int or (type(value) is float and value.is_integer())
    return int(value) if is_whole and lowest <= value <= highest else None


def whole(doc: str, lowest: int, highest: int, **options: Any) -> Strict:
    expected = f"a whole number from {lowest:,} to {highest:,}"
    schema = {"type": "integer", "minimum": lowest, "maximum": highest}
    return Strict(
        doc, expected, schema, lambda value: whole_number(value, lowest, highest), **options
    )


def number(doc: str, lowest: float, highest: float, **options: Any) -> Strict:
    def read(value: Any) -> Any:
        return value if type(value) in (int, float) and lowest <= value <= highest else None

    schema = {"type": "number", "minimum": lowest, "maximum": highest}
    plainly = "a percentage from 0 to 100" * ((lowest, highest) == (0, 1))
    expected = f"a number from {lowest:,} to {highest:,}"
    return Strict(doc, expected, schema, read, plainly=plainly, **options)


def flag(doc: str, **options: Any) -> Strict:
    def read(value: Any) -> bool | None:
        return value if isinstance(value, bool) else None

    return Strict(doc, "true or false", {"type": "boolean"}, read, **options)


def text(
    doc: str,
    expected: str,
    parse: Callable[[str], Any],
    schema: Json | None = None,
    longest: int = LONGEST_SHORT_TEXT,
    **options: Any,
) -> Strict:
    """Text that `parse` makes sense of."""

    def read(value: Any) -> Any:
        return parse(value) if isinstance(value, str) and len(value) <= longest else None

    schema = {"type": "string", "maxLength": longest} | (schema or {})
    return Strict(doc, expected, schema, read, **options)


def choice(doc: str, choices: Collection[str], **options: Any) -> Strict:
    def parse(value: str) -> str | None:
        chosen = fold(value).replace(" ", "_")
        return chosen if chosen in choices else None

    expected = series([f"`{option}`" for option in choices], "or")
    return text(doc, expected, parse, {"enum": list(choices)}, **options)


def read_name(value: Any) -> str | None:
    if not isinstance(value, str):
        return None
    # A no-break space comes with pasted text, and a joiner with emoji.
    trimmed = value.replace("\xa0", " ").strip()
    printable = trimmed.replace("\u200d", "").isprintable()
    return trimmed if len(trimmed) <= limits.NAME_LENGTH and printable and fold(trimmed) else None


NAME_SCHEMA = {"type": "string", "minLength": 1, "maxLength": limits.NAME_LENGTH}
A_NAME = f"a name of 1 to {limits.NAME_LENGTH} printable characters"


def name(doc: str, **options: Any) -> Strict:
    return Strict(doc, A_NAME, NAME_SCHEMA, read_name, **options)


def many(doc: str, item: Strict, most: int, **options: Any) -> Strict:
    def load_item(index: int, value: Any) -> Any:
        try:
            return item.deserialize(value)
        except ValidationError as error:
            raise ValidationError({index: error.messages}) from None

    def read(value: Any) -> list[Any] | None:
        if not isinstance(value, list) or len(value) > most:
            return None
        return [load_item(index, each) for index, each in enumerate(value)]

    expected = f"a list of up to {most:,}, each {item.expected}"
    schema = {"type": "array", "items": item.json_schema, "maxItems": most}
    plainly = f"up to {most:,}, each {item.plainly or item.expected}"
    return Strict(doc, expected, schema, read, plainly=plainly, **options)


def names(doc: str, most: int, **options: Any) -> Strict:
    return many(doc, name(""), most, **options)


class Lacking(Strict):
    """Where it takes null, it also takes the words that people write for that."""

    words: tuple[str, ...] = ("none", "never")

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        is_short = type(value) in (str, int, float) and len(str(value)) <= LONGEST_SHORT_TEXT
        if self.allow_none and is_short and fold(str(value)) in self.words:
            return None
        return super()._deserialize(value, attr, data, **kwargs)


def duration(
    doc: str, most: int = limits.ADVANCE_SECONDS, rolled: bool = False, **options: Any
) -> Strict:
    """Loads a `Duration`, since only the campaign knows how long its week, month and year are.

    If it may be `rolled`, dice load as a `DiceLength`, for `Turn.length`.
    """

    def read(value: Any) -> Duration | DiceLength | None:
        if not isinstance(value, str) or len(value) > LONGEST_SHORT_TEXT:
            seconds = whole_number(value, 0, most)
            return None if seconds is None else Duration(Fraction(seconds))
        if dice := parse_dice_length(value):
            if not rolled:
                raise ValidationError("Dice are not rolled for this. Give a fixed length of time.")
            longest = dice.of(dice.dice * dice.sides + dice.plus)
            return dice if longest.seconds(HouseRules()) <= most else None
        span = parse_duration(value)
        if not span and (advice := ambiguity(value)):
            raise ValidationError(advice)
        return span if span and span.seconds(HouseRules()) <= most else None

    examples = "`3d 4h`, `2 months`, `2d6 days`" if rolled else "`3d 4h`, `2 months`"
    years = f"{most // limits.YEAR:,} years"
    expected = f"whole seconds, or text such as {examples} or `P3D`, of up to {years}"
    schema = {
        "anyOf": [
            {"type": "integer", "minimum": 0, "maximum": most},
            {"type": "string", "examples": ["3d 4h"]},
        ]
    }
    plainly = f"a length of time such as {examples}, of up to {years}"
    return Lacking(doc, expected, schema, read, plainly=plainly, **options)


class Hyperdrive(Lacking):
    """Loads a `Fraction`, or None for a ship without that drive."""

    words = ("none", "0", "0.0", "x0", "0x")

    def __init__(self, doc: str, **options: Any) -> None:
        expected = (
            "a rating from 0.1 to 100, such as 2, `x.75`, `x3/4` or `Class 2`, or 0 or `None`"
        )
        schema = {
            "anyOf": [
                {"type": "number", "minimum": 0.1, "maximum": 100},
                {"type": "number", "minimum": 0, "maximum": 0},
                {"type": "string", "examples": ["x2"]},
            ]
        }
        super().__init__(doc, expected, schema, _read_rating, allow_none=True, **options)


def _read_rating(value: Any) -> Fraction | None:
    rating = None
    if isinstance(value, str) and len(value) <= limits.NAME_LENGTH:
        rating = parse_rating(value)
    elif type(value) is int or (type(value) is float and isfinite(value)):
        rating = Fraction(str(value))
    if rating is not None and limits.FASTEST_HYPERDRIVE <= rating <= limits.SLOWEST_HYPERDRIVE:
        return rating
    return None

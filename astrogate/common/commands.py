"""Chat commands that Astrogate offers, for a chat to show as buttons."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from astrogate.common.text import spoken
from astrogate.common.types import Json

KEYWORDS = {
    "with": "with",
    "from": "from",
    "to": "to",
    "follow": "after",
    "via": "via",
    "avoid": "avoid",
}
"""The fields of a trip that hold names, and the word that goes before each."""


class Action(NamedTuple):
    label: str
    text: str
    """The command, which runs with the rights of whoever sends it."""


class OwedRoll(Action):
    """The command that gives a roll for which the game is waiting."""


def quoted(name: str) -> str:
    """A ship's name as a command must hold it, whatever words it is made of."""
    return f'"{name}"'


def order_to(ship: str, verb: str, label: str = "", options: str = "") -> Action:
    """A command such as `repair "Falcon" backup`."""
    return Action(label or verb.capitalize(), f"{verb} {quoted(ship)} {options}".rstrip())


def trip_command(verb: str, body: Json, origin: str | None = None) -> str:
    """The command that sends that body: a jump's, a quote's or a voyage's.

    With an `origin`, it is refused once the ship has left there.
    """
    words = [verb, quoted(body["ship"]), *(["from", quoted(origin)] if origin else [])]
    for field, keyword in KEYWORDS.items():
        if given := body.get(field):
            # Quotes round a place say that it is off the map.
            in_quotes = field in ("with", "follow") or body.get("off_map", False)
            words += [keyword, ", ".join(_name(name, in_quotes) for name in _listed(given))]
    options = {key: body[key] for key in body if key not in (*KEYWORDS, "ship", "off_map")}
    return ", ".join([" ".join(words), *spoken_options(options)])


def spoken_options(fields: Json, within: str = "") -> Iterator[str]:
    """Each field as a command takes it: `in combat`, `not posted`, `origin region core`."""
    for key, value in fields.items():
        name = spoken(f"{key} roll" if within == "rolls" else f"{within} {key}".strip())
        if isinstance(value, dict):
            yield from spoken_options(value, key)
        elif isinstance(value, bool):
            yield name if value else f"not {name}"
        elif key == "bonus":
            yield f"{name} {value:+}"
        else:
            yield from (f"{name} {_value(each)}" for each in _listed(value))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _value(value: Any) -> str:
    return (
        f"{value:.9f}".rstrip("0").rstrip(".") if isinstance(value, float) else spoken(str(value))
    )


def _name(name: str | Json, in_quotes: bool) -> str:
    if isinstance(name, dict):
        return quoted(name["ship"])
    return quoted(name) if in_quotes else name

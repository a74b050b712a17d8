"""How a command is declared, and finding the command that a text begins with.

A command's pattern lists its slots. Its options are the other fields of its route's form.

    {ship:own}            A slot: the field that it fills, and its kind from `slots.KINDS`.
    via {via:places}      It follows a keyword, and may come anywhere. `a|b` gives a choice.
    [to] {to:place}       The keyword may be left out. Such slots are filled in order.
    {from:place}?         The slot may be left out.
    {a:ship} or {b:ship}  One of the two must be given.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from typing import Any, Literal, NamedTuple

from astrogate.campaign.records.viewer import Viewer
from astrogate.common.types import Json
from astrogate.rules import RULE_SETS
from astrogate.schemas.forms import Form
from astrogate.schemas.rule_fields import rule_fields
from service.api.routing import File, Route
from service.chat.parsing.options import SHORTHANDS, Option, Options, options_in
from service.chat.parsing.words import Words

_SLOT = re.compile(
    r" ?(?P<either>or )?(?:\[(?P<skippable>\S+)\] |(?P<keywords>[^{\s]+) )?"
    r"\{(?P<field>\w+):(?P<kind>\w+)\}(?P<optional>\?)?"
)


class Slot(NamedTuple):
    field: str
    kind: str
    keywords: tuple[str, ...]
    positional: bool
    """It may be given without a keyword."""
    required: bool
    alternative: str | None = None
    """A field that will do in its place."""


def slots_of(pattern: str) -> list[Slot]:
    assert not _SLOT.sub("", pattern), f"Not a pattern: {pattern}"
    slots: list[Slot] = []
    for found in _SLOT.finditer(pattern):
        keywords = tuple(filter(None, (found["skippable"] or found["keywords"] or "").split("|")))
        if found["either"]:
            slots[-1] = slots[-1]._replace(alternative=found["field"])
        required = not (found["optional"] or found["either"])
        slots.append(Slot(found["field"], found["kind"], keywords, not found["keywords"], required))
    return slots


@dataclass(eq=False)
class Verb:
    """One command."""

    name: str
    pattern: str
    example: str
    about: str
    run: Callable[[Any, "Command"], Any]
    """From a `TurnCall` to an `Answer`, or if `turn` is "none" from a `ChatCall` to the reply."""
    route: Route[Any] | None = None
    """Its form's fields are the command's options."""
    aliases: tuple[str, ...] = ()
    turn: Literal["commit", "discard", "none"] = "commit"
    """What becomes of the turn that it runs in. With "none" it opens its own."""
    gm_only: bool = False
    always: bool = False
    """It goes through even when the campaign is behind its clock, or over its quota."""
    takes_sheet: bool = False
    fixed: Json = field(default_factory=dict)
    """Fields that are sent unless the text gives them."""
    words: Mapping[str, Json] = field(default_factory=dict)
    """Further options: a phrase, and the one field that it sets, or none to pass it over."""
    form: Callable[[str], Form] | None = None
    """Gives the options under a rule set, where the route's form does not."""
    roll: Callable[[str], str] = lambda rules: "astrogation"
    """The roll that the option `roll` supplies under a rule set."""
    _options: dict[str, Options] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def slots(self) -> list[Slot]:
        return slots_of(self.pattern)

    @cached_property
    def by_keyword(self) -> dict[str, Slot]:
        return {keyword: slot for slot in self.slots for keyword in slot.keywords}

    def form_under(self, rules: str) -> Form | None:
        form = self.form or (self.route.body if self.route else None)
        return form(rules) if callable(form) else None if isinstance(form, File) else form

    def own_options(self, rules: str) -> Iterable[tuple[str, Option]]:
        form, taken = self.form_under(rules), {slot.field for slot in self.slots}
        # Words such as `light` and `heavy` would cut into too many new names.
        bare_choices = not any(slot.kind.startswith("new_") for slot in self.slots)
        found = options_in(form, bare_choices) if form else ()
        return [(phrase, option) for phrase, option in found if option.path[0] not in taken]

    def options(self, rules: str) -> Options:
        """Other rule sets' words count too, so that the route can say whose they are."""
        if rules not in self._options:
            phrases: dict[str, Option] = {}
            shorthands: dict[str, str] = {}
            for each in (*RULE_SETS, rules):
                phrases.update(self.own_options(each))
                shorthands.update(rule_fields(each).shorthands)
            for phrase, sets in self.words.items():
                phrases[phrase] = Option(tuple(sets), alone=next(iter(sets.values()), True))
            shorthands |= dict.fromkeys(("roll", "rolled"), f"{self.roll(rules)} roll")
            self._options[rules] = Options(phrases, SHORTHANDS | shorthands)
        return self._options[rules]


class Command(NamedTuple):
    """A command as it was read."""

    verb: Verb
    fields: Json
    """The body for its route: the slots and the options."""
    words: Words
    grammar: "Grammar"
    is_prefilled: bool
    """The client gave fields that the words do not say."""

    @property
    def route(self) -> Route[Any]:
        assert self.verb.route
        return self.verb.route


class Grammar:
    def __init__(self, *verbs: Verb) -> None:
        self.verbs = {verb.name: verb for verb in verbs}
        self.by_word = {word: verb for verb in verbs for word in (verb.name, *verb.aliases)}

    def allowed(self, viewer: Viewer) -> list[Verb]:
        return [verb for verb in self.verbs.values() if viewer.is_gm or not verb.gm_only]

    def verb_at(self, words: Words, at: int = 0) -> tuple[Verb | None, int]:
        """The command whose one or two words begin there, and where they end."""
        if at == words.count:
            return self.verbs["help"], at
        first = words.keys[at] or words.typed(at, at + 1)
        verb, longer = self.by_word.get(first), self.by_word.get(f"{first} {words.key(at + 1)}")
        # With a capital letter, as in `quote Repair Tender to Hoth`, the word begins a name.
        if longer and not (verb and verb.slots and words.typed(at + 1, at + 2).istitle()):
            return longer, at + 2
        return verb, at + 1

    def nearest(self, word: str, cutoff: float = 0.6) -> Verb | None:
        close = [name for name in self.verbs if len(word) > 1 and name.startswith(word)]
        close += get_close_matches(word, [each for each in self.by_word if each[1:]], 1, cutoff)
        return self.by_word[close[0]] if close else None

"""How a command is declared, and finding the command that a text begins with.

A command's pattern lists its slots. Its options are the other fields of its route's form.

    {ship:own}            A slot: the field that it fills, and its kind from `slots.KINDS`.
    via {via:places}      It follows a keyword, and may come anywhere. `a|b` gives a choice.
    [to] {to:place}       The keyword may be left out. Such slots are filled in order.
    {from:place}?         The slot may be left out.
    {ship:own+}           It may be a list, and the command is then carried out for each.
    : {text:text}         A colon is a keyword too.
    {a:ship} or {b:ship}  One of the two must be given.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, Literal, NamedTuple

from astrogate.campaign.records.viewer import Viewer
from astrogate.common.matching import within_typos
from astrogate.common.types import Json
from astrogate.rules import RULE_SETS
from astrogate.schemas.forms import Form
from astrogate.schemas.rule_fields import rule_fields
from service.api.routing import File, Route
from service.chat.parsing.names import Names
from service.chat.parsing.options import SHORTHANDS, Option, Options, options_in
from service.chat.parsing.words import Words

_SLOT = re.compile(
    r" ?(?P<either>or )?(?:\[(?P<skippable>\S+)\] |(?P<keywords>[^{\s]+) )?"
    r"\{(?P<field>\w+):(?P<kind>\w+)(?P<each>\+)?\}(?P<optional>\?)?"
)
ARTICLES = ("a", "an", "the", "my", "our")
SHOWING, AFTER_SHOWING = ("show", "list", "check"), ("me", "us", "all", "the", "my", "our")
"""May come before a command that only looks: `show me the agenda`."""


class Slot(NamedTuple):
    field: str
    kind: str
    keywords: tuple[str, ...]
    positional: bool
    """It may be given without a keyword."""
    required: bool
    each: bool
    """It may be a list, for each of which the command is carried out."""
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
        positional, each = not found["keywords"], bool(found["each"])
        slots.append(Slot(found["field"], found["kind"], keywords, positional, required, each))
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
    within: Callable[[Any, "Command"], Any] | None = None
    """If `turn` is "none": the handler for when it shares a turn, as one line of several does."""
    alone: bool = False
    """It moves the clock or undoes, and so cannot be one line of several."""
    can_be_scheduled: bool = False
    """It may follow `on day 20` or `every week`."""
    refine: Callable[["Command"], "Command"] | None = None
    """Gives the command that is meant, where some words make it another."""
    after_ship: tuple[str, ...] = ()
    """Further words for it where the ship comes first, as in `Falcon takes heavy damage`."""
    for_group: "Verb | None" = None
    """Reads it instead when one group stands in its first slot. Otherwise a group is a list."""
    instead: Callable[[Names, Words, int], str | None] | None = None
    """Names the verb that reads it instead, going by the words from that one on."""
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

    @cached_property
    def slots(self) -> list[Slot]:
        return slots_of(self.pattern)

    @cached_property
    def by_keyword(self) -> dict[str, Slot]:
        return {keyword: slot for slot in self.slots for keyword in slot.keywords}

    @cached_property
    def takes_text(self) -> bool:
        return any(slot.kind in ("text", "verbatim") for slot in self.slots)

    def form_under(self, rules: str) -> Form | None:
        form = self.form or (self.route.body if self.route else None)
        return form(rules) if callable(form) else None if isinstance(form, File) else form

    @cache  # noqa: B019
    def own_options(self, rules: str) -> Iterable[tuple[str, Option]]:
        form, taken = self.form_under(rules), {slot.field for slot in self.slots}
        # Words such as `light` and `heavy` would cut into too many new names.
        bare_choices = not any(slot.kind == "new_ship" for slot in self.slots)
        found = options_in(form, bare_choices) if form else ()
        return [(phrase, option) for phrase, option in found if option.path[0] not in taken]

    @cache  # noqa: B019
    def options(self, rules: str) -> Options:
        """Other rule sets' words count too, so that the route can say whose they are."""
        phrases: dict[str, Option] = {}
        shorthands: dict[str, str] = {}
        for each in (*RULE_SETS, rules):
            phrases.update(self.own_options(each))
            shorthands.update(rule_fields(each).shorthands)
        for phrase, sets in self.words.items():
            phrases[phrase] = Option(tuple(sets), alone=next(iter(sets.values()), True))
        shorthands |= dict.fromkeys(("roll", "rolled"), f"{self.roll(rules)} roll")
        # The rule sets' come first, so that `drive` also shortens `drives main damaged`.
        return Options(phrases, shorthands | SHORTHANDS | shorthands)

    def usual_options(self, rules: str, part: str) -> Iterable[tuple[str, Option]]:
        """For each thing that an option can say under these rules, one phrase that begins so."""
        own = {option.path for _, option in self.own_options(rules)}
        own |= {tuple(sets) for sets in self.words.values()}
        found: dict[str, tuple[str, Option]] = {}
        for phrase, option in self.options(rules).offered.items():
            # `un` goes before any flag, but most of those words are not English.
            is_coined = option.alone in (0, False) and phrase[:2] == "un" and phrase != "unposted"
            if option.path in own and phrase.startswith(part) and not is_coined:
                found.setdefault(f"{option.path} {option.alone}", (phrase, option))
        return found.values()


class Command(NamedTuple):
    """A command as it was read."""

    verb: Verb
    fields: Json
    """The body for its route: the slots and the options."""
    words: Words
    grammar: "Grammar"
    is_prefilled: bool
    """The client gave fields that the words do not say."""
    grouped: frozenset[str] = frozenset()
    """The ships that may lead and were named only by their group, and so in no order."""

    @property
    def route(self) -> Route[Any]:
        assert self.verb.route
        return self.verb.route


class Grammar:
    def __init__(self, *verbs: Verb) -> None:
        self.verbs = {verb.name: verb for verb in verbs}
        self.by_word = {word: verb for verb in verbs for word in (verb.name, *verb.aliases)}
        self._beginnings = {
            " ".join(words[:length])
            for words in map(str.split, self.by_word)
            for length in range(1, len(words) + 1)
        }

    def allowed(self, viewer: Viewer) -> list[Verb]:
        return [verb for verb in self.verbs.values() if viewer.is_gm or not verb.gm_only]

    def verb_at(self, words: Words, at: int = 0) -> tuple[Verb | None, int]:
        """The command whose words begin there, and where they end."""
        if at == words.count:
            return self.verbs["help"], at
        verb, end = self._longest(words, at)
        start = at
        while words.key(start) in (SHOWING if start == at else AFTER_SHOWING):
            start += 1
            shown, later = self._longest(words, start)
            if shown and shown.turn == "discard" and later > end:
                return shown, later
        return verb, end

    def _longest(self, words: Words, at: int) -> tuple[Verb | None, int]:
        found: Verb | None = None
        end, phrase = at + 1, ""
        for each in range(at, words.count):
            # `stop the clock` is `stop clock`. Before a text, an article may be its first word.
            is_article = each > at and words.keys[each] in ARTICLES
            is_spare = is_article and f"{phrase} {words.keys[each]}" not in self._beginnings
            if is_spare and not (found and found.takes_text):
                continue
            phrase = f"{phrase} {words.keys[each] or words.typed(each, each + 1)}".lstrip()
            if phrase not in self._beginnings:
                break
            if verb := self.by_word.get(phrase):
                # In `quote Repair Tender to Hoth`, the word with a capital letter begins a name.
                is_title = words.typed(each, each + 1).istitle() and words.typed(at, end).islower()
                shorter = self.by_word.get(phrase.rpartition(" ")[0])
                if shorter and shorter.slots and not shorter.takes_text and is_title:
                    break
                found, end = verb, each + 1
        return found, end

    def words_like(self, typed: str) -> list[str]:
        """The commands' words that it begins, or is one slip of the finger from."""
        begun = [name for name in self.verbs if len(typed) > 1 and name.startswith(typed)]
        known = [word for word in self.by_word if len(word) > 2 and word[0] in typed[:2]]
        near = within_typos(1 + (len(typed) > 7), typed, known) if len(typed) > 2 else []
        words = [*begun, *(known[index] for _, index in near)]
        return list({self.by_word[word]: word for word in reversed(words)}.values())[::-1][:3]

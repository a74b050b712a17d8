"""The commands and their options under the campaign's rules: for `help`, and for programs."""

from typing import Annotated, Literal, TypedDict

from astrogate.common.text import fold, series, spoken
from astrogate.common.types import doc
from astrogate.schemas.rule_fields import rule_fields
from astrogate.views.cards.card import Card, private
from service.chat.calls import Answer, TurnCall
from service.chat.parsing.grammar import Command, Grammar, Slot, Verb
from service.chat.parsing.options import SHORTHANDS, Option
from service.chat.parsing.slots import KINDS
from service.chat.parsing.words import NotUnderstood, Words

MOST_ALIASES = 6
FIRST_STEPS = ("quote", "jump", "status", "advance")


class SlotView(TypedDict):
    field: str
    takes: Annotated[str, doc("Such as `ship`, `place`, `time` or `text`.")]
    keywords: Annotated[list[str], doc("The words that may come before it.")]
    needs_keyword: bool
    required: Annotated[bool, doc("False too where there is a default, as for the only ship.")]
    many: Annotated[bool, doc("It may be a list.")]


class OptionView(TypedDict):
    phrase: str
    field: Annotated[str, doc("What it sets, such as `origin/region`.")]
    takes: Annotated[Literal["number", "value"] | None, doc("What must follow the phrase.")]


class VerbView(TypedDict):
    name: str
    aliases: list[str]
    form: Annotated[str, doc("As `help` shows it.")]
    example: str
    about: str
    slots: list[SlotView]
    options: Annotated[list[OptionView], doc("One phrase for each. Others are understood too.")]


def verb_view(verb: Verb, rules: str) -> VerbView:
    return {
        "name": verb.name,
        "aliases": list(verb.aliases),
        "form": _form(verb),
        "example": verb.example,
        "about": verb.about,
        "slots": [
            {
                "field": slot.field,
                "takes": KINDS[slot.kind].placeholder.lower(),
                "keywords": list(slot.keywords),
                "needs_keyword": not slot.positional,
                "required": slot.required and not KINDS[slot.kind].default,
                "many": slot.each or KINDS[slot.kind].many,
            }
            for slot in verb.slots
        ],
        "options": [
            {"phrase": phrase, "field": "/".join(option.path), "takes": option.takes}
            for phrase, option in verb.usual_options(rules, "")
        ],
    }


def explain(call: TurnCall, command: Command) -> Answer:
    grammar, word = command.grammar, fold(command.fields.get("command", "")).rstrip("?.")
    if not word or word in ("me", "commands"):
        return {}, [private(call.viewer, _overview(call, grammar))]
    like = grammar.words_like(word.split()[0])
    verb = grammar.verb_at(Words(word))[0] or (grammar.by_word[like[0]] if like else None)
    if not verb:
        raise NotUnderstood(f"“{word}” is not a command.", "help", code="unknown_command")
    facts = (
        ("Form", _form(verb)),
        ("Example", _example(verb)),
        ("Options", ", ".join(_options(verb, call.rules))),
        ("Also typed", series(verb.aliases[:MOST_ALIASES], "or")),
    )
    about = f"{verb.about} For the GM only." if verb.gm_only else verb.about
    card = Card(verb.name, about, tuple(fact for fact in facts if fact[1]))
    return {}, [private(call.viewer, card)]


def _overview(call: TurnCall, grammar: Grammar) -> Card:
    allowed = grammar.allowed(call.viewer)
    facts = (
        *((_example(verb), verb.about) for verb in allowed if verb.name in FIRST_STEPS),
        ("Commands", ", ".join(verb.name for verb in allowed if not verb.gm_only)),
        ("For the GM", ", ".join(verb.name for verb in allowed if verb.gm_only)),
    )
    more = "Type “help” and a command, such as “help jump”, for its form and its options."
    return Card("Astrogate", more, tuple(fact for fact in facts if fact[1]))


def _form(verb: Verb) -> str:
    return " ".join((verb.name, *map(_usage, verb.slots)))


def _usage(slot: Slot) -> str:
    kind = KINDS[slot.kind]
    keyword = "" if slot.field == "ship" and slot.positional else "".join(slot.keywords[:1])
    usage = f"{keyword} {kind.placeholder}{'S' if kind.many or slot.each else ''}".strip()
    return usage if slot.required and not kind.default else f"[{usage}]"


def _options(verb: Verb, rules: str) -> list[str]:
    """Each by its shortest name, with the values that it takes."""
    shorter = {**SHORTHANDS, **rule_fields(rules).shorthands}
    by_field: dict[str, dict[str, None]] = {}
    for phrase, option in verb.own_options(rules):
        field = spoken(" ".join(option.path))
        if option.path[0] == "rolls":
            field = "roll"
        elif option.read and option.alone is None:
            same = [short for short, full in shorter.items() if full == phrase]
            field = min([*same, field], key=len) if field.count(" ") > 1 else field
        by_field.setdefault("unposted" if field == "posted" else field, {})[_value(option)] = None
    listed = [f"{field} {'/'.join(values)}".strip() for field, values in by_field.items()]
    further = {str(sets): word for word, sets in reversed(list(verb.words.items())) if sets}
    said = {str({field.replace(" ", "_"): True}) for field in listed}
    return listed + [word for sets, word in reversed(further.items()) if sets not in said]


def _value(option: Option) -> str:
    if option.alone is None:
        return "N" if option.numeric else "VALUE"
    return "" if option.alone is True else spoken(str(option.alone))


def _example(verb: Verb) -> str:
    return f"{verb.name} {verb.example}".strip()


VERBS = (
    Verb(
        "help",
        "{command:text}?",
        "jump",
        "The commands, or one command's options.",
        explain,
        aliases=("?", "commands"),
        turn="discard",
    ),
)

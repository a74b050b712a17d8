"""`help`: the commands, or one command's options under the campaign's rules."""

from astrogate.common.text import fold, series, spoken
from astrogate.schemas.rule_fields import rule_fields
from astrogate.views.cards.card import Card, private
from service.chat.calls import Answer, TurnCall
from service.chat.parsing.grammar import Command, Grammar, Slot, Verb
from service.chat.parsing.options import SHORTHANDS, Option
from service.chat.parsing.slots import KINDS
from service.chat.parsing.words import NotUnderstood

FIRST_STEPS = ("quote", "jump", "status", "advance")


def explain(call: TurnCall, command: Command) -> Answer:
    grammar, word = command.grammar, fold(command.fields.get("command", "")).rstrip("?.")
    if not word or word in ("me", "commands"):
        return {}, [private(call.viewer, _overview(call, grammar))]
    verb = grammar.by_word.get(word) or grammar.nearest(word.split()[0])
    if not verb:
        raise NotUnderstood(f"“{word}” is not a command.", "help")
    facts = (
        ("Form", " ".join((verb.name, *map(_usage, verb.slots)))),
        ("Example", _example(verb)),
        ("Options", ", ".join(_options(verb, call.rules))),
        ("Also typed", series(verb.aliases, "or")),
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


def _usage(slot: Slot) -> str:
    kind = KINDS[slot.kind]
    keyword = "" if slot.field == "ship" and slot.positional else "".join(slot.keywords[:1])
    usage = f"{keyword} {kind.placeholder}{'S' if kind.many else ''}".strip()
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
        aliases=("?",),
        turn="discard",
    ),
)

"""No name or text swallows an option: over the whole table, each has its effect or is refused."""

from functools import reduce

import pytest

from astrogate.campaign.records.viewer import GM
from astrogate.errors import Refusal
from service.chat.commands.table import GRAMMAR
from service.chat.parsing.grammar import Command
from service.chat.parsing.names import Names
from service.chat.parsing.options import SYNONYMS
from service.chat.parsing.reading import read
from service.chat.parsing.slots import KINDS
from service.chat.parsing.words import Words

# By a kind's placeholder: a name that is known, and one that is not.
VALUES = {
    "SHIP": ("Falcon", "falc"),
    "PLACE": ("Naboo", "far rock"),
    "NAME": ("Quiet Rock", "quiet rock"),
    "SQUARE": ("R-16", "r16"),
    "MODEL": ("YT-1300", "Falcon"),
    "GROUP": ("Rebels", "rebels"),
    "TIME": ("day 5", "tomorrow"),
    "NUMBER": ("60", "x60"),
    "TEXT": ("Pay Jabba", "pay jabba"),
    "COMMAND": ("jump Falcon to Naboo", "remind pay jabba"),
}
OF_A_KIND = {
    "sector": ("Arkanis", "tamber"),
    "region": ("Outer Rim", "the reach"),
    "area": ("Arkanis", "tamber sector"),
    "period": ("week", "3 days"),
}
AMOUNTS = ("15", "x2", "4D", "2 days", "Day 120, 2 ABY", "Inner Rim 50")


def options_of(verb, rules):
    """As typed: every phrase of one word, and for each field one more."""
    options = verb.options(rules)
    phrases = {option.path: phrase for phrase, option in options.offered.items()}
    short = [phrase for phrase in options.offered if " " not in phrase]
    for phrase in sorted({*phrases.values(), *short, *SYNONYMS[0], *SYNONYMS[1]}):
        for text in (phrase, *(f"{phrase} {amount}" for amount in AMOUNTS)):
            words = Words(text)
            if (match := options.match(words, 0)) and match.end == words.count and match.path:
                yield text, match
                break


def lines_of(verb):
    """For each slot and value: the words up to its end, and the required slots after it."""
    for slot in verb.slots:
        for style in (0, 1):
            given = [it for it in verb.slots if it.required or it is slot]
            typed = [
                f"{''.join(it.keywords[:1])} {value_for(it)[style if it is slot else 0]}"
                for it in given
            ]
            cut = given.index(slot) + 1
            yield " ".join([verb.name, *typed[:cut]]), " ".join(typed[cut:])
            later = [it for it in verb.slots[1:2] if slot.kind.startswith("new_")]
            for it in later:
                yield f"{verb.name} {typed[0]}", f"{it.keywords[0]} {value_for(it)[0]}"


def value_for(slot):
    return OF_A_KIND.get(slot.kind) or VALUES[KINDS[slot.kind].placeholder]


def parsed(text, names):
    try:
        return read(GRAMMAR, Words(text), names, {})
    except Refusal:
        return None


def slots_of(command):
    fields = {slot.field: command.fields.get(slot.field) for slot in command.verb.slots}
    return {key: slots_of(it) if isinstance(it, Command) else it for key, it in fields.items()}


@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_an_option_after_any_slot_has_its_effect_or_is_refused(new_table, rules):
    table = new_table(rules)
    table.add_ship(party=True)
    names, swallowed, effects = Names(table.send.turn(table), GM), [], 0
    for verb in GRAMMAR.verbs.values():
        options = list(options_of(verb, rules))
        for head, tail in lines_of(verb) if options else ():
            plain = parsed(f"{head} {tail}", names)
            for typed, match in options if plain else ():
                if not (command := parsed(text := f"{head} {typed} {tail}", names)):
                    continue
                # Its effect may be to make it another command, as in `cancel spice reminder`.
                if command.verb is not plain.verb:
                    continue
                # A GM's note is secret anyway, so that word may stay in it.
                fields = {"audience": "gm"} | command.fields.get("order", command).fields
                fields |= command.fields
                got = reduce(lambda it, key: it.get(key, {}), match.path, fields)
                is_usual = verb.takes_text and match.value == plain.fields.get("audience", "gm")
                if got != match.value or (slots_of(command) != slots_of(plain) and not is_usual):
                    swallowed.append(text)
                effects += 1
    assert swallowed == []
    assert effects > 2000


def test_every_command_that_has_a_secret_takes_every_word_for_it():
    for verb in GRAMMAR.verbs.values():
        for row in SYNONYMS:
            matches = [verb.options("d6").match(Words(phrase), 0) for phrase in row]
            assert len({match and match[:2] for match in matches}) == 1, (verb.name, row)

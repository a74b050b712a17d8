"""Every chat command. `parsing/grammar.py` explains a row."""

from service.chat.commands import (
    agenda,
    ambushes,
    amendments,
    carriers,
    clock,
    groups,
    help,
    lookups,
    maps,
    navigation,
    notes,
    repairs,
    reports,
    rules,
    ships,
    travel,
)
from service.chat.parsing.grammar import Grammar

GRAMMAR = Grammar(
    *travel.VERBS,
    *repairs.VERBS,
    *navigation.VERBS,
    *agenda.VERBS,
    *notes.VERBS,
    *carriers.VERBS,
    *ambushes.VERBS,
    *reports.VERBS,
    *lookups.VERBS,
    *ships.VERBS,
    *groups.VERBS,
    *amendments.VERBS,
    *maps.VERBS,
    *rules.VERBS,
    *clock.VERBS,
    *help.VERBS,
)

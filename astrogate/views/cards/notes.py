"""The cards of notes and tables."""

from collections.abc import Sequence

from astrogate.common.text import count
from astrogate.views.cards.card import Card, Fact
from astrogate.views.notes import NoteView, TableInBriefView, TableView, label_of, row_label
from astrogate.views.words import as_sentence

MOST_NOTES = 20
MOST_ROWS = 20
WHOSE = {"gm": "Only the GM reads it.", "crew": "The crew and the GM read it."}


def _facts(notes: Sequence[NoteView], prefix: str = "") -> tuple[Fact, ...]:
    """A fact for each thing. Each note is a sentence of it, so the GM's card has only the rest."""
    texts: dict[str, tuple[str, ...]] = {}
    for note in notes:
        label = prefix + label_of(note["about"])
        texts[label] = (*texts.get(label, ()), as_sentence(note["text"]))
    return tuple(texts.items())


def with_notes(card: Card, notes: Sequence[NoteView]) -> Card:
    """The card with the first notes of each audience, so that no secret one moves a shared one."""
    secret = [each for each in notes if each["audience"] == "gm"][:MOST_NOTES]
    shared = [each for each in notes if each["audience"] != "gm"][:MOST_NOTES]
    return card._replace(facts=card.facts + _facts(shared + secret, "Notes, "))


def note_card(title: str, note: NoteView) -> Card:
    whose = WHOSE.get(note["audience"], "The players read it.")
    return Card(title, (whose, "It shows once.") if note["once"] else whose, _facts([note]))


def notes_card(notes: Sequence[NoteView], has_more: bool) -> Card:
    more = "The console's Notes tab has the rest." if has_more else ""
    return Card("Notes", more if notes else "There are no notes.", _facts(notes))


def table_card(table: TableView) -> Card:
    rows = table["rows"]
    more = f"These are the first {MOST_ROWS}." if rows[MOST_ROWS:] else ""
    facts = tuple((row_label(row), row["text"]) for row in rows[:MOST_ROWS])
    return Card(table["name"], (table["summary"], more) if more else table["summary"], facts)


def tables_card(tables: Sequence[TableInBriefView]) -> Card:
    facts = tuple(
        (it["name"], f"{count(it['row_count'], 'row')}, {it['dice'] or 'by weight'}")
        for it in tables
    )
    return Card("Tables", "" if facts else "There are no tables.", facts)

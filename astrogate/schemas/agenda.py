"""Requests about the agenda."""

from functools import cache

from astrogate import limits
from astrogate.common.text import fold
from astrogate.schemas.fields import Fields, choice, duration, name, text
from astrogate.schemas.forms import Form, group
from astrogate.schemas.jumps import accept_risk_field, jump_form
from astrogate.schemas.places import off_map_field, place
from astrogate.schemas.plans import voyage_form
from astrogate.schemas.rule_fields import form_for
from astrogate.schemas.times import game_time


def _read_note(typed: str) -> str | None:
    """On one line, so that it cannot pass for a line of a card or of the recap."""
    note = " ".join(typed.split())
    return note if fold(note) and note.replace("\u200d", "").isprintable() else None


def _entry_fields(rules: str) -> Fields:
    note = f"text of 1 to {limits.NOTE_LENGTH} printable characters"
    return {
        "at": game_time("When it is due: a date, or a game time."),
        "in": duration("Or how long from now.", rolled=True),
        "every": duration("It repeats this often: at least an hour.", allow_none=True),
        "until": game_time("The last time at which it may repeat.", allow_none=True),
        "note": text("What to be reminded of.", note, _read_note, longest=limits.NOTE_LENGTH),
        "audience": choice("Who hears of a note. Default: `gm` for the GM's.", ("gm", "players")),
        "ship": name("With `place`, makes the note a deadline for this ship.", allow_none=True),
        "place": place(
            "Where that ship is due. Another ship stands for where it is now.", allow_none=True
        ),
        **off_map_field(),
        "jump": group("The body for POST /v1/jumps, to be ordered then.", jump_form(rules)),
        "voyage": group("The body for POST /v1/voyages, to be ordered then.", voyage_form(rules)),
        **accept_risk_field(),
    }


@cache
def entry_form(rules: str) -> Form:
    return form_for(rules, "AgendaEntry", _entry_fields)

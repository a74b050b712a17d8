"""A refusal as a card, with its fix in the words of chat."""

import re

from astrogate.common.text import spoken
from astrogate.errors import Refusal
from astrogate.views.cards.card import Card
from astrogate.views.words import without_marks

_FIELD = re.compile(r"[a-z_]+(?:/\w+)*(?::? .+)?")


def refusal_card(refusal: Refusal) -> Card:
    text = without_marks(refusal.in_words_of("chat", _option))
    return Card("Astrogate", text, actions=refusal.fix.actions)


def _option(field: str) -> str:
    """A command takes each field of its route as it is spoken: `origin/region`, origin region."""
    return spoken(field).replace("/", " ") if _FIELD.fullmatch(field) else field

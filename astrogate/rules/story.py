"""The placeholders with which a beat's text speaks of its ship. A narrator fills them in.

`$Ship` and `$ship` stand for the ship, and on a convoy's jump for all that go with it. `$Leader`
begins a sentence about the leading ship alone.
"""

import re

_PLACEHOLDERS = {"The ship": "$Ship", "the ship": "$ship", "The ship's": "$Leader's"}


def as_template(text: str) -> str:
    """A text of format 1 or 2, which said "the ship", with placeholders."""
    return re.sub(r"\bThe ship's|\b[Tt]he ship\b", lambda found: _PLACEHOLDERS[found[0]], text)

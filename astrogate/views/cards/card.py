"""A card: a title, facts and sentences, all plain text until a format writes them out."""

from itertools import chain
from typing import Literal, NamedTuple

from astrogate.campaign.records.viewer import Viewer
from astrogate.common.commands import Action
from astrogate.views.common import RollView
from astrogate.views.words import Text, each_sentence, not_said, sentences

Audience = Literal["players", "gm", "sender"]
Fact = tuple[str, Text]


class Card(NamedTuple):
    title: str
    text: Text = ""
    facts: tuple[Fact, ...] = ()
    rolls: tuple[RollView, ...] = ()
    """Those whose moment this is, for a chat that shows dice."""
    actions: tuple[Action, ...] = ()
    """The commands that would usually come next."""
    date: str = ""
    working: tuple[str, ...] = ()
    """How its figures come about. A chat that can fold text away shows it folded."""
    why: str = ""
    """The command that gives the working, for the other chats."""

    @property
    def words(self) -> int:
        return len(sentences(self.title, self.text, *chain(*self.facts)).split())

    def says_the_same_as(self, other: "Card") -> bool:
        return self.title == other.title and not self.without(other) and not other.without(self)

    def without(self, public: "Card") -> "Card | None":
        """The facts and sentences that the public card lacks, if there are any."""
        known = {(label, part) for label, value in public.facts for part in each_sentence(value)}
        facts = (
            (label, tuple(part for part in each_sentence(value) if (label, part) not in known))
            for label, value in self.facts
        )
        rest = self._replace(
            text=not_said(self.text, public.text),
            facts=tuple((label, value) for label, value in facts if value),
            rolls=tuple(roll for roll in self.rolls if not _is_among(roll, public.rolls)),
            actions=tuple(action for action in self.actions if action not in public.actions),
            working=not_said(self.working, public.working),
            why="" if public.why else self.why,
        )
        return rest if rest.text or rest.facts else None


class Message(NamedTuple):
    audience: Audience
    card: Card
    event: str | None = None
    """The id of the event that it tells of, or of one of them."""


def _is_among(roll: RollView, shown: tuple[RollView, ...]) -> bool:
    return any(
        "faces" in each and (each["name"], each["total"]) == (roll["name"], roll["total"])
        for each in shown
    )


def private(viewer: Viewer, card: Card, event: str | None = None) -> Message:
    return Message("gm" if viewer.is_gm else "sender", card, event)


def split(viewer: Viewer, own: Card, public: Card | None) -> list[Message]:
    """Address the viewer's card, and the one made from the players' view of the same thing."""
    # A token that crews ships of its own may know less than the players do, as well as more.
    if not public or not (viewer.is_gm or public.says_the_same_as(own)):
        return [private(viewer, own)]
    rest = own.without(public)
    return [Message("players", public), *([Message("gm", rest)] if rest else [])]

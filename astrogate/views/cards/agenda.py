"""The cards of the agenda and of the recap."""

from collections.abc import Sequence

from astrogate.campaign.core.turn import Turn
from astrogate.common.commands import Action, quoted
from astrogate.views.agenda import AgendaItemView
from astrogate.views.cards.card import Card
from astrogate.views.recap import RecapView
from astrogate.views.words import rough_date


def entry_card(title: str, entry: AgendaItemView) -> Card:
    actions = [Action("Take it off", f"unschedule {entry['id']}")]
    if entry["note"] and entry["audience"] == "gm":
        actions.insert(0, Action("Tell the players", f"share {entry['id']}"))
    return Card(title, entry["summary"], (("When", entry["date"]),), actions=tuple(actions))


def agenda_card(turn: Turn, items: Sequence[AgendaItemView], has_more: bool) -> Card:
    facts = tuple((rough_date(turn, item["at"]), item["summary"]) for item in items)
    note = "More comes after that." if has_more else "" if facts else "Nothing is coming."
    return Card("What is coming", note, facts)


def recap_card(turn: Turn, recap: RecapView, ship: str | None = None) -> Card:
    facts = tuple((day["date"], tuple(day["lines"])) for day in recap["days"])
    card = Card(recap["title"], recap["note"], facts)
    if recap["next"] is None:
        return card
    whose = f" {quoted(ship)}" if ship else ""
    label = "Read on" if recap["next"] else "From the start"
    return card._replace(actions=(Action(label, f"recap{whose} since {turn.date(recap['next'])}"),))

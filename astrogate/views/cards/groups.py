"""The cards of groups, which only the GM gets."""

from astrogate import defaults
from astrogate.common.text import count
from astrogate.views.cards.card import Card
from astrogate.views.groups import GroupStatusView, GroupView
from astrogate.views.words import some_of


def group_card(group: GroupStatusView, note: str = "") -> Card:
    """Ships that stand alike share a line, and those that are overdue come first."""
    alike: dict[str, list[str]] = {}
    for member in sorted(group["members"], key=lambda each: not each["overdue"]):
        alike.setdefault(member["summary"] + ", hidden" * member["hidden"], []).append(
            member["ship"]
        )
    lines = [(some_of(ships), standing) for standing, ships in alike.items()]
    rest = [ship for ships in list(alike.values())[defaults.DIGEST_LINES :] for ship in ships]
    more = f"Also in it: {some_of(rest)}." if rest else ""
    text = tuple(filter(None, (note, group["summary"], more)))
    return Card(group["name"], text, tuple(lines[: defaults.DIGEST_LINES]))


def groups_card(groups: list[GroupView]) -> Card:
    if not groups:
        return Card("Groups", "There are none. “group NAME: SHIP, SHIP” makes one.")
    shown, rest = groups[: defaults.DIGEST_LINES], groups[defaults.DIGEST_LINES :]
    more = f"And {count(len(rest), 'more group')}." if rest else ""
    return Card("Groups", more, tuple((it["name"], some_of(it["ships"])) for it in shown))

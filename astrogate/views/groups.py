"""A group, and who of it has arrived. Only the GM sees groups."""

from typing import Annotated, TypedDict

from astrogate.campaign.activities.sublight import spot_now
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.group import Group, GroupMember
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM
from astrogate.campaign.world.courses import as_mapped
from astrogate.campaign.world.groups import Standing, ships_of, standing_of
from astrogate.campaign.world.maps import galaxy_for
from astrogate.common.text import count
from astrogate.common.types import doc
from astrogate.views.common import PlaceView, Summary, place_view
from astrogate.views.words import at_place, rough_date, rough_duration, sentences, some_of


class GroupView(TypedDict):
    name: str
    ships: list[str]
    to: Annotated[PlaceView | None, doc("Where it was last sent.")]


class GroupMemberView(TypedDict):
    ship: str
    location: Annotated[PlaceView | None, doc("Null in hyperspace.")]
    hidden: bool
    status: Annotated[Standing, doc("How it stands with regard to the group's `to`.")]
    due_at: Annotated[int | None, doc("The order's `arrive_by`, or else its plotted arrival.")]
    overdue: bool
    summary: Summary


class GroupStatusView(GroupView):
    members: list[GroupMemberView]
    summary: Summary


def group_view(group: Group, turn: Turn) -> GroupView:
    goal = group.sent_to and as_mapped(galaxy_for(turn, GM), group.sent_to)
    return {"name": group.name, "ships": group.ships, "to": place_view(goal)}


def group_status_view(group: Group, turn: Turn) -> GroupStatusView:
    pairs = zip(group.members, ships_of(turn, group.members), strict=True)
    members = [_member_view(turn, group, member, ship) for member, ship in pairs]
    return {
        **group_view(group, turn),
        "members": members,
        "summary": _summary(turn, group, members),
    }


def _member_view(turn: Turn, group: Group, member: GroupMember, ship: Ship) -> GroupMemberView:
    status = standing_of(turn, group, member, ship)
    location = ship.location and as_mapped(galaxy_for(turn, GM), ship.location)
    where = at_place(turn, location) if location else "in hyperspace"
    hours = spot_now(turn, ship).hours
    out = f", {count(hours, 'sublight hour')} out" if hours else ""
    where += out
    due = member.due if status in ("under_way", "stopped") else None
    late = turn.now - due if due is not None and turn.now > due else 0
    timing = f"{rough_duration(late)} overdue" if late else f"due {rough_date(turn, due or 0)}"
    summaries: dict[Standing, str] = {
        "arrived": f"Arrived{out}",
        "left_again": f"Arrived, and now {where}",
        "under_way": f"On the way, {where}, {timing}",
        "stopped": f"Stopped {where}, {timing}",
        "not_sent": where[0].upper() + where[1:],
        "destroyed": f"Destroyed {where}",
    }
    return {
        "ship": ship.name,
        "location": place_view(location),
        "hidden": ship.hidden,
        "status": status,
        "due_at": member.due,
        "overdue": late > 0,
        "summary": summaries[status],
    }


def _summary(turn: Turn, group: Group, members: list[GroupMemberView]) -> str:
    sent = [each for each in members if each["due_at"] is not None]
    if not (group.sent_to and sent):
        return f"{count(len(members), 'ship')}."
    arrived = sum(each["status"] in ("arrived", "left_again") for each in sent)
    overdue = [each["ship"] for each in sent if each["overdue"]]
    return sentences(
        f"{arrived} of {count(len(sent), 'ship')} {'has' if arrived == 1 else 'have'} arrived "
        f"{at_place(turn, group.sent_to)}.",
        f"{some_of(overdue)} {'are' if overdue[1:] else 'is'} overdue." if overdue else "",
    )

"""Finding a group, which only the GM can, and how each of its ships stands."""

from collections.abc import Iterable
from typing import Literal

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.group import GROUPS, Group, GroupMember
from astrogate.campaign.records.jump import departures
from astrogate.campaign.records.record import Record, position
from astrogate.campaign.records.ship import Ship, stays
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world.carriers import outermost
from astrogate.common.matching import alike
from astrogate.common.text import fold
from astrogate.errors import Conflict, NotFound, Slip, listed_at

Standing = Literal["arrived", "left_again", "under_way", "stopped", "not_sent", "destroyed"]


def all_groups(turn: Turn) -> list[Group]:
    return list(turn.scan(Group, GROUPS, page=limits.GROUPS + 1)) if turn.campaign.groups else []


def group_called(turn: Turn, viewer: Viewer, name: str) -> Group | None:
    return turn.get(Group, fold(name)) if viewer.is_gm and turn.campaign.groups else None


def named_group(turn: Turn, name: str) -> Group:
    if group := turn.get(Group, fold(name)):
        return group
    close = alike(name, (each.name for each in all_groups(turn)), 3)
    raise NotFound(
        f"There is no group named {name}.",
        fix=None if close else listed_at("/v1/groups", "groups"),
        slip=Slip(name, close),
        code="no_such_group",
    )


def check_is_no_group(turn: Turn, name: str) -> None:
    """Refuse a group's name as a ship's new name. One name cannot stand for both."""
    if turn.campaign.groups and (group := turn.get(Group, fold(name))):
        raise Conflict(f"There is a group named {group.name}. Use another name.", code="name_taken")


def with_groups_opened(turn: Turn, names: list[str], besides: str = "") -> list[str]:
    """A list of ships with each group's members in its place, but for those that it has already."""
    if not turn.campaign.groups:
        return names
    turn.prefetch(Group.address_for(fold(name)) for name in names)
    listed = {fold(name) for name in (*names, besides)}
    opened = []
    for name in names:
        group = turn.get(Group, fold(name))
        new = [member for member in group.members if member.key not in listed] if group else []
        listed.update(member.key for member in new)
        opened += [member.ship for member in new] if group else [name]
    return opened


def ships_of(turn: Turn, members: Iterable[GroupMember]) -> list[Ship]:
    return turn.ships(member.key for member in members)


def standing_of(turn: Turn, group: Group, member: GroupMember, ship: Ship) -> Standing:
    if turn.rules.destroyed(ship.vessel):
        return "destroyed"
    if member.due is None or not group.sent_to:
        return "not_sent"
    flying = outermost(turn, ship)
    if ship.is_at(group.sent_to):
        return "under_way" if ship.sublight_hours and flying.standing_order else "arrived"
    since = position(group.sent_seq)
    # A ship that is moved with its carrier has no stay of its own.
    left_by = (departures(ship.ship_id, group.sent_to), stays(flying.ship_id, group.sent_to))
    if any(turn.first(Record, index, since) for index in left_by):
        return "left_again"
    return "under_way" if flying.activity or flying.standing_order else "stopped"

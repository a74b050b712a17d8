"""Groups of ships. Only the GM knows of them."""

from typing import cast

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.gm import groups, likeness
from astrogate.campaign.order_types import GroupOrder
from astrogate.campaign.world.groups import all_groups, named_group
from astrogate.schemas.groups import GROUP_FORM, group_edit_form, group_jump_form, scattering_form
from astrogate.views.groups import GroupStatusView, GroupView, group_status_view, group_view
from service.api.calls import Call
from service.api.listing import LIST_QUERY, Page, key_after, key_cursor, page
from service.api.routing import route

PATH = "/v1/groups/{name}"
SENDING = {"to": "Corellia"}


@route("GET", "/v1/groups", "gm", {200: Page[GroupView]}, query=LIST_QUERY)
def list_groups(call: Call) -> Page[GroupView]:
    """List the groups, by name."""

    def look(turn: Turn) -> Page[GroupView]:
        after = key_after(call)
        later = (group for group in all_groups(turn) if group.key > after)
        return page(call, later, lambda it: group_view(it, turn), lambda it: key_cursor(it.key))

    return call.read(look)


@route(
    "PUT",
    PATH,
    "gm",
    {201: GroupStatusView, 200: GroupStatusView},
    body=GROUP_FORM,
    keyed=True,
    example={"ships": ["Falcon"]},
)
def put_group(call: Call) -> tuple[GroupStatusView, int]:
    """Make a group, or replace its list of ships.

    In the GM's requests its name then stands for its ships, in any list of ships.
    """

    def decide(turn: Turn) -> tuple[GroupStatusView, int]:
        group, new = groups.put_group(turn, call.path["name"], call.body["ships"])
        return group_status_view(group, turn), 201 if new else 200

    shown, status = call.act(decide)
    return shown, status


@route("GET", PATH, "gm", {200: GroupStatusView})
def get_group(call: Call) -> GroupStatusView:
    """One group, with who has arrived and who is overdue."""
    return call.read(lambda turn: group_status_view(named_group(turn, call.path["name"]), turn))


@route("DELETE", PATH, "gm", {204: None}, keyed=True)
def delete_group(call: Call) -> None:
    """Delete a group. Its ships stay."""
    call.act(lambda turn: groups.delete_group(turn, call.path["name"]))


@route(
    "PATCH",
    f"{PATH}/ships",
    "gm",
    {200: GroupStatusView},
    body=group_edit_form,
    keyed=True,
    example={"hidden": False},
)
def edit_group_ships(call: Call) -> GroupStatusView:
    """Change some fields of every ship of a group, as one step."""

    def decide(turn: Turn) -> GroupStatusView:
        edit, _ = likeness.with_likeness(turn, call.body)
        return group_status_view(groups.edit_ships(turn, call.path["name"], edit), turn)

    return call.act(decide)


@route("POST", f"{PATH}/jumps", "gm", {201: GroupStatusView}, body=group_jump_form, example=SENDING)
def jump_group(call: Call) -> GroupStatusView:
    """Send a group to a place in one jump.

    The ships at each place go as a convoy behind the one with the best chance. Wrecks, and ships
    that are there already, stay. If any other cannot go, none does.
    """
    name, order = call.path["name"], GroupOrder.of(call.body)
    return call.act(lambda turn: group_status_view(groups.jump(turn, name, order), turn))


@route(
    "POST", f"{PATH}/voyages", "gm", {201: GroupStatusView}, body=scattering_form, example=SENDING
)
def scatter_group(call: Call) -> GroupStatusView:
    """Send each ship of a group to a place on a voyage of its own.

    Wrecks, and ships that are there already, stay. If any other cannot go, none does.
    """
    if first := call.first_reply():
        return cast(GroupStatusView, first)
    name, order = call.path["name"], GroupOrder.of(call.body)
    planned = groups.plan_each(call.read(lambda turn: groups.trips(turn, name, order)))
    call.refresh()
    return call.act(
        lambda turn: group_status_view(groups.scatter(turn, name, order, planned), turn)
    )

"""A campaign's settings, clock and tokens."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec.structs import asdict

from astrogate.campaign.core import undo
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.event import ClockChange, Event
from astrogate.campaign.records.viewer import Viewer
from astrogate.common.types import Json, doc, one_of
from astrogate.rules import RULE_SETS
from astrogate.views.common import event_content
from astrogate.views.quota import quota_warning
from astrogate.views.undo import undo_warning
from astrogate.views.words import rough_duration

Role = Literal["gm", "player"]


class NamedCampaign(TypedDict):
    id: str
    name: str
    rules: Annotated[str, one_of(RULE_SETS)]


class CampaignView(NamedCampaign):
    house_rules: Annotated[Json, doc("All of them, with durations in seconds.")]
    role: Annotated[Role, doc("The role of the token that asked.")]
    seed: NotRequired[Annotated[str, doc("For the GM.")]]
    bytes: NotRequired[Annotated[int, doc("For the GM: how much of its quota the campaign uses.")]]
    quota_bytes: NotRequired[Annotated[int, doc("For the GM: the quota, or 0 if there is none.")]]
    warning: NotRequired[Annotated[str, doc("For the GM, once 80% of the quota is used.")]]


class ClockView(TypedDict):
    now: Annotated[int, doc("Seconds from the campaign's start.")]
    date: Annotated[str, doc("The same in the campaign's calendar.")]
    rate: Annotated[float, doc("Game seconds a real second.")]
    undo: NotRequired[Annotated[str | None, doc("For the GM: what undo would take back.")]]
    undo_warning: NotRequired[
        Annotated[str, doc("For the GM: the time that undo would rewind too.")]
    ]


class ClockChangeView(TypedDict):
    now: int
    rate: float


class TokenView(TypedDict):
    id: str
    role: Role
    ships: Sequence[str]
    label: str | None
    spectator: NotRequired[Annotated[bool, doc("True if it crews no ship.")]]


def campaign_view(campaign_id: str, turn: Turn, viewer: Viewer, quota_bytes: int) -> CampaignView:
    campaign = turn.campaign
    house = asdict(campaign.house)
    own = house.pop("own")
    shown: CampaignView = {
        "id": campaign_id,
        "name": campaign.name,
        "rules": campaign.rules,
        "house_rules": house | turn.rules.house_defaults | own,
        "role": viewer.role,
    }
    if viewer.is_gm:
        shown |= {"seed": campaign.seed, "bytes": turn.head.used_bytes, "quota_bytes": quota_bytes}
        if warning := quota_warning(turn.head.used_bytes, quota_bytes):
            shown["warning"] = warning
    return shown


def clock_view(turn: Turn, viewer: Viewer) -> ClockView:
    shown: ClockView = {"now": turn.now, "date": turn.date(turn.now), "rate": turn.head.clock.rate}
    if viewer.is_gm:
        step = undo.latest_step(turn)
        shown["undo"] = step.label if step else None
        if warning := undo_warning(turn):
            shown["undo_warning"] = warning
    return shown


def token_view(token: Viewer) -> TokenView:
    shown: TokenView = {
        "id": token.id,
        "role": token.role,
        "ships": token.ships,
        "label": token.label,
    }
    return shown | {"spectator": True} if token.spectator else shown


@event_content.register
def _(change: ClockChange, event: Event, turn: Turn, viewer: Viewer) -> tuple[str, ClockChangeView]:
    if change.undone:
        summary = f"The GM takes back {change.undone if viewer.is_gm else 'the last step'}."
        if change.passed:
            summary += f" The clock goes back {rough_duration(-change.passed)}."
    elif change.passed:
        summary = f"The clock moves on by {rough_duration(change.passed)}."
    elif change.rate:
        summary = f"The clock runs at {change.rate:,g} times real time."
    else:
        summary = "The clock is paused."
    return summary, {"now": event.at, "rate": change.rate}

"""A campaign's settings, clock and tokens, with the GM's warnings about its quota and undo."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec.structs import asdict

from astrogate import limits
from astrogate.campaign.core import undo
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.event import ClockChange, Event, QuotaUse, UndoPart
from astrogate.campaign.records.event_types import EVENT_TYPES
from astrogate.campaign.records.record import decode
from astrogate.campaign.records.viewer import GM, Viewer
from astrogate.campaign.world import feed
from astrogate.common.durations import spoken_duration
from astrogate.common.text import series
from astrogate.common.types import Json, doc, one_of
from astrogate.rules import RULE_SETS
from astrogate.views.common import event_content
from astrogate.views.words import rough_duration

EVENTS_LOOKED_AT = 50
EVENTS_NAMED = 3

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
    elif change.rate == 1:
        summary = "The clock runs in real time."
    elif change.rate:
        summary = f"The clock runs at {change.rate:,g} times real time."
    else:
        summary = "The clock is paused."
    return summary, {"now": event.at, "rate": change.rate}


class QuotaUseView(TypedDict):
    bytes: int
    quota_bytes: int


def quota_warning(used_bytes: int, quota_bytes: int) -> str | None:
    if not 0 < quota_bytes * limits.QUOTA_WARNING < used_bytes:
        return None
    state = f"The campaign has used {used_bytes * 100 // quota_bytes}% of its storage"
    if used_bytes > quota_bytes:
        state += ", so it takes no orders and its clock does not run."
    else:
        state += f". The players' orders stop at {limits.QUOTA_FOR_PLAYERS:.0%}, and yours at 100%."
    return f"{state} To make room, download it without history and import that as a new campaign."


@event_content.register
def _(use: QuotaUse, event: Event, turn: Turn, viewer: Viewer) -> tuple[str, QuotaUseView]:
    summary = quota_warning(use.bytes, use.quota_bytes) or ""
    return summary, {"bytes": use.bytes, "quota_bytes": use.quota_bytes}


def undo_warning(turn: Turn) -> str | None:
    """Says how much time an undo would also take back, if the clock has run since the step."""
    step = undo.latest_step(turn)
    if not step or step.now == turn.now or _is_one_advance(turn, step):
        return None
    passed = spoken_duration(turn.now - step.now)
    warning = f"That also turns the clock back {passed}, to {turn.date(step.now)}, and pauses it."
    if happened := _happened_since(turn, step):
        named = happened[:EVENTS_NAMED] + ["more"] * (len(happened) > EVENTS_NAMED)
        warning += f" What happened meanwhile is taken back too: {series(named)}."
    return warning


def _is_one_advance(turn: Turn, step: UndoPart) -> bool:
    """Whether the step is the advance that passed all of that time, as its label then says."""
    if pending := turn.head.clock.advance:
        return pending.start == step.now
    end = None if step.events is None else feed.end_of_advance(turn, step.events)
    change = decode(end.kind, end.subject) if end else None
    return isinstance(change, ClockChange) and change.passed == turn.now - step.now


def _happened_since(turn: Turn, step: UndoPart) -> list[str]:
    """The titles of the notable events since the step, the latest first."""
    happened = []
    for event in reversed(feed.latest_events(turn, GM, EVENTS_LOOKED_AT)):
        kind = EVENT_TYPES[event.type]
        matters = not kind.routine and kind.tone != "quiet" and not feed.is_undone(turn, event)
        if matters and event.at > step.now:
            ship = getattr(decode(event.kind, event.subject), "ship", None)
            happened.append(kind.title.lower() + (f" ({ship})" if ship else ""))
    return happened

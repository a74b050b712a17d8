"""A pursuit. Its quarry's crew learns of it only by being caught, and never how it was flown."""

from typing import Annotated, TypedDict

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.activity import Pursuit
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.viewer import Viewer
from astrogate.common.text import percent
from astrogate.common.types import Json, doc, one_of
from astrogate.views.common import Summary, view

STATES = {
    "following": "{ship} is on the trail of {quarry}.",
    "waiting": "{ship} is still after {quarry}, and has to wait where it is.",
    "tailing": "{ship} is tailing {quarry}, and follows when it leaves.",
    "caught": "{ship} has caught up with {quarry}.",
    "lost": "{ship} has lost {quarry}",
    "called_off": "{ship} has stopped pursuing {quarry}",
}
REASONS = {
    "quarry_misjumped": "the quarry came out somewhere else",
    "misjumped": "it misjumped, and never had the route",
    "cannot_repair": "its drive cannot be repaired",
    "cannot_follow": "it cannot make the next jump",
    "too_risky": "its next jump is too risky",
    "trail_cold": "the trail is cold",
    "beacon_removed": "its beacon has gone silent",
    "trail_voided": "the jump that it followed is void",
    "kept_for_gm": "the campaign is close to its quota, and what is left is kept for the GM",
    "max_legs": "it has flown as many legs as it was ordered to",
    "quarry_gone": "there is no trace of the quarry any more",
    "destroyed": "the pursuer is destroyed",
    "interrupted": "its jump was interrupted",
    "leg_voided": "its jump was voided",
    "repair_called_off": "its repair was called off",
    "ship_deleted": "the pursuer is gone",
}
TooRiskyAt = Annotated[
    float | None, doc("With the reason `too_risky`: that jump's chance of losing a ship.")
]
AcceptedRisk = Annotated[
    float | None, doc("Null leaves it to `confirm_above`. Players are not told the GM's figure.")
]


class PursuitView(TypedDict):
    id: str
    ship: str
    quarry: str
    status: Annotated[str, one_of(STATES)]
    reason: Annotated[str, one_of(REASONS)] | None
    risk: TooRiskyAt
    accept_risk: AcceptedRisk
    next_jump: Annotated[Json | None, doc("With `too_risky`: its `from` and `to`, if known.")]
    tail: Annotated[bool | None, doc("As ordered. Null if it tails while the pursuer is hidden.")]
    max_legs: int | None
    legs: Annotated[list[str], doc("The ids of its jumps.")]
    summary: Summary


def _next_jump(pursuit: Pursuit) -> Json | None:
    leg = pursuit.risky_leg
    return {"from": leg.start.name, "to": leg.end.name} if leg else None


@view.register
def pursuit_view(pursuit: Pursuit, turn: Turn, viewer: Viewer) -> PursuitView:
    own = viewer.crews(pursuit)
    summary = STATES[pursuit.status].format(ship=pursuit.ship, quarry=pursuit.quarry)
    if pursuit.status in ("lost", "called_off"):
        summary += f": {REASONS[pursuit.reason]}." if pursuit.reason else "."
    risk = pursuit.risk if pursuit.reason == "too_risky" else None
    if risk is not None:
        figure = percent(risk) if pursuit.risky_leg else f"at least {percent(risk)}"
        summary += f" The risk of losing it on its next jump is {figure}."
    return {
        "id": turn.public_id(Pursuit, pursuit.serial),
        "ship": pursuit.ship,
        "quarry": pursuit.quarry,
        "status": pursuit.status,
        "reason": pursuit.reason,
        "risk": risk,
        # The GM's figure may be that of a course which the crew does not know.
        "accept_risk": pursuit.accept_risk if viewer.is_gm or (own and not pursuit.by_gm) else None,
        "next_jump": None if risk is None else _next_jump(pursuit),
        "tail": pursuit.tail if own else False,
        "max_legs": pursuit.max_legs if own else None,
        "legs": [turn.public_id(Jump, leg) for leg in pursuit.legs] if own else [],
        "summary": summary,
    }

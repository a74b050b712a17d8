"""Telling of a jump, and taking one back."""

from msgspec.structs import replace

from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.viewer import crew_feeds
from astrogate.campaign.standing import wake
from astrogate.campaign.turn import Turn, call_off
from astrogate.rules.places import Place


def announce(
    turn: Turn, event_type: str, jump: Jump, seen_by: tuple[str, ...] = (), until: int = 0
) -> Jump:
    """The event also tells the beats before `until` that none has told yet."""
    beats = (jump.told, until) if until > jump.told else None
    turn.emit(event_type, _as_shown(jump), crew_feeds(jump), seen_by, beats)
    return replace(jump, told=until) if beats else jump


def _as_shown(jump: Jump) -> Jump:
    """Without what no view shows, since events are most of what a campaign stores."""
    plan = jump.plan
    plot = replace(plan.plot, basis={})
    plan = replace(plan, origin=_named(plan.origin), to=_named(plan.to), plot=plot, course=None)
    unshown = {"replay": None, "due": None, "since": 0, "told": 0, "seen_by": (), "witnesses": ()}
    return replace(jump, plan=plan, landing=jump.landing and _named(jump.landing), **unshown)


def _named(place: Place) -> Place:
    return Place(place.name, place.grid, place.kind)


@call_off.register
def void(jump: Jump, turn: Turn, reason: str | None = None) -> None:
    """The ship is back as it was, and the trace is gone."""
    void_redirect(turn, jump)
    ship = turn.ship_of(jump)
    if jump.redirects:
        turn.put(replace(turn.need(Jump, Jump.address_for(jump.redirects)), redirected_by=None))
    elif jump.left:
        vessel = (jump.replay and jump.replay.unharmed) or ship.vessel
        ship = turn.put(replace(ship, vessel=vessel, location=jump.plan.origin, activity=None))
    else:
        ship = turn.put(replace(ship, activity=None))
    seen_by = jump.trace_feeds if jump.left else ()
    over = replace(
        jump, status="void", due=None, replay=None, redirected_by=None, void_because=reason
    )
    announce(turn, "jump.voided", turn.put(over), seen_by)
    wake(turn, ship)


def void_redirect(turn: Turn, jump: Jump) -> None:
    """A new course that is still being calculated dies with the jump that it would change."""
    if jump.redirected_by:
        redirect = turn.need(Jump, Jump.address_for(jump.redirected_by))
        over = replace(redirect, status="void", due=None, replay=None, void_because="too_late")
        announce(turn, "jump.voided", turn.put(over))

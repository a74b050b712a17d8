"""Adding a jump's events to the feed."""

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.jump import Jump, JumpNotice
from astrogate.campaign.records.viewer import crew_feeds
from astrogate.rules.places import Place


def emit_jump_event(
    turn: Turn, event_type: str, jump: Jump, seen_by: tuple[str, ...] = (), until: int = 0
) -> Jump:
    """Add an event, which also tells the beats before `until` that none has told yet."""
    beats = (jump.told, until) if until > jump.told else None
    # The leader's checks and its damage are no business of the crews that only go along.
    crew = jump.feeds() if event_type.startswith("jump.") else crew_feeds(jump)
    turn.emit(event_type, _as_shown(jump), crew, seen_by, beats)
    return replace(jump, told=until) if beats else jump


def tell_the_gm(turn: Turn, event_type: str, jump: Jump) -> None:
    plotted, succeeds = jump.plotted_course, jump.flight.check.success
    to = _named(plotted.towards or plotted.to)
    turn.emit(event_type, JumpNotice(jump.serial, jump.ship, to, plotted.arrives_at, succeeds))


def _as_shown(jump: Jump) -> Jump:
    """The jump without what no view shows, since events are most of what a campaign stores."""
    plotted = jump.plotted_course
    plot = replace(plotted.plot, basis={})
    plotted = replace(
        plotted, origin=_named(plotted.origin), to=_named(plotted.to), plot=plot, course=None
    )
    unshown = {
        "replay": None,
        "due": None,
        "arrived_seq": 0,
        "told": 0,
        "seen_by": (),
        "witnesses": (),
    }
    return replace(
        jump, plotted_course=plotted, landing=jump.landing and _named(jump.landing), **unshown
    )


def _named(place: Place) -> Place:
    return Place(place.name, place.grid, place.kind, surroundings=place.surroundings)

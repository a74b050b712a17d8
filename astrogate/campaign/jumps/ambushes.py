"""Which field will pull a jump out, and when. Worked out again whenever either of them changes."""

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps.replays import played_out
from astrogate.campaign.records.interdiction import (
    Ambush,
    GravityWell,
    Interdiction,
    interdictions_in,
)
from astrogate.campaign.records.jump import Jump, ambushed_by
from astrogate.campaign.records.riders import ref_to
from astrogate.campaign.records.ship import Ship, ships_at
from astrogate.campaign.records.viewer import crew_feeds
from astrogate.campaign.world.carriers import carried
from astrogate.campaign.world.crossings import Progress
from astrogate.campaign.world.gravity_wells import (
    all_interdictions,
    interdictions_of,
    is_in_gravity_well,
)
from astrogate.campaign.world.standing_orders import wake
from astrogate.campaign.world.visibility import has_crew
from astrogate.rules.contract import EarlyExit, Ending


def real_progress(turn: Turn, jump: Jump) -> Progress:
    return Progress(jump.plotted_course, turn.rules.outcomes.pace(jump.flight))


def seconds_flown(turn: Turn, jump: Jump) -> int:
    """How long the jump has flown. A ship that waits for a roll gets no farther meanwhile."""
    return max(0, min(turn.now - jump.plotted_course.departs_at, jump.flight.stops_after))


def with_ambush(turn: Turn, jump: Jump, since: int | None = None) -> Jump:
    """The jump with the first interdiction that it will meet.

    `since` is how many seconds of the jump are behind it, if that is not up to now.
    """
    if not turn.campaign.interdicted and not jump.ambush:
        return jump
    met = _first_interdiction(turn, jump, seconds_flown(turn, jump) if since is None else since)
    if not met:
        return replace(jump, ambush=None) if jump.ambush else jump
    after, interdiction = met
    return replace(jump, ambush=_ambush(turn, jump, interdiction, after))


def _first_interdiction(turn: Turn, jump: Jump, since: int) -> tuple[int, Interdiction] | None:
    progress = real_progress(turn, jump)
    on_the_line = progress.squares()
    squares = [grid for grid in turn.campaign.interdicted if grid in on_the_line]
    if not squares:
        return None
    flying = {jump.ship_id, *(each.ship_id for each in jump.members)}
    aboard = {each.ship_id for each in jump.carried}
    for grid in sorted(squares, key=on_the_line.__getitem__):
        if (after := _reaches(jump, progress, grid, since)) is not None:
            for interdiction in turn.scan(Interdiction, interdictions_in(grid)):
                if interdiction.takes(flying, aboard):
                    return after, interdiction
    return None


def _reaches(jump: Jump, progress: Progress, grid: str, since: int) -> int | None:
    plotted, until = jump.plotted_course, jump.flight.stops_after
    if grid != plotted.origin.grid:
        return progress.first_second_in(grid, since, until)
    arrives = progress.pace == 1 and until == plotted.plot.travel_seconds
    return until if arrives and grid == plotted.to.grid else None


def _ambush(turn: Turn, jump: Jump, interdiction: Interdiction, after: int) -> Ambush:
    flight = played_out(turn, jump, EarlyExit(after, by_interdiction=True)).flight
    by_the_rules = flight.ending
    assert by_the_rules
    interdictor = turn.ship_called(interdiction.ship)
    hours = interdictor.sublight_hours
    ending = Ending(
        after,
        "interrupted",
        facts=by_the_rules.facts | ({"sublight_hours": hours} if hours else {}),
        distance=dict.fromkeys(by_the_rules.distance),
    )
    by = ref_to(interdictor)
    return Ambush(
        interdiction.serial, by, after, interdiction.place, replace(flight, ending=ending)
    )


def pulled_out(turn: Turn, jump: Jump) -> Jump:
    """The jump at the moment when its ambush strikes, ready to come out."""
    assert jump.ambush
    # The interdictor may have been hidden or shown since.
    by = ref_to(turn.ship_called(jump.ambush.by.ship))
    return replace(jump.as_it_will_go, interdicted_by=by)


def reconsider(turn: Turn, jump: Jump) -> None:
    """Work a jump's ambush out again, when an interdiction is raised or lowered."""
    changed = with_ambush(turn, jump)
    if changed.ambush == jump.ambush:
        return
    if jump.status == "in_hyperspace" or (jump.status == "waiting" and changed.ambush):
        changed = replace(
            changed, due=turn.timer(jump.plotted_course.departs_at + changed.next_moment)
        )
    turn.put(changed)


def lower_interdictions_of(turn: Turn, ship: Ship) -> None:
    for interdiction in interdictions_of(turn, ship):
        lower(turn, interdiction)


def lower(turn: Turn, interdiction: Interdiction) -> None:
    """Lower it, and tell the crews that it held and that are now free."""
    there = list(turn.scan(Ship, ships_at(interdiction.place), page=200))
    crews = [ship for ship in there if has_crew(turn, ship) and not ship.aboard]
    taken = (
        ship
        for ship in crews
        if interdiction.takes([ship.ship_id], [each.ship_id for each in carried(turn, ship)])
    )
    held = [ship for ship in taken if is_in_gravity_well(turn, ship)]
    turn.delete(interdiction)
    note_interdictions(turn, interdiction.ship)
    turn.emit("interdiction.lowered", interdiction)
    for jump in list(turn.scan(Jump, ambushed_by(interdiction.serial))):
        reconsider(turn, jump)
    if freed := [ship for ship in held if not is_in_gravity_well(turn, ship)]:
        feeds = tuple(dict.fromkeys(feed for ship in freed for feed in crew_feeds(ship)))
        turn.emit("gravity_well.lifted", GravityWell(interdiction.place), feeds)
    for ship in there:
        if ship.standing_order:
            wake(turn, ship)


def note_interdictions(turn: Turn, interdictor: str) -> None:
    """Keep what every order reads anyway up to date, so that most need look no further."""
    interdictions, ship = all_interdictions(turn), turn.ship_called(interdictor)
    turn.put(
        replace(turn.campaign, interdicted=tuple(sorted({each.grid for each in interdictions})))
    )
    turn.put(
        replace(ship, interdicting=any(each.ship_id == ship.ship_id for each in interdictions))
    )

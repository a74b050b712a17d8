"""Playing a jump out again, with the same dice, after an answer or a change."""

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps.landings import with_landing
from astrogate.campaign.records.jump import Jump, PlottedCourse, Replay
from astrogate.rules.contract import EarlyExit, Flight
from astrogate.rules.dice import Supplied


def fly(turn: Turn, plotted: PlottedCourse, replay: Replay, cut: EarlyExit | None = None) -> Flight:
    rules = turn.rules
    asked = rules.asked_in_flight if replay.asks else ()
    sure = _without_dice(turn, plotted) if plotted.sure else None
    dice = turn.dice(str(replay.throw), replay.supplied, asked, sure)
    return rules.fly(plotted.plot, replay.vessel, replay.house, dice, cut, replay.convoy)


def _without_dice(turn: Turn, plotted: PlottedCourse) -> dict[str, int]:
    rolls = turn.rules.rolls.items()
    harmless = {name: kind.harmless for name, kind in rolls if kind.harmless is not None}
    return harmless | {"astrogation": plotted.plot.roll_needed}


def played_out(turn: Turn, jump: Jump, cut: EarlyExit | None = None) -> Jump:
    """The jump played out again.

    What has happened keeps its faces and its words, though it may be replayed from totals.
    """
    assert jump.replay
    old, new = jump.flight, fly(turn, jump.plotted_course, jump.replay, cut)
    rolls = old.rolls if jump.departed_seq and new.check == old.check else new.rolls
    beats = old.beats[: jump.played] + new.beats[jump.played :]
    return with_landing(turn, replace(jump, flight=replace(new, rolls=rolls, beats=beats)))


def changes_the_past(turn: Turn, jump: Jump) -> bool:
    assert jump.replay

    def past(flight: Flight) -> list[object]:
        beats = flight.beats[: jump.played]
        own = (each for beat in beats for each in (beat, *beat.convoy))
        return [([(roll.name, roll.total) for roll in beat.rolls], beat.effect) for beat in own]

    return past(fly(turn, jump.plotted_course, jump.replay)) != past(jump.flight)


def with_rolls(jump: Jump, rolls: Supplied) -> Jump:
    """The jump with the table's totals, for the astrogation check or for rolls still to come."""
    assert jump.replay
    supplied = dict(jump.replay.supplied)
    happened = _happened(jump)
    for name, totals in rolls.items():
        supplied[name] = [*happened.get(name, ()), *totals]
    return replace(jump, replay=replace(jump.replay, supplied=supplied))


def pinned(jump: Jump) -> Jump:
    """Fix the rolls that have had their moment, so that a change of skills leaves them alone."""
    assert jump.replay
    supplied = dict(jump.replay.supplied)
    checked = {roll.name: [roll.total] for roll in jump.flight.rolls if jump.departed_seq}
    for name, totals in (checked | _happened(jump)).items():
        supplied[name] = [*totals, *supplied.get(name, [])[len(totals) :]]
    return replace(jump, replay=replace(jump.replay, supplied=supplied))


def _happened(jump: Jump) -> dict[str, list[int]]:
    totals: dict[str, list[int]] = {}
    for beat in jump.flight.beats[: jump.played]:
        for roll in beat.all_rolls:
            totals.setdefault(roll.name, []).append(roll.total)
    return totals

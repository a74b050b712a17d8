"""Every type of event. The feed, webhooks, cards and the console all go by this table."""

from typing import Literal, NamedTuple

Tone = Literal["neutral", "good", "warning", "bad", "quiet"]


class EventType(NamedTuple):
    title: str
    tone: Tone
    routine: bool = False
    """It does not stop a clock that stops for a crew."""


EVENT_TYPES = {
    "jump.ordered": EventType("Plotting a course", "neutral", routine=True),
    "jump.departed": EventType("Into hyperspace", "neutral", routine=True),
    "jump.mishap": EventType("Hyperspace mishap", "bad"),
    "check.needed": EventType("A roll is needed", "warning"),
    "check.passed": EventType("Roll passed", "good", routine=True),
    "jump.arrived": EventType("Arrival", "good"),
    "jump.dropped_out": EventType("Out of hyperspace", "warning"),
    "jump.voided": EventType("Jump called off", "quiet"),
    "jump.amended": EventType("Jump amended", "quiet", routine=True),
    "jump.off_map": EventType("Not the hidden system", "warning", routine=True),
    "ship.engine_stressed": EventType("Drive overstressed", "warning"),
    "ship.damaged": EventType("Ship damaged", "bad"),
    "ship.destroyed": EventType("Ship destroyed", "bad"),
    "ship.moved": EventType("Ship moved", "quiet", routine=True),
    "ship.docked": EventType("Docked", "neutral", routine=True),
    "ship.launched": EventType("Launched", "neutral", routine=True),
    "interdiction.raised": EventType("Field raised", "warning", routine=True),
    "interdiction.lowered": EventType("Field lowered", "quiet", routine=True),
    "gravity_well.lifted": EventType("Clear to jump", "good"),
    "beacon.planted": EventType("Beacon planted", "neutral", routine=True),
    "beacon.signal": EventType("Beacon signal", "good"),
    "beacon.removed": EventType("Beacon removed", "quiet", routine=True),
    "ship.supplies_low": EventType("Supplies are low", "warning"),
    "ship.supplies_out": EventType("Out of supplies", "bad"),
    "ship.restocked": EventType("Restocked", "good", routine=True),
    "repair.started": EventType("Repairs begin", "neutral", routine=True),
    "repair.checked": EventType("Repairs under way", "neutral", routine=True),
    "repair.completed": EventType("Repairs complete", "good"),
    "repair.called_off": EventType("Repairs called off", "quiet", routine=True),
    "survey.started": EventType("Survey begins", "neutral", routine=True),
    "survey.completed": EventType("Survey complete", "good"),
    "survey.called_off": EventType("Survey called off", "quiet", routine=True),
    "chart.gained": EventType("A new chart", "good", routine=True),
    "cached_jump.started": EventType("Working out a jump", "neutral", routine=True),
    "cached_jump.ready": EventType("Jump cached", "good"),
    "cached_jump.deleted": EventType("Cached jump forgotten", "quiet", routine=True),
    "sublight.started": EventType("Under way at sublight", "neutral", routine=True),
    "sublight.completed": EventType("Sublight flight ends", "good"),
    "sublight.called_off": EventType("Sublight flight stopped", "quiet", routine=True),
    "pursuit.started": EventType("Pursuit", "neutral", routine=True),
    "pursuit.waiting": EventType("Too risky to follow", "warning"),
    "pursuit.tailing": EventType("On the tail", "warning"),
    "pursuit.caught": EventType("Caught", "bad"),
    "pursuit.lost": EventType("Trail lost", "quiet"),
    "pursuit.called_off": EventType("Pursuit called off", "quiet", routine=True),
    "voyage.completed": EventType("Voyage complete", "good"),
    "voyage.halted": EventType("Voyage halted", "warning"),
    "voyage.called_off": EventType("Voyage called off", "quiet", routine=True),
    "agenda.due": EventType("Reminder", "warning"),
    "agenda.failed": EventType("Not as scheduled", "warning"),
    "note.shown": EventType("Note", "neutral"),
    "roll.made": EventType("Roll", "neutral", routine=True),
    "clock.changed": EventType("Game clock", "quiet"),
    "campaign.undone": EventType("Taken back", "quiet"),
    "campaign.nearly_full": EventType("Storage is running out", "warning"),
    "campaign.full": EventType("Storage is full", "bad"),
}

"""Keeping what each step changed, and putting it back.

A large step is put back over several commits, the latest part first. The engine shows the campaign
to nobody, and decides nothing on it, until that is done.
"""

from itertools import islice

from msgspec import Raw
from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.activity import Activity, Repair
from astrogate.campaign.records.event import ClockChange, Event, Reply, UndoneEvents, UndoPart
from astrogate.campaign.records.head import Clock, Head
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.record import KINDS, decode, encode
from astrogate.campaign.records.ship import Ship, ShipMoved
from astrogate.common.pacing import give_way, paced
from astrogate.common.text import key_of
from astrogate.errors import Conflict

ABSENT = Raw(b"null")
PART_BYTES = 80
SMALL_STEP_BYTES = 100_000
"""A step of this size is put back by the commit that undoes it."""
RECORDS_A_COMMIT = 200
EVENTS_A_TRIP = 200
LARGE_RECORD_BYTES = 4 * limits.KIB
MOST_LARGE_RECORDS = 300


def remember(turn: Turn, start: Head) -> None:
    """Note the turn's changes: as a new step, or as more that followed from the latest one."""
    parts, sizes, top = turn.head.undo_parts, turn.head.undo_bytes, turn.head.undo_top
    if turn.rewound or not (turn.undo_label or parts):
        return
    # Only a step's first copy of a record counts, and a long advance would make one each commit.
    kept = set() if turn.undo_label else set(turn.head.undo_kept)
    before = {
        address: Raw(encode(old)) if old else ABSENT
        for address, old in paced(turn.before.items())
        if KINDS[address.partition(":")[0]].undoable
        and address not in kept
        and old != turn.after[address]
    }
    size = PART_BYTES + sum(len(address) + len(old) for address, old in before.items())
    if turn.undo_label and (before or turn.head.clock != start.clock or turn.now != start.now):
        if len(parts) == limits.UNDO_DEPTH:
            for part in range(parts[0]):
                turn.write(_address(top - len(parts) + 1, part), None, None)
            parts, sizes = parts[1:], sizes[1:]
        reply = next((each.address for each in turn.after.values() if type(each) is Reply), None)
        label = turn.undo_label
        turn.add(UndoPart(top + 1, 0, before, label, start.now, start.throws, start.events, reply))
        parts, sizes = (*parts, 1), (*sizes, size)
        turn.update_head(undo_top=top + 1, undo_parts=parts, undo_bytes=sizes, undo_kept=())
    elif before and parts:
        # Redis serves nobody else during a commit, so a part is no more than one should put back.
        copies, part = iter(before.items()), parts[-1]
        while some := dict(islice(copies, RECORDS_A_COMMIT)):
            turn.add(UndoPart(top, part, some))
            part += 1
        large = (address for address, old in before.items() if len(old) > LARGE_RECORD_BYTES)
        turn.update_head(
            undo_parts=(*parts[:-1], part),
            undo_bytes=(*sizes[:-1], sizes[-1] + size),
            undo_kept=(*turn.head.undo_kept, *large)[:MOST_LARGE_RECORDS],
        )


def latest_step(turn: Turn) -> UndoPart | None:
    return turn.get(UndoPart, f"{turn.head.undo_top}.0") if turn.head.undo_parts else None


def before_latest_step(turn: Turn) -> Turn:
    """A branch on which the latest step's records are as they were, to look at."""
    earlier = turn.branch()
    for number in reversed(range(turn.head.undo_parts[-1])):
        _write_back(earlier, turn.need(UndoPart, _address(turn.head.undo_top, number)))
    return earlier


def undo(turn: Turn, told: tuple[str, ...] = ()) -> str:
    """Take back the latest step and all that followed from it, and tell those feeds.

    Says what the step was.
    """
    head = turn.head
    if not head.undo_parts:
        raise Conflict(
            f"There is nothing to undo. Undo goes back {limits.UNDO_DEPTH} steps.",
            code="nothing_to_undo",
        )
    step = turn.need(UndoPart, _address(head.undo_top, 0))
    _mark_events(turn, step)
    if step.reply and isinstance(reply := turn.record(step.reply), Reply):
        turn.put(replace(reply, result=ABSENT, undone=True))
    turn.update_head(
        clock=Clock(step.now, turn.real_ms),
        now=step.now,
        next_due=step.now,
        throws=step.throws,
        undo_top=head.undo_top - 1,
        undo_parts=head.undo_parts[:-1],
        undo_bytes=head.undo_bytes[:-1],
        undo_kept=(),
        undoing=head.undo_parts[-1],
    )
    if head.undo_bytes[-1] <= SMALL_STEP_BYTES:
        put_back(turn)
    turn.rewound = True
    change = ClockChange(0, passed=step.now - head.now, undone=step.label)
    turn.emit("campaign.undone", change, onlookers=told)
    return step.label


def put_back(turn: Turn) -> None:
    """Go on with an undo, as far as one commit should."""
    done = 0
    while turn.head.undoing and done < RECORDS_A_COMMIT:
        left = turn.head.undoing - 1
        part = turn.need(UndoPart, _address(turn.head.undo_top + 1, left))
        _write_back(turn, part)
        turn.delete(part)
        turn.update_head(undoing=left)
        done += 1 + len(part.before)


def _write_back(turn: Turn, part: UndoPart) -> None:
    turn.prefetch(part.before)
    for address, stored in part.before.items():
        give_way()
        old = None if stored == ABSENT else decode(address, stored)
        turn.write(address, turn.record(address), old)


def _mark_events(turn: Turn, step: UndoPart) -> None:
    last = turn.head.events
    first = 1 + (_events_before(turn, step) if step.events is None else step.events)
    if first <= last:
        spans = (turn.get(UndoneEvents) or UndoneEvents()).spans
        turn.put(UndoneEvents((*(span for span in spans if span[0] < first), (first, last))))
        turn.update_head(last_undone=last)


def _events_before(turn: Turn, step: UndoPart) -> int:
    """How many events came before a step.

    How many events came before a step that was stored in format 1, which did not note it.

    Its events are later than it, or begin with the first that shows what it changed.
    """
    before, number, is_found = turn.head.events, turn.head.events, False
    while (event := turn.get(Event, number)) and event.at >= step.now:
        if event.type == "campaign.undone" and is_found:
            break
        is_its_own = _shows_a_change(event, step)
        if is_its_own or event.at > step.now:
            before, is_found = number - 1, is_found or is_its_own
        number -= 1
        if number % EVENTS_A_TRIP == 0:
            turn.prefetch(Event.address_for(number - back) for back in range(EVENTS_A_TRIP))
    return before


def _shows_a_change(event: Event, step: UndoPart) -> bool:
    """Whether the event's subject has gone further than the copy that the step kept of it."""
    subject = decode(event.kind, event.subject)
    address = (
        Ship.address_for(key_of(subject.ship)) if type(subject) is ShipMoved else subject.address
    )
    if (stored := step.before.get(address)) is None or stored == ABSENT:
        return stored is not None
    match subject, decode(address, stored):
        case ShipMoved(origin=origin), Ship() as ship:
            return ship.is_at(origin)
        case Jump(played=played), Jump() as old if played > old.played:
            return True
        case Repair(tries=tries), Repair() as repair if tries > repair.tries:
            return True
        case Activity(is_over=is_over), Activity() as earlier:
            return is_over and not earlier.is_over
    return False


def _address(step: int, part: int) -> str:
    return UndoPart.address_for(f"{step}.{part}")

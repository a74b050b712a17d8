"""Bringing one record from an older format to today's, in Redis or in an export.

A new field with a default needs no upgrade, and neither does a new index entry: every migration and
import rebuilds the indexes from the records.
"""

import re
from collections.abc import Callable

from msgspec import Raw
from msgspec.structs import replace

from astrogate.campaign.core.undo import ABSENT
from astrogate.campaign.gm import webhooks
from astrogate.campaign.records.event import Event, UndoPart
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.record import Record, decode, encode
from astrogate.campaign.records.riders import MemberHarmed
from astrogate.rules.contract import Beat, Flight

Upgrade = Callable[[Record], Record]
"""Gives back the very record that it does not change. It may be run again on its own result."""

_THE_SHIP = re.compile(r"\bThe ship's|\b[Tt]he ship\b")
_PLACEHOLDERS = {"The ship": "$Ship", "the ship": "$ship", "The ship's": "$Leader's"}


def with_ship_placeholders(record: Record) -> Record:
    """Format 2's beats said "the ship" where a narrator now fills in a name."""
    if isinstance(record, Event) and b"he ship" in bytes(record.subject):
        subject = decode(record.kind, record.subject)
        new = with_ship_placeholders(subject)
        return record if new is subject else replace(record, subject=Raw(encode(new)))
    if isinstance(record, MemberHarmed):
        new = replace(record, beat=_beat(record.beat))
    elif isinstance(record, Jump):
        ambush = record.ambush and replace(record.ambush, flight=_flight(record.ambush.flight))
        new = replace(record, flight=_flight(record.flight), ambush=ambush)
    else:
        return record
    return record if new == record else new


def _flight(flight: Flight) -> Flight:
    ending = flight.ending and replace(flight.ending, text=_template(flight.ending.text))
    return replace(flight, beats=tuple(map(_beat, flight.beats)), ending=ending)


def _beat(beat: Beat) -> Beat:
    return replace(beat, text=_template(beat.text), convoy=tuple(map(_beat, beat.convoy)))


def _template(text: str) -> str:
    return _THE_SHIP.sub(lambda found: _PLACEHOLDERS[found[0]], text)


UPGRADES: dict[int, tuple[Upgrade, ...]] = {
    2: (webhooks.with_discord_recognised,),
    3: (with_ship_placeholders,),
}
"""The upgrades that lead to each format. They also run on the copies that undo keeps."""


def upgraded(record: Record, from_format: int) -> Record:
    if isinstance(record, UndoPart):
        before = {
            address: _upgraded_copy(address, copy, from_format)
            for address, copy in record.before.items()
        }
        return record if before == record.before else replace(record, before=before)
    for to_format, upgrades in UPGRADES.items():
        for upgrade in upgrades if to_format > from_format else ():
            record = upgrade(record)
    return record


def _upgraded_copy(address: str, copy: Raw, from_format: int) -> Raw:
    if copy == ABSENT:
        return copy
    old = decode(address, copy)
    new = upgraded(old, from_format)
    return copy if new is old else Raw(encode(new))

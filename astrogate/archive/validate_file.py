"""Making sure that a file's records can be played on. Anybody can work out a checksum."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from msgspec import DecodeError, json

from astrogate.archive.file import Damaged, ExportFile
from astrogate.archive.portability import is_exported
from astrogate.archive.validate_record import InvalidRecord, check, require
from astrogate.campaign.core import undo
from astrogate.campaign.core.changes import Blank
from astrogate.campaign.core.turn import CAMPAIGN, HEAD, Turn
from astrogate.campaign.records.event import Event, UndoPart
from astrogate.campaign.records.record import Record, decode, encode
from astrogate.campaign.records.references import index_entries
from astrogate.common.pacing import give_way
from astrogate.errors import Refusal, Unprocessable
from astrogate.rules import RULE_SETS
from astrogate.store.upgrades import upgraded

CACHED_RECORDS = 1024


class FileRecords(Blank):
    """A file's records, decoded as they are needed. They have no indexes yet."""

    def __init__(self, file: ExportFile) -> None:
        self.stored, self.format = file.records, file.format
        self.decoded = lru_cache(CACHED_RECORDS)(
            lambda address: upgraded(decode(address, file.records[address]), file.format)
        )

    def record(self, address: str) -> Record | None:
        return self.decoded(address) if address in self.stored else None


def first_turn(records: FileRecords) -> Turn:
    for address in records.stored:
        if not is_exported(address):
            raise Unprocessable(
                f"The file has a record of a kind that this Astrogate does not import, at "
                f"`{address[:100]}`. If a newer Astrogate made the file, upgrade this one.",
                code="newer_format",
            )
    for address in (HEAD, CAMPAIGN):
        with _reporting(address):
            require(records.record(address), "it is missing")
    turn = Turn(records, real_ms=0)
    if turn.campaign.rules not in RULE_SETS:
        raise Unprocessable(
            f"The campaign plays `{turn.campaign.rules[:40]}`, which this Astrogate does not "
            "have. Upgrade Astrogate.",
            code="newer_format",
        )
    for record in (turn.head, turn.campaign):
        with _reporting(record.address):
            check(record, turn)
    return turn


def validated(records: FileRecords, turn: Turn) -> Iterator[tuple[Record, bytes]]:
    """Each record but the head, with its stored form. It may refuse right up to the end."""
    for address, stored in records.stored.items():
        give_way()
        if address != HEAD:
            with _reporting(address):
                # As it was before any editor laid it out.
                compact = json.encode(json.decode(stored))
                old = decode(address, compact)
                record = upgraded(old, records.format)
                _check_at(address, record, turn)
            yield record, compact if record is old else encode(record)
    for number in range(1, turn.head.events + 1):
        if Event.address_for(number) not in records.stored:
            raise Damaged(f"event {number:,} is missing")
    if not all(0 < parts < len(records.stored) for parts in turn.head.undo_parts):
        raise Damaged("a step to undo is missing")
    _check_undo_steps(turn.branch())


def _check_at(address: str, record: Record, turn: Turn) -> None:
    require(record.address == address, "it belongs at another address")
    names = [address, *(part for entry in index_entries(record) for part in entry)]
    require("\x1f" not in "".join(names), "a name has a control character")
    check(record, turn)


def _check_undo_steps(turn: Turn) -> None:
    """Undo would bring back records that nothing else has looked at."""
    while turn.head.undo_parts:
        step = turn.branch()
        with _reporting(UndoPart.address_for(f"{turn.head.undo_top}.0")):
            undo.undo(step)
            while step.head.undoing:
                undo.put_back(step)
            for address, record in step.after.items():
                give_way()
                if record:
                    require(
                        is_exported(address) and address != HEAD, "it holds what it cannot undo"
                    )
                    _check_at(address, record, step)
        turn.merge(step)


@contextmanager
def _reporting(address: str) -> Iterator[None]:
    try:
        yield
    except (InvalidRecord, DecodeError, Refusal) as error:
        cause = str(error)[:200].rstrip(".")
        raise Damaged(f"the record `{address[:100]}` is not valid ({cause})") from None
    except Exception as error:
        # Whatever it raises here, it would raise in a request.
        cause = f"{type(error).__name__}: {str(error)[:200]}"
        raise Damaged(f"the record `{address[:100]}` cannot be played on ({cause})") from None

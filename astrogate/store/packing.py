"""History is stored deflated, at about a fifth of its size. Everything else is plain JSON."""

import zlib
from importlib.resources import files

from astrogate.campaign.records.activity import Activity
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.record import Record

# Text that records usually hold. It is part of the stored format: with another, none would open.
_PRIMER = files(__package__).joinpath("primer.txt").read_text().encode()
_WINDOW_BITS = 13
_PRIMED = zlib.compressobj(level=2, wbits=_WINDOW_BITS, memLevel=4, zdict=_PRIMER)


def pack(record: Record, plain: bytes) -> bytes:
    if not (isinstance(record, Event) or (isinstance(record, Activity) and record.is_over)):
        return plain
    packer = _PRIMED.copy()
    return packer.compress(plain) + packer.flush()


def unpack(stored: bytes) -> bytes:
    if stored.startswith(b"{"):
        return stored
    return zlib.decompressobj(_WINDOW_BITS, _PRIMER).decompress(stored)

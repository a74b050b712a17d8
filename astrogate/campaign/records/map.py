"""A campaign's map: the last whole one, and the edits since. Undo treats them as any record."""

import zlib
from hashlib import blake2b
from sys import intern
from typing import ClassVar

from msgspec import json, msgpack
from msgspec.structs import replace

from astrogate.campaign.records.record import Record
from astrogate.common.pacing import give_way
from astrogate.galaxy.edits import Edit
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.map_data import MapData

BYTES_BETWEEN_PAUSES = 65_536


class WholeMap(Record, frozen=True):
    """A packed map. Absent while the campaign has the starter map, edited or not."""

    prefix: ClassVar[str] = "map"
    follows_renames: ClassVar[bool] = False

    packed: bytes

    @classmethod
    def of(cls, galaxy: Galaxy) -> "WholeMap":
        plain, packer, pieces = msgpack.encode(galaxy.data()), zlib.compressobj(3), []
        for start in range(0, len(plain), BYTES_BETWEEN_PAUSES):
            give_way()
            pieces.append(packer.compress(plain[start : start + BYTES_BETWEEN_PAUSES]))
        return cls(b"".join([*pieces, packer.flush()]))

    def unpack(self) -> Galaxy:
        plain = zlib.decompress(self.packed)
        give_way()
        data = msgpack.decode(plain, type=MapData)
        give_way()
        # Thousands of worlds share a few hundred squares, sectors and regions.
        systems = (
            replace(
                each,
                grid=each.grid and intern(each.grid),
                sector=each.sector and intern(each.sector),
                region=each.region and intern(each.region),
            )
            for each in data.systems
        )
        return Galaxy(systems, data.lanes, data.sectors, data.hidden, neighbours=data.neighbours)


class MapEdit(Record, frozen=True):
    prefix: ClassVar[str] = "mapedit"
    follows_renames: ClassVar[bool] = False

    number: int
    previous: str
    """The id of the map that it changes."""
    edit: Edit

    @property
    def key(self) -> str:
        return str(self.number)


def map_id(record: WholeMap | MapEdit) -> str:
    """A hash of all that the map is made of, so that one id never means two maps."""
    return blake2b(json.encode(record, order="deterministic"), digest_size=16).hexdigest()

"""The GM's groups of ships."""

from typing import ClassVar, Literal

from astrogate.campaign.records.record import Entry, Record, Stored
from astrogate.common.references import ShipName, Text
from astrogate.common.text import key_of
from astrogate.rules.places import Place

GROUPS = "group"


class GroupMember(Stored, frozen=True):
    ship: ShipName
    due: int | None = None
    """When it should be where the group was last sent, if it was sent too."""

    @property
    def key(self) -> str:
        return key_of(self.ship)


class Group(Record, frozen=True):
    prefix: ClassVar[str] = "group"

    name: Text
    members: tuple[GroupMember, ...]
    sent_to: Place | None = None
    sent_seq: int = 0
    """The moment at which it was last sent."""

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def told_to(self) -> Literal["gm"]:
        return "gm"

    @property
    def ships(self) -> list[str]:
        return [member.ship for member in self.members]

    def entries(self) -> list[Entry]:
        return [(GROUPS, self.key)]

"""A campaign as one decision sees it: its records, its clock and its dice."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar

from msgspec import Raw
from msgspec.structs import replace

from astrogate.campaign.core import ids
from astrogate.campaign.core.changes import Changes, Records
from astrogate.campaign.records.activity import Activity
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.event_types import EVENT_TYPES
from astrogate.campaign.records.head import Campaign, Head
from astrogate.campaign.records.record import Due, Record, encode
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import PARTY, crew_feed
from astrogate.common import dates
from astrogate.common.durations import DiceLength, Duration
from astrogate.common.text import key_of
from astrogate.rules import rule_set
from astrogate.rules.contract import HouseRules, RuleSet
from astrogate.rules.dice import Dice, Roll, Supplied

if TYPE_CHECKING:
    from astrogate.galaxy.galaxy import Galaxy

A = TypeVar("A", bound=Activity)
HEAD = Head.address_for()
CAMPAIGN = Campaign.address_for()


class Ownership(TypedDict):
    serial: int
    ship: str
    ship_id: int
    party: bool


class Turn(Changes):
    def __init__(self, base: Records, real_ms: int, galaxy: "Galaxy | None" = None) -> None:
        super().__init__(base)
        self.real_ms = real_ms
        self.galaxy = galaxy
        """A map that stands in for the campaign's own."""
        self.head: Head = base.head if isinstance(base, Turn) else self.need(Head, HEAD)
        self._campaign: Campaign | None = base._campaign if isinstance(base, Turn) else None
        self.undo_label: str | None = None
        """Set by an order, edit or advance, which thereby becomes a step that can be undone."""
        self.rolled: list[Roll] = []
        """The dice of the lengths of time that were rolled, until a reply takes them."""
        self.rewound = False
        self.happened_to_crew = False
        self.work_done = 0
        """The work done so far, counted in ordinary timers. A costly one adds more."""

    @property
    def campaign(self) -> Campaign:
        if not self._campaign:
            self._campaign = self.need(Campaign, CAMPAIGN)
        return self._campaign

    @property
    def rules(self) -> RuleSet:
        return rule_set(self.campaign.rules)

    @property
    def house(self) -> HouseRules:
        return self.campaign.house

    @property
    def now(self) -> int:
        return self.head.now

    def date(self, time: int) -> str:
        return dates.write_date(time, self.house.calendar)

    def game_time(self, when: dates.When, field: str) -> int:
        return dates.game_time(when, self.house, self.now, field)

    def write(self, address: str, old: Record | None, new: Record | None) -> None:
        super().write(address, old, new)
        if address == CAMPAIGN:
            self._campaign = None

    def branch(self) -> "Turn":
        """A turn whose changes count only if it is merged."""
        return Turn(self, self.real_ms, self.galaxy)

    def merge(self, branch: "Turn") -> None:
        for address, new in branch.after.items():
            self.write(address, branch.before[address], new)
        self.head = branch.head
        self.work_done += branch.work_done

    def update_head(self, **changes: Any) -> None:
        self.head = replace(self.head, **changes)

    def next_serial(self) -> int:
        self.head = replace(self.head, serial=self.head.serial + 1)
        return self.head.serial

    def next_throw(self) -> int:
        self.head = replace(self.head, throws=self.head.throws + 1)
        return self.head.throws

    def dice(
        self,
        throw: str,
        supplied: Supplied,
        asked: Collection[str] = (),
        sure: dict[str, int] | None = None,
    ) -> Dice:
        return Dice(ids.keyed(self.campaign.seed, f"dice {throw}"), supplied, asked, sure)

    def length(self, span: Duration | DiceLength) -> int:
        """A length of time in seconds. Its dice are rolled, and shift those of no order."""
        if isinstance(span, DiceLength):
            dice = self.dice(f"length {self.next_serial()}", {})
            total = dice.plain(span.plural, span.dice, span.sides, span.plus)
            self.rolled += dice.take()
            span = span.of(total)
        return span.seconds(self.house)

    def timer(self, at: int) -> Due:
        head = self.head
        at = max(at, head.now)
        next_due = at if head.next_due is None else min(at, head.next_due)
        self.head = replace(head, serial=head.serial + 1, next_due=next_due)
        return Due(at, self.head.serial)

    def public_id(self, kind: type[Record], number: int) -> str:
        return ids.public_id(self.campaign.seed, kind.prefix, number)

    def number_of(self, kind: type[Record], identifier: str) -> int | None:
        number = ids.number_of(self.campaign.seed, kind.prefix, identifier)
        highest = self.head.events if kind is Event else self.head.serial
        return number if number is not None and number <= highest else None

    def ask_timer(self) -> Due | None:
        """When a check that starts waiting for the table now is thrown after all."""
        timeout = self.house.ask_timeout
        return None if timeout is None else self.timer(self.now + timeout)

    def ownership(self, ship: Ship) -> Ownership:
        """The fields that every new activity begins with."""
        return Ownership(
            serial=self.next_serial(), ship=ship.name, ship_id=ship.ship_id, party=ship.party
        )

    def ships(self, keys: Iterable[str]) -> list[Ship]:
        """Those of them that exist, read in one trip."""
        keys = list(keys)
        self.prefetch(map(Ship.address_for, keys))
        return [ship for key in keys if (ship := self.get(Ship, key))]

    def ship_called(self, name: str) -> Ship:
        """A ship that another record names."""
        return self.need(Ship, Ship.address_for(key_of(name)))

    def named_ships(self) -> list[Ship]:
        """The ships that players' tokens name."""
        return self.ships(self.head.named_ships) if self.head.named_ships else []

    def prefetch_activities(self, ships: Iterable[Ship]) -> None:
        self.prefetch(address for ship in ships for address in ship.activity_addresses)

    def activity_of(self, ship: Ship) -> Activity | None:
        return self.need(Activity, ship.activity) if ship.activity else None

    def ship_of(self, activity: Activity) -> Ship:
        return self.need(Ship, activity.ship_address)

    def emit(
        self,
        event_type: str,
        subject: Record,
        crew: tuple[str, ...] = (),
        onlookers: tuple[str, ...] = (),
        beats: tuple[int, int] | None = None,
    ) -> None:
        """Add to the feed. Who may hear of it is fixed here and now."""
        self.head = head = replace(self.head, events=self.head.events + 1)
        stood = Raw(encode(subject))
        kind = subject.prefix
        self.add(
            Event(
                head.events, event_type, head.now, self.real_ms, kind, stood, crew, onlookers, beats
            )
        )
        if not (self.happened_to_crew or EVENT_TYPES[event_type].routine):
            self.happened_to_crew = self._is_any_crew(crew)

    def _is_any_crew(self, feeds: tuple[str, ...]) -> bool:
        return PARTY in feeds or any(
            crew_feed(ship.ship_id) in feeds for ship in self.named_ships()
        )

"""Ships and places as a command names them, among those that the caller may see."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import islice, takewhile

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps import traces
from astrogate.campaign.records.group import Group
from astrogate.campaign.records.ship import Ship, ships_at
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world import visibility
from astrogate.campaign.world.beacons import visible_beacons
from astrogate.campaign.world.charts import crew_map
from astrogate.campaign.world.groups import group_called, ships_of
from astrogate.common.commands import Action
from astrogate.common.matching import within_typos
from astrogate.common.text import fold, series
from astrogate.errors import Conflict, Fix, Slip, Unprocessable
from astrogate.galaxy.map_data import sector_key
from astrogate.rules.places import Place, parse_region, parse_square
from service.chat.parsing.words import NotUnderstood, Piece, Words

MOST_CANDIDATES = 200
MOST_TRACES = 50
MOST_LISTED = 5
SHORTEST_PART = 3
SHORTEST_WITH_A_SLIP = 5
_NUMBERING = re.compile(r"[0-9]+|\b(?:[ivx]+|[a-z])\b")
_RANGE = re.compile(r"(.+?) ?(?<![0-9-])([0-9]{1,4})(?:[-–]|\.\.| to | through )([0-9]{1,4})")
_THE_PARTY = re.compile(
    r"(?:(?:the|all|our|my) )?(?:(?:whole )?party(?:'?s? ships?)?|players|crew)"
    r"|us|me|(?:our|my) ships?"
)
_PARTY_OPENERS = frozenset(("the", "all", "our", "my", "party", "players", "crew", "us", "me"))
_PLURAL = re.compile("(?:(?:all|both) )?(?:the )?(.{2,}?)s")
EVERY_SHIP = ("all", "all ships", "everyone", "everybody", "everything", "every ship")


class Names:
    def __init__(self, turn: Turn, viewer: Viewer) -> None:
        self.turn = turn
        self.viewer = viewer
        self.galaxy = crew_map(turn, viewer)

    def place(self, name: str) -> str | None:
        """A system or a square, as the map spells it."""
        if system := self.galaxy.find(name):
            return system.name
        # A square with a space in it may be the end of a name and a number: Slave I 3.
        square = None if " " in name else parse_square(name)
        return str(square) if square else None

    def is_place(self, name: str) -> bool:
        return bool(self.place(name))

    def lane(self, name: str) -> str | None:
        return self.galaxy.lane_names.get(fold(name))

    def sector(self, name: str) -> str | None:
        """Without the word `sector` after it, which the command may need."""
        found = self.galaxy.all_sector_names.get(sector_key(name))
        return found if found and fold(found) == fold(name) else None

    def region(self, name: str) -> str | None:
        """One that the rules know, as it was typed."""
        return re.sub("(?i)^the ", "", name) if parse_region(name) else None

    def charted(self, name: str) -> str | None:
        """What a ship can have a chart of: a place or a lane."""
        return self.place(name) or self.lane(name)

    def on_map(self, name: str) -> str | None:
        return self.charted(name) or self.sector(name) or self.region(name)

    def is_occupied(self, place: str) -> bool:
        """For the GM, who sees every ship."""
        return bool(self.turn.first(Ship, ships_at(Place(place))))

    def ship(self, name: str) -> Ship | None:
        ship = self.turn.get(Ship, fold(name))
        return ship if ship and visibility.in_sight(self.turn, self.viewer, ship) else None

    @cached_property
    def own_ships(self) -> list[Ship]:
        """Those that the token crews: for the GM, the party's."""
        own = visibility.own_ships(self.turn, self.viewer, "", MOST_CANDIDATES)
        return list(islice(own, MOST_CANDIDATES))

    @cached_property
    def in_sight(self) -> list[str]:
        """The ships' names, or none if there are too many: comparing only some could mislead."""
        if self.viewer.is_gm and self.turn.campaign.ships > MOST_CANDIDATES:
            return []
        ships = visibility.visible_ships(self.turn, self.viewer, "", MOST_CANDIDATES + 1)
        names = [ship.name for ship in islice(ships, MOST_CANDIDATES + 1)]
        return names if len(names) <= MOST_CANDIDATES else []

    @cached_property
    def departed(self) -> list[str]:
        """The ships that a player knows by their traces or by a beacon."""
        if self.viewer.is_gm:
            return []
        latest = traces.visible_traces(self.turn, self.viewer, 0, MOST_TRACES, (), None, True)
        left = (trace.ships_seen_by(self.viewer) for trace in islice(latest, MOST_TRACES))
        tracked = (beacon.quarry for beacon in visible_beacons(self.turn, self.viewer))
        return [*(each.ship for ships in left for each in ships), *tracked]

    def ships_like(self, typed: str) -> list[str]:
        """Those that it is a part or a misspelling of. Raider 2 is no misspelling of Raider 1."""

        def is_slip(key: str) -> bool:
            numbered_alike = _NUMBERING.findall(key) == _NUMBERING.findall(fold(typed))
            return numbered_alike and within_typos(1, fold(typed), [key]) == [(1, 0)]

        found = containing(typed, self.in_sight, whole_words=True)
        if len(typed) >= SHORTEST_WITH_A_SLIP:
            found += [name for name in self.in_sight if is_slip(fold(name))]
        return found[:MOST_LISTED]

    def complete(self, typed: str, departed: bool = False, whole_words: bool = False) -> str | None:
        """`falcon` is the Millennium Falcon, if it can be no other.

        With `departed`, ships that are known only by their traces count too.
        """
        if ship := self.ship(typed):
            return ship.name
        known = [*self.in_sight, *self.departed] if departed else self.in_sight
        found = containing(typed, known, whole_words)
        if len(found) > 1:
            raise Unprocessable(
                f"More than one ship fits “{typed}”.",
                slip=Slip(typed, found[:MOST_LISTED]),
                code="ambiguous_name",
            )
        return found[0] if found else None

    def group_at(self, words: Words, at: int) -> tuple[Group, int] | None:
        """The GM's group whose name begins there, and where that ends. A longer ship's wins."""
        if not (self.viewer.is_gm and self.turn.campaign.groups):
            return None
        possible = words.possible_names(at)
        possible += words.possible_names(at + 1) if words.key(at) == "the" else []
        self.turn.prefetch(
            [*ship_addresses(possible), *(Group.address_for(fold(name)) for name, _ in possible)]
        )
        for name, end in sorted(possible, key=lambda each: -each[1]):
            if self.ship(name):
                return None
            if group := group_called(self.turn, self.viewer, name):
                return group, end
        return None

    def several(self, words: Words, at: int) -> Piece | None:
        """The words from there for several ships: a group, `the party`, or `all at Hoth`."""
        if found := self.group_at(words, at):
            group, end = found
            return _several(at, end, ships_of(self.turn, group.members))._replace(name=group.name)
        key = words.key(at)
        if key not in _PARTY_OPENERS and key not in ("every", *EVERY_SHIP):
            return None
        start = at + 1 + (words.key(at + 1) in ("ships", "ship"))
        if key.startswith(("all", "every")) and words.key(start) == "at":
            for name, end in words.possible_names(start + 1):
                if (ships := self._crewed_at(name)) is not None:
                    return _several(at, end, ships, name)
        party = words.longest(at, 4, lambda typed: _THE_PARTY.fullmatch(fold(typed)))
        return _several(at, party[1], self.own_ships) if party and self.own_ships else None

    def here(self) -> Place:
        """Where the token's own ships are, if that is one place."""
        places = {it.location.key: it.location for it in self.own_ships if it.location}
        if len(places) != 1:
            raise NotUnderstood("It is not clear where “here” is. Name the place.")
        return places.popitem()[1]

    def of_a_kind(self, typed: str) -> list[str]:
        """`the TIEs` and `all TIEs` are the ships whose names begin with that word."""
        if not (found := _PLURAL.fullmatch(fold(typed))):
            return []
        stem, most = f"{found[1]} ", limits.SHIPS_A_COMMAND + 1
        ships = visibility.visible_ships(self.turn, self.viewer, stem, most)
        return [
            it.name for it in islice(takewhile(lambda it: it.key.startswith(stem), ships), most)
        ]

    def every_ship(self, typed: str) -> list[str]:
        """The token's own. For the GM that could mean two things, unless all are the party's."""
        if self.viewer.is_gm and self.turn.campaign.ships > len(self.own_ships):
            raise NotUnderstood(
                f"Say which ships “{typed}” means: “the party”, or “all at” and a place."
            )
        return list(_several(0, 0, self.own_ships).members)

    def _crewed_at(self, name: str) -> list[Ship] | None:
        """None, if that is no place that the viewer knows."""
        beside = None if self.is_place(name) else self.ship(name)
        place = beside.location if beside else Place(self.place(name) or name)
        if not place:
            return None
        if self.viewer.is_gm:
            there = list(islice(self.turn.scan(Ship, ships_at(place)), 2 * limits.SHIPS_A_COMMAND))
        else:
            there = [ship for ship in self.own_ships if ship.is_at(place)]
        return there if there or self.is_place(name) else None


def _several(start: int, end: int, ships: list[Ship], place: str = "") -> Piece:
    """A ship that is aboard another of them goes along with its carrier, and is left out."""
    if place and not ships:
        raise Conflict(f"No ship that you can order is at {place}.", code="no_such_ship")
    carried = {key for ship in ships for key in ship.carries}
    members = tuple(ship.name for ship in ships if ship.key not in carried)
    check_how_many(len(ships))
    return Piece(start, end, "ships", members=members)


def check_how_many(ships: int) -> None:
    if ships > limits.SHIPS_A_COMMAND:
        raise Unprocessable(
            f"One command takes at most {limits.SHIPS_A_COMMAND} ships.", code="limit_reached"
        )


def numbered(typed: str) -> list[str] | None:
    """`Red 1-3` is Red 1, Red 2 and Red 3."""
    found = _RANGE.fullmatch(typed)
    if not found or not 0 < int(found[3]) - int(found[2]) < limits.SHIPS_A_COMMAND:
        return None
    stem = typed[: found.start(2)]
    return [f"{stem}{number}" for number in range(int(found[2]), int(found[3]) + 1)]


def with_stems(names: list[str]) -> list[str]:
    """In `Red 1, 2 and 3`, a bare number takes the name before it."""
    found: list[str] = []
    for name in names:
        stem = found[-1].rstrip("0123456789") if found and name.isdigit() else ""
        found.append(stem + name if stem and stem != found[-1] else name)
    return found


def which_ship(commands: Mapping[str, str], example: str) -> Unprocessable:
    """Asks for a ship that was left out. `commands` has, for each that it may be, one to send."""
    choice = f": {series(list(commands), 'or')}" if commands else ""
    actions = tuple(Action(name, " ".join(text.split())) for name, text in commands.items() if text)
    return Unprocessable(
        f"Say which ship{choice}. For example: {example}",
        fix=Fix(actions=actions),
        code="ambiguous_name",
    )


def only_ship(ships: list[Ship], example: str) -> str:
    if len(ships) != 1:
        raise which_ship({ship.name: "" for ship in ships[:MOST_LISTED]}, example)
    return ships[0].name


def ship_addresses(possible: list[tuple[str, int]]) -> list[str]:
    return [Ship.address_for(fold(name)) for name, _ in possible]


def containing(typed: str, names: Iterable[str], whole_words: bool) -> list[str]:
    """The name that was typed, or else those that it is a part of."""
    by_key = {fold(name).replace('"', ""): name for name in names}
    part = fold(typed).replace('"', "")
    if part not in by_key:
        part = part.removeprefix("the ")
    if part in by_key or len(part) < SHORTEST_PART:
        return [by_key[part]] if part in by_key else []
    # One word may be cut short, but of several each is whole: Slave I is never Slave II.
    end = " " if whole_words or " " in part else ""
    return sorted(name for key, name in by_key.items() if f" {part}{end}" in f" {key} ")

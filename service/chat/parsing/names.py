"""Ships and places as a command names them, among those that the caller may see."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import islice

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps import traces
from astrogate.campaign.records.ship import Ship, ships_at
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world import visibility
from astrogate.campaign.world.beacons import visible_beacons
from astrogate.campaign.world.maps import galaxy_for
from astrogate.common.text import fold, series
from astrogate.errors import Unprocessable
from astrogate.rules.places import Place, parse_square

MOST_CANDIDATES = 200
MOST_TRACES = 50
MOST_LISTED = 5
SHORTEST_PART = 3
SHORTEST_WITH_A_SLIP = 5
_NUMBERING = re.compile(r"[0-9]+|\b(?:[ivx]+|[a-z])\b")


class Names:
    def __init__(self, turn: Turn, viewer: Viewer) -> None:
        self.turn = turn
        self.viewer = viewer
        self.galaxy = galaxy_for(turn, viewer)

    def place(self, name: str) -> str | None:
        """A system or a square, as the map spells it."""
        if system := self.galaxy.find(name):
            return system.name
        # A square with a space in it may be the end of a name and a number: Slave I 3.
        square = None if " " in name else parse_square(name)
        return str(square) if square else None

    def is_place(self, name: str) -> bool:
        return bool(self.place(name))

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
    def _departed(self) -> list[str]:
        if self.viewer.is_gm:
            return []
        latest = traces.visible_traces(self.turn, self.viewer, 0, MOST_TRACES, (), None, True)
        left = (trace.ships_seen_by(self.viewer) for trace in islice(latest, MOST_TRACES))
        tracked = (beacon.quarry for beacon in visible_beacons(self.turn, self.viewer))
        return [*(each.ship for ships in left for each in ships), *tracked]

    def ships_like(self, typed: str) -> list[str]:
        """Those that it is a part or a misspelling of. Raider 2 is no misspelling of Raider 1."""
        from rapidfuzz.distance import OSA

        def is_slip(key: str) -> bool:
            numbered_alike = _NUMBERING.findall(key) == _NUMBERING.findall(fold(typed))
            return numbered_alike and OSA.distance(key, fold(typed)) == 1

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
        known = [*self.in_sight, *self._departed] if departed else self.in_sight
        found = containing(typed, known, whole_words)
        if len(found) > 1:
            raise Unprocessable(f"Say which ship: {series(found[:MOST_LISTED], 'or')}.")
        return found[0] if found else None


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

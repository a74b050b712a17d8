"""A map as one viewer knows it."""

from collections.abc import Iterable
from difflib import get_close_matches

from astrogate.rules.contract import Route
from astrogate.rules.places import Place, parse_square
from astrogate.rules.words import fold


class Galaxy:
    def __init__(self, systems: Iterable[Place]) -> None:
        self._systems = {system.key: system for system in systems}

    @property
    def public(self) -> "Galaxy":
        """The map without what is hidden from players."""
        return self

    def find(self, name: str) -> Place | None:
        return self._systems.get(fold(name))

    def place(self, name: str) -> Place:
        """A system of the map, a grid square, or any other name."""
        if system := self.find(name):
            return system
        if square := parse_square(name):
            return Place(str(square), str(square), "deep_space")
        return Place(name)

    def suggest(self, name: str) -> list[str]:
        return [self._systems[key].name for key in get_close_matches(fold(name), self._systems)]

    def route(self, origin: Place, destination: Place) -> Route:
        return Route(origin, destination)

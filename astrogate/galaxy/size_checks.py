"""Refusing a map that is past a limit."""

from astrogate import limits
from astrogate.errors import TooLarge


def at_most(most: int, found: int, things: str) -> None:
    if found > most:
        raise TooLarge(
            f"A map may have at most {most:,} {things}. Leave some out.", code="too_large"
        )


def check_lanes(stops: list[int]) -> None:
    at_most(limits.LANES, len(stops), "lanes")
    at_most(limits.LANE_STOPS, max(stops, default=0), "stops on one lane")
    at_most(limits.ALL_LANE_STOPS, sum(stops), "lane stops")

"""The number of the stored format, and how each campaign says which format it is in."""

from astrogate.settings import Misconfigured

FORMAT_VERSION = 3
VERSION_PREFIX = b"%d:" % FORMAT_VERSION
"""A campaign's version begins with its format, so every read and commit checks that for free."""


def new_version(unique: str) -> bytes:
    return VERSION_PREFIX + unique.encode()


def format_of(version: bytes) -> int:
    """The format that a campaign's version names. Format 1 did not name itself."""
    number, colon, _ = version.partition(b":")
    return int(number) if colon else 1


def refuse_newer(stored_format: int) -> None:
    if stored_format > FORMAT_VERSION:
        raise Misconfigured(
            f"This Redis holds data in format {stored_format}, and this Astrogate reads format "
            f"{FORMAT_VERSION}. Upgrade Astrogate."
        )

"""A subscriber's URL, read the same way when it is checked and when it is used."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from urllib3.util import make_headers, parse_url

PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?|\[[0-9a-f:.]+\]")


class Origin(NamedTuple):
    secure: bool
    host: str
    port: int


class Target(NamedTuple):
    origin: Origin
    path: str
    """With the query."""
    headers: dict[str, str]


def read_url(typed: str) -> str | None:
    """Gives the URL in its normal form, or None if nothing can be posted there."""
    typed = typed.strip()
    try:
        url = parse_url(typed)
    except ValueError:
        return None
    usable = url.scheme in PORTS and _HOST.fullmatch(url.host or "") and url.port != 0
    whole = typed.isprintable() and " " not in typed
    return url._replace(fragment=None).url if usable and whole else None


@lru_cache(maxsize=4096)
def target_of(normal_url: str) -> Target:
    url = parse_url(normal_url)
    assert url.scheme and url.host and url.netloc
    origin = Origin(url.scheme == "https", url.host.strip("[]"), url.port or PORTS[url.scheme])
    # Latin-1 in and out leaves a password's bytes as they were typed.
    login = url.auth and unquote(url.auth if ":" in url.auth else f"{url.auth}:", "latin-1")
    return Target(origin, url.request_uri, {"Host": url.netloc} | make_headers(basic_auth=login))

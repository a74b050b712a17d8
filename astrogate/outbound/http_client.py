"""Posting to an address that the guard allows, within a deadline, and reading little in return.

It follows no redirect and uses no proxy. The deadline needs a process that gevent has patched.
"""

import logging
import socket
import ssl
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from http.client import HTTPException, HTTPResponse, responses
from io import BufferedReader, RawIOBase
from time import monotonic
from typing import Any, NamedTuple

import certifi
import urllib3
from gevent import Timeout
from urllib3.exceptions import ConnectTimeoutError, HTTPError, ProtocolError

from astrogate import defaults
from astrogate.campaign.records.webhook import DisabledReason
from astrogate.outbound.guard import Guard, NotAllowed
from astrogate.outbound.urls import Origin, Target

# It would log URLs, and what subscribers answer.
logging.getLogger("urllib3").setLevel(logging.CRITICAL)

TOO_SLOW = "It did not answer in time."
# Our own words, since an exception's may quote the URL. The first that fits is used.
FAILURES: dict[type[Exception], str] = {
    NotAllowed: "Its address is private, and ASTROGATE_WEBHOOK_ALLOW does not cover it.",
    socket.gaierror: "Its host name was not found.",
    ssl.SSLCertVerificationError: "Its TLS certificate is not valid.",
    ssl.SSLError: "No TLS connection could be made.",
    TimeoutError: TOO_SLOW,
    ConnectionRefusedError: "It refused the connection.",
    ConnectionError: "It closed the connection without answering.",
    HTTPException: "Its answer was not HTTP, or had too many headers.",
    Exception: "It could not be reached.",
}


class Answer(NamedTuple):
    status: int | None = None
    headers: Mapping[str, str] = {}
    body: bytes = b""
    failure: str | None = None
    """What went wrong, where the status does not say it."""
    disables: DisabledReason | None = None
    """Set where the answer shows that trying again is of no use."""

    @property
    def error(self) -> str | None:
        if self.failure or self.status is None or self.status // 100 == 2:
            return self.failure
        said = f"It answered {self.status} {responses.get(self.status, '')}".rstrip()
        redirects = self.status // 100 == 3
        return (
            f"{said}. Redirects are not followed: give the final URL." if redirects else f"{said}."
        )


class _LimitedReader(RawIOBase):
    """Reads only so much, since endless interim replies would never yield to the deadline."""

    def __init__(self, raw: Any) -> None:
        self._raw, self._left = raw, defaults.WEBHOOK_REPLY_BYTES

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._left <= 0:
            raise HTTPException
        count: int = self._raw.readinto(buffer)
        self._left -= count
        return count

    def close(self) -> None:
        self._raw.close()
        super().close()


class _LimitedResponse(HTTPResponse):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fp = BufferedReader(_LimitedReader(self.fp.detach()))


@cache
def _limited(connection_class: type) -> Any:
    return type(
        connection_class.__name__, (connection_class,), {"response_class": _LimitedResponse}
    )


@cache
def _tls() -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


class HttpClient:
    """Posts to the very addresses that the guard checked, so a name cannot change in between."""

    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self._pools: dict[Origin, urllib3.HTTPConnectionPool] = {}
        self._cleared_at = monotonic()

    def post(
        self,
        target: Target,
        headers: Mapping[str, str],
        body: bytes,
        last_check: Callable[[], None] = lambda: None,
    ) -> Answer:
        """Posts the body. `last_check` may raise to call it off, even after a slow connection."""
        headers = {**target.headers, **headers, "Content-Length": str(len(body))}

        def checked_body() -> Iterator[bytes]:
            last_check()
            yield body

        def send(pool: urllib3.HTTPConnectionPool) -> urllib3.BaseHTTPResponse:
            last_check()
            options: Any = {"redirect": False, "preload_content": False, "decode_content": False}
            return pool.urlopen("POST", target.path, checked_body(), headers, False, **options)

        try:
            with Timeout(defaults.WEBHOOK_DEADLINE_SECONDS, False) as deadline:
                response = self._send_somewhere(target.origin, send)
                deadline.close()
                return _answer(response)
        except (OSError, HTTPError) as error:
            # urllib3 wraps the error that says what happened.
            causes = (error, error.__cause__, *error.args)
            kind = next(k for k in FAILURES if any(isinstance(each, k) for each in causes))
            return Answer(failure=FAILURES[kind])
        return Answer(failure=TOO_SLOW)

    def drop_old_connections(self, seconds: float = defaults.WEBHOOK_REUSE_SECONDS) -> None:
        """Drops the connections now and then, since a post on one that a router forgot hangs."""
        if monotonic() >= self._cleared_at + seconds:
            # A pool closes its connections once nobody is using it.
            self._pools, self._cleared_at = {}, monotonic()

    def _send_somewhere(
        self, origin: Origin, send: Callable[[urllib3.HTTPConnectionPool], urllib3.BaseHTTPResponse]
    ) -> urllib3.BaseHTTPResponse:
        if pool := self._pools.get(origin):
            # The subscriber may have closed the connection or moved, which is no failure.
            with suppress(ConnectTimeoutError, ProtocolError, urllib3.exceptions.SSLError):
                return send(pool)
            self._pools.pop(origin, None)
        failure: Exception = NotAllowed()
        for address in self._guard.addresses(origin.host, origin.port):
            try:
                response = send(pool := _new_pool(origin, address))
            except ConnectTimeoutError as error:
                failure = error
            else:
                self._pools.setdefault(origin, pool)
                return response
        raise failure


def _new_pool(origin: Origin, address: str) -> urllib3.HTTPConnectionPool:
    waits = defaults.WEBHOOK_CONNECT_SECONDS, defaults.WEBHOOK_DEADLINE_SECONDS
    options: dict[str, Any] = {
        "timeout": urllib3.Timeout(connect=waits[0], read=waits[1]),
        "maxsize": defaults.WEBHOOK_CONNECTIONS_A_HOST,
    }
    if origin.secure:
        options |= {"ssl_context": _tls(), "server_hostname": origin.host}
    kind = urllib3.HTTPSConnectionPool if origin.secure else urllib3.HTTPConnectionPool
    pool = kind(address, origin.port, **options)
    pool.ConnectionCls = _limited(kind.ConnectionCls)
    return pool


def _answer(response: urllib3.BaseHTTPResponse) -> Answer:
    """Reads the start of the body. The status stands even if that fails."""
    body = b""
    with Timeout(defaults.WEBHOOK_BODY_SECONDS, False), suppress(HTTPError, ValueError):
        body = response.read(defaults.WEBHOOK_BODY_BYTES)
    # A body that was read to its end has already given its connection back.
    response.close()
    response.release_conn()
    return Answer(response.status, response.headers, body)

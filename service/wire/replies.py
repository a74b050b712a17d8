"""Writing what a WSGI application answers. A small reply leaves in one piece."""

from collections.abc import Callable
from email.utils import formatdate
from functools import lru_cache
from socket import socket
from time import time
from typing import Any
from wsgiref.types import WSGIApplication

from astrogate.limits import KIB

MOST_HELD = 64 * KIB
BODILESS = ("204", "304")


def reply(
    client: socket, app: WSGIApplication, environ: dict[str, Any], goes_on: Callable[[], bool]
) -> bool:
    """Says whether the connection stays open, which `goes_on` decides as the reply begins."""
    started: list[Any] = []

    def start_response(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
        started[:] = status, headers

    body = app(environ, start_response)
    try:
        status, headers = started
        head = "".join([f"{name}: {value}\r\n" for name, value in headers])
        framed = "Content-Length: " in head or status[:3] in BODILESS
        framed = framed or environ["REQUEST_METHOD"] == "HEAD"
        chunked = not framed and environ["SERVER_PROTOCOL"] == "HTTP/1.1"
        stays_open = goes_on()
        head += "Transfer-Encoding: chunked\r\n" if chunked else ""
        head += "" if stays_open else "Connection: close\r\n"
        head += "" if "Date: " in head else f"Date: {_date(int(time()))}\r\n"
        held = f"HTTP/1.1 {status}\r\n{head}\r\n".encode("latin-1")
        for part in filter(None, body):
            held += b"%x\r\n%s\r\n" % (len(part), part) if chunked else part
            if len(held) > MOST_HELD:
                client.sendall(held)
                held = b""
        client.sendall(held + b"0\r\n\r\n" if chunked else held)
    finally:
        if close := getattr(body, "close", None):
            close()
    return stays_open


@lru_cache(maxsize=1)
def _date(second: int) -> str:
    return formatdate(second, usegmt=True)

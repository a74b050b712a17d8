"""Where the API of `serve` listens: checking the address, writing it in a link, and calling it."""

import errno
import json
import socket
from http.client import HTTPConnection, HTTPException
from ipaddress import ip_address
from typing import Any, NamedTuple

import click

from astrogate import defaults

LOOPBACK = {socket.AF_INET: "127.0.0.1", socket.AF_INET6: "::1"}


class Address:
    """A host and a port. Making one checks that they can be listened on."""

    def __init__(self, host: str, port: int, option: str = "--port") -> None:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            with socket.create_server((host, port), family=family) as trial:
                self.ip = ip_address(trial.getsockname()[0])
        except OSError as error:
            raise click.ClickException(_cannot_listen(host, port, option, error)) from None
        self.port = port
        self.host = LOOPBACK[family] if self.ip.is_unspecified else host

    @property
    def url(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"http://{host}:{self.port}"

    @property
    def url_for_others(self) -> str:
        return f"http://{socket.gethostname()}:{self.port}" if self.ip.is_unspecified else self.url


def _cannot_listen(host: str, port: int, option: str, error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        return (
            f"Port {port} is in use. Stop the program that has it, or choose another with {option}."
        )
    if error.errno == errno.EACCES:
        return f"You may not listen on port {port}. Choose a {option} above 1023."
    return (
        f"{host!r} is not an address of this machine. "
        "Give --host 0.0.0.0 to listen on all of them, or leave it out."
    )


class Reply(NamedTuple):
    status: int
    """0 when there was no answer."""
    text: str

    def json(self) -> Any:
        if not 200 <= self.status < 300:
            raise click.ClickException(f"The first campaign could not be set up: {self.text}")
        return json.loads(self.text)


def call(address: Address, request: str, token: str = "", body: object = None) -> Reply:
    method, path = request.split()
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    connection = HTTPConnection(address.host, address.port, timeout=defaults.OWN_REQUEST_SECONDS)
    try:
        connection.request(method, path, None if body is None else json.dumps(body), headers)
        response = connection.getresponse()
        return Reply(response.status, response.read().decode())
    except (OSError, HTTPException) as error:
        return Reply(0, str(error))
    finally:
        connection.close()

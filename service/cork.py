"""Sending a small reply in one piece."""

from socket import socket
from typing import Any

MOST_HELD = 16_384


class Corked:
    """A socket whose `sendall` waits for `flush`, or for enough to be worth sending."""

    def __init__(self, client: socket) -> None:
        self._client = client
        self._held = b""

    def sendall(self, data: bytes) -> None:
        self._held += data
        if len(self._held) > MOST_HELD:
            self.flush()

    def flush(self) -> None:
        held, self._held = self._held, b""
        if held:
            self._client.sendall(held)

    def __getattr__(self, name: str) -> Any:
        """Any other use, such as sending a file, comes after what is held."""
        self.flush()
        return getattr(self._client, name)

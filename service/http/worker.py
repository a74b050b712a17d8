"""Gunicorn's gevent worker, made to stop promptly without losing a request."""

from contextlib import suppress
from functools import partial
from socket import SHUT_RD, SHUT_WR, socket
from time import monotonic
from typing import Any

import gevent
from gevent.event import Event
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.http.errors import ParseException
from gunicorn.workers.ggevent import GeventWorker

from astrogate import defaults, limits
from astrogate.common.pacing import give_way
from astrogate.telemetry.logs import log
from service.api.problems import problem
from service.http.browser_headers import ALWAYS


class SharingServer(StreamServer):
    """Pauses after each connection, so that the processes share a burst of them."""

    max_accept = 1

    def do_handle(self, *accepted: Any) -> None:
        super().do_handle(*accepted)
        if self.pool and len(self.pool) > 1:
            self.stop_accepting()
            gevent.spawn_later(defaults.ACCEPT_PAUSE_SECONDS, self._resume)

    def _resume(self) -> None:
        if self.started:
            self.start_accepting()


class JoinedWrites:
    """Sends a reply's head with its body. Gunicorn would give the head a packet of its own."""

    def __init__(self, client: socket) -> None:
        self._client = client
        self._head: bytes | None = None

    def sendall(self, data: bytes) -> None:
        if self._head is None:
            self._head = data
        elif self._head:
            data, self._head = self._head + data, b""
            self._client.sendall(data)
        else:
            # A client that keeps up with a long download never makes it wait.
            give_way()
            self._client.sendall(data)

    def flush(self) -> None:
        """Sends the head, if no body has followed it."""
        if self._head:
            self.sendall(b"")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._client, name)


class DrainingWorker(GeventWorker):  # type: ignore[misc]
    def init_signals(self) -> None:
        self._told_to_stop = Event()
        super().init_signals()

    def handle_exit(self, number: int, frame: object) -> None:
        super().handle_exit(number, frame)
        gevent.spawn(self._told_to_stop.set)

    def run(self) -> None:
        """Serves, then drains. Gunicorn's own loop would wait out long polls and idle clients."""
        self._idle_since: dict[socket, float] = {}
        connections = Pool(self.worker_connections)
        servers = [self._listen(listener, connections) for listener in self.sockets]
        while self.alive:
            self.notify()
            if connections.full():
                self._close_idle()
            self._told_to_stop.wait(defaults.API_HEARTBEAT_SECONDS)
        self.wsgi.extensions["astrogate"].listener.close()
        for server in servers:
            _stop_listening(server)
        deadline = monotonic() + defaults.API_GRACE_SECONDS
        while not connections.join(defaults.LINGER_SECONDS) and monotonic() < deadline:
            self.notify()
            self._close_idle()

    def handle(self, listener: socket, client: socket, address: Any) -> None:
        self._idle_since[client] = monotonic()
        try:
            super().handle(listener, client, address)
        finally:
            del self._idle_since[client]

    def handle_request(self, name: Any, request: Any, client: socket, address: Any) -> None:
        del self._idle_since[client]
        client.settimeout(defaults.STALLED_SECONDS)
        reply = JoinedWrites(client)
        try:
            try:
                super().handle_request(name, request, reply, address)
            finally:
                reply.flush()
        except TimeoutError:
            raise StopIteration from None  # How gunicorn is told to close the connection.
        except StopIteration:
            # A client that is still sending a refused body would miss the reply if cut off.
            with gevent.Timeout(defaults.STALLED_SECONDS, False), suppress(OSError, ParseException):
                while request.body.read(limits.BODY_BYTES):
                    pass
            raise
        finally:
            self._idle_since[client] = monotonic()
        client.settimeout(None)

    def handle_error(self, request: Any, client: socket, address: Any, error: Exception) -> None:
        """Answers bad HTTP with a problem. Gunicorn would log the line, which may hold a token."""
        response = problem(error)
        log.warning("Invalid request", status=response.status_code)
        headers = [*response.headers, *ALWAYS, ("Connection", "close")]
        head = "".join(f"{name}: {value}\r\n" for name, value in headers)
        with suppress(OSError):
            client.sendall(f"HTTP/1.1 {response.status}\r\n{head}\r\n".encode() + response.data)
            # Closing with the rest of the request unread would reset the connection, reply and all.
            client.shutdown(SHUT_WR)
            with gevent.Timeout(defaults.LINGER_SECONDS, False):
                while client.recv(limits.BODY_BYTES):
                    pass

    def _listen(self, listener: socket, connections: Pool) -> StreamServer:
        listener.setblocking(True)
        kind = SharingServer if self.cfg.workers > 1 else StreamServer
        server = kind(listener, partial(self.handle, listener), spawn=connections)
        server.start()
        return server

    def _close_idle(self) -> None:
        """Closes idle connections for reading only, so a request that has arrived is answered."""
        oldest = monotonic() - defaults.LINGER_SECONDS
        for client in [each for each, since in self._idle_since.items() if since < oldest]:
            # Through a copy, since gevent would interrupt the reader of the socket itself.
            with suppress(OSError), client.dup() as copy:
                copy.shutdown(SHUT_RD)


def _stop_listening(server: StreamServer) -> None:
    """Takes the connections that the kernel has accepted, which closing would reset, and closes."""
    server.stop_accepting()
    with suppress(OSError):
        while accepted := server.do_read():
            server.do_handle(*accepted)
    server.close()

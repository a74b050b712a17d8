"""Gunicorn's gevent worker, made to stop promptly without losing a request."""

from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from socket import SHUT_RD, socket
from time import monotonic
from typing import Any

import gevent
from gevent.event import Event
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.http.errors import ParseException
from gunicorn.workers.ggevent import GeventWorker

from service.cork import Corked
from service.unparsed import raw_problem

GRACE_SECONDS = 20
LINGER_SECONDS = 1
"""A client that is in the middle of a conversation sends its next request within this."""
TICK_SECONDS = 0.02
NO_TIMEOUT = nullcontext()


class DrainingWorker(GeventWorker):  # type: ignore[misc]
    """Once it is not `alive`, gunicorn answers each request with `Connection: close`."""

    def init_process(self) -> None:
        self._idle_since: dict[socket, float] = {}
        super().init_process()

    def init_signals(self) -> None:
        self._told_to_stop = Event()
        super().init_signals()

    def handle_exit(self, number: int, frame: object) -> None:
        self.alive = False
        gevent.spawn(self._told_to_stop.set)

    def run(self) -> None:
        (listener,) = self.sockets
        listener.setblocking(True)
        connections = Pool(self.worker_connections)
        server = StreamServer(listener, partial(self.handle, listener), spawn=connections)
        # One at a time, so that the processes get like shares.
        server.max_accept = 1
        server.start()
        while self.alive:
            self.notify()
            self._close_idle(self.cfg.keepalive)
            self._told_to_stop.wait(1)
        self.wsgi.extensions["astrogate"].listener.close()
        _stop_listening(server)
        started = monotonic()
        while connections and monotonic() < started + GRACE_SECONDS:
            self.notify()
            if monotonic() > started + LINGER_SECONDS:
                self._close_idle(LINGER_SECONDS)
            gevent.sleep(TICK_SECONDS)

    def handle(self, listener: socket, client: socket, address: Any) -> None:
        self._idle_since[client] = monotonic()
        try:
            super().handle(listener, client, address)
        finally:
            self._idle_since.pop(client, None)

    def handle_request(self, name: Any, request: Any, client: socket, address: Any) -> None:
        self._idle_since.pop(client, None)
        # Gunicorn sends the head and the body apart, which wakes the client twice.
        corked = Corked(client)
        try:
            super().handle_request(name, request, corked, address)
        finally:
            corked.flush()
        self._idle_since[client] = monotonic()

    def handle_error(self, request: Any, client: socket, address: Any, error: Exception) -> None:
        if not isinstance(error, ParseException):
            super().handle_error(request, client, address, error)
            return
        # Its text would quote the request, and perhaps a token.
        self.log.warning("Invalid request")
        with suppress(OSError):
            client.sendall(raw_problem(error))

    def timeout_ctx(self) -> AbstractContextManager[None]:
        """`_close_idle` does this for all connections at once."""
        return NO_TIMEOUT

    def _close_idle(self, seconds: float) -> None:
        oldest = monotonic() - seconds
        for client in [client for client, since in self._idle_since.items() if since < oldest]:
            # Only our reading ends: a request that has already arrived is still answered.
            # gevent's own `shutdown` would interrupt the reader before it has seen that request.
            with suppress(OSError):
                client._sock.shutdown(SHUT_RD)  # type: ignore[attr-defined]


def _stop_listening(server: StreamServer) -> None:
    """Closing the socket would reset connections that the kernel has already accepted."""
    server.stop_accepting()
    with suppress(OSError):
        while accepted := server.do_read():
            server.do_handle(*accepted)
    server.close()

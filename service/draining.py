"""Gunicorn's gevent worker, made to stop promptly without losing a request."""

import sys
from contextlib import suppress
from functools import partial
from socket import SHUT_RD, socket
from time import monotonic
from typing import Any

import gevent
from gevent.event import Event
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.workers.ggevent import GeventWorker

from astrogate import observe
from astrogate.refusals import Refusal
from service.cors import with_cors
from service.problems import problem
from service.wire.replies import reply
from service.wire.requests import RECEIVE_BYTES, Requests

GRACE_SECONDS = 20
LINGER_SECONDS = 1
"""A client that is in the middle of a conversation sends its next request within this."""
TICK_SECONDS = 0.02
TURN_SECONDS = 0.001
WSGI = {
    "SCRIPT_NAME": "",
    "wsgi.version": (1, 0),
    "wsgi.url_scheme": "http",
    "wsgi.errors": sys.stderr,
    "wsgi.multithread": True,
    "wsgi.multiprocess": True,
    "wsgi.run_once": False,
    "wsgi.input_terminated": True,
}


class TakingTurns(StreamServer):
    """Otherwise the process that wakes first takes a whole burst of lasting connections."""

    def do_handle(self, *accepted: Any) -> None:
        super().do_handle(*accepted)
        if self.pool and len(self.pool) > 1:
            self.stop_accepting()
            gevent.spawn_later(TURN_SECONDS, self._resume)

    def _resume(self) -> None:
        if self.started:
            self.start_accepting()


class DrainingWorker(GeventWorker):  # type: ignore[misc]
    """Once it is not `alive`, it answers each request with `Connection: close`."""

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
        server = TakingTurns(listener, partial(self.handle, listener), spawn=connections)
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
        host, port = listener.getsockname()[:2]
        shared = WSGI | {"SERVER_NAME": host, "SERVER_PORT": str(port), "REMOTE_ADDR": address[0]}
        requests = Requests(client)
        try:
            while self._answer_next(requests, shared):
                pass
        except Refusal as refusal:
            # The request itself is not logged, since it may hold a token.
            observe.log.warning("Invalid request", status=refusal.status)
            environ = {"REQUEST_METHOD": "GET", "SERVER_PROTOCOL": "HTTP/1.1"}
            with suppress(OSError):
                reply(client, with_cors(problem(refusal)), environ, lambda: False)
        except OSError:
            pass
        except Exception as error:
            observe.log.error("reply cut short", exc_info=error)
        finally:
            self._idle_since.pop(client, None)

    def _answer_next(self, requests: Requests, shared: dict[str, Any]) -> bool:
        client = requests.client
        self._idle_since[client] = monotonic()
        request = requests.next()
        del self._idle_since[client]

        def goes_on() -> bool:
            return bool(self.alive and request.keep_alive and not request.awaits_leave)

        stays_open = reply(
            client, self.wsgi, {**shared, **request.environ, "wsgi.input": request}, goes_on
        )
        # A client that is still sending a body that was refused would miss the reply if cut off.
        if not request.complete and not request.awaits_leave:
            self._idle_since[client] = monotonic()
            with suppress(Refusal):
                while request.read(RECEIVE_BYTES):
                    pass
        return stays_open and request.complete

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

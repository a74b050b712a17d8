"""A relay between Astrogate and Redis that can lose replies, after Redis has done the work."""

import socket
from contextlib import suppress
from threading import Thread


class Relay:
    def __init__(self, port):
        self._target = ("127.0.0.1", port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.loses = lambda request: False
        """Given what was last sent on a connection, whether to cut it in place of the reply."""
        self.lost = 0

    def __enter__(self):
        Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *error):
        _cut(self._listener)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                Thread(target=self._serve, args=(self._listener.accept()[0],), daemon=True).start()

    def _serve(self, client):
        sent = [b""]

        def forward(server):
            with suppress(OSError):
                while request := client.recv(65536):
                    sent[0] = request
                    server.sendall(request)
            _cut(client, server)

        with client, suppress(OSError), socket.create_connection(self._target) as server:
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            Thread(target=forward, args=(server,), daemon=True).start()
            try:
                while reply := server.recv(65536):
                    if self.loses(sent[0]):
                        self.lost += 1
                        break
                    client.sendall(reply)
            finally:
                _cut(client, server)


def _cut(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)

"""A small HTTP load generator. It shares the cores with the servers, so it does very little."""

import json
import re
import selectors
import socket
import time
from typing import NamedTuple

LENGTH = re.compile(rb"\r\ncontent-length: (\d+)", re.IGNORECASE)


class Run(NamedTuple):
    seconds: float
    latencies: list
    bodies: list

    @property
    def rate(self):
        return len(self.latencies) / self.seconds


def request(method, path, token, body=None, key=None):
    content = b"" if body is None else json.dumps(body).encode()
    head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
    if key:
        head += f"Idempotency-Key: {key}\r\n"
    if body is not None:
        head += f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n"
    return head.encode() + b"\r\n" + content


def send_all(port, requests, connections=16):
    """Each connection sends its next request when it has the last reply. All must succeed."""
    waiting = iter(enumerate(requests))
    latencies, bodies = [0.0] * len(requests), [b""] * len(requests)
    selector = selectors.DefaultSelector()

    def send_next(peer, state):
        number, raw = next(waiting, (None, None))
        if raw is None:
            selector.unregister(peer)
            peer.close()
        else:
            state[:] = number, time.perf_counter(), b""
            peer.sendall(raw)

    peers = [socket.create_connection(("127.0.0.1", port)) for _ in range(connections)]
    started = time.perf_counter()
    for peer in peers:
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        send_next(peer, selector.register(peer, selectors.EVENT_READ, [None]).data)
    while selector.get_map():
        ready = selector.select(60)
        assert ready, "No reply for a minute"
        for (peer, _, _, state), _ in ready:
            received = peer.recv(1 << 20)
            assert received, "The server closed a connection"
            state[2] += received
            head, complete, body = state[2].partition(b"\r\n\r\n")
            length = LENGTH.search(head)
            if complete and len(body) >= (int(length[1]) if length else 0):
                assert head[9:10] == b"2", state[2]
                latencies[state[0]], bodies[state[0]] = time.perf_counter() - state[1], body
                send_next(peer, state)
    return Run(time.perf_counter() - started, latencies, bodies)


def replies(port, requests):
    return [json.loads(body or "null") for body in send_all(port, requests).bodies]

"""The other processes of `bench.webhooks`: subscribers, and the usual way to call them."""

import asyncio
import json
import re
import sys
import time
from datetime import UTC, datetime

import requests
from standardwebhooks import Webhook

LENGTH = re.compile(rb"content-length: *(\d+)", re.IGNORECASE)
received = []


def deliver(url, secret, event):
    """The baseline's RQ job."""
    body, now = json.dumps(event), datetime.now(UTC)
    headers = {
        "Content-Type": "application/json",
        "webhook-id": event["id"],
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign(event["id"], now, body),
    }
    requests.post(url, body, headers=headers, timeout=10).raise_for_status()


class Subscriber(asyncio.Protocol):
    """Takes posts, hangs on those to /hang, and reports on GET /count and GET /take."""

    def connection_made(self, transport):
        self.transport, self.buffer = transport, b""

    def data_received(self, data):
        self.buffer += data
        head, whole, body = self.buffer.partition(b"\r\n\r\n")
        length = LENGTH.search(head)
        if not whole or (length and len(body) < int(length[1])):
            return
        self.buffer, reply = b"", b""
        if head.startswith(b"POST /hang"):
            return
        if head.startswith(b"POST"):
            received.append((time.time(), body))
        elif head.startswith(b"GET /count"):
            reply = b"%d" % len(received)
        else:
            reply = json.dumps([(at, json.loads(body)) for at, body in received]).encode()
            received.clear()
        self.transport.write(
            b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(reply), reply)
        )


async def listen(ports):
    for port in ports:
        await asyncio.get_running_loop().create_server(Subscriber, "127.0.0.1", int(port))
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(listen(sys.argv[1:]))

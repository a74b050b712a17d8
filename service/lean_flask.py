"""Flask without the work that it does for host names and sessions, which no route uses."""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request, Response
from flask.sessions import NullSession, SessionInterface
from werkzeug.routing import MapAdapter


class NoSessions(SessionInterface):
    _none = NullSession()

    def open_session(self, app: Flask, request: Request) -> NullSession:
        return self._none


class LeanFlask(Flask):
    session_interface = NoSessions()

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        if request is None:
            return None
        return MapAdapter(self.url_map, "", "/", "", "http", request.path, request.method)


class JsonResponse(Response):
    """A body that is already bytes, and no header that needs a second look."""

    default_mimetype = None

    def __init__(self, body: bytes, status: int) -> None:
        super().__init__([body], status)
        self.headers.add("Content-Type", "application/json")

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        body: Any = self.response
        start_response(self.status, [*self.headers, ("Content-Length", str(len(body[0])))])
        return () if environ["REQUEST_METHOD"] == "HEAD" else body

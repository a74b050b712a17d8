"""From an HTTP request to a call, and from its result to a response."""

from codecs import BOM_UTF8
from hmac import compare_digest
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import Request, Response
from msgspec import DecodeError, json
from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.records.event import Reply
from astrogate.campaign.records.viewer import PLAYERS, Viewer
from astrogate.common.types import Json
from astrogate.errors import Forbidden, NotFound, Refusal, TooLarge, Unauthorized, Unprocessable
from astrogate.schemas.forms import Form
from astrogate.store.snapshot import Gone
from service.api import credentials
from service.api.calls import Call, Repeatable, Services
from service.api.routing import File, Route

VIEWS = {"party": PLAYERS, "everyone": Viewer("player", spectator=True)}
MOST_ID_LENGTH = 200
CUT_SHORT = "The body was cut short. Send it again."


def dispatch(
    services: Services, route: Route[object], request: Request, path: dict[str, str]
) -> Response:
    call, environ = Call(services, route, path=path), request.environ
    body: Any = None
    token = None if route.role == "anyone" else _bearer(environ)
    is_large = route.most_bytes > limits.BODY_BYTES
    if route.body and not isinstance(route.body, File) and not is_large:
        body = _json(_bytes(environ, route.most_bytes))
    if token is None and isinstance(body, Refusal):
        raise body
    if token is not None:
        key = environ.get("HTTP_IDEMPOTENCY_KEY") if route.keyed else None
        token_id = credentials.digest(token)
        reply_id = credentials.digest(f"{token_id} {key}") if key else None
        _admit(call, token, token_id, reply_id, body)
        if view := environ.get("HTTP_ASTROGATE_VIEW"):
            call.viewer = _viewed_as(call, view)
        call.check_role()
        if is_large:
            body = _json(_bytes(environ, route.most_bytes))
        if isinstance(body, Refusal):
            raise body
        if isinstance(route.body, File):
            by_quota = int(route.body.quotas * services.settings.quota_bytes)
            file = _bytes(environ, max(route.body.most_bytes, by_quota))
            if isinstance(file, Refusal):
                raise file
            call.file = file
        if key and len(key) > limits.IDEMPOTENCY_KEY_LENGTH:
            raise Unprocessable(
                f"An Idempotency-Key has at most {limits.IDEMPOTENCY_KEY_LENGTH} characters.",
                code="invalid_field",
            )
        if reply_id:
            content = call.file or json.encode(body, order="sorted")
            call.repeatable = Repeatable(
                reply_id, credentials.digest(f"{route.method} {request.path}".encode() + content)
            )
    result = call.run(body, _query(route.query, request) if route.query else {})
    if isinstance(result, Response):
        return result
    result, status = result if isinstance(result, tuple) else (result, next(iter(route.replies)))
    if status == 204:
        return no_content()
    return Response(json.encode(result), status, content_type="application/json")


def no_content() -> Response:
    response = Response(status=204)
    del response.headers["Content-Type"]
    return response


def _bearer(environ: WSGIEnvironment) -> str:
    scheme, _, token = environ.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
    if scheme.lower() != "bearer" or not token:
        raise Unauthorized(
            "Send a token in the header `Authorization: Bearer TOKEN`.", code="no_token"
        )
    return str(token.strip())


def _admit(call: Call, token: str, token_id: str, reply_id: str | None, body: Any) -> None:
    """Check the token and its rate, reading what the route will need on the same trip."""
    settings, route = call.services.settings, call.route
    campaign_id = credentials.campaign_of(token)
    if not campaign_id:
        if compare_digest(token.encode("latin-1"), settings.admin_token.encode()):
            return
        raise Gone
    address = Viewer.address_for(token_id)
    wanted = [address, *(route.prefetch(body, call.path) if route.prefetch else ())]
    if reply_id:
        wanted.append(Reply.address_for(reply_id))
    snapshot = call.services.engine.store.snapshot(
        campaign_id, wanted, address, settings.rate_limit
    )
    viewer = snapshot.record(address)
    if not isinstance(viewer, Viewer):
        raise Gone
    call.admitted, call.viewer, call.token_id = snapshot, viewer, token_id


def _viewed_as(call: Call, view: str) -> Viewer:
    """The player as whom a GM's call is made. It has no id, so it cannot be read back as the GM."""
    if not (call.admitted and call.viewer.is_gm):
        raise Forbidden("Only a GM's token can take another's view.", code="gm_only")
    crew = VIEWS.get(view) or call.read(lambda turn: turn.get(Viewer, view[:MOST_ID_LENGTH]))
    if not crew or crew.is_gm:
        raise NotFound("That view is not `party`, `everyone` or a player's.", code="no_such_id")
    return replace(crew, id="", serial=call.viewer.serial, label="Table view")


def _bytes(environ: WSGIEnvironment, most: int) -> bytes | Refusal:
    """A refusal is handed back, to be raised once the caller is known to have a token."""
    # Without a length the body comes in chunks, and one byte too many shows that it is too large.
    length = int(environ.get("CONTENT_LENGTH") or 0)
    if length <= most:
        chunked = "HTTP_TRANSFER_ENCODING" in environ
        try:
            data: bytes = environ["wsgi.input"].read(most + 1 if chunked else length)
        except OSError:
            return Refusal(CUT_SHORT, code="bad_request")
        if len(data) < length:
            return Refusal(CUT_SHORT, code="bad_request")
        if len(data) <= most:
            return data
    size = f"{most // limits.MIB} MiB" if most >= limits.MIB else f"{most // limits.KIB} KiB"
    return TooLarge(
        f"The body of this request may have at most {size} ({most:,} bytes).", code="too_large"
    )


def _json(data: bytes | Refusal) -> Any:
    if isinstance(data, Refusal):
        return data
    try:
        return json.decode(data.removeprefix(BOM_UTF8)) if data.strip() else {}
    except (DecodeError, UnicodeError, RecursionError) as error:
        return Refusal(
            f'The body is not JSON ({error}). Send an object, as in {{"ship": "X"}}.',
            code="not_json",
        )


def _query(form: Form, request: Request) -> Json:
    """Text as the JSON value that its field takes. `_` is what scripts add to defeat caches."""
    query: Json = {}
    for name, text in request.args.items():
        kind = getattr(form.fields.get(name), "json_schema", {}).get("type", "string")
        value = text if kind == "string" else _json(text.lower().encode())
        if name != "_" and (text or kind == "string"):
            query[name] = text if isinstance(value, Refusal) else value
    return query

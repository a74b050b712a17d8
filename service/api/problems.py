"""Every error as an RFC 9457 problem."""

import errno
from http import HTTPStatus
from typing import Annotated, NotRequired, TypedDict

from flask import Response, request
from gunicorn.http import errors as http_errors
from msgspec import json
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from astrogate import errors, limits
from astrogate.campaign.world.risk import TooRisky
from astrogate.common.types import doc
from astrogate.error_codes import Code
from astrogate.errors import Fix, Refusal, Unauthorized, Unavailable
from astrogate.galaxy.files.findings import Unclear
from astrogate.settings import Misconfigured
from astrogate.store.link import StoreUnavailable
from astrogate.store.snapshot import Gone
from astrogate.telemetry.logs import log
from astrogate.views.map_imports import Tables, table_views
from service.api import console_words

MEDIA_TYPE = "application/problem+json"
SHORTAGES = {
    errno.ENOSPC: "The disk that holds the server's temporary folder (TMPDIR) is full.",
    errno.EDQUOT: "The server's temporary folder (TMPDIR) is over its disk quota.",
    errno.EMFILE: "The server has reached its limit of open files (ulimit -n).",
    errno.ENFILE: "The server's machine has reached its limit of open files.",
}


class FieldError(TypedDict):
    pointer: str
    detail: str


class Problem(TypedDict):
    type: str
    title: str
    status: int
    detail: Annotated[str, doc("What went wrong, and what to do.")]
    code: Annotated[Code, doc("A stable word for the cause. More may be added.")]
    suggestions: Annotated[list[str], doc("The names that may have been meant.")]
    errors: NotRequired[list[FieldError]]
    tables: NotRequired[Tables]
    risk: NotRequired[Annotated[float, doc("With `too_risky`: the chance of losing a ship.")]]


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, Gone):
        return Unauthorized(
            "That token is not known, or has been revoked. Ask for a new one.", code="unknown_token"
        )
    if isinstance(error, StoreUnavailable):
        fix = Fix("Repeat the request with the same Idempotency-Key.", console="Try again shortly.")
        return Unavailable(str(error), fix=fix, code="store_unavailable")
    if isinstance(error, Misconfigured):
        return Unavailable(str(error), retry_after=60, code="misconfigured")
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        return with_status(405, "method_not_allowed", f"This path takes {allowed}.")
    if isinstance(error, HTTPException) and error.code == 404:
        return with_status(404, "no_such_path", "There is no such path. /docs lists them.")
    if isinstance(error, HTTPException):
        return with_status(error.code or 400, "bad_request", str(error.description))
    if isinstance(error, http_errors.ParseException):
        return _not_http(error)
    if isinstance(error, OSError) and error.errno in SHORTAGES:
        log.error(SHORTAGES[error.errno])
        return Unavailable(
            f"{SHORTAGES[error.errno]} Tell its operator.", retry_after=5, code="server_short"
        )
    log.error("request failed", route=str(request.url_rule) if request else "", exc_info=error)
    return with_status(500, "fault", "Astrogate has a fault. The server's log has the details.")


def _not_http(error: Exception) -> Refusal:
    """Gunicorn's own words quote the request, which may hold a token."""
    if isinstance(error, http_errors.LimitRequestLine):
        return with_status(414, "too_large", f"A URL may have at most {limits.URL_BYTES:,} bytes.")
    if isinstance(error, http_errors.LimitRequestHeaders):
        return with_status(
            431,
            "too_large",
            f"A request may have {limits.HEADERS} headers of {limits.HEADER_BYTES:,} bytes.",
        )
    if isinstance(error, http_errors.InvalidRequestLine):
        return Refusal(
            "That is not a valid URL. Percent-encode its spaces and accents, as in "
            "`?q=Tat%C3%B3oine`. For curl, use `--get --data-urlencode 'q=Tatóoine'`.",
            code="bad_request",
        )
    return Refusal(
        "That is not valid HTTP. Check its headers, and how its body is framed.", code="bad_request"
    )


def with_status(status: int, code: Code, detail: str) -> Refusal:
    refusal = Refusal(detail, code=code)
    refusal.status = status
    return refusal


def problem(error: Exception) -> Response:
    refusal = as_refusal(error)
    for_console = request and request.headers.get(console_words.HEADER) == "console"

    def worded(wrong: Refusal | errors.FieldError) -> str:
        return console_words.worded(wrong) if for_console else wrong.detail

    body: Problem = {
        "type": "about:blank",
        "title": HTTPStatus(refusal.status).phrase,
        "status": refusal.status,
        "detail": worded(refusal),
        "code": refusal.code,
        "suggestions": list(refusal.suggestions),
    }
    if refusal.errors:
        body["errors"] = [{"pointer": it.pointer, "detail": worded(it)} for it in refusal.errors]
    if isinstance(refusal, TooRisky):
        body["risk"] = refusal.risk
    if isinstance(refusal, Unclear):
        body["tables"] = table_views(refusal.tables)
    response = Response(json.encode(body), refusal.status, content_type=MEDIA_TYPE)
    if isinstance(refusal, Unavailable):
        response.headers["Retry-After"] = str(refusal.retry_after)
    elif isinstance(refusal, Unauthorized):
        response.headers["WWW-Authenticate"] = "Bearer"
    elif isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    return response

"""Answering a request that is too malformed to reach Flask, as a problem like any other."""

from http import HTTPStatus

from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine

from service.cors import ALWAYS
from service.problems import MEDIA_TYPE, problem, with_status

LONGEST_REQUEST_LINE = 8190


def raw_problem(error: Exception) -> bytes:
    refusal = with_status(400, "That is not a valid HTTP request. Check its path and headers.")
    if isinstance(error, LimitRequestLine):
        refusal = with_status(414, f"A URL may have at most {LONGEST_REQUEST_LINE:,} bytes.")
    elif isinstance(error, LimitRequestHeaders):
        refusal = with_status(431, "The request has too many headers, or one that is too long.")
    body = problem(refusal).get_data()
    headers = [*ALWAYS, ("Content-Type", MEDIA_TYPE), ("Content-Length", len(body))]
    lines = [f"HTTP/1.1 {refusal.status} {HTTPStatus(refusal.status).phrase}", "Connection: close"]
    lines += [f"{name}: {value}" for name, value in headers]
    return "\r\n".join([*lines, "", ""]).encode() + body

"""One line of JSON for each entry, ours or a library's, with no secret in it."""

import logging
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from contextvars import ContextVar
from time import monotonic
from typing import TextIO, cast
from urllib.parse import unquote

import structlog
from structlog.typing import EventDict, Processor

from astrogate import defaults
from astrogate.settings import Settings

log = structlog.get_logger()

REQUEST_ID: ContextVar[str] = ContextVar("request_id", default="")
STDOUT = 1
HIDDEN = "[hidden]"
SHORTEST_SECRET = 6
"""Shorter secrets are not hidden, since hiding one wherever it occurs would give it away."""

# Tokens, webhook secrets, and URLs, whose paths and passwords are often secrets too.
SECRET_SHAPES = (r"agt_\w+", r"whsec_[\w+/=]+", r"(?<=://)[^\s'\"]+", r"(?<=url: )\S+")


class Output:
    """Standard output, unbuffered. A full disk or a closed pipe must not fail the work logged."""

    def write(self, line: str) -> None:
        with suppress(OSError):
            os.write(STDOUT, line.encode())

    def flush(self) -> None:
        pass


OUTPUT = Output()


class OncePerMinute(logging.Filter):
    """Lets a library's complaint through once a minute, however often it is made."""

    def __init__(self) -> None:
        self._said: set[object] = set()
        self._until = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        kind = (str(record.msg), record.exc_info and record.exc_info[0])
        if monotonic() > self._until:
            self._said, self._until = set(), monotonic() + defaults.REPEAT_LOG_SECONDS
        is_new = kind not in self._said
        self._said.add(kind)
        return is_new


def start_logging(settings: Settings) -> None:
    rendering: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper("iso"),
        structlog.processors.format_exc_info,
        _with_request_id,
        _hiding(_secrets(settings)),
    ]
    render = structlog.processors.JSONRenderer()
    structlog.configure(
        processors=[*rendering, render],
        wrapper_class=structlog.make_filtering_bound_logger(settings.log_level),
        logger_factory=structlog.WriteLoggerFactory(cast(TextIO, OUTPUT)),
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler(OUTPUT)
    handler.addFilter(OncePerMinute())
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            render, foreign_pre_chain=[structlog.stdlib.add_logger_name, *rendering]
        )
    )
    # Below this level libraries quote URLs and commands.
    handler.setLevel("ERROR" if settings.log_level == "error" else "WARNING")
    logging.basicConfig(handlers=[handler], force=True)
    logging.captureWarnings(True)


def _with_request_id(logger: object, level: str, entry: EventDict) -> EventDict:
    if request_id := REQUEST_ID.get():
        entry["request_id"] = request_id
    return entry


def _secrets(settings: Settings) -> list[str]:
    in_url = map(unquote, re.findall(r"://[^:]*:(.*)@", settings.redis_url))
    known = (settings.admin_token, settings.redis_password, settings.sentinel_password, *in_url)
    return [secret for secret in (*known, settings.discord_token) if len(secret) >= SHORTEST_SECRET]


def _hiding(secrets: Iterable[str]) -> Processor:
    pattern = re.compile("|".join([*map(re.escape, secrets), *SECRET_SHAPES]))

    def hide(logger: object, level: str, entry: EventDict) -> EventDict:
        return {
            name: value
            if isinstance(value, int | float | None)
            else pattern.sub(HIDDEN, str(value))
            for name, value in entry.items()
        }

    return hide

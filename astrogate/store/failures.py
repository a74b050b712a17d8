"""The ways in which Redis can fail a call, in words for the caller and for the operator."""

import re

from redis import exceptions

from astrogate.campaign.core.changes import Interrupted
from astrogate.settings import Misconfigured
from astrogate.store import permissions
from astrogate.telemetry import metrics

TEMPORARY_ERRORS = ("BUSY", "MISCONF", "NOREPLICAS", "MASTERDOWN")


class StoreUnavailable(Interrupted):
    """Redis cannot do it now. A commit that was under way may or may not be stored."""


class LinkFailure(StoreUnavailable):
    """A failure to use Redis.

    Its argument, which may name hosts, is for the log. Callers are shown its `detail`.
    """

    cause: metrics.StoreFailure
    detail: str

    def __str__(self) -> str:
        return self.detail


class Unreachable(LinkFailure):
    cause = "unreachable"
    detail = "Redis cannot be reached."


class StoreFull(LinkFailure):
    """Redis is full. Nothing was stored, and reads still work."""

    cause = "full"
    detail = "Redis is full (its memory or its disk), so nothing can be stored. Tell its operator."


class StoreRefuses(LinkFailure):
    cause = "refused"
    detail = "Redis is not taking writes."


class Unreplicated(LinkFailure):
    cause = "unreplicated"
    detail = "Too few replicas of Redis are answering for this to be safe."


def as_link_failure(error: Exception) -> Exception:
    """An error that Redis gave for one command. Any but these is a fault of ours."""
    if isinstance(error, exceptions.OutOfMemoryError) or any(
        words in str(error) for words in ("OOM ", "No space left")
    ):
        return StoreFull(str(error))
    if any(code in str(error) for code in TEMPORARY_ERRORS):
        return StoreRefuses(str(error))
    return error


def as_misconfigured(error: Exception) -> Misconfigured | None:
    """A failure to connect that waiting will not cure."""
    if isinstance(error, exceptions.AuthenticationError):
        return Misconfigured(
            "Redis refused the password, or wants one. Check REDIS_PASSWORD and REDIS_URL."
        )
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return Misconfigured(
            "Redis's TLS certificate is not trusted, or is for another host. For a private "
            "authority, add ?ssl_ca_certs=/path/to/ca.crt to REDIS_URL."
        )
    if isinstance(error, exceptions.ResponseError) and permissions.is_forbidden(error):
        # Only the command is quoted, since callers see this and Redis may name the user.
        return permissions.refusal(re.findall(r"'(\S+)' command", str(error)) or ["a command"])
    return None

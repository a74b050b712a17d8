"""What a subscriber's answer means for its subscription."""

from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from typing import NamedTuple

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from astrogate import defaults
from astrogate.campaign.records.webhook import DisabledReason, Format, Outcome, Progress
from astrogate.outbound.http_client import Answer

JITTER = 0.25
REJECTIONS = (400, 413, 422)
GONE: dict[Format, tuple[int, ...]] = {
    "standard": (410,),
    "discord": (401, 404, 410),
    "slack": (404, 410),
}
"""What each answers for a webhook that has been deleted, or whose token is wrong."""


class Verdict(NamedTuple):
    outcome: Outcome
    progress: Progress
    disable: DisabledReason | None = None


class _RateLimit(Struct):
    retry_after: float


def judge(
    answer: Answer, format: Format, number: int, before: Progress, real_ms: int, luck: float
) -> Verdict:
    """Decide what follows an attempt at the events up to that number. `luck` is from 0 to 1."""
    rejected = answer.status in REJECTIONS
    # A wrong secret is rejected too, so only a subscriber that took a later event is believed.
    if answer.error is None or (rejected and before.sent_early > number):
        pause_ms = round(_pause(answer, format) * 1000)
        moved = replace(before.moved_to(number), not_before_ms=pause_ms and real_ms + pause_ms)
        if answer.error is None:
            return Verdict("delivered", replace(moved, delivered_ms=real_ms))
        passed_over = (*before.passed_over, number)[-defaults.WEBHOOK_PASSED_OVER_KEPT :]
        return Verdict("failed", replace(moved, passed_over=passed_over))
    wait_ms = round(max(backoff(before.failures, luck), _retry_after(answer, real_ms)) * 1000)
    after = replace(
        before,
        not_before_ms=real_ms + wait_ms,
        retry_after_event=0,
        failures=before.failures + 1,
        rejections=before.rejections + rejected,
        waited_ms=before.waited_ms + wait_ms,
        error=answer.error,
    )
    if answer.disables:
        return Verdict("disabled", after, answer.disables)
    if answer.status in GONE[format]:
        return Verdict("disabled", after, "gone")
    # Waits are added up, so that a week with the server switched off is not held against it.
    if before.waited_ms >= defaults.WEBHOOK_GIVE_UP_SECONDS * 1000:
        return Verdict("disabled", after, "kept_failing")
    return Verdict("retrying", after)


def backoff(earlier_failures: int, luck: float) -> float:
    doubled: float = defaults.WEBHOOK_FIRST_RETRY_SECONDS * 2 ** min(earlier_failures, 20)
    return min(doubled, defaults.WEBHOOK_LONGEST_RETRY_SECONDS / (1 + JITTER)) * (1 + JITTER * luck)


def _retry_after(answer: Answer, real_ms: int) -> float:
    header = answer.headers.get("retry-after", "")
    asked = _seconds(header)
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(header):
            asked = _seconds(mktime_tz(date) - real_ms / 1000)
    if answer.status == 429:
        with suppress(DecodeError, RecursionError):
            asked = max(asked, _seconds(json.decode(answer.body, type=_RateLimit).retry_after))
    return asked


def _pause(answer: Answer, format: Format) -> float:
    """How long to wait before the next message, so as to keep within the service's rate."""
    if format != "discord":
        return defaults.SLACK_PAUSE_SECONDS if format == "slack" else 0
    spent = answer.headers.get("x-ratelimit-remaining") == "0"
    until_reset = _seconds(answer.headers.get("x-ratelimit-reset-after", "")) if spent else 0
    return max(defaults.DISCORD_PAUSE_SECONDS, until_reset)


def _seconds(given: str | float) -> float:
    with suppress(ValueError):
        if float(given) > 0:
            return min(float(given), defaults.WEBHOOK_LONGEST_RETRY_AFTER_SECONDS)
    return 0

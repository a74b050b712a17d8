"""What Slack's refusals mean. Its body is one word for the cause, such as `action_prohibited`."""

import re
from http import HTTPStatus

from astrogate.outbound.http_client import Answer

ADVICE = {
    "action_prohibited": "The workspace restricts posting there. Ask its admin to allow it.",
    "posting_to_general_channel_denied": "Only some may post in that channel. Choose another.",
    "invalid_token": "The URL is wrong or revoked. Copy it from Slack again.",
    "channel_is_archived": "The channel is archived.",
}
# Nothing else is quoted, since it could echo the URL, which is a secret.
_CAUSE = re.compile(rb"[a-z]{1,16}(_[a-z]{1,16}){1,5}")


def with_cause(answer: Answer) -> Answer:
    """Adds the cause to a refusal. A 403 that names none may be a firewall's, and may pass."""
    if not (answer.error and (found := _CAUSE.fullmatch(answer.body.strip()))):
        return answer
    cause = found[0].decode()
    return answer._replace(
        failure=f"Slack answered {answer.status} {cause}. {ADVICE.get(cause, '')}".rstrip(),
        disables="forbidden" if answer.status == HTTPStatus.FORBIDDEN else None,
    )

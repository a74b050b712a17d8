"""The ways to say no. Each detail names the cause and the fix, and a refusal changes nothing."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from astrogate.common.commands import Action
from astrogate.common.text import did_you_mean
from astrogate.error_codes import Code

Channel = Literal["chat", "console"]
Label = Callable[[str], str]
"""Gives a channel's own name for a field."""

# The markup for a field or a value. A backtick within a name matches nothing.
_MARKED = re.compile(r"(?<!\w)`([\w/+.,%:*-]+(?: [\w/+.,%:-]+){0,5})`(?!\w)")


class Fix(NamedTuple):
    """What to do about a refusal, in the words of each channel.

    A channel that is left out gets the API's words, with each `field` named its own way. So a fix
    that names a route gives all three.
    """

    api: str = ""
    chat: str | None = None
    """Names a command, in curly quotes."""
    console: str | None = None
    """Names a control."""
    actions: tuple[Action, ...] = ()
    """Commands that chat offers as buttons."""

    def in_words_of(self, channel: Channel, label: Label) -> str:
        own: str | None = getattr(self, channel)
        return relabelled(self.api, label) if own is None else own


class FieldError(NamedTuple):
    pointer: str
    cause: str
    fix: Fix = Fix()

    @property
    def detail(self) -> str:
        return f"{self.cause} {self.fix.api}".strip()

    def in_words_of(self, channel: Channel, label: Label) -> str:
        return f"{relabelled(self.cause, label)} {self.fix.in_words_of(channel, label)}".strip()


class Slip(NamedTuple):
    """A name that is not known, and the names that may have been meant."""

    typed: str = ""
    suggestions: Sequence[str] = ()


NO_SLIP = Slip()


class Refusal(Exception):
    status = 400

    def __init__(
        self,
        cause: str,
        errors: Sequence[FieldError] = (),
        fix: Fix | None = None,
        *,
        code: Code,
        slip: Slip = NO_SLIP,
    ) -> None:
        self.cause, self.errors, self.fix = cause, errors, fix or Fix()
        self.code, self.slip = code, slip
        super().__init__(self.detail)

    @property
    def suggestions(self) -> Sequence[str]:
        return self.slip.suggestions

    @property
    def detail(self) -> str:
        """The cause and the fix, in the API's words."""
        return self.at("").detail

    def in_words_of(self, channel: Channel, label: Label) -> str:
        return self.at("").in_words_of(channel, label)

    def at(self, pointer: str) -> FieldError:
        return FieldError(pointer, self.cause + did_you_mean(self.suggestions), self.fix)

    def of_field(self, field: str) -> "Invalid":
        """The same refusal, blamed on one field of the request."""
        return Invalid(field, self.cause, self.fix, code=self.code, slip=self.slip)


def relabelled(text: str, label: Label) -> str:
    return _MARKED.sub(lambda marked: f"“{label(marked[1].removesuffix(': true'))}”", text)


def listed_at(path: str, command: str = "") -> Fix:
    """Says where to find the right name or id. The console shows the list already."""
    return Fix(f"GET {path} lists them.", f"“{command}” lists them." if command else "", "")


class Unauthorized(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    """The game's state forbids it."""

    status = 409


class TooLarge(Refusal):
    status = 413


class Unprocessable(Refusal):
    status = 422


class Invalid(Unprocessable):
    """One wrong field, such as `squares` or `rolls/overstress`."""

    def __init__(
        self,
        field: str,
        cause: str,
        fix: Fix | None = None,
        *,
        code: Code = "invalid_field",
        slip: Slip = NO_SLIP,
    ) -> None:
        super().__init__(cause, fix=fix, code=code, slip=slip)
        self.field, self.errors = field, [self.at(f"/{field}")]


class Unavailable(Refusal):
    status = 503

    def __init__(
        self, detail: str, retry_after: int = 1, fix: Fix | None = None, *, code: Code
    ) -> None:
        super().__init__(detail, fix=fix, code=code)
        self.retry_after = retry_after


class TooManyRequests(Unavailable):
    status = 429

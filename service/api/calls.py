"""What a route's handler is given: who is calling, with what, and a way to the campaign."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from time import monotonic, sleep
from typing import Any, NamedTuple, TypeVar, cast

from msgspec import Raw, json

from astrogate import defaults
from astrogate.campaign.core import quota
from astrogate.campaign.core.turn import CAMPAIGN, HEAD, Turn
from astrogate.campaign.records.event import Reply
from astrogate.campaign.records.head import Campaign, Head
from astrogate.campaign.records.viewer import GM, Viewer
from astrogate.common.types import Json
from astrogate.engine.engine import Engine
from astrogate.errors import Conflict, Fix, Forbidden, Unprocessable
from astrogate.rules.contract import HouseRules
from astrogate.schemas.campaigns import DEFAULT_RULES
from astrogate.schemas.fields import A_NAME, read_name
from astrogate.schemas.forms import Form, load
from astrogate.settings import Settings
from astrogate.store import keys
from astrogate.store.pubsub import Listener
from astrogate.store.snapshot import Gone, Snapshot
from service.api import group_names
from service.api.routing import File, Route

T = TypeVar("T")


class Services(NamedTuple):
    settings: Settings
    engine: Engine
    listener: Listener


class Repeatable(NamedTuple):
    """A request with an `Idempotency-Key`."""

    id: str
    fingerprint: str

    def check(self, fingerprint: str, withheld: bool) -> None:
        """Refuse a used key whose reply may not be given again."""
        if fingerprint != self.fingerprint:
            raise Unprocessable(
                "That Idempotency-Key was used for another request. Use a new one.",
                code="key_reused",
            )
        if withheld:
            raise Conflict(
                "That request has been carried out, and its reply held a secret that is not kept.",
                fix=Fix(
                    "List what it made, or repeat it with a new Idempotency-Key.",
                    console="Look for what it made in the list, or make another.",
                ),
                code="reply_not_kept",
            )

    def first_reply(self, reply: Reply) -> Any:
        self.check(reply.fingerprint, reply.withheld)
        if reply.undone:
            raise Conflict(
                "That request was carried out, and has since been taken back by undo.",
                fix=Fix(
                    "To do it again, use a new Idempotency-Key.",
                    console="To do it again, press the button again.",
                ),
                code="undone",
            )
        return json.decode(reply.result)


@dataclass(slots=True)
class Call:
    services: Services
    route: Route[Any]
    viewer: Viewer = GM
    token_id: str = ""
    """The token that made the call. It is not the viewer's when the GM asks for another's view."""
    admitted: Snapshot | None = None
    """The campaign as it was when the token was checked. The admin has none."""
    repeatable: Repeatable | None = None
    body: Json = field(default_factory=dict)
    query: Json = field(default_factory=dict)
    path: Mapping[str, str] = field(default_factory=dict)
    file: bytes = b""
    began: float = field(default_factory=monotonic)

    @property
    def snapshot(self) -> Snapshot:
        assert self.admitted
        return self.admitted

    @property
    def campaign_id(self) -> str:
        return self.snapshot.campaign_id

    @property
    def campaign(self) -> Campaign:
        return cast(Campaign, self.snapshot.record(CAMPAIGN))

    @property
    def rules(self) -> str:
        return self.campaign.rules

    @property
    def quota_bytes(self) -> int:
        return self.services.settings.quota_bytes

    @property
    def house(self) -> HouseRules:
        return self.campaign.house

    def refresh(self, *addresses: str) -> None:
        """Take a new snapshot, before a second `read` or `act` that must see the first."""
        wanted = list(dict.fromkeys((*self.snapshot.asked[2:], *addresses)))
        self.admitted = self.services.engine.store.snapshot(self.campaign_id, wanted)
        if self.token_id and not self.admitted.record(Viewer.address_for(self.token_id)):
            raise Gone

    def read(self, look: Callable[[Turn], T]) -> T:
        return self.services.engine.read(self.snapshot, look)

    def act(self, decide: Callable[[Turn], T], always: bool = False, secret: bool = False) -> T:
        """Commit a decision, whose result must be JSON. A repeat gets the first result.

        `always` lets it through when the campaign is behind its clock or over its quota.
        A `secret` result is not kept.
        """
        repeatable = self.repeatable
        if (first := self.first_reply()) is not None:
            return cast(T, first)

        def once(turn: Turn) -> T:
            assert repeatable
            if first := turn.get(Reply, repeatable.id):
                return cast(T, repeatable.first_reply(first))
            result = decide(turn)
            turn.add(Reply(*repeatable, Raw(json.encode(None if secret else result)), secret))
            return result

        frees_room = always or self.route.method == "DELETE"
        step = once if repeatable else decide
        return self.services.engine.act(self.snapshot, step, always, frees_room, self.viewer.is_gm)

    def first_reply(self) -> Any:
        """The result that this request got before, if it is a repeat."""
        repeatable = self.repeatable
        first = self.snapshot.record(Reply.address_for(repeatable.id)) if repeatable else None
        return repeatable.first_reply(first) if repeatable and isinstance(first, Reply) else None

    def answer(self, look: Callable[[Turn], T]) -> T:
        """Answer a POST that changes nothing, but whose repeat should get the same reply.

        When room for replies runs short, it is answered without being kept.
        """
        if not self.repeatable:
            return self.read(look)
        head, real_ms = cast(Head, self.snapshot.record(HEAD)), self.snapshot.real_ms
        has_room = quota.has_room_for_answers(head, real_ms, self.quota_bytes, self.viewer.is_gm)
        is_kept = has_room or self.first_reply() is not None
        return self.act(look, always=True) if is_kept else self.read(look)

    def wait(
        self,
        seconds: float,
        look: Callable[[Turn], T | None],
        rest: float = 0,
        awaited: Sequence[str] = (),
    ) -> T | None:
        """Look each time the campaign changes, until something is found or the time is up.

        A costly look gives a `rest`, so that a run of commits is looked at only that often.
        A caller that has looked already gives the addresses of the records that are `awaited`.
        """
        deadline = monotonic() + seconds
        engine, listener = self.services.engine, self.services.listener
        channel = keys.changes_channel(self.campaign_id)
        with listener.subscribe(channel, self.began if awaited else 0) as wakeup:
            while True:
                left = 0 if listener.closed else max(0, deadline - monotonic())
                wakeup.wait(min(left, defaults.LONG_POLL_RECHECK_SECONDS))
                wakeup.clear()
                self.refresh(*awaited)
                found = engine.read(self.snapshot, look, settles=False)
                if found or listener.closed or monotonic() >= deadline:
                    return found
                if rest:
                    sleep(rest)

    def run(self, body: Any, query: Json) -> Any:
        """Check the input against the route's forms, and call its handler."""
        route = self.route
        if route.body and not isinstance(route.body, File):
            self.body = load(self._form(route.body, body), self._with_groups_opened(body))
        if route.query:
            self.query = load(route.query, query)
        if "name" in self.path:
            if not (name := read_name(self.path["name"])):
                raise Unprocessable(f"The path must end in {A_NAME}.", code="invalid_path")
            self.path = {**self.path, "name": name}
        return route.handler(self)

    def forward(
        self, route: Route[T], body: Any = None, query: Json | None = None, **path: str
    ) -> tuple[T, int]:
        """Do what another route does, as the same caller and under the same key."""
        call = replace(self, route=route, path=path, body={}, query={})
        call.check_role()
        result = call.run({} if body is None else body, query or {})
        return result if isinstance(result, tuple) else (result, next(iter(route.replies)))

    def send(self, route: Route[T], body: Any = None, query: Json | None = None, **path: str) -> T:
        """`forward`, without the status."""
        return self.forward(route, body, query, **path)[0]

    def check_role(self) -> None:
        role = self.route.role
        if (role == "admin") != (self.admitted is None):
            whose = "the admin token" if role == "admin" else "a campaign's token, not the admin's"
            raise Forbidden(f"This call takes {whose}.", code="wrong_token")
        if role == "gm" and not self.viewer.is_gm:
            raise Forbidden("Only the GM may do that. Use the GM's token.", code="gm_only")

    def _with_groups_opened(self, body: Any) -> Any:
        if self.admitted and self.viewer.is_gm and group_names.lists_ships(body):
            return self.read(lambda turn: group_names.opened(turn, body))
        return body

    def _form(self, forms: Form | Callable[[str], Form], body: Any) -> Form:
        if not callable(forms):
            return forms
        if self.admitted:
            return forms(self.rules)
        # The admin's request names its own rule set.
        first_try = forms(DEFAULT_RULES)
        named = body.get("rules") if isinstance(body, dict) else None
        return forms(cast(Any, first_try.fields["rules"]).read(named) or DEFAULT_RULES)


def first_uses(turn: Turn, scope: str, names: Iterable[str]) -> list[str]:
    """Mark the names as used for a day, by whichever token, and give those that were still free."""
    # Kept as replies, since those expire, and are neither undone nor exported.
    ids = {name: sha256(json.encode((scope, name))).hexdigest()[:32] for name in names}
    turn.prefetch(map(Reply.address_for, ids.values()))
    free = [name for name, reply_id in ids.items() if not turn.get(Reply, reply_id)]
    for name in free:
        turn.add(Reply(ids[name], "", Raw(b"null")))
    return free

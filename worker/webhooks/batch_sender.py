"""Sending one batch of messages to one subscriber, each only once the one before is dealt with."""

from random import random
from time import sleep

from msgspec.structs import replace

from astrogate import defaults
from astrogate.campaign.gm import webhooks
from astrogate.campaign.records.webhook import Attempt, DisabledReason, Progress
from astrogate.engine.engine import Engine
from astrogate.outbound import discord, messages
from astrogate.outbound.http_client import Answer, HttpClient
from astrogate.outbound.messages import Message
from astrogate.store import deliveries
from astrogate.store.delivery_leases import Lease
from astrogate.store.link import StoreUnavailable
from astrogate.telemetry import metrics
from astrogate.telemetry.logs import log
from worker.webhooks.pending import Batch
from worker.webhooks.retries import REJECTIONS, judge


class BatchSender:
    def __init__(
        self, engine: Engine, client: HttpClient, lease: Lease, batch: Batch, progress: Progress
    ) -> None:
        self._engine = engine
        self._client = client
        self._lease = lease
        self._batch = batch
        self.webhook = batch.webhook
        self.progress = progress
        self.stopping = False
        """Once set, it finishes the delivery in hand and starts no other."""

    def run(self) -> None:
        while unsent := [m for m in self._batch.messages if self.progress.is_unsent(m.number)]:
            if self.stopping:
                return
            self._deliver_next(unsent)
            if self.progress.not_before_ms:
                return
        if self.progress.cursor < self._batch.through:
            self._record(None, self.progress.moved_to(self._batch.through))

    def _deliver_next(self, unsent: list[Message]) -> None:
        before = replace(self.progress, cursor=unsent[0].number - 1)
        message = self._next_message(unsent)
        answer, attempt = self._post(message)
        # Redis's own clock may end the wait, and must not end it early.
        latest_ms = self._lease.real_ms + self._lease.lag_ms
        outcome, after, disable = judge(
            answer, self.webhook.format, message.number, before, latest_ms, random()
        )
        refused = answer.status in REJECTIONS and after.rejections >= defaults.WEBHOOK_REJECTIONS
        if refused and len(unsent) == 1:
            # The fault may be this event's, and only another can show that. Time does not count.
            after = replace(after, retry_after_event=self._batch.latest, waited_ms=before.waited_ms)
        self._record(replace(attempt, number=before.failures + 1, outcome=outcome), after)
        if disable:
            self._disable(disable)
        elif outcome == "failed":
            self._warn("webhook passed over an event", event_id=message.event_id)
        elif refused:
            self._try_later_events(unsent[1:])

    def _next_message(self, unsent: list[Message]) -> Message:
        # After a rejection each card goes alone, to find the one at fault.
        if self.webhook.format != "discord" or self.progress.rejections or self.progress.sent_early:
            return unsent[0]
        count, body = discord.combined([message.body for message in unsent])
        return unsent[0]._replace(body=body, number=unsent[count - 1].number, events=count)

    def _try_later_events(self, later: list[Message]) -> None:
        """Tries the first of each type. If one is taken, the rejected event gets its last try."""
        tried = set()
        for message in later:
            if message.type in tried or self.stopping:
                continue
            tried.add(message.type)
            answer, attempt = self._post(message)
            if not answer.error:
                taken = replace(self.progress, sent_early=message.number, not_before_ms=0)
                self._record(attempt, replace(taken, delivered_ms=self._lease.real_ms))
                return
            self._record(replace(attempt, outcome="retrying"), self.progress)
            if answer.status not in REJECTIONS:
                return

    def _post(self, message: Message) -> tuple[Answer, Attempt]:
        lease = self._lease
        return messages.post(
            self._client, lease.campaign_id, self.webhook, message, lease.real_us, lease.check
        )

    def _record(self, attempt: Attempt | None, progress: Progress) -> None:
        """Store an attempt.

        Waits for Redis while the lease lasts, since giving up means sending the event again.
        """
        lease, link = self._lease, self._engine.store.link
        if attempt:
            result = "failed" if attempt.outcome == "retrying" else attempt.outcome
            metrics.delivery(result, attempt.duration_ms / 1000)
        while True:
            try:
                unchanged = deliveries.record(
                    link, lease.campaign_id, self.webhook, attempt, progress, lease.holder
                )
            except StoreUnavailable:
                sleep(defaults.REDIS_RETRY_SECONDS)
                lease.check()
            else:
                # The rest was written for an address or an audience that may have changed.
                self.stopping |= not unchanged
                self.progress = progress
                return

    def _disable(self, reason: DisabledReason) -> None:
        self._engine.act(
            self._engine.store.snapshot(self._lease.campaign_id),
            lambda turn: webhooks.disable(turn, self.webhook, reason),
            even_if_behind=True,
            even_if_full=True,
        )
        self._warn("webhook disabled", reason=reason)

    def _warn(self, what: str, **more: str) -> None:
        log.warning(what, campaign=self._lease.campaign_id, webhook=self.webhook.id, **more)

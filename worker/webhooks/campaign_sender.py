"""Serving one campaign's subscriptions until none has anything to send now."""

from contextlib import suppress
from threading import Event
from time import sleep

from gevent import spawn

from astrogate import defaults
from astrogate.campaign.core.changes import Interrupted
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.gm.webhooks import all_webhooks
from astrogate.campaign.records.webhook import Progress, Webhook, progress_of
from astrogate.engine.engine import Engine
from astrogate.errors import Unavailable
from astrogate.outbound.http_client import HttpClient
from astrogate.store import deliveries, delivery_leases
from astrogate.store.deliveries import LeaseLost
from astrogate.store.delivery_leases import Lease
from astrogate.store.link import StoreUnavailable
from astrogate.store.snapshot import Gone
from astrogate.telemetry import metrics
from worker.webhooks.batch_sender import BatchSender
from worker.webhooks.pending import Batch, BatchReader


class CampaignSender:
    """Serves one campaign's webhooks.

    Each subscription has a `BatchSender` of its own, so that a slow one holds up no other.
    """

    def __init__(self, engine: Engine, client: HttpClient, lease: Lease) -> None:
        self._engine = engine
        self._link = engine.store.link
        self._client = client
        self.lease = lease
        self._reader = BatchReader()
        self._wakeup = Event()
        self._senders: dict[str, BatchSender] = {}
        self._progress: dict[str, Progress] = {}
        self._postponed: dict[str, int] = {}
        """Subscriptions that have raised, and until when."""
        self._webhooks: list[Webhook] = []
        self._events = 0
        self._version = b""
        self._outdated = True
        self._stopping = False

    def notify(self) -> None:
        """Wake it: the campaign has new events, or a subscription has changed."""
        self._outdated = True
        self._wakeup.set()

    def stop(self) -> None:
        """Stop, once the deliveries in hand are done."""
        self._stopping = True
        for sender in self._senders.values():
            sender.stopping = True
        self._wakeup.set()

    def run(self) -> None:
        again_ms: int | None = 0
        try:
            while not self._stopping:
                if self._step():
                    return
        except Gone:
            again_ms = None
        except Exception as error:
            again_ms = self._push_back("webhooks", error)
        self.stop()
        while self._senders:
            self._wakeup.clear()
            self._wakeup.wait()
        with suppress(StoreUnavailable):
            self._release(again_ms)

    def _step(self) -> bool:
        """True once the lease is given up."""
        self._wakeup.clear()
        longest = defaults.SENDER_POLL_SECONDS
        due_ms = min(self._waiting(self._webhooks, self._events).values(), default=None)
        wait = longest if due_ms is None else (due_ms - self.lease.real_ms) / 1000
        try:
            if self._outdated or wait <= 0:
                self._start_batches()
                return False
            if not self._senders and self._release(due_ms, self._version):
                return True
            if self._senders and self._wakeup.wait(min(wait, longest)):
                return False
        except StoreUnavailable:
            sleep(defaults.REDIS_RETRY_SECONDS)
        self._outdated = True
        return False

    def _release(self, again_ms: int | None, version: bytes = b"") -> bool:
        campaign_id, holder = self.lease.campaign_id, self.lease.holder
        return delivery_leases.release(self._link, campaign_id, holder, again_ms, version)

    def _waiting(self, webhooks: list[Webhook], events: int) -> dict[Webhook, int]:
        """Those that are behind and are not being sent to, and when each may be tried."""
        return {
            webhook: max(progress.next_try_ms(events), self._postponed.get(webhook.id, 0))
            for webhook in webhooks
            if not webhook.disabled and webhook.id not in self._senders
            if (progress := self._progress_of(webhook)).cursor < events
        }

    def _progress_of(self, webhook: Webhook) -> Progress:
        return progress_of(webhook, self._progress.get(webhook.id))

    def _start_batches(self) -> None:
        self._outdated = False
        snapshot, stored = deliveries.read_subscriptions(self._link, self.lease.campaign_id)
        self._progress = stored | self._progress
        self._version = snapshot.version
        found = self._engine.read(snapshot, self._read, settles=False)
        self._webhooks, self._events, batches = found
        for batch in batches if not self._stopping else ():
            progress = self._progress_of(batch.webhook)
            sender = BatchSender(self._engine, self._client, self.lease, batch, progress)
            self._senders[batch.webhook.id] = sender
            spawn(self._send, sender)

    def _read(self, turn: Turn) -> tuple[list[Webhook], int, list[Batch]]:
        webhooks, batches = all_webhooks(turn), []
        for webhook, due_ms in self._waiting(webhooks, turn.head.events).items():
            if due_ms <= self.lease.real_ms:
                try:
                    batches.append(self._reader.read(turn, webhook, self._progress_of(webhook)))
                except Interrupted:
                    raise
                except Exception as error:
                    self._postponed[webhook.id] = self._push_back(webhook.address, error)
        return webhooks, turn.head.events, batches

    def _send(self, sender: BatchSender) -> None:
        webhook = sender.webhook
        try:
            sender.run()
        except (LeaseLost, Interrupted, Unavailable):
            # By then the lease has been renewed or found lost.
            wait_ms = round(2000 * defaults.SENDER_RENEW_SECONDS)
            self._postponed[webhook.id] = self.lease.real_ms + wait_ms
        except Exception as error:
            self._postponed[webhook.id] = self._push_back(webhook.address, error)
        self._progress[webhook.id] = sender.progress
        del self._senders[webhook.id]
        self._wakeup.set()

    def _push_back(self, what: str, error: Exception) -> int:
        metrics.pushed_back(self.lease.campaign_id, what, error)
        return self.lease.real_ms + defaults.PUSH_BACK_SECONDS * 1000

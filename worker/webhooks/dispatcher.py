"""Leasing the campaigns that have something to send. Every sender does, and none leads."""

from itertools import count
from math import ceil
from secrets import token_hex
from time import monotonic, sleep

from gevent import spawn

from astrogate import defaults
from astrogate.engine.engine import Engine
from astrogate.outbound.http_client import HttpClient
from astrogate.store import delivery_leases, keys
from astrogate.store.delivery_leases import Lease
from astrogate.store.link import StoreUnavailable
from astrogate.store.pubsub import Listener
from astrogate.telemetry.logs import log
from worker import probes
from worker.webhooks.campaign_sender import CampaignSender

CAMPAIGNS_A_ROUND = 50


class Dispatcher:
    def __init__(self, engine: Engine, client: HttpClient) -> None:
        self._engine = engine
        self._client = client
        self._listener = Listener(engine.store.link)
        self._name = token_hex(6)
        self._rounds = count()
        self._senders: dict[str, CampaignSender] = {}
        self._renewed_at = 0.0

    def run(self) -> None:
        with self._listener.subscribe(keys.OUTBOX) as wakeup:
            while self._senders or not self._listener.closed:
                wakeup.clear()
                probes.heartbeat("sender")
                self._client.drop_old_connections()
                try:
                    wakeup.wait(self._take_leases())
                except StoreUnavailable:
                    sleep(defaults.REDIS_RETRY_SECONDS)

    def stop(self) -> None:
        """Ask it to stop.

        `run` returns once the deliveries in hand are done and the leases given up.
        """
        self._listener.close()
        for sender in self._senders.values():
            sender.stop()
        log.info("sender stopping", campaigns=len(self._senders))

    def _take_leases(self) -> float:
        """Says how long to wait before the next."""
        asked_at, renewing = monotonic(), {}
        if asked_at >= self._renewed_at + defaults.SENDER_RENEW_SECONDS:
            renewing = dict(self._senders)
        room = min(CAMPAIGNS_A_ROUND, defaults.SENDER_CAMPAIGNS - len(self._senders))
        room = 0 if self._listener.closed else room
        holders = {campaign_id: sender.lease.holder for campaign_id, sender in renewing.items()}
        link = self._engine.store.link
        leased = delivery_leases.take(link, self._name, next(self._rounds), room, holders)
        answered_at = monotonic()
        offset_us = leased.real_us - int(answered_at * 1_000_000)
        lag_ms = 1 + ceil((answered_at - asked_at) * 1000)
        if renewing:
            self._renewed_at = asked_at
        for campaign_id, sender in renewing.items():
            if campaign_id in leased.lost:
                sender.lease.lost = True
                sender.stop()
            sender.lease.asked_at = asked_at
        for campaign_id in leased.taken:
            self._start(Lease(campaign_id, leased.holder, asked_at, offset_us, lag_ms))
        for campaign_id in leased.changed:
            if campaign_id in self._senders:
                self._senders[campaign_id].notify()
        if not room:
            return defaults.REDIS_RETRY_SECONDS
        return min(leased.wait_seconds, defaults.SENDER_RENEW_SECONDS)

    def _start(self, lease: Lease) -> None:
        if earlier := self._senders.get(lease.campaign_id):
            earlier.lease.lost = True
            earlier.stop()
        self._senders[lease.campaign_id] = sender = CampaignSender(
            self._engine, self._client, lease
        )
        if self._listener.closed:
            sender.stop()
        spawn(self._run_sender, sender)

    def _run_sender(self, sender: CampaignSender) -> None:
        try:
            sender.run()
        finally:
            if self._senders.get(sender.lease.campaign_id) is sender:
                del self._senders[sender.lease.campaign_id]

"""The bot's process: logging in no more often than Discord allows, and stopping when told to."""

import asyncio
import logging
import signal
import sys
from asyncio import to_thread
from contextlib import suppress
from time import monotonic
from typing import NoReturn

import discord
from aiohttp import web

from astrogate.settings import Misconfigured, Settings
from astrogate.store.connection import connect
from astrogate.store.discord import Logins
from astrogate.store.link import Link, StoreUnavailable
from astrogate.telemetry.logs import log
from worker.discord_bot.api import Api
from worker.discord_bot.client import Bot
from worker.discord_bot.posts import digest

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 2, 300
WRONG_TOKEN = (
    "Discord refuses ASTROGATE_DISCORD_TOKEN. In the Developer Portal, open your application's Bot "
    "page, press Reset Token, and set the variable to the new one."
)
AUTHENTICATION_FAILED = 4004


class Process:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._link = Link(
            connect(settings), settings.replicas, settings.checks_persistence, settings.sleep_mark
        )
        self._logins = Logins(self._link, digest("logins", settings.discord_token))
        self._bot: Bot | None = None
        self._said: set[str] = set()

    async def run(self) -> None:
        # The library warns of voice and of the intents that the bot does without on purpose.
        for name in ("discord.client", "discord.state"):
            logging.getLogger(name).setLevel(logging.ERROR)
        api, probes = Api(self._settings.api_url), await self._serve_probes()
        work = asyncio.create_task(self._stay_connected(api))
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, work.cancel)
        try:
            with suppress(asyncio.CancelledError):
                await work
        finally:
            await api.close()
            await probes.cleanup()

    async def _stay_connected(self, api: Api) -> NoReturn:
        pause = FIRST_PAUSE_SECONDS
        while True:
            self._bot, began = None, monotonic()
            try:
                await self._session(api)
            except StoreUnavailable:
                await asyncio.sleep(1)
                continue
            except Misconfigured:
                raise
            except Exception as error:
                log.warning("The session with Discord failed.", error=repr(error))
                self._say_once("Discord cannot be reached. The bot will keep trying.")
            if monotonic() - began > LONGEST_PAUSE_SECONDS:
                pause = FIRST_PAUSE_SECONDS
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    async def _session(self, api: Api) -> None:
        token = self._settings.discord_token
        # Remembered, so that a container that is restarted for ever does not keep asking Discord.
        if await to_thread(self._logins.was_refused):
            raise Misconfigured(WRONG_TOKEN)
        while seconds := await to_thread(self._logins.seconds_to_wait, False):
            self._say_once("The bot has logged in to Discord often, and waits a few minutes.")
            await asyncio.sleep(seconds)
        try:
            async with Bot(token, api, self._link, self._logins) as self._bot:
                await self._bot.login(token)
                self._say_once(f"Invite the Discord bot to your server: {self._bot.invitation}")
                if self._bot.application and self._bot.application.interactions_endpoint_url:
                    self._say_once("In the Developer Portal, empty the Interactions Endpoint URL.")
                await self._bot.connect()
        except (discord.LoginFailure, discord.ConnectionClosed) as error:
            if getattr(error, "code", AUTHENTICATION_FAILED) != AUTHENTICATION_FAILED:
                raise
            await to_thread(self._logins.note_refusal)
            raise Misconfigured(WRONG_TOKEN) from None

    def _say_once(self, text: str) -> None:
        """Tell whoever started the bot, once. `serve` shows its standard error in the terminal."""
        if text not in self._said:
            self._said.add(text)
            with suppress(OSError):
                print(text, file=sys.stderr, flush=True)

    async def _serve_probes(self) -> web.AppRunner:
        async def probe(request: web.Request) -> web.Response:
            is_well = request.path == "/healthz" or bool(self._bot and self._bot.is_ready())
            return web.Response(status=200 if is_well else 503)

        app = web.Application()
        app.add_routes([web.get("/healthz", probe), web.get("/readyz", probe)])
        await (runner := web.AppRunner(app, access_log=None)).setup()
        if self._settings.probe_port:
            await web.TCPSite(runner, port=self._settings.probe_port).start()
        return runner

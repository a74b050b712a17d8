"""Calls to Astrogate's public API."""

import asyncio
from typing import Any

import aiohttp
from msgspec import DecodeError, json

Json = dict[str, Any]
WAIT_SECONDS = 25
RETRY_PAUSES = (0.2, 1.0)


class Down(Exception):
    """Astrogate gave no answer, or asked for the request to be repeated later."""


class Refused(Exception):
    def __init__(self, status: int, problem: Json) -> None:
        super().__init__(problem["detail"])
        self.status, self.problem = status, problem


class Api:
    def __init__(self, url: str) -> None:
        self._url = url.rstrip("/")
        # Each campaign holds a connection open for its news, so there is no limit on them.
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            timeout=aiohttp.ClientTimeout(total=WAIT_SECONDS + 15, sock_connect=5),
        )

    async def close(self) -> None:
        await self._session.close()

    async def get(self, token: str, path: str, **query: str | int) -> Json:
        return await self.call("GET", token, path, query=query)

    async def command(self, token: str, body: Json, key: str) -> Json:
        """Send a chat command. The key makes it safe to try again when the answer is lost."""
        for pause in RETRY_PAUSES:
            try:
                return await self.call("POST", token, "commands", body, key=key)
            except Down:
                await asyncio.sleep(pause)
        return await self.call("POST", token, "commands", body, key=key)

    async def call(
        self,
        method: str,
        token: str | None,
        path: str,
        body: Json | None = None,
        query: Json | None = None,
        key: str = "",
    ) -> Json:
        headers = {"Idempotency-Key": key} if key else {}
        if token is not None:
            headers["Authorization"] = f"Bearer {token}"
        url = f"{self._url}/v1/{path}"
        try:
            async with self._session.request(
                method, url, json=body, params=query, headers=headers, allow_redirects=False
            ) as response:
                reply = json.decode(await response.read() or b"{}", type=Json)
        except (aiohttp.ClientError, TimeoutError, DecodeError) as error:
            raise Down(type(error).__name__) from None
        if response.status < 300:
            return reply
        if response.status >= 500 or response.status == 429 or "detail" not in reply:
            raise Down(f"status {response.status}")
        raise Refused(response.status, reply)

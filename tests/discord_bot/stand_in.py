"""Discord's REST API and Gateway on loopback, as its developer documentation describes them.

It enforces the limits of a message and of choices, the 3 seconds, one acknowledgement for each
interaction, nonces, and that the first follow-up after a deferral only edits the placeholder.
"""

import asyncio
import json
import re
import threading
import time
from dataclasses import dataclass, field
from itertools import count

from aiohttp import web

from tests.support.stack import eventually, free_port

TOKEN = "the.bots.token-on-the-stand-in"
BOT, GUILD = 10**17 + 1, 10**17 + 2
EPHEMERAL, VIEW, SEND, MANAGE_CHANNELS = 1 << 6, 1 << 10, 1 << 11, 1 << 4
INVITED = 274877910016
TEXT, DM, PUBLIC_THREAD, PRIVATE_THREAD = 0, 1, 11, 12
OPTION_TYPES = {3: str, 5: bool, 6: int, 7: int}
WHEN = "2026-01-01T00:00:00+00:00"


class Error(Exception):
    def __init__(self, status, code, message="", **more):
        self.status, self.body = status, {"code": code, "message": message, **more}


@dataclass
class Channel:
    id: int
    type: int = TEXT
    readers: set | None = None
    """None for the whole server."""
    parent: int | None = None
    bot_may: int = INVITED


@dataclass
class Message:
    id: int
    channel: int
    content: str = ""
    buttons: dict = field(default_factory=dict)
    """Each `custom_id` by its label."""
    pinged: set = field(default_factory=set)
    only_for: int | None = None
    at: float = field(default_factory=time.monotonic)


@dataclass
class Interaction:
    id: int
    user: int
    channel: int
    sent_at: float = field(default_factory=time.monotonic)
    acknowledged: bool = False
    is_placeholder: bool = False
    messages: list = field(default_factory=list)
    choices: list | None = None

    @property
    def text(self):
        return "\n".join(message.content for message in self.messages)


def size(text):
    return len(text.encode("utf-16-le")) // 2


def user_json(user):
    name = f"user{user % 1000}"
    return {
        "id": str(user),
        "username": name,
        "discriminator": "0",
        "avatar": None,
        "bot": user == BOT,
    }


class Discord:
    def __init__(self):
        self.address = f"127.0.0.1:{free_port()}"
        self.token = TOKEN
        self.channels, self.messages, self.interactions, self.commands = {}, [], {}, []
        self.closed_dms, self.sessions = set(), []
        self.requests, self.logins, self.violations = [], 0, []
        self.after_a_post = None
        """Called when a message has been kept, and before the bot hears so."""
        self.rate_limited = 0
        self.filtered = None
        """Words that the server's AutoMod blocks."""
        """How many of the next posts get 429."""
        self.ends_each_session = False
        self._nonces, self._ids = {}, count(10**17 + 100)

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._run(self._start())
        return self

    def __exit__(self, *error):
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(30)

    # What people do

    def new_id(self):
        return next(self._ids)

    def channel(self, **facts):
        channel = Channel(self.new_id(), **facts)
        self.channels[channel.id] = channel
        return channel.id

    def dm(self, user):
        dms = (
            it.id for it in list(self.channels.values()) if (it.type, it.readers) == (DM, {user})
        )
        return next(dms, None) or self.channel(type=DM, readers={user})

    def posted(self, channel):
        return [it for it in self.messages if it.channel == channel and not it.only_for]

    def seen_by(self, user):
        def may_read(message):
            channel = self.channels.get(message.channel)
            is_open = channel and (channel.readers is None or user in channel.readers)
            return message.only_for == user if message.only_for else is_open

        return list(filter(may_read, self.messages))

    def command(self, user, channel, name, /, may=0, **options):
        """A slash command, such as `astrogate add`. It waits for the answer."""
        return self._answered(self._send(2, user, channel, self._data(name, options), may=may))

    def late_command(self, user, channel, text):
        """A `/nav` whose 3 seconds are up before any bot that is paused can hear of it."""
        sent = self._send(2, user, channel, self._data("nav", {"command": text}))
        sent.sent_at -= 3
        return sent

    def typing(self, user, channel, typed):
        data = self._data("nav", {"command": typed})
        data["options"][0]["focused"] = True
        sent = self._send(4, user, channel, data)
        eventually(lambda: sent.choices is not None, what="completions")
        return sent.choices

    def click(self, user, message, label):
        assert message in self.seen_by(user)
        data = {"custom_id": message.buttons[label], "component_type": 2}
        more = {"message": self._message_json(message)}
        return self._answered(self._send(3, user, message.channel, data, **more))

    def _answered(self, sent):
        eventually(lambda: sent.messages and not sent.is_placeholder, 30, "an answer")
        return sent

    def _data(self, name, options):
        name, _, subcommand = name.partition(" ")
        [declared] = [it for it in self.commands if it["name"] == name]
        data = inner = {"id": declared["id"], "name": name, "type": 1}
        if subcommand:
            [declared] = [it for it in declared["options"] if it["name"] == subcommand]
            data["options"] = [inner := {"name": subcommand, "type": 1}]
        wanted = {it["name"]: it for it in declared.get("options", [])}
        assert {name for name, it in wanted.items() if it.get("required")} <= options.keys()
        inner["options"], data["resolved"] = [], {"users": {}, "channels": {}}
        for option, value in options.items():
            kind = wanted[option]["type"]
            assert isinstance(value, OPTION_TYPES[kind])
            if kind == 6:
                data["resolved"]["users"][str(value)] = user_json(value)
            elif kind == 7:
                assert self.channels[value].type in wanted[option]["channel_types"]
                data["resolved"]["channels"][str(value)] = self._channel_json(value)
            inner["options"].append(
                {"name": option, "type": kind, "value": str(value) if kind > 5 else value}
            )
        return data

    def _send(self, kind, user, channel, data, may=0, **more):
        sent = Interaction(self.new_id(), user, channel)
        self.interactions[f"token{sent.id}"] = sent
        member = {"user": user_json(user), "roles": [], "flags": 0, "permissions": str(may)}
        in_guild = {"guild_id": str(GUILD), "member": member | {"joined_at": WHEN}}
        event = {
            "id": str(sent.id),
            "application_id": str(BOT),
            "type": kind,
            "token": f"token{sent.id}",
            "version": 1,
            "data": data,
            "channel_id": str(channel),
            "channel": self._channel_json(channel),
            "app_permissions": str(self.channels[channel].bot_may),
            "attachment_size_limit": 10 * 2**20,
            **({"user": user_json(user)} if self.channels[channel].type == DM else in_guild),
            **more,
        }

        async def to_every_session():
            sent.sent_at = time.monotonic()
            for socket in list(self.sessions):
                await self._dispatch(socket, "INTERACTION_CREATE", event)

        self._run(to_every_session())
        return sent

    # The Gateway

    async def _dispatch(self, socket, name, data):
        await socket.send_json({"op": 0, "t": name, "s": self.new_id(), "d": data})

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        try:
            async for frame in socket:
                sent = json.loads(frame.data)
                if sent["op"] == 1:
                    await socket.send_json({"op": 11})
                elif sent["op"] == 6:
                    await socket.send_json({"op": 9, "d": False})
                elif sent["op"] == 2:
                    await self._identify(socket, sent["d"])
        finally:
            self.sessions = [each for each in self.sessions if each is not socket]
        return socket

    async def _identify(self, socket, sent):
        self.logins += 1
        if sent["token"] != self.token or self.ends_each_session:
            await socket.close(code=4004 if sent["token"] != self.token else 4013)
            return
        assert sent["intents"] == 0
        ready = {
            "v": 10,
            "user": user_json(BOT),
            "guilds": [{"id": str(GUILD), "unavailable": True}],
            "session_id": "session",
            "resume_gateway_url": f"ws://{self.address}/gateway",
            "application": {"id": str(BOT), "flags": 0},
        }
        await self._dispatch(socket, "READY", ready)
        self.sessions.append(socket)

    # REST

    async def _start(self):
        app = web.Application()
        app.add_routes(
            [web.get("/gateway", self._gateway), web.route("*", "/api/v10/{path:.*}", self._rest)]
        )
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None)
        await self._runner.setup()
        host, port = self.address.split(":")
        await web.TCPSite(self._runner, host, int(port)).start()

    async def _rest(self, request):
        line = f"{request.method} {request.match_info['path']}"
        self.requests.append(line)
        routes = {
            r"GET users/@me": lambda body: user_json(BOT),
            r"GET oauth2/applications/@me": self._application,
            r"PUT applications/\d+/commands": self._declare,
            r"POST users/@me/channels": lambda body: self._channel_json(
                self.dm(int(body["recipient_id"]))
            ),
            r"GET channels/(\d+)": lambda body, channel: self._channel_json(
                self._reach(channel, VIEW).id
            ),
            r"POST channels/(\d+)/messages": self._post,
            r"POST interactions/\d+/(\w+)/callback": self._acknowledge,
            r"PATCH webhooks/\d+/(\w+)/messages/@original": self._edit_original,
            r"POST webhooks/\d+/(\w+)": self._follow_up,
        }
        body = await request.json() if request.can_read_body else None
        try:
            takes_token = not re.match(r"\w+ (interactions|webhooks)", line)
            if takes_token and request.headers.get("Authorization") != f"Bot {self.token}":
                raise Error(401, 0, "401: Unauthorized")
            for pattern, handle in routes.items():
                if found := re.fullmatch(pattern, line):
                    status, reply = 200, handle(body, *found.groups())
                    break
            else:
                self._violation(f"There is no {line}")
        except Error as error:
            status, reply = error.status, error.body
        headers = {"Content-Type": "application/json", "Via": "1.1 google"}
        return web.Response(status=status, body=json.dumps(reply).encode(), headers=headers)

    def _violation(self, what):
        self.violations.append(what)
        raise Error(400, 50035, "Invalid Form Body")

    def _check(self, holds, what):
        if not holds:
            self._violation(what)

    def _application(self, body):
        facts = {"name": "Astrogate", "description": "", "icon": None, "verify_key": ""}
        flags = {"bot_public": False, "bot_require_code_grant": False}
        return {"id": str(BOT), "owner": user_json(GUILD), **facts, **flags}

    def _declare(self, commands):
        def check(each):
            self._check(re.fullmatch(r"[-_a-z0-9]{1,32}", each["name"]), each["name"])
            self._check(1 <= len(each["description"]) <= 100, each["description"])
            required = [bool(it.get("required")) for it in each.get("options", [])]
            self._check(required == sorted(required, reverse=True), "Required options come first")
            for option in each.get("options", []):
                check(option)

        for each in commands:
            check(each)
        self.commands = [
            it | {"id": str(self.new_id()), "application_id": str(BOT)} for it in commands
        ]
        return self.commands

    def _reach(self, channel, rights):
        if not (found := self.channels.get(int(channel))):
            raise Error(404, 10003, "Unknown Channel")
        if not found.bot_may & VIEW:
            raise Error(403, 50001, "Missing Access")
        if found.bot_may & rights != rights:
            raise Error(403, 50013, "Missing Permissions")
        return found

    def _post(self, body, channel):
        channel = self._reach(channel, SEND)
        if channel.type == DM and channel.readers <= self.closed_dms:
            raise Error(403, 50007, "Cannot send messages to this user")
        if self.filtered and self.filtered in body["content"]:
            raise Error(400, 200000, "Message was blocked by automatic moderation")
        if self.rate_limited:
            self.rate_limited -= 1
            raise Error(429, 0, "You are being rate limited.", retry_after=0.05)
        nonce = body.get("nonce")
        self._check(len(str(nonce or "")) <= 25, "A nonce is too long")
        if body.get("enforce_nonce") and (earlier := self._nonces.get(nonce)):
            if earlier not in self.messages:
                raise Error(404, 10008, "Unknown Message")
            return self._message_json(earlier)
        message = self._nonces[nonce] = self._write(Message(self.new_id(), channel.id), body)
        self.messages.append(message)
        if self.after_a_post:
            self.after_a_post(message)
        return self._message_json(message)

    def _write(self, message, body):
        content, rows = body.get("content") or "", body.get("components") or []
        buttons = [button for row in rows for button in row["components"]]
        ids = [button["custom_id"] for button in buttons]
        self._check(0 < size(content) <= 2000, f"A message has {size(content)} characters")
        self._check(
            len(rows) <= 5 and all(len(it["components"]) <= 5 for it in rows), "Too many buttons"
        )
        self._check(
            len(set(ids)) == len(ids) and all(size(it) <= 100 for it in ids), f"Bad ids: {ids}"
        )
        self._check(all(size(button["label"]) <= 80 for button in buttons), "A label is too long")
        allowed = body.get("allowed_mentions", {"parse": ["users", "everyone"]})
        named = {int(user) for user in re.findall(r"(?<!\\)<@!?(\d+)>", content)}
        if "users" not in allowed.get("parse", []):
            named &= set(map(int, allowed.get("users", [])))
        if "everyone" in allowed.get("parse", []) and re.search("@(everyone|here)", content):
            named.add(GUILD)
        message.content, message.pinged, message.at = content, named, time.monotonic()
        message.buttons = {button["label"]: button["custom_id"] for button in buttons}
        return message

    def _acknowledge(self, body, token):
        sent, data = self.interactions[token], body.get("data") or {}
        if sent.acknowledged:
            raise Error(400, 40060, "Interaction has already been acknowledged.")
        if time.monotonic() - sent.sent_at > 3:
            raise Error(404, 10062, "Unknown interaction")
        sent.acknowledged = True
        if body["type"] == 8:
            choices = data["choices"]
            fit = all(0 < size(it[part]) <= 100 for it in choices for part in ("name", "value"))
            self._check(fit and len(choices) <= 25, f"Bad choices: {choices}")
            sent.choices = [it["value"] for it in choices]
        else:
            self._check(body["type"] in (4, 5), "The stand-in knows replies and deferrals only")
            sent.is_placeholder = body["type"] == 5
            original = self._answer(sent, data)
            if not sent.is_placeholder:
                self._write(original, data)
        return {"interaction": {"id": str(sent.id), "type": 2}}

    def _answer(self, sent, body):
        only_for = sent.user if body.get("flags", 0) & EPHEMERAL else None
        message = Message(self.new_id(), sent.channel, only_for=only_for)
        self.messages.append(message)
        sent.messages.append(message)
        return message

    def _edit_original(self, body, token):
        if not (sent := self.interactions[token]).acknowledged:
            raise Error(404, 10015, "Unknown Webhook")
        message = self._write(sent.messages[0], body)
        sent.is_placeholder = False
        return self._message_json(message)

    def _follow_up(self, body, token):
        sent = self.interactions[token]
        if sent.is_placeholder or not sent.acknowledged:
            return self._edit_original(body, token)
        return self._message_json(self._write(self._answer(sent, body), body))

    def _message_json(self, message):
        return {
            "id": str(message.id),
            "channel_id": str(message.channel),
            "type": 0,
            "author": user_json(BOT),
            "content": message.content,
            "timestamp": WHEN,
            "flags": EPHEMERAL if message.only_for else 0,
        }

    def _channel_json(self, channel_id):
        channel = self.channels[channel_id]
        shown = {"id": str(channel.id), "type": channel.type}
        if channel.type == DM:
            return shown | {"recipients": list(map(user_json, channel.readers))}
        shown |= {"guild_id": str(GUILD), "name": "place", "permissions": "0", "position": 0}
        if channel.type != TEXT:
            about = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": WHEN}
            counts = {"message_count": 0, "member_count": 0, "owner_id": str(BOT)}
            return shown | counts | {"parent_id": str(channel.parent), "thread_metadata": about}
        rules = [
            {"id": str(it), "type": 1, "allow": str(VIEW), "deny": "0"}
            for it in channel.readers or ()
        ]
        if channel.readers is not None:
            rules.append({"id": str(GUILD), "type": 0, "allow": "0", "deny": str(VIEW)})
        return shown | {"permission_overwrites": rules}

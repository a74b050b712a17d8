"""One user's tab of each stand-in."""

import json
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect

STAND_INS = Path(__file__).parent / "stand_ins"
HOSTILE = "<img src=x onerror=alert(1)>[[1d20]] @UUID[a] }}{{x=?{y} https://a.b"
expect.set_options(timeout=20_000)


class Tabs:
    """Opening a tab costs more than most tests, so they are emptied and used again."""

    def __init__(self, context, origin):
        self.context, self.empty = context, f"{origin}/empty.html"
        self._taken, self._errors = 0, []
        context.on("weberror", lambda error: self._errors.append(error.error))

    def take(self):
        self._taken += 1
        pages = self.context.pages
        return pages[self._taken - 1] if self._taken <= len(pages) else self.context.new_page()

    def clear(self):
        """Gives the errors that scripts have thrown."""
        used = self.context.pages[: self._taken]
        for page in used:
            page.goto(self.empty)
        for page in used:
            page.evaluate("localStorage.clear(); sessionStorage.clear()")
        errors, self._taken, self._errors = self._errors, 0, []
        return errors


class Seat:
    def __init__(self, tabs, url):
        self.tabs, self.page = tabs, tabs.take()
        self.page.goto(url)
        self.page.wait_for_selector("body.ready")

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("body.ready")

    def entries(self, text="", kind=""):
        return self.page.locator(self.ENTRY + kind, has_text=text)

    def sees(self, text, times=1, kind=""):
        expect(self.entries(text, kind)).to_have_count(times)

    def command(self, text):
        self.type(f"{self.PREFIX} {text}")

    def button(self, label):
        """The first in the chat."""
        return self.entries().get_by_role(self.BUTTON, name=label, exact=True).first

    def shared(self):
        """All that the game's server holds."""
        return self.page.evaluate("({...localStorage})")


class Foundry(Seat):
    ENTRY, PUBLIC, PREFIX, BUTTON = "#chat-log li", ".public", "/nav", "button"

    def __init__(self, tabs, origin, user, version=13, **flags):
        self.user = user
        query = urlencode({"user": user, "version": version, **flags})
        super().__init__(tabs, f"{origin}/foundry.html?{query}")

    def type(self, text):
        self.page.fill("#chat-message", text)
        self.page.press("#chat-message", "Enter")

    def try_connection(self, token, address=None):
        form = self.page.get_by_role("form", name="Connect to Astrogate")
        if not form.count():
            self.type("/nav connect")
        if address:
            form.get_by_label("Address").fill(address)
        form.locator("[name=token]").fill(token)
        form.get_by_role("button").click()
        return form.locator("output")

    def connect(self, client, address=None):
        expect(self.try_connection(client.token, address)).to_contain_text("Connected to Test")
        self.page.evaluate("document.querySelector('form').remove()")
        return self

    def follows(self):
        self.page.wait_for_function("game.user.getFlag('astrogate', 'following')")
        return self

    def leave(self):
        self.page.evaluate(f"localStorage.removeItem('world:active:{self.user}')")
        self.page.goto(self.tabs.empty)

    def readable_by_players(self):
        """The whole world, whispers included: Foundry sends those to everyone."""
        return json.dumps({k: v for k, v in self.shared().items() if k.startswith("world:")})


class Roll20(Seat):
    ENTRY, PUBLIC, PREFIX, BUTTON = "#textchat .message", ".general", "/w gm NAV", "link"

    def __init__(self, tabs, origin, user, server=None):
        bridge = {"userscript": f"{server.url}/clients/roll20/astrogate.user.js"} if server else {}
        super().__init__(tabs, f"{origin}/roll20.html?{urlencode({'user': user, **bridge})}")

    def type(self, text):
        self.page.fill("textarea", text)
        self.page.click("button")

    @contextmanager
    def popped_out(self):
        """Meanwhile the seat works in the chat's own window."""
        game = self.page
        with game.expect_popup() as opened:
            game.evaluate("popOut()")
        self.page = opened.value
        try:
            self.page.wait_for_selector("body.ready textarea")
            yield game
        finally:
            with self.page.expect_event("close"):
                self.page.close(run_before_unload=True)
            self.page = game

    def give_tokens(self, *clients):
        self.page.evaluate(
            "tokens => { window.prompt = () => tokens.shift(); }", [c.token for c in clients]
        )
        self.type("/w gm NAV connect")

    def connect(self, table, gm=None):
        self.give_tokens(gm or table.gm, table.player)
        self.page.wait_for_function("Object.keys(sessionStorage).some(k => k.startsWith('tokens'))")
        return self

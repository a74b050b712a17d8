"""One tab of the console, worked by its labels as a person would work it."""

from playwright.sync_api import expect

DESK = {"width": 1280, "height": 800}
PHONE = {"width": 375, "height": 667}
SIDEWAYS = {"width": 667, "height": 375}

expect.set_options(timeout=20_000)


class Tab:
    def __init__(self, page, url, token, size=DESK):
        self.page, self.url, self.faults, self.requests = page, url, [], []
        page.set_viewport_size(size)
        page.emulate_media(reduced_motion="reduce")
        self._listeners = []
        self.on("pageerror", self.faults.append)
        self.on("console", self._note_complaint)
        self.on("request", self._note_request)
        self.ship = page.get_by_role("region", name="Selected ship")
        self.fleet = page.get_by_role("region", name="Ships")
        self.log = page.get_by_role("log")
        self.clock = page.get_by_role("timer")
        self.toast = page.locator(".toast:visible")
        self.dialog = page.locator("dialog[open]").last
        page.goto(f"{url}/#token={token}")

    def on(self, event, listener):
        """As the page's own `on`, but only until the page goes to another test."""
        self.page.on(event, listener)
        self._listeners.append((event, listener))

    def stop_listening(self):
        for event, listener in self._listeners:
            self.page.remove_listener(event, listener)

    def _note_complaint(self, message):
        # Chromium also reports every refusal by the API.
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def _note_request(self, request):
        self.requests.append(request)
        if not request.url.startswith(f"{self.url}/"):
            self.faults.append(f"It left the server for {request.url}")
        orders = request.method == "POST" and not request.url.endswith(("quotes", "/plans"))
        if orders and "idempotency-key" not in request.headers:
            self.faults.append(f"It sent no key to {request.url}")

    @property
    def front(self):
        """What can be reached: the topmost dialog, or else the page."""
        return self.page.locator("#page:not(:has(~ dialog)), dialog[open]").last

    def press(self, name):
        """A busy button ignores a press, and its last one's effect may show before it is free."""
        free = self.page.locator("button:not([aria-busy], form[aria-busy] .primary)")
        self.front.get_by_role("button", name=name, exact=True).and_(free).click()

    def open_tab(self, name):
        self.front.get_by_role("tab", name=name).click()

    def field(self, label):
        return self.front.get_by_label(label, exact=True)

    def fill(self, values):
        for label, value in values.items():
            field = self.field(label)
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(label=value)
            else:
                field.fill(str(value))
                field.blur()

    def complete(self, values, action):
        """Fill in the topmost dialog, and wait for it to be accepted."""
        dialog = self.dialog.element_handle()
        self.fill(values)
        self.press(action)
        dialog.wait_for_element_state("hidden")

    def add_ship(self, name, location, more):
        self.press("Add ship")
        self.complete({"Name": name, "Location": location, **more}, "Add")

    def select(self, ship):
        self.fleet.get_by_role("button", name=ship).first.click()
        expect(self.ship.get_by_role("heading", level=2)).to_have_text(ship)

    def show_secrets(self):
        self.press("Show secrets")
        self.press("Show them")
        expect(self.page.get_by_role("banner")).to_contain_text("GM's view")

    def command(self, text):
        self.field("Command").fill(text)
        self.page.keyboard.press("Enter")
        return self.page.locator(".reply", has=self.page.get_by_role("heading", name=text))

    def figure(self, label):
        return self.ship.locator(f".figure:has(dt:text-is('{label}')) dd").first

    def error_beside(self, label):
        return self.front.locator(".field", has=self.page.get_by_label(label, exact=True)).locator(
            ".error"
        )

"""A real Chromium. A thread can run only one Playwright, so all tests share `browser`."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from tests.support.stack import eventually

# Otherwise Chromium makes calls of its own, whatever the page does.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-pings",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
# It goes round, since a busy machine may draw a screen too late.
NEXT_SCREEN = """async () => {
  const before = scrollY;
  scrollBy(0, innerHeight);
  if (scrollY === before) scrollTo(0, 0);
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
}"""


@contextmanager
def chromium(program=None):
    program = program or shutil.which("chromium")
    assert program, "The browser tests need `chromium` on the PATH."
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield launched
        launched.close()


def scroll_until_drawn(locator):
    """Swagger UI draws a long list of operations only as it is scrolled to."""
    eventually(lambda: locator.count() or locator.page.evaluate(NEXT_SCREEN), 60)


@pytest.fixture(scope="session")
def browser():
    # The same engine without a window's tabs and bars, which cost a fifth of each test.
    with chromium(shutil.which("chromium-headless-shell")) as launched:
        yield launched


@pytest.fixture
def context(browser):
    """A browser profile of the test's own: its tabs share nothing with another test's."""
    with browser.new_context() as made:
        made.set_default_timeout(30_000)
        yield made

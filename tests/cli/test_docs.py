"""`/docs`, in a real Chromium."""

import shutil

from playwright.sync_api import expect, sync_playwright

# Otherwise Chromium makes calls of its own, whatever the page does.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def test_a_gm_can_authorise_and_try_a_request_without_leaving_the_origin(serve):
    served = serve().ready()
    elsewhere, complaints = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page()
        page.route(
            lambda url: not url.startswith(f"{served.url}/"),
            lambda route: (elsewhere.append(route.request.url), route.abort()),
        )
        # What the policy blocks is never requested, but is reported here.
        page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
        page.on("pageerror", complaints.append)

        policy = page.goto(f"{served.url}/docs").headers["content-security-policy"]
        page.get_by_role("button", name="Authorize").first.click()
        page.locator(".auth-container input").first.fill(served.tokens[0])
        page.get_by_role("button", name="Apply credentials").first.click()
        page.locator(".close-modal").click()
        ships = page.locator(".opblock-get", has=page.locator("[data-path='/v1/ships']"))
        ships.locator(".opblock-summary-control").click()
        ships.get_by_role("button", name="Execute").click()

        expect(ships.locator(".live-responses-table")).to_contain_text('"Falcon"', timeout=30_000)
        stored = page.evaluate("localStorage.length + document.cookie.length")
        browser.close()

    assert (elsewhere, complaints, stored) == ([], [], 0)
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy

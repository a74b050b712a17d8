"""`/docs`, in a real Chromium."""

from playwright.sync_api import expect

from tests.support.browser import scroll_until_drawn


def test_a_gm_can_authorise_and_try_a_request_without_leaving_the_origin(api, table, context):
    table.add_ship("Falcon")
    elsewhere, complaints = [], []
    page = context.new_page()
    page.route(
        lambda url: not url.startswith(f"{api.url}/"),
        lambda route: (elsewhere.append(route.request.url), route.abort()),
    )
    # What the policy blocks is never requested, but is reported here.
    page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
    page.on("pageerror", lambda error: complaints.append(error))

    policy = page.goto(f"{api.url}/docs").headers["content-security-policy"]
    page.get_by_role("button", name="Authorize").first.click()
    page.locator(".auth-container input").first.fill(table.gm.token)
    page.get_by_role("button", name="Apply credentials").first.click()
    page.locator(".close-modal").click()
    ships = page.locator(".opblock-get", has=page.locator("[data-path='/v1/ships']"))
    scroll_until_drawn(ships)
    ships.locator(".opblock-summary-control").click()
    ships.get_by_role("button", name="Execute").click()

    expect(ships.locator(".live-responses-table")).to_contain_text('"Falcon"', timeout=30_000)
    assert (elsewhere, complaints) == ([], [])
    assert page.evaluate("localStorage.length + document.cookie.length") == 0
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy

"""Table view and "Read it aloud" give no secret away."""

from playwright.sync_api import expect

from tests.support.stack import ADMIN_TOKEN


def hide_secrets(gm):
    gm.page.keyboard.press("Alt+h")
    expect(gm.page.get_by_role("banner")).to_contain_text("Table view")


def choose_view(gm, label):
    gm.show_secrets()
    gm.press("Setup")
    gm.dialog.get_by_label("“Hide secrets” shows").select_option(label=label)
    hide_secrets(gm)


def test_it_shows_only_what_the_players_may_see_and_has_no_undo(campaign):
    table = campaign()
    table.add_ship(party=True)
    table.add_ship("Nightmaw", hidden=True)
    table.gm.jump("Falcon", "Tatooine", roll=4)
    table.gm.jump("Nightmaw", "Hoth")
    gm = table.open(table.gm)
    expect(gm.ship).to_contain_text("Comes out at Deep space")
    gm.select("Nightmaw")

    hide_secrets(gm)
    gm.page.reload()
    expect(gm.ship).to_contain_text("Coruscant → Tatooine")
    expect(gm.page.get_by_role("button", name="Undo")).to_have_count(0)
    assert "Nightmaw" not in gm.page.content() and "Deep space" not in gm.page.content()

    gm.show_secrets()
    expect(gm.ship).to_contain_text("Nightmaw")
    assert [token["label"] for token in table.gm.items("/v1/tokens")] == ["GM", "Players"]


def test_a_late_answer_to_the_gm_is_not_shown_to_the_table(campaign):
    table = campaign()
    table.add_ship("Interdictor", hidden=True)
    gm = table.open(table.gm)
    held = []
    gm.page.route("**/v1/undo", lambda route: held.append((route, route.fetch())))
    gm.page.evaluate("""() => new MutationObserver(
      () => (window.toasted = (window.toasted ?? "") + toasts.textContent),
    ).observe(toasts, { childList: true })""")
    with gm.page.expect_request("**/v1/undo"):
        gm.press("Undo")
    expect(gm.fleet).not_to_contain_text("Interdictor")

    hide_secrets(gm)
    for route, response in held:
        route.fulfill(response=response)
    gm.press("Next")
    expect(gm.toast).to_contain_text("Nothing")
    assert gm.page.evaluate("toasted") == gm.toast.text_content()


def test_with_rival_crews_the_gm_chooses_whose_view_it_is(campaign):
    table = campaign()
    table.add_ship("Ghost", "Lothal", party=True)
    table.add_ship("Talon", "Hoth")
    table.add_ship("Packet", "Corellia")
    table.gm.post("/v1/tokens", {"role": "player", "ships": ["Talon"], "label": "the hunters"})
    table.gm.jump("Ghost", "Dantooine", posted=False, roll=60)
    table.gm.jump("Talon", "Bespin", posted=False, roll=60)
    table.gm.jump("Packet", "Naboo", roll=60)
    gm = table.open(table.gm)
    expect(gm.log).to_contain_text("Dantooine")

    hide_secrets(gm)
    expect(gm.log).to_contain_text("Packet jumps to hyperspace from Corellia")
    assert not any(secret in gm.page.content() for secret in ("Dantooine", "Bespin", "hunters"))

    choose_view(gm, "The view of the hunters")
    expect(gm.ship).to_contain_text("Hoth → Bespin")
    assert "Dantooine" not in gm.page.content()
    choose_view(gm, "The party's view")
    expect(gm.ship).to_contain_text("Lothal → Dantooine")
    assert "Bespin" not in gm.page.content()


def test_a_lone_crew_that_is_not_marked_party_is_the_view(campaign):
    table = campaign()
    table.add_ship("Ghost", "Lothal")
    table.crew_of("Ghost")
    gm = table.open(table.gm)
    expect(gm.fleet).to_contain_text("Ghost")
    hide_secrets(gm)
    expect(gm.ship).to_contain_text("Ghost")


def test_a_crew_whose_ship_is_gone_still_has_a_view(campaign):
    table = campaign()
    table.add_ship("Ghost")
    table.add_ship("Ghosts", hidden=True)
    table.crew_of("Ghost")
    table.gm.delete("/v1/ships/Ghost")
    gm = table.open(table.gm)
    expect(gm.fleet).to_contain_text("Ghosts")
    hide_secrets(gm)
    assert "Ghosts" not in gm.page.content()


def test_next_tells_only_the_gm_that_secret_things_are_due(campaign):
    table = campaign()
    table.add_ship(party=True)
    table.add_ship("Nightmaw", hidden=True)
    table.gm.jump("Nightmaw", "Hoth", roll=40, squares=4)
    gm = table.open(table.gm)
    expect(gm.clock).to_be_visible()
    hide_secrets(gm)
    gm.press("Next")
    expect(gm.toast).to_have_text("Nothing that this view knows of is due.")

    gm.show_secrets()
    gm.press("Next")
    gm.press("Go to the next one")
    expect(gm.clock).to_have_text("Day 4 00:00")


def test_read_it_aloud_tells_only_what_has_happened(campaign):
    table = campaign("d6", crew_rolls="ask")
    table.add_ship(party=True)
    jump = table.gm.jump("Falcon", "Corellia", roll=2, rolls={"mishap_row": 15})
    so_far = table.player.get(f"/v1/jumps/{jump['id']}")["summary"]
    assert jump["outcome"] is None and len(jump["summary"]) > len(so_far)
    gm = table.open(table.gm)

    expect(gm.ship.locator("details", has_text="Read it aloud").locator("p")).to_have_text(so_far)
    expect(gm.ship.locator(".secret-outcome")).to_contain_text(jump["summary"])


def test_back_does_not_lead_from_the_shared_screen_to_the_admins_list(campaign, visit, api):
    table = campaign()
    gm = visit(api.url, ADMIN_TOKEN)
    expect(gm.page.get_by_role("heading", name="New campaign")).to_be_visible()
    gm.page.evaluate("token => (location.hash = `token=${token}`)", table.gm.token)
    expect(gm.page.get_by_role("button", name="All campaigns")).to_be_visible()
    hide_secrets(gm)
    for _ in range(3):
        gm.page.evaluate(
            "new Promise((done) => { addEventListener('popstate', done); history.back(); })"
        )
    table.advance("1d")
    expect(gm.clock).to_have_text("Day 1 00:00")
    expect(gm.page.get_by_role("banner")).to_contain_text("Table view")


def test_it_closes_with_the_gms_link_and_what_was_entered_there_stays(campaign):
    table = campaign()
    table.add_ship(party=True)
    second = table.gm.post("/v1/tokens", {"role": "gm", "label": "Co-GM"})
    gm = table.open(type(table.gm)(table.send, second["token"]))
    expect(gm.clock).to_be_visible()
    hide_secrets(gm)
    gm.open_tab("Agenda")
    gm.press("Add a note")
    gm.complete({"Note": "Pay Jabba", "When": "3 days"}, "Add")

    table.gm.delete(f"/v1/tokens/{second['id']}")
    expect(gm.field("Link or token")).to_be_visible()
    assert [entry["note"] for entry in table.player.items("/v1/agenda")] == ["Pay Jabba"]


def test_a_stop_for_a_secret_note_is_marked_without_a_word(campaign):
    table = campaign()
    table.add_ship(party=True)
    table.gm.post("/v1/agenda", {"in": "2d", "note": "Vader lands"})
    gm = table.open(table.gm)
    expect(gm.clock).to_be_visible()
    hide_secrets(gm)
    marked = gm.page.locator("button.marked")
    gm.press("Next")
    expect(gm.clock).to_have_text("Day 2 00:00")
    expect(marked).to_have_text("Show secrets")
    assert "Vader" not in gm.page.content()
    gm.press("Advance")
    expect(marked).to_have_count(0)

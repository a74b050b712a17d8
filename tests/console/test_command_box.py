"""The chat commands, typed into the page."""

from playwright.sync_api import expect


def test_the_gm_plays_from_the_keyboard(campaign):
    table = campaign()
    gm = table.open(table.gm)
    expect(gm.clock).to_be_visible()
    keys = gm.page.keyboard
    keys.press("/")
    for text in ("ship Falcon at Coruscant party", "jump Falcon to Hoth roll 40", "advance 2 days"):
        keys.type(text)
        keys.press("Enter")
    expect(gm.clock).to_have_text("Day 2 00:00")
    expect(gm.ship).to_contain_text("Coruscant → Hoth")
    keys.press("ArrowUp")
    keys.press("ArrowUp")
    expect(gm.field("Command")).to_have_value("jump Falcon to Hoth roll 40")


def test_a_refused_command_comes_back_and_a_reply_offers_the_next(campaign):
    table = campaign()
    table.add_ship("<b>Mule</b>", party=True, astrogation=20)
    crew = table.open(table.player)
    expect(crew.command("quote to Tatoine")).to_contain_text("Tatooine")
    expect(crew.field("Command")).to_have_value("quote to Tatoine")

    reply = crew.command("quote to Tatooine")
    expect(reply).to_contain_text("<b>Mule</b>")
    reply.get_by_role("button", name="Jump").first.click()
    expect(crew.ship).to_contain_text("Coruscant → Tatooine")


def test_in_table_view_a_command_is_a_players(campaign):
    table = campaign()
    table.add_ship(party=True)
    table.add_ship("Nightmaw", hidden=True)
    gm = table.open(table.gm)
    expect(gm.command("status")).to_contain_text("Nightmaw")
    gm.press("Hide secrets")
    expect(gm.page.get_by_role("banner")).to_contain_text("Table view")
    expect(gm.command("status")).to_contain_text("Falcon")
    assert "Nightmaw" not in gm.page.content()


def test_a_command_is_completed_as_it_is_typed(campaign):
    table = campaign()
    table.add_ship("Millennium Falcon", party=True, astrogation=30)
    crew = table.open(table.player)
    box, keys = crew.field("Command"), crew.page.keyboard
    box.press_sequentially("jump fal")
    expect(crew.page.get_by_role("option", name="Millennium Falcon")).to_be_visible()
    keys.press("Tab")
    box.press_sequentially("to nal")
    crew.page.get_by_role("option", name="Nal Hutta").click()
    expect(box).to_have_value("jump Millennium Falcon to Nal Hutta ")
    keys.press("Enter")
    expect(crew.ship).to_contain_text("Coruscant → Nal Hutta")
    expect(crew.page.get_by_role("listbox")).to_have_count(0)


def test_pasted_lines_stay_lines_and_come_back_if_one_is_refused(campaign):
    table = campaign()
    gm = table.open(table.gm)
    pasted = "ship Mule at Hoth\njump Mule to Bespn"
    paste = """(box, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
    }"""
    gm.field("Command").evaluate(paste, pasted)
    gm.press("Run")
    expect(gm.page.locator(".reply")).to_contain_text("line 2")
    expect(gm.field("Several commands")).to_have_value(pasted)
    gm.field("Several commands").fill(pasted.replace("Bespn", "Bespin"))
    gm.page.keyboard.press("Control+Enter")
    expect(gm.page.locator(".reply")).to_contain_text("Done: 2 lines")
    expect(gm.field("Command")).to_be_focused()

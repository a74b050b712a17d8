"""The console's code for the Discord bot."""

from playwright.sync_api import expect

from tests.support.table import Client


def test_the_gm_gets_a_code_that_pairs_a_bot(campaign):
    table = campaign()
    gm = table.open(table.gm)
    gm.press("Setup")
    gm.open_tab("Discord")
    gm.press("Get a code")
    expect(gm.dialog).to_contain_text("It works once, for 10 minutes")
    code = gm.dialog.get_by_label("The code").input_value()
    assert Client(table.send, None).post("/v1/pairings", {"code": code})["role"] == "gm"

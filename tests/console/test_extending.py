"""A third rule set, made by the recipe in docs/extending.md alone."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.cli.served import Served
from tests.support.stack import free_port

ROOT = Path(__file__).parents[2]


@pytest.fixture
def toy(tmp_path):
    """`astrogate serve`, from a copy of the source with the recipe's files added."""
    source = tmp_path / "source"
    for package in ("astrogate", "service", "worker"):
        shutil.copytree(ROOT / package, source / package)
    recipe = (ROOT / "docs/extending.md").read_text()
    files = re.findall(r"```python\n# (\S+)\n(.*?)```", recipe, re.S)
    assert len(files) == 3
    for path, code in files:
        (source / path).parent.mkdir(exist_ok=True)
        (source / path).write_text(code)
    place = {"data_dir": tmp_path / "game", "port": free_port()}
    served = Served("--rules", "toy", env={"PYTHONPATH": str(source)}, **place)
    try:
        yield served.ready()
    finally:
        served.kill()


def test_the_toy_rules_are_played_through_serve_chat_and_the_console(toy, visit):
    def chat(text):
        reply = toy.call("POST /v1/commands", {"text": text})
        assert reply.ok, reply.text
        return reply.json()["data"]

    assert '"to": "Naboo"' in toy.output
    assert toy.call("GET /v1/ships/Falcon").json()["luck"] == 4
    assert "ToyJumpOrder" in toy.call("GET /openapi.yaml").text

    assert chat("ship Mule at Hoth x2 luck 1")["luck"] == 1
    assert chat("plan Mule to Bespin")["chance"] == pytest.approx(26 / 36)
    jump = chat("jump Mule to Bespin overdrive roll 8")
    assert (jump["travel_seconds"], jump["check"]["total"]) == (86_400, 6)
    chat("advance 1 day")
    chat("repair Mule roll 7")
    chat("advance 1 day")
    assert toy.call("GET /v1/ships/Mule").json()["drives"]["main"] == "ok"

    assert chat("status Mule")["fuel"] == 2
    assert toy.call("PUT /v1/ships/Mule", {"luck": 1}).json()["fuel"] == 2
    chat("ship Tender at Hoth fuel 0")
    chat("move Mule to Hoth")
    convoy = {"ship": "Mule", "to": "Bespin", "with": ["Tender"]}
    for route in ("POST /v1/jumps", "POST /v1/plans"):
        assert toy.call(route, convoy).json()["detail"] == "Tender has no fuel."
    chat("ship Tender fuel 1")
    chat("jump Mule to Bespin with Tender roll 12")
    status = toy.call("POST /v1/commands", {"text": "status Tender"}).json()
    assert "Fuel: 0" in status["messages"][0]["content"]

    gm = visit(toy.url, toy.tokens[0])
    expect(gm.ship).to_contain_text("Fuel 3")
    expect(gm.page.get_by_role("banner")).to_contain_text("Toy")
    gm.press("Setup")
    gm.open_tab("House rules")
    gm.fill({"Days for a repair check": 3})
    gm.press("Save")
    expect(gm.toast).to_have_text("Saved.")
    gm.press("Close")
    gm.press("Edit")
    gm.complete({"Luck": 2}, "Save")
    gm.fill({"Destination": "Naboo", "Overdrive": True, "Astrogation roll": 3})
    expect(gm.figure("Time")).to_have_text("12h")
    expect(gm.figure("Odds")).to_have_text("58.3%")
    gm.press("Jump")
    expect(gm.ship).to_contain_text("Coruscant → Naboo")
    expect(gm.ship).to_contain_text("Fuel 2")
    gm.press("Next")
    expect(gm.log).to_contain_text("The drive gives out.")
    gm.open_tab("Repair")
    expect(gm.figure("A check")).to_have_text("3d")
    gm.fill({"Tinkering roll": 9})
    gm.press("Repair")
    expect(gm.figure("Successes")).to_have_text("0 of 1")
    gm.press("Next")
    expect(gm.log).to_contain_text("main drive is working again")
    gm.page.close()


def test_a_kind_of_activity_that_the_page_has_never_heard_of_is_shown_as_itself(campaign):
    table = campaign("d6")
    table.add_ship(party=True)
    table.gm.post("/v1/surveys", {"ship": "Falcon", "duration": "1w"})
    gm = table.open(table.gm)

    def as_salvage(route):
        text = route.fetch().text().replace('"surveying"', '"salvaging"')
        route.fulfill(body=text.replace('"survey"', '"salvage"'), content_type="application/json")

    gm.page.route(re.compile(r"/v1/(catalog|overview)(?!.*wait)"), as_salvage)
    gm.page.route(re.compile(r"/v1/overview.*wait"), lambda route: None)
    gm.page.reload()
    expect(gm.fleet).to_contain_text("Salvaging")
    expect(gm.ship.get_by_role("region", name="Salvage")).to_contain_text("Falcon surveys")
    gm.press("Call off the salvage")
    expect(gm.fleet).not_to_contain_text("Salvaging")
    assert table.gm.ship("Falcon")["status"] == "idle"

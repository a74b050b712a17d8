"""The page offers what the API takes, shows refusals where they belong, and keeps names as text."""

from marshmallow.fields import Nested
from playwright.sync_api import expect

from astrogate.schemas.campaigns import house_rules_form
from astrogate.schemas.jumps import jump_form, repair_form
from astrogate.schemas.ships import ship_form

OFFERED = """async (rules) => {
  const forms = await import("./console/forms/requests.js");
  await (await import("./console/catalog.js")).loadCatalog({
    get: async (path) => (await fetch(`v1/${path}`)).json(),
  });
  const game = { campaign: { rules }, isGm: true, ship: { backup_hyperdrive: 10 } };
  const options = (field) => field.options?.map((it) => (Array.isArray(it) ? it[0] : it)) ?? null;
  const described = (fields) => Object.fromEntries(fields.map((it) => [it.key, options(it)]));
  return {
    house: described(forms.houseRuleFields(game)),
    ship: described(forms.shipFields(game)),
    orders: described([...forms.circumstanceFields(game), ...forms.repairFields(game)]),
  };
}"""
BY_THE_TAB = {"with", "ship", "to", "follow", "redirect", "off_map", "from"}
BY_A_QUESTION = {"if_risky", "accept_risk"}
MARKUP = """<img src=x onerror=alert(1)> "&amp;" /?#%"""


def taken(form, prefix=""):
    """Each field's pointer, with its choices if it has any."""
    found = {}
    for name, field in form.fields.items():
        if isinstance(field, Nested):
            found |= taken(field.schema, f"{prefix}{name}/")
        else:
            found[prefix + name] = field.json_schema.get("enum")
    return found


def test_every_option_of_both_rule_sets_is_offered(api, visit):
    page = visit(api.url, "").page
    for rules in ("saga", "d6"):
        offered = page.evaluate(OFFERED, rules)
        wanted = {
            "house": taken(house_rules_form(rules), "house_rules/"),
            "ship": taken(ship_form(rules)),
            "orders": taken(jump_form(rules)) | taken(repair_form(rules)),
        }
        for form, fields in wanted.items():
            assert fields.keys() - BY_THE_TAB - BY_A_QUESTION == offered[form].keys() - {
                "announced"
            }
            for key, choices in fields.items():
                assert (
                    not choices
                    or key in BY_A_QUESTION
                    or sorted(choices) == sorted(offered[form][key])
                ), key


def test_errors_stand_beside_their_fields_and_markup_stays_text(campaign):
    table = campaign()
    table.gm.patch("/v1/campaign", {"name": MARKUP})
    table.add_ship(hyperdrive=3)
    gm = table.open(table.gm)

    gm.fill({"Advance by": "a while"})
    gm.press("Advance")
    expect(gm.error_beside("Advance by")).to_contain_text("3d 4h")
    gm.fill({"Destination": "Tatoine"})
    expect(gm.error_beside("Destination")).to_contain_text("Did you mean Tatooine?")

    gm.press("Add ship")
    gm.fill({"Name": "falcon", "Location": MARKUP, "Hyperdrive": "fast"})
    gm.press("Add")
    expect(gm.error_beside("Name")).to_contain_text("There is already a ship named Falcon.")
    gm.fill({"Name": MARKUP})
    gm.press("Add")
    expect(gm.error_beside("Hyperdrive")).to_contain_text("Give a rating")
    expect(gm.field("Hyperdrive")).to_be_focused()
    expect(gm.error_beside("Name")).to_be_empty()
    gm.complete({"Hyperdrive": "x2"}, "Add")

    table.gm.jump(MARKUP, "Hoth", squares=2)
    for place in (gm.page.get_by_role("banner"), gm.fleet, gm.ship, gm.log):
        expect(place).to_contain_text(MARKUP)
    assert gm.page.locator("img[src=x]").count() == 0
    assert table.gm.ship("Falcon")["hyperdrive"] == 3
    policy = gm.page.reload().headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy

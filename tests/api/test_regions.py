"""A slip in a region's name is refused, and a region of the GM's own is not."""


def rule(table, status=None, **regions):
    return table.gm.patch("/v1/campaign", {"house_rules": {"regions": regions}}, status)


def test_the_house_rule_refuses_a_misspelt_region_with_a_suggestion(d6):
    assert rule(d6, 422, **{"Outer Rimm": 50})["suggestions"][0] == "Outer Rim"
    assert not d6.gm.get("/v1/campaign")["house_rules"]["regions"]
    new = {"name": "Test", "rules": "d6", "house_rules": {"regions": {"Hut Space": "core"}}}
    assert d6.admin.post("/v1/campaigns", new, 422)["suggestions"][0] == "Hutt Space"
    rule(d6, **{"Outer Rim Territories": 50, "The Maw": 300})


def test_the_house_rule_goes_by_the_regions_as_the_map_spells_them(d6):
    d6.gm.put("/v1/galaxy", data=b"name,region\nAnsel,Core\nBrill,Outer Rimm\nDray,Far Reach")
    rule(d6, **{"Outer Rimm": "outer_rim"})
    assert rule(d6, 422, **{"Far Raech": 10})["suggestions"][0] == "Far Reach"
    assert rule(d6, 422, **{"Core Worlds": 10})["suggestions"][0] == "Core"


def test_a_system_refuses_a_misspelt_region(table):
    refused = table.gm.put("/v1/systems/Ansel", {"region": "Mid Rimm"}, 422)
    assert refused["suggestions"][0] == "Mid Rim"
    table.gm.put("/v1/systems/Ansel", {"region": "The Maw"}, 201)

"""Stock models, `like`, and adding several ships at once."""

import csv
from pathlib import Path

import pytest

from astrogate import limits
from astrogate.rules.models import model_called, stock
from tests.support.table import DAY, ship_path

SOURCE = Path(__file__).parents[3] / "shared" / "ships" / "models.csv"


def figures(ship):
    return ship["hyperdrive"], ship["backup_hyperdrive"], ship["consumables"]


@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_every_model_makes_the_ship_that_its_fields_would(new_table, rules):
    table = new_table(rules)
    listed = table.player.get("/v1/models")
    assert len(listed["items"]) == 30 and "docflowGM" in listed["credit"]
    for number, model in enumerate(listed["items"]):
        copied = table.add_ship(f"Copy {number}", like=model["name"])
        typed = table.add_ship(f"Typed {number}", **model["fields"])
        assert copied == typed | {"name": copied["name"], "like": model["name"]}


def test_no_name_stands_for_two_models():
    for model in stock().models:
        assert all(model_called(name) is model for name in (model.name, *model.other_names))


@pytest.mark.skipif(not SOURCE.exists(), reason="The models' source is not beside the project.")
def test_the_figures_are_the_published_ones():
    for row in csv.DictReader(SOURCE.read_text().splitlines()):
        fields = model_called(row["model"]).fields("d6")
        assert str(fields["hyperdrive"]).lower() == row["hyperdrive_class"]
        assert str(fields["backup_hyperdrive"]).lower() == row["backup_class"]
        assert (fields["consumables"], fields.get("hull", "")) == (
            row["consumables"],
            row["d6_hull"],
        )


def test_a_ship_named_after_a_model_has_its_sheet_however_often_it_is_put(d6):
    tie = d6.add_ship("tie fighter")
    assert (figures(tie), tie["nav_computer"], tie["like"]) == (
        (None, None, 2 * DAY),
        False,
        "TIE/ln",
    )
    assert d6.gm.put(ship_path("tie fighter"), {}, 200) == tie
    destroyer = d6.add_ship("Star Destroyer 2", hyperdrive=1)
    assert (destroyer["hyperdrive"], destroyer["hull"]) == (1, "7D")
    assert figures(d6.add_ship("Victory", like=None)) == (1, None, None)
    assert "like" not in d6.add_ship("Victory Lap")


def test_a_model_leaves_the_crews_skills_alone(d6):
    d6.add_ship(astrogation="6D", party=True)
    ship = d6.edit_ship("Falcon", like="yt 1300", backup_hyperdrive=8)
    assert (ship["astrogation"], ship["hull"], figures(ship)[:2]) == ("6D", "4D", (2, 8))


def test_a_copy_has_the_sheet_but_not_the_state(d6):
    state = {"party": True, "hidden": True, "damage": "heavy", "private_charts": ["Ilum"]}
    d6.add_ship(
        hyperdrive=0.5,
        astrogation="6D",
        consumables="9 days",
        supplies_seconds="1 day",
        drives={"main": "disabled"},
        **state,
    )
    d6.add_ship("Twin", "Kuat", piloting="9D")
    twin = d6.edit_ship("Twin", like={"ship": "falcon"})
    assert (twin["like"], twin["location"]["name"]) == ("Falcon", "Kuat")
    assert (twin["astrogation"], twin["piloting"], twin["hyperdrive"]) == ("6D", "2D", 0.5)
    assert (twin["supplies_seconds"], twin["drives"]["main"]) == (9 * DAY, "ok")
    assert [twin[field] for field in state] == [False, False, "none", []]


def test_a_slip_is_refused_with_the_likely_name(table):
    table.add_ship()
    body = {"location": "Kuat"}
    slip = table.gm.put(ship_path("A"), body | {"like": "Nebulan-B"}, 422)
    assert (slip["code"], slip["suggestions"][0]) == ("no_such_model", "Nebulon-B")
    assert table.gm.put(ship_path("A"), body | {"like": "Falcon"}, 422)["code"] == "no_such_model"
    slip = table.gm.put(ship_path("A"), body | {"like": {"ship": "Falcom"}}, 422)
    assert (slip["code"], slip["suggestions"]) == ("no_such_ship", ["Falcon"])


def test_several_ships_take_the_free_numbers_and_are_one_step(table):
    table.add_ship("X-wing 2", hyperdrive=9)
    body = {"name": "X-wing", "count": 3, "location": "Kuat"}
    added = table.gm.post("/v1/ships", body, 201)["items"]
    assert [(it["name"], it["consumables"]) for it in added] == [
        (f"X-wing {number}", 7 * DAY) for number in (1, 3, 4)
    ]
    assert table.gm.post("/v1/undo")["undone"] == "adding X-wing 1 to X-wing 4"
    assert [it["hyperdrive"] for it in table.gm.items("/v1/ships")] == [9]
    table.gm.post("/v1/ships", body | {"count": limits.SHIPS_AT_ONCE + 1}, 422)
    table.gm.post("/v1/ships", body | {"name": "x" * limits.NAME_LENGTH}, 422)
    table.player.post("/v1/ships", body, 403)

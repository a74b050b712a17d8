"""`astrogate plan`."""

import json
import shlex

from click.testing import CliRunner

from astrogate.cli.main import main


def plan(words, *more):
    return CliRunner().invoke(main, ["plan", *shlex.split(words), *map(str, more)])


def test_a_plan_is_told_leg_by_leg_with_its_alternatives():
    result = plan("Coruscant Tatooine --hyperdrive 2 --astrogation 8")
    told = " ".join(result.stdout.split())
    assert told.startswith("Coruscant to Tatooine The ship, from Coruscant to Tatooine: 3 jumps")
    assert "3. To Tatooine:" in told and "Other ways 1 jump, in 26 days." in told


def test_json_is_the_apis_reply(d6):
    d6.add_ship(astrogation="4D+2")
    body = {"ship": "Falcon", "to": "Tatooine", "via": ["Naboo", "Ryloth"], "min_chance": 0.8}
    words = "--rules d6 --name Falcon --astrogation 4D+2 --via Naboo --via Ryloth --min-chance 0.8"
    result = plan(f"Coruscant Tatooine --json {words}")
    assert json.loads(result.stdout) == d6.gm.post("/v1/plans", body)


def test_it_plans_on_the_map_in_a_file(tmp_path):
    file = tmp_path / "map.csv"
    file.write_text("name,grid\nHome,C-1\nHalfway,E-3\nAway,G-5\n")
    result = plan("Home Away --astrogation 3 --json --map", file)
    assert [leg["to"]["name"] for leg in json.loads(result.stdout)["legs"]] == ["Halfway", "Away"]


def test_a_wrong_option_is_named_as_it_was_typed():
    result = plan("Coruscant Tatooine --min-chance 90")
    assert result.exit_code == 2 and "--min-chance: Give a number from 0 to 1" in result.stderr

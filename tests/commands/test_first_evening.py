"""The page "Your first evening", played as it is written."""

import re
from pathlib import Path

import pytest

from tests.commands.chat import cards, command

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "first-evening.md").read_text()
PREPARATION = PAGE.split("```")[1]
STEPS = re.findall(r"(?m)^\| `(.*?)` \|(.*)\|(.*)\|$", PAGE)
SECRETS = [
    text.partition(" [[")[0] for text in re.findall(r"(?m)^note (?!players).*: (\w.*)", PREPARATION)
]


def assert_shows(game, shown, promised):
    for words in re.findall("“(.*?)”", promised):
        assert words in shown
    for name in re.findall("row of `(.*?)`", promised):
        rows = (
            row["text"].rpartition("]] ")[2] for row in game.gm.get(f"/v1/tables/{name}")["rows"]
        )
        assert sum(row in shown for row in rows) == 1
    assert "[[" not in shown
    assert bool(shown) == (promised.strip() not in ("", "Nothing"))


@pytest.mark.parametrize("seed", ["a", "b", "c"])
def test_each_step_shows_what_the_page_says_to_whom_it_says(new_table, seed):
    game = new_table(seed=seed)
    command(game.gm, PREPARATION)
    assert len(STEPS) == 10 and len(SECRETS) == 12
    public = ""
    for text, only_the_gm, everyone in STEPS:
        reply = command(game.gm, text)
        assert_shows(game, cards(reply, "gm"), only_the_gm)
        assert_shows(game, cards(reply, "players"), everyone)
        public += cards(reply, "players")
    for path in ("events", "notes", "agenda", "ships", "recap"):
        public += game.player.request("GET", f"/v1/{path}").content.decode()
    hidden = [*SECRETS, "Encounters", "Trouble", "Rebels", "X-wing", "Hope"]
    assert not [secret for secret in hidden if secret in public]


def test_one_undo_takes_the_preparation_back(table):
    command(table.gm, PREPARATION)
    command(table.gm, "undo")
    assert not any(table.gm.items(f"/v1/{it}") for it in ("notes", "tables", "ships", "agenda"))


def test_the_readme_sends_a_gm_here_first():
    links = re.findall(r"\]\((docs/.*?)\)", (ROOT / "README.md").read_text())
    assert links[0] == "docs/first-evening.md"

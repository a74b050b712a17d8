"""No view reads a sentence, so neither a name nor a rewording can change what a card says."""

import ast
import json
import re
from pathlib import Path
from urllib.parse import quote, quote_plus

import pytest

from astrogate.campaign.records.record import decode, encode
from astrogate.store.upgrades import upgraded
from tests.commands.chat import cards, command
from tests.properties.test_secrets import HIDDEN_SHIP, SecretPlay
from tests.support.in_memory import InMemory
from tests.support.random_play import without
from tests.support.table import Table

ROOT = Path(__file__).parents[2]
TAKES_TEXT_APART = {
    *("replace", "split", "rsplit", "partition", "rpartition", "find", "index"),
    *("startswith", "endswith", "removeprefix", "removesuffix"),
    *("sub", "search", "match", "fullmatch", "findall"),
}
PROSE = {"summary", "text", "timing", "caveat", "title", "working", "detail", "cause"}
# The parser's text, and these, are what somebody typed.
TYPED = re.compile(r"words\.text|command\.fields")
# They keep their places in the alphabet.
AWKWARD = {
    "Falcon": "Falc. The ship's",
    "Ghost": "Ghos. Rex is here. $Ship",
    "Hound": "Houn. the ship. A gravity well",
    HIDDEN_SHIP: "Xebe. Rex is here. Too",
}


def is_prose(node):
    name = getattr(getattr(node, "slice", None), "value", None) or getattr(node, "attr", None)
    return name in PROSE


def reads_prose(node):
    if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in TAKES_TEXT_APART:
        words = [each.value for each in node.args if isinstance(each, ast.Constant)]
        is_wording = any(re.search(r"\b(?i:the|an?|is)\b|\. |\w \w", str(each)) for each in words)
        return is_wording or any(map(is_prose, [node.func.value, *node.args]))
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
        return is_prose(node.comparators[0])
    return False


@pytest.mark.parametrize(
    "line",
    [
        'WELL in quote["summary"]',
        'beat.text.replace("The ship", x)',
        'text.split(". ")',
        'said.partition("Did you mean")',
        "refusal.detail.endswith(ANYWAY)",
        "SENTENCE.findall(card.text)",
    ],
)
def test_the_search_knows_the_reading_of_prose(line):
    assert reads_prose(ast.parse(line, mode="eval").body)


def test_no_view_route_command_or_worker_takes_a_sentence_apart():
    found = [
        f"{path.relative_to(ROOT)}: {ast.unparse(node)}"
        for folder in ("astrogate/views", "service", "worker")
        for path in sorted((ROOT / folder).rglob("*.py"))
        if "parsing" not in path.parts
        for node in ast.walk(ast.parse(path.read_text()))
        if reads_prose(node) and not TYPED.search(ast.unparse(node))
    ]
    assert found == []


def test_no_client_takes_a_replys_sentence_apart():
    reading = re.compile(
        r"\b(?:detail|summary|message)\??\.(?:replace|split|match\b|includes|startsWith|endsWith)"
        r"|\.(?:test|exec)\([\w.?]*\b(?:detail|summary|message)\)"
    )
    assert reading.search("problem.detail.endsWith(ANYWAY)")
    found = [
        f"{path.relative_to(ROOT)}: {each}"
        for folder in ("service/console", "clients")
        for path in (ROOT / folder).rglob("*.js")
        for each in reading.findall(path.read_text())
    ]
    assert found == []


def under_other_names(send, names):
    def renamed(method, target, headers, data):
        path, mark, query = target.partition("?")
        for plain, other in names.items():
            path, query = path.replace(plain, quote(other)), query.replace(plain, quote_plus(other))
            data = data and data.replace(plain, other)
        reply = send(method, path + mark + query, headers, data)
        content = reply.content.decode()
        for plain, other in names.items():
            content = content.replace(other, plain)
        return reply._replace(content=content.encode())

    return renamed


@pytest.mark.parametrize(("rules", "seed"), [("saga", 1), ("d6", 2), ("d6", 3)])
def test_a_game_is_told_alike_whatever_its_ships_are_called(rules, seed):
    def told(names):
        table = Table(under_other_names(InMemory(), names), rules)
        play, said = SecretPlay(table, rules, seed), []
        for _ in range(60):
            start = table.gm.get("/v1/cards", last=0)["next"]
            play.step()
            said += [each["content"] for each in table.gm.get("/v1/cards", after=start)["items"]]
        said += [cards(command(table.gm, "recap"), each) for each in ("gm", "players")]
        return said, without(table.player.events(), "timestamp")

    plain = told({})
    assert len(plain[0]) > 20 and "$" not in json.dumps(plain)
    assert told(AWKWARD) == plain


def test_the_gms_card_names_a_hidden_ship_in_full(table):
    table.add_ship("Capt. Rex", party=True)
    table.add_ship("Capt. Phasma", "Corellia", hidden=True)
    table.gm.jump("Capt. Rex", "Corellia", roll=30)
    arrival = command(table.gm, "next")
    assert cards(arrival, "gm").splitlines()[1:] == ["Capt. Phasma is hidden here."]
    assert "Phasma" not in cards(arrival, "players")


@pytest.mark.parametrize("row", range(2, 27))
def test_a_beat_leaves_the_naming_of_its_ship_to_the_narrator(d6, row):
    d6.add_ship(party=True)
    for throw in range(3):
        jump = d6.gm.jump("Falcon", "Corellia", roll=2, rolls={"mishap_row": row}, bonus=throw)
        stored = d6.send.turn(d6).record(d6.send.turn(d6).ship_called("Falcon").activity)
        texts = [beat.text for beat in stored.flight.beats] + [stored.flight.ending.text]
        assert "the ship" not in " ".join(texts).lower() and "$" not in jump["summary"]
        d6.gm.delete(f"/v1/jumps/{jump['id']}")


def test_a_quote_says_in_a_field_that_it_leaves_from_a_gravity_well(d6):
    d6.add_ship(party=True)
    assert not d6.player.quote("Falcon", "Corellia")["gravity_well"]
    d6.add_ship("Grappler", hidden=True)
    d6.gm.post("/v1/interdictions", {"ship": "Grappler"})
    reply = command(d6.player, "quote to Corellia")
    assert reply["data"]["gravity_well"] and "gravity well" in cards(reply, "players")


def as_format_2(text):
    return re.sub(r"\$(Ship|Leader)", "The ship", text).replace("$ship", "the ship")


@pytest.mark.parametrize("row", range(2, 27, 3))
def test_the_stories_that_format_2_stored_get_their_placeholders(d6, row):
    for name in ("Falcon", "Ox"):
        d6.add_ship(name, party=True, hull="1D")
    d6.add_ship("Grappler", "Corellia")
    d6.gm.jump("Falcon", "Corellia", roll=2, rolls={"mishap_row": row}, **{"with": ["Ox"]})
    d6.gm.post("/v1/interdictions", {"ship": "Grappler"})
    d6.advance("2d")
    exported = d6.gm.get("/v1/campaign/export")["records"]
    stories = {key: text for key, it in exported.items() if "$" in (text := json.dumps(it))}
    assert {address.partition(":")[0] for address in stories} >= {"e", "j"}
    for address, stored in stories.items():
        old = re.sub(r'"text": "[^"]*"', lambda text: as_format_2(text[0]), stored)
        migrated = encode(upgraded(decode(address, old), from_format=2))
        assert json.loads(migrated) == json.loads(stored), address

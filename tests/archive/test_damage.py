"""A damaged file is refused whole, with the cause."""

import json
import random
from pathlib import Path

import pytest

from tests.archive.games import Opened, all_that_is_seen, forged
from tests.support.stack import ADMIN_TOKEN
from tests.support.table import Client

FOLDER = Path(__file__).parent / "format-1"
FILE = (FOLDER / "saga.json").read_bytes()
FORGERIES = 20


def edited(change):
    document = json.loads(FILE)
    change(document)
    return json.dumps(document).encode()


def reforged(change, file=FILE):
    records = json.loads(file)["records"]
    change(records)
    return forged(records)


def reforged_fleet(prefix, **changes):
    def change(records):
        next(each for address, each in records.items() if address.startswith(prefix)).update(
            changes
        )

    return reforged(change, (FOLDER.with_name("format-2") / "fleet.json").read_bytes())


def flying(records):
    return records[records["s:falcon"]["activity"]]


REFUSED = [
    (b"", 400, "not JSON, or is cut short"),
    (FILE[:-40], 400, "not JSON, or is cut short"),
    (FILE + FILE, 400, "not JSON"),
    (FILE.replace(b"Falcon", b"Falc\xf6n"), 400, "not JSON"),
    (b"[" * 100_000, 400, "not JSON"),
    (b"[]", 422, "not a campaign's export"),
    (b'{"name": "Smugglers"}', 422, "not a campaign's export"),
    (b'{"astrogate": "campaign", "format": 9, "records": []}', 422, "format 9, from a newer"),
    (edited(lambda file: file.pop("contents")), 422, "missing required field `contents`"),
    (edited(lambda file: file.update(ships=[])), 422, "unknown field `ships`"),
    (FILE.replace(b'"astrogation":8', b'"astrogation":9'), 422, "do not match their checksum"),
    (edited(lambda file: file["records"].pop("s:hauler")), 422, "ship records, and lists"),
    (reforged(lambda records: records.pop("head:")), 422, "`head:` is not valid (it is missing)"),
    (reforged(lambda records: records.pop("e:2")), 422, "event 2 is missing"),
    (reforged(lambda records: records.pop("u:2.0")), 422, "`u:2.0`"),
    (reforged(lambda records: records.pop("s:hauler")), 422, "`p:"),
    (reforged(lambda records: records.update({"~version": 1})), 422, "does not import"),
    (reforged(lambda records: records.update({"k:a": {"role": "gm"}})), 422, "does not import"),
    (reforged(lambda records: records["campaign:"].update(rules="ffg")), 422, "plays `ffg`"),
    (reforged(lambda records: records["s:hauler"].update(hull="x")), 422, "Expected `int`"),
    (reforged(lambda records: records["s:hauler"].update(name="Eagle")), 422, "another address"),
    (reforged(lambda records: records["s:falcon"].pop("activity")), 422, "the ship is nowhere"),
    (reforged(lambda records: flying(records).pop("replay")), 422, "cannot be played on"),
    (reforged_fleet("s:fighter", aboard="Mule"), 422, "does not carry it"),
    (reforged_fleet("s:fighter", carries=["ox"]), 422, "ox is not aboard it"),
    (reforged_fleet("agenda:", every=0), 422, "it repeats too often"),
    (reforged_fleet("b:", quarry="Nobody"), 422, "s:nobody, which is missing"),
    (reforged_fleet("i:", ship="Nobody"), 422, "s:nobody, which is missing"),
]


def test_each_kind_of_damage_is_named_and_leaves_no_key(own_send, own_redis, monkeypatch):
    monkeypatch.setattr("astrogate.store.registry.CHUNK_BYTES", 1)
    admin = Client(own_send, ADMIN_TOKEN)
    for file, status, cause in REFUSED:
        assert cause in admin.post("/v1/campaigns/import", None, status, data=file)["detail"]
    assert own_redis.client.keys() == [b"astrogate:format"]


def places(node):
    """Every container in a document, with each of its keys."""
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_a_forgery_is_refused_or_can_be_played_on(send, rules):
    admin, refused = Client(send, ADMIN_TOKEN), 0
    for seed in range(FORGERIES):
        choose = random.Random(seed).choice
        records = json.loads((FOLDER / f"{rules}.json").read_bytes())["records"]
        node, key = choose(list(places(records[choose(list(records))])))
        node[key] = choose([None, -1, 0, 10**30, "", "j:999", [], {}, True, ...])
        if node[key] is ...:
            del node[key]
        reply = admin.request("POST", "/v1/campaigns/import", data=forged(records))
        if reply.status == 201:
            play_on(Opened(send, reply.json))
        else:
            assert reply.status == 422
            refused += 1
    assert refused > FORGERIES // 2


def play_on(table):
    """The client itself fails on a 500."""
    all_that_is_seen(table)
    for ship in table.gm.items("/v1/ships"):
        table.gm.request("POST", "/v1/quotes", {"ship": ship["name"], "to": "Naboo"})
        table.gm.request("POST", "/v1/repairs", {"ship": ship["name"]})
    table.gm.request("POST", "/v1/clock/advance", {"by": "100d"}, wait=0)
    table.gm.events()
    table.gm.request("POST", "/v1/undo")

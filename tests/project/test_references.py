"""Every record says what it refers to, so renames and deletions work on kinds they do not know."""

from typing import Annotated, Any, ClassVar, Literal, get_args, get_origin

import pytest
from msgspec import Struct
from msgspec.structs import fields

from astrogate.campaign.records.record import KINDS, Record, Stored
from astrogate.common.references import PlaceKey, ShipMention, ShipName, Text
from astrogate.common.types import Json
from astrogate.rules.places import Place
from tests.support.references import dangling_references


def undeclared(hint, path):
    """The paths to the text and JSON that bear no mark. What the rules keep is their own."""
    if hint in (str, Any):
        yield path
    elif get_origin(hint) not in (Annotated, Literal):
        for argument in get_args(hint):
            yield from undeclared(argument, path)
        is_struct = isinstance(hint, type) and issubclass(hint, Struct)
        if is_struct and not hint.__module__.startswith(("astrogate.rules", "astrogate.common")):
            for field in fields(hint):
                yield from undeclared(field.type, f"{path}.{field.name}")


def test_every_field_says_what_it_refers_to():
    kinds = [kind for kind in KINDS.values() if kind.follows_renames]
    assert len(kinds) > 10
    forgotten = {path for kind in kinds for path in undeclared(kind, kind.__name__)}
    assert not forgotten, "Give these a type of astrogate/common/references.py."


def test_a_field_that_forgets_is_found():
    class Part(Stored, frozen=True):
        names: tuple[str, ...]

    class Careless(Record, frozen=True):
        ship: ShipName
        state: Literal["on", "off"]
        part: Part | None
        body: Json

    assert set(undeclared(Careless, "")) == {".part.names", ".body"}


@pytest.fixture
def bounty(table, monkeypatch):
    """Reads back a stored record of a kind that the product has never heard of."""
    monkeypatch.setitem(KINDS, "bounty", Bounty)
    table.add_ship("Falcon", "Hoth")
    table.add_ship("Slave I", "Hoth")
    posted = Bounty("Falcon", ("Slave I",), Place("Hoth", "K-18"), {"hoth": 9}, "Falcon at Hoth")
    engine = table.send.engine
    engine.act(engine.store.snapshot(table.id), lambda turn: turn.add(posted))
    return lambda: table.send.turn(table).get(Bounty)


class Bounty(Record, frozen=True):
    prefix: ClassVar[str] = "bounty"

    ship: ShipName
    hunters: tuple[ShipMention, ...]
    last_seen: Place
    rewards: dict[PlaceKey, int]
    text: Text


del KINDS["bounty"]


def test_renames_reach_a_new_kind_of_record(table, bounty):
    table.edit_ship("Falcon", rename="Envoy")
    table.edit_ship("Slave I", rename="Firespray")
    table.gm.put("/v1/systems/Hoth", {"rename": "Ice"})
    ice = Place("Ice", "K-18")
    assert bounty() == Bounty("Envoy", ("Firespray",), ice, {"ice": 9}, "Falcon at Hoth")
    assert not dangling_references(table)


def test_a_new_kind_of_record_goes_with_the_ship_that_it_needs(table, bounty):
    table.gm.delete("/v1/ships/Slave I")
    assert bounty()
    table.gm.delete("/v1/ships/Falcon")
    assert not bounty()
    table.gm.post("/v1/undo")
    assert bounty()


def test_a_dangling_reference_is_found(table, bounty):
    engine, lost = table.send.engine, Bounty("Nobody", (), Place("Nowhere", "A-1"), {}, "")
    engine.act(engine.store.snapshot(table.id), lambda turn: turn.put(lost))
    assert len(dangling_references(table)) == 2
    assert dangling_references(table, ["Nowhere"]) == ["bounty:: Nobody"]

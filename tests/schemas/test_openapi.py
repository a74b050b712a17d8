"""What a generated client needs of the OpenAPI document, whatever is added to it."""

from functools import singledispatch

import pytest
from jsonschema_rs import ValidationError

from astrogate.campaign.records.event_types import EVENT_TYPES
from astrogate.common.types import Json
from service.api import reply_schemas
from service.api.reply_schemas import KNOWN_VALUES
from tests.support.contract import check_reply, specification

SPEC = specification()
OPERATIONS = [each for methods in SPEC["paths"].values() for each in methods.values()]


def reachable(node, followed):
    """Every object under the node, through references too."""
    if isinstance(node, dict):
        yield node
        if (reference := node.get("$ref")) and reference not in followed:
            followed.add(reference)
            _, _, section, name = reference.split("/")
            yield from reachable(SPEC["components"][section][name], followed)
        node = list(node.values())
    if isinstance(node, list):
        for each in node:
            yield from reachable(each, followed)


def test_no_reply_has_a_closed_list_of_values_or_of_fields():
    schemas = list(reachable([each["responses"] for each in OPERATIONS], set()))
    assert [each for each in schemas if "enum" in each or "const" in each] == []
    assert [each for each in schemas if each.get("additionalProperties") is False] == []
    listed = [each[KNOWN_VALUES] for each in schemas if KNOWN_VALUES in each]
    assert list(EVENT_TYPES) in listed and any("no_such_ship" in each for each in listed)


def test_every_body_has_a_type_and_an_upload_is_binary():
    bodies = [each["content"] for each in reachable(OPERATIONS, set()) if "content" in each]
    media = [pair for body in bodies for pair in body.items() if "schema" in pair[1]]
    assert all({"$ref", "anyOf", "type"} & body["schema"].keys() for _, body in media)
    uploads = [body["schema"] for kind, body in media if kind == "application/octet-stream"]
    assert {each["format"] for each in uploads} == {"binary"}


@pytest.mark.parametrize("change", [{"type": "nebula.entered"}, {"data": {"nebula": "Maw"}}])
def test_our_own_replies_are_still_held_to_what_is_listed(table, change):
    table.advance(1)
    page = table.gm.get("/v1/events")
    page["items"][0] |= change
    with pytest.raises(ValidationError):
        check_reply("GET", "/v1/events", 200, page)


def test_event_data_without_a_type_stops_the_generator(monkeypatch):
    def untyped(subject: int) -> tuple[str, Json]: ...

    event_content = singledispatch(print)
    event_content.register(untyped)
    monkeypatch.setattr(reply_schemas, "event_content", event_content)
    with pytest.raises(TypeError, match="a TypedDict"):
        reply_schemas.components([])

"""What holds on every route: tokens, errors, idempotency, limits and CORS."""

import pytest

from astrogate.settings import Settings
from service.app import create_app
from tests.support.stack import ADMIN_TOKEN
from tests.support.table import DAY, Client, Table, in_process, over_http

pytestmark = pytest.mark.real_stack
ORDER = {"ship": "Falcon", "to": "Tatooine"}


def test_each_role_may_do_only_its_own_part(table):
    nobody, forged = Client(table.send, None), Client(table.send, table.gm.token[:-8] + "0" * 8)
    for client in (nobody, forged, Client(table.send, "x")):
        assert client.request("GET", "/v1/clock").headers["WWW-Authenticate"] == "Bearer"
        client.post("/v1/campaigns", {"name": "Mine"}, 401)
    table.admin.get("/v1/clock", 403)
    table.gm.get("/v1/campaigns", 403)
    table.player.post("/v1/clock/advance", {"by": 1}, 403)
    table.player.put("/v1/ships/Mine", {"location": "Naboo"}, 403)


def test_tokens_are_stored_hashed_and_can_be_revoked(table, redis_server):
    granted = table.gm.post("/v1/tokens", {"role": "gm", "label": "Co-GM"}, 201, key="k")
    for key in redis_server.client.scan_iter(f"*{table.id}*", _type="hash"):
        stored = str(redis_server.client.hgetall(key))
        assert not any(token[-40:] in stored for token in (granted["token"], table.gm.token))
    table.gm.post("/v1/tokens", {"role": "gm", "label": "Co-GM"}, 409, key="k")
    second = Client(table.send, granted["token"])
    first, _, _ = second.items("/v1/tokens", limit=1)
    second.delete(f"/v1/tokens/{first['id']}", 204)
    table.gm.get("/v1/clock", 401)
    assert second.delete(f"/v1/tokens/{granted['id']}", 409)["code"] == "last_gm_token"
    recovered = table.admin.post(f"/v1/campaigns/{table.id}/tokens", None, 201)
    assert Client(table.send, recovered["token"]).get("/v1/campaign")["role"] == "gm"


def test_campaigns_are_apart(table, new_table):
    table.add_ship()
    jump = table.gm.jump("Falcon", "Tatooine")
    other = new_table()
    other.gm.ship("Falcon", 404)
    other.gm.get(f"/v1/jumps/{jump['id']}", 404)
    crossed = Client(table.send, other.gm.token.replace(other.id, table.id))
    crossed.get("/v1/clock", 401)


@pytest.mark.parametrize(
    ("fields", "pointer", "advice"),
    [
        ({"squares": 7.9}, "/squares", "a whole number from 1 to 1,000"),
        ({"squares": "7"}, "/squares", "a whole number"),
        ({"squares": True}, "/squares", "a whole number"),
        ({"posted": "no"}, "/posted", "true or false"),
        ({"in_cobmat": True}, "/in_cobmat", "Did you mean `in_combat`"),
        ({"rolls": {"overstress": 101}}, "/rolls/overstress", "from 1 to 100"),
        ({"rolls": {"luck": 3}}, "/rolls/luck", "`astrogation`"),
        ({"to": "x" * 81}, "/to", "80"),
        ({"to": "a\nb"}, "/to", "printable"),
        ({"follow": "Ghost"}, "/to", "either"),
        ({"stop_after": 14}, "/stop_after", "13 squares"),
        ({"ship": None}, "/ship", "a name"),
    ],
)
def test_a_wrong_field_is_named_with_its_fix_and_changes_nothing(table, fields, pointer, advice):
    before = table.add_ship()
    reply = table.gm.request("POST", "/v1/jumps", ORDER | fields)
    assert (reply.status, reply.headers["Content-Type"]) == (422, "application/problem+json")
    (error,) = reply.json["errors"]
    assert error["pointer"] == pointer
    assert advice in error["detail"]
    assert (table.gm.ship("Falcon"), table.gm.events()) == (before, [])


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (b"{ship: Falcon}", 400),
        (b'{"ship": "\xff"}', 400),
        (b'{"ship": "\\ud800"}', 400),
        (b"[" * 60_000, 400),
        (b"[]", 422),
        (b" " * 65_537, 413),
    ],
    ids=range(6),
)
def test_a_body_that_is_no_json_object_is_refused(table, data, status):
    assert table.gm.request("POST", "/v1/jumps", data=data).status == status


@pytest.mark.parametrize(
    "name", ["TIE/LN", "/a//b/", "Thrawn's Chimaera", "100% <b>?#", "Ébène 🚀"]
)
def test_a_name_may_hold_any_printable_character(table, name):
    table.add_ship(name, hyperdrive=1)
    assert table.gm.ship(name.upper())["name"] == name
    assert table.gm.jump(f" {name} ", " tatóoine ")["to"]["name"] == "Tatooine"


@pytest.mark.parametrize(
    ("written", "rating"),
    [
        ("x2", 2),
        ("×2", 2),
        ("x.75", 0.75),
        ("x3/4", 0.75),
        ("Class 2", 2),
        ("None", None),
        (0.1, 0.1),
    ],
)
def test_a_hyperdrive_is_read_as_sheets_have_it(table, written, rating):
    assert table.add_ship(hyperdrive=written)["hyperdrive"] == rating


@pytest.mark.parametrize("written", [0.01, 101, "x1/0", "fast", True, "x0.05"])
def test_an_impossible_hyperdrive_is_refused(table, written):
    table.gm.put("/v1/ships/Falcon", {"location": "Naboo", "hyperdrive": written}, 422)


@pytest.mark.parametrize("none", [0, "0", "x0", "None", None])
def test_a_drive_of_0_is_no_drive(table, none):
    assert table.add_ship(hyperdrive=none)["hyperdrive"] is None


def test_a_length_of_time_is_taken_as_a_sheet_writes_it(table):
    assert table.add_ship(consumables="Two months")["consumables"] == 60 * 86_400
    assert table.edit_ship("Falcon", consumables="None")["consumables"] is None


def test_replacing_a_ship_resets_its_sheet_but_not_its_condition(table):
    table.add_ship(astrogation=5, party=True, drives={"main": "stressed"})
    ship = table.gm.put("/v1/ships/falcon", {"hyperdrive": 2}, 200)
    assert (ship["astrogation"], ship["party"], ship["drives"]["main"]) == (0, True, "stressed")
    assert ship["location"]["name"] == "Coruscant"


def test_ships_are_listed_by_name_in_pages(table):
    for name in ("b", "A", "a b", "Ç"):
        table.add_ship(name, party=name == "b")
    for client in (table.gm, table.player):
        assert [ship["name"] for ship in client.items("/v1/ships", limit=1)] == [
            "A",
            "a b",
            "b",
            "Ç",
        ]
    table.gm.get("/v1/ships", 422, limit=1001)


def test_a_repeat_gets_the_first_reply_and_does_nothing(table):
    table.add_ship(party=True)
    first = table.gm.post("/v1/jumps", ORDER, 201, key="one")
    advanced = table.gm.post("/v1/clock/advance", {"by": "30d"}, 200, key="two", wait=30)
    table.advance(1)
    assert table.gm.post("/v1/jumps", dict(reversed(ORDER.items())), 201, key="one") == first
    assert table.gm.post("/v1/clock/advance", {"by": "30d"}, 200, key="two", wait=0) == advanced
    assert table.gm.get("/v1/clock")["now"] == 30 * DAY + 1
    table.gm.post("/v1/jumps", ORDER | {"moving": True}, 422, key="one")
    table.gm.post("/v1/quotes", ORDER, 422, key="one")
    table.edit_ship("Falcon", location="Naboo", drives={"main": "ok"})
    assert table.player.post("/v1/jumps", ORDER, 201, key="one")["id"] != first["id"]


def test_a_repeated_resolution_throws_no_new_dice(table):
    body = {"from": "Coruscant", "to": "Tatooine", "hyperdrive": 9}
    first, again = (table.player.post("/v1/resolutions", body, key="k") for _ in range(2))
    assert first == again


def test_a_refusal_does_not_use_up_its_key(table):
    table.gm.post("/v1/jumps", ORDER, 404, key="k")
    table.add_ship()
    table.gm.post("/v1/jumps", ORDER, 201, key="k")


def test_a_repeated_creation_makes_no_second_campaign(table):
    table.admin.post("/v1/campaigns", {"name": table.id}, 201, key=table.id)
    table.admin.post("/v1/campaigns", {"name": table.id}, 409, key=table.id)
    assert [each["name"] for each in table.admin.items("/v1/campaigns")].count(table.id) == 1


def test_the_rate_limit_is_for_each_token(redis_server):
    table = Table(in_process(create_app(Settings(redis_server.url, ADMIN_TOKEN, rate_limit=3))))
    replies = [table.player.request("GET", "/v1/clock") for _ in range(4)]
    assert [reply.status for reply in replies] == [200, 200, 200, 429]
    assert 1 <= int(replies[-1].headers["Retry-After"]) <= 60
    table.gm.get("/v1/clock", 200)


def test_cors_covers_preflights_and_errors(table):
    asking = {"Origin": "https://table.example", "Access-Control-Request-Method": "POST"}
    preflight = table.send("OPTIONS", "/v1/jumps", asking, None)
    assert preflight.status == 204
    assert "Idempotency-Key" in preflight.headers["Access-Control-Allow-Headers"]
    errors = [table.send(method, "/v1/jumps", {}, None) for method in ("POST", "PUT")]
    assert [reply.status for reply in errors] == [401, 405]
    assert {each.headers["Access-Control-Allow-Origin"] for each in (preflight, *errors)} == {"*"}


def test_lists_can_be_narrowed_so_that_no_client_reads_history(table):
    for name in ("Fal", "Falcon", "Fak", "Fam"):
        table.add_ship(name, party=name == "Falcon")
        table.gm.jump(name, "Far", squares=len(name), roll=20)
    table.advance()

    def names(client, path, **query):
        return [each.get("ship") or each["name"] for each in client.items(path, limit=1, **query)]

    assert names(table.gm, "/v1/ships", q="FAL") == ["Fal", "Falcon"]
    assert names(table.gm, "/v1/traces", last=2) == ["Fak", "Fam"]
    for client in (table.gm, table.player, table.crew_of("Falcon")):
        assert names(client, "/v1/ships", party="true") == ["Falcon"]
        assert names(client, "/v1/jumps", active="true") == ["Falcon"]
        assert names(client, "/v1/jumps", active="true", ship="Fal") == []


def test_a_repeated_edit_does_not_end_a_later_jump(table):
    first = table.gm.put("/v1/ships/Falcon", {"location": "Coruscant"}, 201, key="k")
    table.gm.jump("Falcon", "Tatooine")
    assert table.gm.put("/v1/ships/Falcon", {"location": "Coruscant"}, 201, key="k") == first
    assert table.gm.ship("Falcon")["status"] == "in_hyperspace"


def test_a_url_too_long_for_the_server_gets_a_problem_too(api):
    assert (
        "8,000" in Client(over_http(api.url), "x").get("/v1/jumps", 414, after="x" * 9000)["detail"]
    )

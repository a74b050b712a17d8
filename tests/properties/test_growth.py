"""More riders, notes, charts and entries must not make a page read more. Nothing here is timed."""

from typing import NamedTuple

import pytest

from astrogate import limits
from astrogate.campaign.activities import plans
from astrogate.campaign.agenda.deadlines import FEW_SHIPS
from astrogate.campaign.records.interdiction import Interdiction
from astrogate.campaign.world import recap, visibility
from astrogate.store import commits, snapshot
from service.api.routing import ROUTES
from tests.support.in_memory import InMemory
from tests.support.random_player import MAP, RandomPlayer
from tests.support.table import Client, Table

SIZES = (21, 40)
LISTS = [
    path
    for (method, path), route in sorted(ROUTES.items())
    if route.role in ("player", "gm") and route.query and "limit" in route.query.fields
    if "{" not in path and "webhooks" not in path
]


class Work(NamedTuple):
    trips: int
    records: int
    entries: int
    """The index entries that were added."""


@pytest.fixture(autouse=True)
def one_sample_a_trip(monkeypatch):
    """With more, the counts would depend on the order of the ships' digests."""
    monkeypatch.setattr(visibility, "SAMPLES_A_TRIP", 1)


def work_of(table, call):
    link, counts = table.send.link, [0, 0, 0]
    read, commit = (link._scripts[each.sha] for each in (snapshot.READ, commits.COMMIT))

    def counted_read(*arguments):
        reply = read(*arguments)
        counts[0] += 1
        counts[1] += len(reply[3]) + len(reply[5])
        return reply

    def counted_commit(*arguments):
        before = sum(map(len, link.sets.values()))
        reply = commit(*arguments)
        counts[2] += sum(map(len, link.sets.values())) - before
        return reply

    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(link._scripts, snapshot.READ.sha, counted_read)
        patch.setitem(link._scripts, commits.COMMIT.sha, counted_commit)
        call()
    return Work(*counts)


def grown(size):
    """A party with a carrier in port and a convoy in flight, whose leaders have the charts."""
    table, numbers = Table(InMemory(quota_bytes=0), "d6", confirm_above=1), range(size)
    gm, hidden = table.gm, [f"Hideout {number}" for number in numbers]
    sheet = {"party": True, "astrogation": "16D", "consumables": "1 year"}
    rows = ["name,grid,region,hidden", *(f"{name},L-10,Core,yes" for name in hidden)]
    gm.put("/v1/galaxy", data="\n".join(rows), merge="true")
    for name in ("Zephyr", "Ghost"):
        table.add_ship(name, private_charts=hidden, **sheet)
    for number in numbers:
        for name in (f"Pod {number}", f"Probe {number}", f"Moth {number}"):
            table.add_ship(name, **sheet)
        gm.post("/v1/dockings", {"ship": f"Probe {number}", "carrier": f"Pod {number}"})
        gm.post("/v1/dockings", {"ship": f"Pod {number}", "carrier": "Zephyr"})
        gm.post("/v1/agenda", {"in": f"{number + 30}d", "note": "Fair", "audience": "players"})
        gm.post("/v1/agenda", {"in": f"{600 + number}h", "note": "Plot"})
        for system in (hidden[number], "Tatooine"):
            gm.post("/v1/notes", {"about": {"system": system}, "text": "Hi", "audience": "players"})
    gm.post("/v1/cached-jumps", {"ship": "Zephyr", "to": "Corellia"})
    gm.jump("Ghost", "Tatooine", sure=True, **{"with": [f"Moth {number}" for number in numbers]})
    table.advance("1h", stop_for_party=False)
    return table


@pytest.fixture(scope="module")
def campaigns():
    def with_tokens(table):
        spectator = table.gm.post("/v1/tokens", {"role": "player", "spectator": True})
        crew, spectator = table.crew_of("Zephyr", "Ghost"), Client(table.send, spectator["token"])
        return table, {"gm": table.gm, "party": table.player, "crew": crew, "spectator": spectator}

    return [with_tokens(grown(size)) for size in SIZES]


@pytest.mark.parametrize("who", ["gm", "party", "crew", "spectator"])
def test_one_page_of_any_list_reads_no_more_of_a_larger_campaign(campaigns, who):
    def work(table, clients, path, **query):
        return work_of(table, lambda: clients[who].request("GET", path, limit=1, **query))

    grew = {}
    for path in LISTS:
        takes = ROUTES["GET", path].query.fields
        for query in [{}, *({it: "true"} for it in ("active", "party") if it in takes)]:
            small, large = (work(*each, path, **query) for each in campaigns)
            # A recap looks back until it has something to tell. A convoy's card is about all of it.
            if large != small and path not in ("/v1/recap", "/v1/cards"):
                grew[path, *query] = small, large
    assert grew == {}


def test_an_edit_of_the_map_reads_only_the_ships_whose_port_comes_or_goes(campaigns):
    def work(table):
        edit = work_of(table, lambda: table.gm.put("/v1/systems/Coruscant", {"grid": "L-8"}))
        return edit, work_of(table, lambda: table.gm.post("/v1/undo"))

    small, large = (work(table) for table, _ in campaigns)
    assert small == large


@pytest.mark.parametrize(
    "text", ["quote Zephyr to Corellia", "hide Zephyr", "delete Zephyr", "roll", "status"]
)
def test_a_larger_hangar_takes_no_more_trips(campaigns, text):
    def trips(table):
        last_change = table.gm.get("/v1/clock")["undo"]
        work = work_of(table, lambda: table.gm.request("POST", "/v1/commands", {"text": text}))
        if table.gm.get("/v1/clock")["undo"] != last_change:
            table.gm.post("/v1/undo")
        return work.trips

    small, large = (trips(table) for table, _ in campaigns)
    assert small == large


def test_editing_a_larger_group_and_undoing_that_take_no_more_trips(campaigns):
    def trips(table, size):
        table.gm.put("/v1/groups/Pods", {"ships": [f"Pod {number}" for number in range(size)]})
        edit = work_of(table, lambda: table.gm.patch("/v1/groups/Pods/ships", {"hyperdrive": 3}))
        undo = work_of(table, lambda: table.gm.post("/v1/undo"))
        table.gm.post("/v1/undo")
        return edit.trips, undo.trips

    small, large = (trips(table, size) for (table, _), size in zip(campaigns, SIZES, strict=True))
    assert small == large


@pytest.mark.parametrize("query", [{}, {"since": 0}])
@pytest.mark.parametrize("crew", [True, False])
def test_a_long_advance_that_is_undone_neither_slows_the_recap_nor_crowds_it(
    monkeypatch, query, crew
):
    monkeypatch.setattr(recap, "RECAP_EVENTS", 100)

    def recap_after_undoing(days):
        table = Table(InMemory(), "saga")
        table.add_ship("Falcon", party=crew)
        table.gm.post("/v1/agenda", {"in": "1h", "every": "1h", "note": "Bell"})
        table.gm.post("/v1/agenda", {"in": "30m", "note": "Before"})
        table.advance("45m")
        table.advance(f"{days}d", stop_for_party=False)
        table.gm.post("/v1/undo")
        table.gm.post("/v1/agenda", {"in": "1m", "note": "After"})
        table.advance("2m")
        told = table.gm.get("/v1/recap", **query)["markdown"]
        assert "Before" in told and "After" in told and "Bell" not in told
        return work_of(table, lambda: table.gm.get("/v1/recap", **query))

    assert recap_after_undoing(5) == recap_after_undoing(15)


def test_copying_a_chart_reads_no_more_of_a_larger_party(campaigns):
    def work(table):
        body = {"ship": "Pod 0", "charts": ["Hideout 1"]}
        done = work_of(table, lambda: table.player.post("/v1/charts", body))
        table.gm.post("/v1/undo")
        return done

    small, large = (work(table) for table, _ in campaigns)
    assert small == large


def test_a_large_convoy_is_told_of_its_own_deadlines_only(table):
    names = [f"Moth {number}" for number in range(FEW_SHIPS + 2)]
    for name in names:
        table.add_ship(name)
        table.gm.post("/v1/agenda", {"in": "9d", "note": name, "ship": name, "place": "Hoth"})
    for count in (2, FEW_SHIPS + 1):
        quote = table.gm.quote(names[0], "Hoth", **{"with": names[1:count]})
        assert [each["note"] for each in quote["deadlines"]] == names[:count]


def calls_of(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given, **more: calls.append(1) or real(*given, **more))
    return calls


def test_lowering_a_field_does_not_try_every_other_field_on_every_crew(table, monkeypatch):
    table.add_ship("Quarry")
    for name in map(str, range(10)):
        table.add_ship(name, party=True)
        field = table.gm.post("/v1/interdictions", {"ship": name, "targets": ["Quarry"]})
    tries = calls_of(monkeypatch, Interdiction, "takes")
    table.gm.delete(f"/v1/interdictions/{field['id']}")
    assert 0 < len(tries) <= 20


def test_carriers_of_one_kind_share_a_search_when_they_scatter(d6, monkeypatch):
    for name in "ABC":
        for ship in (name, f"Pod {name}"):
            d6.add_ship(ship, astrogation="16D")
        d6.gm.post("/v1/dockings", {"ship": f"Pod {name}", "carrier": name})
    d6.gm.put("/v1/groups/Rebels", {"ships": [*"ABC"]})
    searches = calls_of(monkeypatch, plans, "work_out")
    d6.gm.post("/v1/groups/Rebels/voyages", {"to": "Corellia"})
    assert len(searches) == 1


def test_past_the_limit_a_note_shown_to_more_ships_takes_no_more_room(monkeypatch):
    monkeypatch.setattr(limits, "LOGS_A_NOTE", SIZES[0] - 1)

    def entries_for_a_note(size):
        table = grown(size)
        with_all = work_of(table, lambda: table.advance("20d", stop_for_party=False))
        assert table.player.happenings().count("note.shown") == size
        table.gm.post("/v1/undo")
        table.gm.delete(f"/v1/notes/{table.gm.items('/v1/notes', system='Tatooine')[0]['id']}")
        with_less = work_of(table, lambda: table.advance("20d", stop_for_party=False))
        return with_all.entries - with_less.entries

    small, large = map(entries_for_a_note, SIZES)
    assert 0 < small == large


def test_the_last_ship_of_a_full_convoy_has_a_shown_note_in_its_own_log(table):
    names = [f"Moth {number}" for number in range(limits.CONVOY + 1)]
    for name in names:
        table.add_ship(name, party=True)
    table.gm.post("/v1/notes", {"about": "hyperspace", "text": "A hum.", "audience": "players"})
    table.gm.jump(names[0], "Tatooine", sure=True, **{"with": names[1:]})
    table.advance("20d", stop_for_party=False)
    assert "A hum." in table.player.get("/v1/recap", ship=names[-1])["markdown"]


def test_past_the_limit_a_named_crew_is_still_shown_a_note(monkeypatch):
    monkeypatch.setattr(limits, "LOGS_A_NOTE", 2)
    table = grown(SIZES[0])
    crew = table.crew_of(f"Moth {SIZES[0] - 1}")
    table.advance("20d", stop_for_party=False)
    assert crew.happenings().count("note.shown") == SIZES[0]


def which(item):
    """Two tokens may know more or less of one jump, by whose course it copied."""
    return item.get("id") or item | {"summary": None}


@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_the_partys_indexes_give_what_a_token_that_names_its_ships_reads_from_them(
    new_table, rules
):
    table = new_table(rules)
    player = RandomPlayer(table, rules, seed=3).set_up()
    player.routes = [each for each in player.routes if "tokens" not in each]
    table.gm.put("/v1/galaxy", data=MAP)
    for name in ("Kuat", "Duro"):
        table.gm.put(f"/v1/systems/{name}", {"hidden": True})
    paths = [(f"/v1/{each}", {}) for each in ("ships", "systems", "charts", "cached-jumps")]
    paths += [
        (it, {"active": "true"}) for it in LISTS if "active" in ROUTES["GET", it].query.fields
    ]
    compared = set()
    for step in range(240):
        player.request(player.route()).send(table.gm)
        names = [each["name"] for each in table.gm.items("/v1/ships", party="true")]
        if step % 8 or not names:
            continue
        token = table.gm.post("/v1/tokens", {"role": "player", "ships": names})
        for path, query in [*paths, ("/v1/agenda", {})]:
            theirs = Client(table.send, token["token"]).items(path, **query)
            ours = table.player.items(path, limit=2, **query)
            assert list(map(which, ours)) == list(map(which, theirs)), (step, path)
            compared |= {path} if theirs else set()
        table.gm.delete(f"/v1/tokens/{token['id']}")
    assert compared >= {"/v1/ships", "/v1/charts", "/v1/jumps", "/v1/agenda"}

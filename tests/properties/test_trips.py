"""How many trips to Redis the commonest work takes. Nothing here is timed."""

import pytest
from msgspec.structs import replace

from astrogate.campaign.records.ship import SHIPS, Ship
from tests.support.in_memory import InMemory
from tests.support.table import Table


def trips_of(service, work):
    link, trips = service.link, []
    answer = link.call

    def call_all(commands):
        trips.append(commands)
        return [answer(command) for command in commands]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(link, "call", lambda command: call_all([command])[0])
        patch.setattr(link, "call_all", call_all)
        patch.setattr(link, "call_with_one_sync", call_all)
        work()
    return len(trips)


@pytest.mark.parametrize("to", ["Corellia", "Outpost 9"])
def test_an_order_reads_once_and_commits_once(table, to):
    table.add_ship(party=True)
    table.gm.post("/v1/notes", {"about": {"system": "Corellia"}, "text": "Shipyards"})
    assert trips_of(table.send, lambda: table.gm.jump("Falcon", to, squares=3)) == 2


@pytest.mark.parametrize("path", ["/v1/jumps", "/v1/voyages"])
@pytest.mark.parametrize("party", [True, False])
def test_campaigns_that_are_due_together_share_their_trips(party, path):
    def trips(campaigns):
        service = InMemory()
        service.has_worker = False
        tables = [Table(service) for _ in range(campaigns)]
        for table in tables:
            table.add_ship(party=party, sure=True)
            table.gm.put("/v1/tables/Rumours", {"text": "1-6 Pirates"})
            table.gm.post("/v1/notes", {"about": {"system": "Corellia"}, "text": "[[Rumours]]"})
            table.gm.post(path, {"ship": "Falcon", "to": "Corellia"})
            table.gm.post("/v1/clock/advance", {"by": "30d"}, wait="0")
        count = trips_of(service, lambda: service.engine.settle([each.id for each in tables]))
        assert service.link.due_campaigns() == []
        assert ("note.shown" in tables[-1].gm.happenings()) == party
        return count

    assert trips(3) == trips(1) <= 4


@pytest.mark.parametrize("reverse", [False, True])
def test_an_index_is_read_from_any_position_with_the_turns_own_changes(table, reverse):
    for name in "BDF":
        table.add_ship(name)
    turn = table.send.turn(table)
    for name in "ACE":
        turn.add(replace(turn.ship_called("B"), name=name))
    turn.delete(turn.ship_called("D"))
    for past in "abcdef":
        found = [ship.key for ship in turn.scan(Ship, SHIPS, past, reverse, page=1)]
        wanted = [key for key in "abcef" if (key < past if reverse else key > past)]
        assert found == sorted(wanted, reverse=reverse)

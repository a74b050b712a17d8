"""A program on the client that openapi-python-client makes: `play.py URL TOKEN OTHER_TOKEN...`.

It plays a jump in the first token's campaign, and reads the feed of every token.
"""

import sys
from io import BytesIO

from client import AuthenticatedClient, models
from client.api.chat import run_command
from client.api.clock import advance_clock
from client.api.events import list_events
from client.api.jumps import order_jump
from client.api.maps import import_galaxy
from client.api.ships import put_ship
from client.types import File

url, *tokens = sys.argv[1:]
gm, *others = (AuthenticatedClient(url, token) for token in tokens)

galaxy = File(BytesIO(b"name,grid\nHome,L-9\nMarket,M-11\n"))
assert import_galaxy.sync_detailed(client=gm, body=galaxy).status_code == 200
put_ship.sync("Falcon", client=gm, body=models.SagaShipFields(location="Home", astrogation=40))
jump = order_jump.sync(client=gm, body=models.SagaJumpOrder(ship="Falcon", to="Market"))
assert jump.status == "in_hyperspace"

refused = run_command.sync(client=gm, body=models.Command("status Falkon the Second"))
assert isinstance(refused, models.RefusedCommand) and refused.messages[0].content
assert refused.code == "no_such_ship"

advance_clock.sync(client=gm, body=models.Advance(by="30 days"), wait=30)
feed = list_events.sync(client=gm)
[arrival] = [event.data for event in feed.items if event.type_ == "jump.arrived"]
assert (arrival.id, arrival.outcome.location.name) == (jump.id, "Market")

# A later release adds a type of event, with data of its own, and a status of a jump.
later = feed.to_dict()
later["items"][0]["data"]["status"] = "adrift"
later["items"].append(later["items"][0] | {"type": "nebula.entered", "data": {"nebula": "Maw"}})
known, *_, unknown = models.EventList.from_dict(later).items
assert (known.data.status, unknown.data["nebula"]) == ("adrift", "Maw")

shapes = set()
for client in others:
    for event in list_events.sync(client=client, limit=1000).items:
        assert not event.data.additional_properties, f"{event.type_} was read as {event.data}"
        shapes.add(type(event.data).__name__)
print(*shapes)

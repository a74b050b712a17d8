"""`dock` and `launch`, for one ship or for several in one step."""

from astrogate.campaign.world.visibility import crewed_ship
from astrogate.errors import Conflict
from astrogate.views.ships import ShipView
from astrogate.views.words import some_of
from service.chat.answers import told
from service.chat.calls import Answer, TurnCall
from service.chat.parsing.grammar import Command, Verb
from service.chat.parsing.names import Names, only_ship
from service.routes.dockings import order_docking


def dock(call: TurnCall, command: Command) -> Answer:
    ships = command.fields.get("ships") or [_own_ship(call, "dock Falcon in Relentless")]
    carrier = command.fields["carrier"]
    # `all at Hoth` may hold the carrier itself.
    return _move(call, command, [it for it in ships if it != carrier] or ships, carrier)


def launch(call: TurnCall, command: Command) -> Answer:
    """Launch ships, or with only a carrier named all that it holds."""
    ships = command.fields.get("ships")
    if not ships and (name := command.fields.get("carrier")):
        carrier = crewed_ship(call.turn, call.viewer, name)
        ships = [it.name for it in call.turn.ships(carrier.carries) if call.viewer.crews(it)]
        if not ships:
            raise Conflict(f"{carrier.name} has no ship to launch.", code="not_aboard")
    return _move(call, command, ships or [_own_ship(call, "launch Falcon")], None)


def _own_ship(call: TurnCall, example: str) -> str:
    return only_ship(Names(call.turn, call.viewer).own_ships, example)


def _move(call: TurnCall, command: Command, ships: list[str], carrier: str | None) -> Answer:
    def move_all() -> ShipView:
        bodies = ({"ship": ship, "carrier": carrier} for ship in ships)
        moved = [call.send(order_docking, body) for body in bodies]
        names = some_of([each["name"] for each in moved])
        call.turn.undo_label = f"{'docking' if carrier else 'launching'} {names}"
        return moved[-1]

    return told(call.turn, call.viewer, move_all)


VERBS = (
    Verb(
        "dock",
        "{ships:ships}? in|into|aboard|on|with {carrier:ship}",
        "Slave I in Falcon",
        "Put one ship or several aboard a carrier.",
        dock,
        order_docking,
    ),
    Verb(
        "launch",
        "{ships:ships}? from {carrier:ship}?",
        "Slave I",
        "Launch ships, or with only “from” all that a carrier holds.",
        launch,
        order_docking,
        aliases=("undock",),
        words={"all": {}},
    ),
)

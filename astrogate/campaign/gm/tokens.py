"""Granting and revoking tokens. Undo never touches them."""

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.agenda.entries import remove_for_token
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.gm.renames import renaming_ship
from astrogate.campaign.jumps.traces import recall_departures
from astrogate.campaign.order_types import TokenOrder
from astrogate.campaign.records.references import rewritten
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM, TOKENS, Viewer
from astrogate.campaign.world.visibility import listed_ships
from astrogate.common.text import fold
from astrogate.errors import Conflict, Invalid, NotFound, listed_at


def all_tokens(turn: Turn) -> list[Viewer]:
    return list(turn.scan(Viewer, TOKENS, page=limits.TOKENS + 1))


def grant(turn: Turn, token_id: str, order: TokenOrder, by_admin: bool = False) -> Viewer:
    # The admin is exempt, or a GM who lost the token of a full campaign could never get in.
    if len(all_tokens(turn)) >= limits.TOKENS and not by_admin:
        raise Conflict(
            f"A campaign has at most {limits.TOKENS} tokens. Revoke one first.",
            code="limit_reached",
        )
    names = order.ships
    if names and order.role == "gm":
        raise Invalid("ships", "A GM's token commands every ship. Leave `ships` out.")
    if order.spectator and (names or order.role == "gm"):
        raise Invalid(
            "spectator", "A spectator is a player without `ships`. Leave one of them out."
        )
    ships = {}
    for ship in listed_ships(turn, GM, "ships", names):
        ships[ship.name] = ship.ship_id
        recall_departures(turn, ship)
    crewed = tuple(ships), tuple(ships.values())
    token = Viewer(order.role, token_id, turn.next_serial(), order.label, *crewed, order.spectator)
    turn.add(token)
    _note_named_ships(turn)
    return token


def revoke(turn: Turn, token_id: str) -> None:
    token = turn.get(Viewer, token_id)
    if not token:
        raise NotFound(
            "There is no token with that id.", fix=listed_at("/v1/tokens"), code="no_such_id"
        )
    if token.is_gm and sum(other.is_gm for other in all_tokens(turn)) == 1:
        raise Conflict(
            "That is the last GM token. Make another before revoking it.", code="last_gm_token"
        )
    turn.delete(token)
    remove_for_token(turn, token)
    _note_named_ships(turn)


def add_to_tokens(turn: Turn, ship: Ship) -> None:
    """Give a new ship to the tokens that name it."""
    if ship.key in turn.head.named_ships:
        for token in all_tokens(turn):
            if ship.key in map(fold, token.ships):
                turn.put(replace(token, ship_ids=(*token.ship_ids, ship.ship_id)))


def check_name_is_free(turn: Turn, ship: Ship, name: str) -> None:
    """Refuse a new name that would hand the ship to the token of a deleted one."""
    key = fold(name)
    for token in all_tokens(turn) if key != ship.key and key in turn.head.named_ships else ():
        if key in map(fold, token.ships) and ship.ship_id not in token.ship_ids:
            raise Invalid(
                "rename",
                f"A player's token names {name}, and would crew this ship. "
                "Revoke that token, or use another name.",
                code="already_exists",
            )


def follow_renames(turn: Turn) -> None:
    """Keep each token on its ships when they are renamed, and when that is undone."""
    if not turn.head.named_ships:
        return
    ships = {each.ship_id: each for each in turn.after.values() if type(each) is Ship}
    for old in list(turn.before.values()):
        if type(old) is Ship and (new := ships.get(old.ship_id)) and new.name != old.name:
            for token in all_tokens(turn):
                if old.ship_id in token.ship_ids:
                    names = rewritten(token, renaming_ship(old, new.name)).ships
                    turn.put(replace(token, ships=tuple({fold(it): it for it in names}.values())))
            _note_named_ships(turn)


def _note_named_ships(turn: Turn) -> None:
    keys = {fold(name) for token in all_tokens(turn) for name in token.ships}
    turn.update_head(named_ships=tuple(sorted(keys)))

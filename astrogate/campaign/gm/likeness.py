"""Making a ship like a stock model or like another ship, and making several at once."""

from fractions import Fraction
from itertools import count, islice

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.gm.refits import RATINGS
from astrogate.campaign.gm.ships import put_ship
from astrogate.campaign.order_types import ShipEdit
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM
from astrogate.campaign.world.visibility import no_such_ship
from astrogate.common.durations import Duration, parse_duration
from astrogate.common.matching import alike
from astrogate.common.text import fold
from astrogate.common.types import Json
from astrogate.errors import Fix, Invalid, Slip, listed_at
from astrogate.rules.models import Model, model_called, namesake, stock


def with_likeness(turn: Turn, fields: Json, name: str = "") -> tuple[ShipEdit, str | None]:
    """The edit with its `like` filled in, and the name of what it is like.

    Without `like`, a ship of this `name` is like the model that it is named after.
    """
    given = {field: value for field, value in fields.items() if field != "like"}
    like = fields.get("like")
    if isinstance(like, dict):
        original = turn.get(Ship, fold(like["ship"]))
        if not original:
            raise no_such_ship(turn, GM, like["ship"]).of_field("like/ship")
        return ShipEdit.of(_fields_of_ship(turn, original) | given), original.name
    model = _model(turn, like) if like else None if "like" in fields else namesake(name)
    if not model:
        return ShipEdit.of(given), None
    return ShipEdit.of(_fields_of_model(turn, model) | given), model.name


def _model(turn: Turn, name: str) -> Model:
    if model := model_called(name):
        return model
    if ship := turn.get(Ship, fold(name)):
        fix = Fix('To copy it, give {"ship": NAME}.', "", "Give it as the ship to copy.")
        raise Invalid("like", f"{ship.name} is a ship, not a model.", fix, code="no_such_model")
    names = {each: it.name for it in stock().models for each in (it.name, *it.other_names)}
    close = list(dict.fromkeys(names[each] for each in alike(name, names, 3, 0.7)))
    raise Invalid(
        "like",
        f"There is no stock ship called {name}.",
        None if close else listed_at("/v1/models", "models"),
        slip=Slip(name, close),
        code="no_such_model",
    )


def _fields_of_model(turn: Turn, model: Model) -> Json:
    fields = model.fields(turn.rules.name)
    ratings = {field: Fraction(fields[field]) for field in RATINGS if fields[field]}
    return fields | ratings | {"consumables": parse_duration(model.consumables)}


def _fields_of_ship(turn: Turn, ship: Ship) -> Json:
    vessel, declared = ship.vessel, turn.rules.ship_fields.items()
    return {
        **{field: vessel.drive(drive).rating for field, drive in RATINGS.items()},
        **{key: vessel.sheet.get(key, it.default) for key, it in declared if not it.condition},
        "consumables": Duration(Fraction(ship.supplies.capacity)) if ship.supplies else None,
    }


def free_names(turn: Turn, stem: str, amount: int) -> list[str]:
    """`stem 1`, `stem 2` and so on, passing over the names that are taken."""
    numbered = (f"{stem} {number}" for number in count(1))
    names: list[str] = []
    while len(names) < amount:
        batch = list(islice(numbered, limits.SHIPS_AT_ONCE))
        taken = {ship.key for ship in turn.ships(map(fold, batch))}
        names += [name for name in batch if fold(name) not in taken]
    return names[:amount]


def add_ships(turn: Turn, stem: str, amount: int, edit: ShipEdit) -> list[Ship]:
    names = free_names(turn, stem, amount)
    if len(names[-1]) > limits.NAME_LENGTH:
        raise Invalid("name", "That name leaves no room for a number. Give a shorter one.")
    ships = [put_ship(turn, GM, name, edit)[0] for name in names]
    turn.undo_label = f"adding {names[0]}" + f" to {names[-1]}" * (amount > 1)
    return ships

"""The stock ships. `models.json` has their figures, and says where those come from."""

import re
from functools import cache
from pathlib import Path

from msgspec import json

from astrogate.common.text import fold
from astrogate.common.types import Json, Value

_NOT_A_LETTER = re.compile(r"[\W_]+")
_CLASS = re.compile(
    r"(?i) (?:light |escort )?(?:freighter|frigate|(?:star)?fighter|cruiser|transport|shuttle)$"
)
_NUMBER = re.compile(r" #?[0-9]+$")


class Model(Value, frozen=True):
    name: str
    other_names: tuple[str, ...]
    hyperdrive: int | None
    backup_hyperdrive: int | None
    consumables: str
    sheets: dict[str, Json]
    """By rule set, the further fields that it has there. It has no crew's skills."""

    def fields(self, rules: str) -> Json:
        """As a request would give them."""
        return {
            "hyperdrive": self.hyperdrive,
            "backup_hyperdrive": self.backup_hyperdrive,
            "consumables": self.consumables,
            **self.sheets.get(rules, {}),
        }


class Stock(Value, frozen=True):
    credit: str
    models: tuple[Model, ...]


@cache
def stock() -> Stock:
    return json.decode(Path(__file__).with_suffix(".json").read_bytes(), type=Stock)


def _bare(name: str) -> str:
    return _NOT_A_LETTER.sub("", fold(name))


@cache
def _by_name() -> dict[str, Model]:
    return {_bare(name): it for it in stock().models for name in (it.name, *it.other_names)}


def model_called(name: str) -> Model | None:
    """By any of its names, whatever the case, spaces and hyphens, or with a class after it."""
    return _by_name().get(_bare(name)) or _by_name().get(_bare(_CLASS.sub("", name)))


def as_published(name: str) -> str | None:
    """That name of a model as it is printed: `tie fighters` is `TIE fighter`."""
    for typed in (name, name.removesuffix("s")):
        if model := model_called(typed):
            names = (model.name, *model.other_names)
            return next((it for it in names if _bare(it) == _bare(typed)), model.name)
    return None


def namesake(ship: str) -> Model | None:
    """The model that a ship is named after, as `X-wing` and `X-wing 3` are."""
    return model_called(ship) or model_called(_NUMBER.sub("", ship))

"""A ship's fields, as a request gives them, put onto its vessel."""

from fractions import Fraction

from msgspec.structs import replace

from astrogate.common.types import Json
from astrogate.rules.contract import RuleSet
from astrogate.rules.vessel import DriveName, Vessel

RATINGS: dict[str, DriveName] = {"hyperdrive": "main", "backup_hyperdrive": "backup"}
DEFAULT_HYPERDRIVE = Fraction(1)


def stripped(rules: RuleSet, vessel: Vessel) -> Vessel:
    """The vessel with every field at its default, except for those of its condition."""
    sheet = {
        name: value for name, value in vessel.sheet.items() if rules.ship_fields[name].condition
    }
    vessel = vessel.with_drive("main", rating=DEFAULT_HYPERDRIVE).with_drive("backup", rating=None)
    return replace(vessel, sheet=sheet)


def refitted(rules: RuleSet, vessel: Vessel, fields: Json) -> Vessel:
    for field, drive in RATINGS.items():
        if field in fields:
            vessel = vessel.with_drive(drive, rating=fields[field])
    for drive, state in fields.get("drives", {}).items():
        if state != vessel.drive(drive).state:
            vessel = vessel.with_drive(drive, state=state, repair_dc=None, successes=0)
    declared = rules.ship_fields
    sheet = vessel.sheet | {name: fields[name] for name in declared if name in fields}
    kept = {name: value for name, value in sheet.items() if value != declared[name].default}
    return replace(vessel, sheet=kept)

"""A campaign's name and house rules."""

from msgspec.structs import replace

from astrogate.campaign.activities.checks import start_timeouts
from astrogate.campaign.agenda.scheduling import follow_the_calendar
from astrogate.campaign.core.changes import Blank
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.head import Campaign, Head
from astrogate.campaign.records.viewer import GM
from astrogate.campaign.world.maps import galaxy_for
from astrogate.common.durations import Duration
from astrogate.common.types import Json
from astrogate.galaxy.regions import check_ruled_region
from astrogate.rules import rule_set
from astrogate.rules.contract import HouseRules

UNIT_RULES = ("days_per_week", "calendar")


def new_campaign(name: str, rules: str, seed: str, house_rules: Json) -> Turn:
    """The first turn of a new campaign."""
    turn = Turn(Blank(Head()), real_ms=0)
    turn.add(Campaign(name, rules, seed, amended(HouseRules(), rules, house_rules)))
    _check_regions(turn, HouseRules())
    return turn


def edit(turn: Turn, fields: Json) -> Campaign:
    campaign = turn.campaign
    house = amended(campaign.house, campaign.rules, fields.get("house_rules", {}))
    turn.undo_label = "editing the campaign"
    edited = turn.put(replace(campaign, name=fields.get("name", campaign.name), house=house))
    _check_regions(turn, campaign.house)
    if house.ask_timeout != campaign.house.ask_timeout:
        start_timeouts(turn)
    if any(getattr(house, name) != getattr(campaign.house, name) for name in UNIT_RULES):
        follow_the_calendar(turn)
    return edited


def _check_regions(turn: Turn, before: HouseRules) -> None:
    for name in turn.house.own.get("regions") or ():
        if name not in (before.own.get("regions") or ()):
            check_ruled_region(galaxy_for(turn, GM), name)


def amended(house: HouseRules, rules: str, changes: Json) -> HouseRules:
    own_names = rule_set(rules).house_defaults
    # A duration is counted in the weeks and months that come with it.
    units = replace(house, **{name: changes[name] for name in UNIT_RULES if name in changes})
    common = {
        name: value.seconds(units) if isinstance(value, Duration) else value
        for name, value in changes.items()
        if name not in own_names
    }
    own = {name: value for name, value in changes.items() if name in own_names}
    return replace(house, own=house.own | own, **common)

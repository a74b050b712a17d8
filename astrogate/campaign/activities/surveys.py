"""Charting the place where a ship is."""

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.order_types import SurveyOrder
from astrogate.campaign.records.activity import Survey
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM, Viewer, crew_feeds
from astrogate.campaign.world.charts import after_survey
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.preconditions import begin_calling_off, check_free
from astrogate.campaign.world.standing_orders import wake
from astrogate.campaign.world.visibility import crewed_ship
from astrogate.errors import Conflict, Fix, Forbidden
from astrogate.rules import lacking
from astrogate.rules.contract import Surveys
from astrogate.rules.places import Place


def order_survey(turn: Turn, viewer: Viewer, order: SurveyOrder) -> Survey:
    ship = crewed_ship(turn, viewer, order.ship)
    check_free(turn, ship)
    assert ship.location
    if not turn.rules.surveys:
        raise lacking(turn.rules, "Surveys", lambda rules: rules.surveys)
    seconds = turn.rules.surveys.seconds(ship.location, turn.house)
    if order.duration:
        if not viewer.is_gm:
            raise Forbidden(
                "Only the GM says how long a survey takes. Leave `duration` out.", code="gm_only"
            )
        seconds = turn.length(order.duration)
    elif not turn.rules.must_survey(ship.vessel):
        _check_is_of_use(turn, turn.rules.surveys, ship, ship.location)
    survey = Survey(
        **turn.ownership(ship),
        due=turn.timer(turn.now + seconds),
        place=ship.location,
        bounty=None if ship.vessel.has_chart(ship.location.name) else ship.location.bounty,
        started_at=turn.now,
        ends_at=turn.now + seconds,
    )
    turn.undo_label = f"{ship.name}'s survey"
    turn.put(replace(ship, activity=survey.address))
    turn.emit("survey.started", survey, crew_feeds(survey))
    return turn.add(survey)


def _check_is_of_use(turn: Turn, rules: Surveys, ship: Ship, place: Place) -> None:
    galaxy = galaxy_for(turn, GM)
    system = None if place.key in galaxy.hidden else galaxy.systems.get(place.key)
    if ship.vessel.has_chart(place.name) or (system and rules.is_public(ship.vessel, system)):
        raise Conflict(
            f"{ship.name} has this place charted already, so a survey would add nothing.",
            fix=Fix(
                "The GM can still order one, with a `duration`.",
                "The GM can still order one, as in “survey 3 days”.",
                "",
            ),
            code="already_charted",
        )


def on_due(turn: Turn, survey: Survey) -> None:
    ship = turn.ship_of(survey)
    turn.put(after_survey(turn, ship, survey.place))
    _end(turn, replace(survey, status="completed"))


def stop(turn: Turn, viewer: Viewer, identifier: str) -> Survey:
    return call_off(turn, begin_calling_off(turn, viewer, Survey, identifier))


def call_off(turn: Turn, survey: Survey, reason: str | None = None) -> Survey:
    return _end(turn, replace(survey, status="called_off"))


def _end(turn: Turn, survey: Survey) -> Survey:
    wake(turn, turn.put(replace(turn.ship_of(survey), activity=None)))
    survey = turn.put(replace(survey, due=None))
    turn.emit(f"survey.{survey.status}", survey, crew_feeds(survey))
    return survey

"""`astrogate plan`: the best way somewhere, in the terminal, with no server."""

from functools import cache
from pathlib import Path
from typing import Any

import click

from astrogate.campaign.activities import plans
from astrogate.campaign.agenda.deadlines import commitments
from astrogate.campaign.gm import settings
from astrogate.campaign.order_types import PlanOrder
from astrogate.campaign.records.viewer import GM
from astrogate.cli import terminal
from astrogate.cli.rules_command import (
    FieldOption,
    RulesCommand,
    body_of,
    field_options,
    house_rule_option,
    json_option,
    map_option,
)
from astrogate.common.types import Json
from astrogate.engine.resolution import add_ship, scratch_turn
from astrogate.errors import Refusal
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.planner.effort import Effort
from astrogate.rules.contract import HouseRules
from astrogate.schemas.campaigns import house_rules_form
from astrogate.schemas.forms import load
from astrogate.schemas.plans import plan_form, shipless_plan_form
from astrogate.views.plans import PlanView, plan_view

WIDTH = 80


@cache
def options_under(rules: str) -> list[FieldOption]:
    return list(field_options(shipless_plan_form(rules), without=("from", "to")))


@click.command(cls=RulesCommand, options_under=options_under)
@click.argument("origin", metavar="FROM")
@click.argument("to")
@house_rule_option
@map_option
@json_option
def plan(
    rules: str,
    origin: str,
    to: str,
    house_rules: Json,
    map_file: Path | None,
    as_json: bool,
    **typed: Any,
) -> None:
    """Find the best way to a place, with no server.

    \b
    astrogate plan Coruscant Tatooine --rules d6 --astrogation 4D+2
    """
    options = options_under(rules)
    body = {"from": origin, "to": to, **body_of(options, typed)}
    try:
        galaxy = terminal.load_map(map_file) if map_file else None
        reply = plan_without_a_campaign(rules, body, house_rules, galaxy)
    except Refusal as refusal:
        raise terminal.Refused(refusal, options) from None
    if as_json:
        terminal.print_json(reply)
    else:
        show(reply)


def plan_without_a_campaign(
    rules: str, body: Json, house_rules: Json, galaxy: Galaxy | None
) -> PlanView:
    house = settings.amended(HouseRules(), rules, load(house_rules_form(rules), house_rules))
    given = load(shipless_plan_form(rules), body)
    # A fixed seed, so that points in deep space are named alike each time.
    turn = scratch_turn(rules, house, galaxy, seed="plan")
    order = {field: value for field, value in given.items() if field in plan_form(rules).fields}
    order = {"ship": add_ship(turn, GM, given), **order}
    inputs = plans.plan_inputs(turn, GM, PlanOrder.of(order))
    return plan_view(
        plans.work_out(inputs, Effort()), order, commitments(turn, GM, inputs.ship, ())
    )


def show(made: PlanView) -> None:
    headline = f"{made['from']['name']} to {made['to']['name']}"
    click.secho(headline, bold=True, fg="green" if made["meets_min_chance"] else "yellow")
    click.echo(f"\n{terminal.wrapped(made['summary'])}\n")
    for number, leg in enumerate(made["legs"], 1):
        click.echo(click.wrap_text(leg["summary"], WIDTH, f"{number:>3}. ", " " * 5))
    if made["alternatives"]:
        click.secho("\nOther ways", bold=True)
    for other in made["alternatives"]:
        click.echo(f"\n{terminal.wrapped(other['summary'])}")

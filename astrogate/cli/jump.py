"""`astrogate jump`: one resolution in the terminal, with no server."""

from functools import cache
from pathlib import Path
from typing import Any, cast

import click

from astrogate.cli import terminal
from astrogate.cli.rules_command import (
    FieldOption,
    RulesCommand,
    body_of,
    field_options,
    house_rule_option,
    json_option,
    map_option,
    named_values,
)
from astrogate.common.text import percent, spoken
from astrogate.common.types import Json
from astrogate.engine.resolution import ResolvedJumpView, resolve
from astrogate.errors import Refusal
from astrogate.schemas.jumps import resolution_form
from astrogate.views.common import RollView


@cache
def options_under(rules: str) -> list[FieldOption]:
    return list(field_options(resolution_form(rules), without=("from", "to", "rolls")))


@click.command(cls=RulesCommand, options_under=options_under)
@click.argument("origin", metavar="FROM")
@click.argument("to")
@click.option(
    "--roll",
    "rolls",
    multiple=True,
    metavar="NAME=TOTAL",
    callback=named_values,
    help="A roll that the table made: dice plus skill for a check. Repeat it for each.",
)
@house_rule_option
@click.option("--seed", help="The same seed throws the same dice.")
@map_option
@json_option
def jump(
    rules: str,
    origin: str,
    to: str,
    rolls: Json,
    house_rules: Json,
    seed: str | None,
    map_file: Path | None,
    as_json: bool,
    **typed: Any,
) -> None:
    """Resolve one jump here and now, with no server.

    \b
    astrogate jump Coruscant Tatooine --hyperdrive 2 --astrogation 8
    """
    options = options_under(rules)
    body = {"from": origin, "to": to, "rolls": rolls, **body_of(options, typed)}
    try:
        galaxy = terminal.load_map(map_file) if map_file else None
        reply = resolve(rules, body, house_rules=house_rules, galaxy=galaxy, seed=seed)
    except Refusal as refusal:
        raise terminal.Refused(refusal, options) from None
    if as_json:
        terminal.print_json(reply)
    else:
        show(reply)


def show(jump: ResolvedJumpView) -> None:
    assert jump["outcome"] and jump["to"]
    result = jump["outcome"]["result"]
    headline = f"{jump['from']['name']} to {jump['to']['name']}: {spoken(result)}"
    click.secho(headline, bold=True, fg="green" if result == "arrived" else "yellow")
    click.echo(f"\n{terminal.wrapped(jump['summary'])}\n")
    click.echo(f"{terminal.wrapped(' '.join(jump['working']))}\n")
    risk = cast(Json, jump["odds"]).get("destroyed", 0)
    rows = [(roll["name"], _thrown(roll)) for roll in jump["rolls"]]
    rows.append(("chance of success", percent(jump["odds"]["success"])))
    rows.append(("chance of losing the ship", percent(risk)))
    width = max(len(label) for label, _ in rows)
    for label, value in rows:
        click.echo(f"  {spoken(label):<{width}}  {value}")


def _thrown(roll: RollView) -> str:
    if roll.get("supplied"):
        return f"{roll['total']}, as rolled at the table"
    return f"{roll['total']} on {roll['dice']} ({', '.join(map(str, roll['faces']))})"

"""`astrogate jump`: one resolution in the terminal, with no server."""

from functools import cache
from pathlib import Path
from typing import Any

import click

from astrogate.cli import terminal
from astrogate.cli.fields import FieldOption, body_of, field_options, named_values
from astrogate.refusals import Refusal
from astrogate.resolution import resolve
from astrogate.rules import RULE_SETS, rule_set
from astrogate.rules.vessel import Json
from astrogate.schemas.campaigns import DEFAULT_RULES, house_rules_form
from astrogate.schemas.jumps import resolution_form
from astrogate.views.courses import percent

RULES_OPTION = click.Option(
    ["--rules"],
    type=click.Choice(RULE_SETS, case_sensitive=False),
    default=DEFAULT_RULES,
    show_default=True,
    help="The rule set. Give it with --help to see its options.",
)


@cache
def options_under(rules: str) -> list[FieldOption]:
    return list(field_options(resolution_form(rules), without=("from", "to", "rolls")))


class RulesCommand(click.Command):
    """Its options depend on --rules, so that is read first."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        first_look = click.Command(None, params=[RULES_OPTION], add_help_option=False)
        rules = first_look.make_context(
            ctx.info_name, [*args], ctx.parent, ignore_unknown_options=True, allow_extra_args=True
        ).params["rules"]
        self.params = [param for param in self.params if not isinstance(param, FieldOption)]
        self.params += options_under(rules)
        self.epilog = (
            f"Rolls: {', '.join(rule_set(rules).rolls)}.\n\n"
            f"House rules: {', '.join(house_rules_form(rules).load_fields)}."
        )
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as unknown:
            name = unknown.option_name
            for other in RULE_SETS:
                if any(name in each.opts + each.secondary_opts for each in options_under(other)):
                    ctx.fail(f"{name} is not in the {rules} rules. It needs --rules {other}.")
            raise


@click.command(cls=RulesCommand, params=[RULES_OPTION])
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
@click.option(
    "--house-rule",
    "house_rules",
    multiple=True,
    metavar="NAME=VALUE",
    callback=named_values,
    help="Repeat it for each.",
)
@click.option("--seed", help="The same seed throws the same dice.")
@click.option(
    "--map",
    "map_file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A map to use in place of the starter map.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the API's reply.")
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


def show(jump: Json) -> None:
    result = jump["outcome"]["result"]
    headline = f"{jump['from']['name']} to {jump['to']['name']}: {result.replace('_', ' ')}"
    click.secho(headline, bold=True, fg="green" if result == "arrived" else "yellow")
    click.echo(f"\n{terminal.wrapped(jump['summary'])}\n")
    rows = [(roll["name"], _thrown(roll)) for roll in jump["rolls"]]
    rows.append(("chance of success", percent(jump["odds"]["success"])))
    width = max(len(label) for label, _ in rows)
    for label, value in rows:
        click.echo(f"  {label.replace('_', ' '):<{width}}  {value}")


def _thrown(roll: Json) -> str:
    if roll.get("supplied"):
        return f"{roll['total']}, as rolled at the table"
    return f"{roll['total']} on {roll['dice']} ({', '.join(map(str, roll['faces']))})"

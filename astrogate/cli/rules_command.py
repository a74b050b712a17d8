"""A command whose options are the fields of a request, under whichever rules it is given."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from astrogate.cli.fields import FieldOption, named_values
from astrogate.rules import RULE_SETS, rule_set
from astrogate.schemas.campaigns import DEFAULT_RULES, house_rules_form

RULES_OPTION = click.Option(
    ["--rules"],
    type=click.Choice(RULE_SETS, case_sensitive=False),
    default=DEFAULT_RULES,
    show_default=True,
    help="The rule set. Give it with --help to see its options.",
)
house_rule_option = click.option(
    "--house-rule",
    "house_rules",
    multiple=True,
    metavar="NAME=VALUE",
    callback=named_values,
    help="Repeat it for each.",
)
map_option = click.option(
    "--map",
    "map_file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A map to use in place of the starter map.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the API's reply.")


class RulesCommand(click.Command):
    """Its options depend on --rules, so that is read first."""

    def __init__(
        self, name: str, options_under: Callable[[str], list[FieldOption]], **attributes: Any
    ) -> None:
        super().__init__(name, **attributes)
        self.options_under = options_under
        self.own_params = [RULES_OPTION, *self.params]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        first_look = click.Command(None, params=[RULES_OPTION], add_help_option=False)
        rules = first_look.make_context(
            ctx.info_name, [*args], ctx.parent, ignore_unknown_options=True, allow_extra_args=True
        ).params["rules"]
        self.params = [*self.own_params, *self.options_under(rules)]
        self.epilog = f"House rules: {', '.join(house_rules_form(rules).load_fields)}."
        if any("--roll" in param.opts for param in self.own_params):
            self.epilog += f"\n\nRolls: {', '.join(rule_set(rules).rolls)}."
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as unknown:
            name = unknown.option_name
            for other in RULE_SETS:
                if any(name in it.opts + it.secondary_opts for it in self.options_under(other)):
                    ctx.fail(f"{name} is not in the {rules} rules. It needs --rules {other}.")
            raise

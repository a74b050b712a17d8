"""A command whose options are a request's fields. Only the API's own form judges their values."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
from marshmallow import Schema, fields

from astrogate.common.types import Json
from astrogate.rules import RULE_SETS, rule_set
from astrogate.schemas.campaigns import DEFAULT_RULES, house_rules_form

METAVARS = {"integer": "N", "number": "N"}


class FieldOption(click.Option):
    """A field as an option: `--in-combat`, or `--origin-region` for `region` in `origin`."""

    def __init__(self, path: tuple[str, ...], field: fields.Field[Any]) -> None:
        self.path = path
        self.schema: Json = getattr(field, "json_schema", {})
        kind = self.schema.get("type", "")
        name = "-".join(path).replace("_", "-")
        doc = field.metadata.get("description", "")
        if choices := self.schema.get("enum"):
            doc += f" One of: {', '.join(choices)}."
        if kind == "array":
            doc += " Repeat it for each."
        super().__init__(
            [f"--{name}/--no-{name}" if kind == "boolean" else f"--{name}"],
            default=None,
            multiple=kind == "array",
            metavar=None if kind == "boolean" else METAVARS.get(kind, "VALUE"),
            help=doc,
        )

    def json_value(self, typed: Any) -> Any:
        if self.multiple:
            return [typed_value(each, self.schema["items"]) for each in typed]
        return typed if self.is_flag else typed_value(typed, self.schema)


def field_options(
    form: Schema, without: Iterable[str] = (), within: tuple[str, ...] = ()
) -> Iterator[FieldOption]:
    for name, field in form.load_fields.items():
        key = field.data_key or name
        if key in without:
            continue
        if isinstance(field, fields.Nested):
            yield from field_options(field.schema, within=(*within, key))
        else:
            yield FieldOption((*within, key), field)


def body_of(options: Iterable[FieldOption], typed: Mapping[str, Any]) -> Json:
    body: Json = {}
    for option in options:
        if (value := typed[option.name or ""]) not in (None, ()):
            *groups, key = option.path
            target = body
            for group in groups:
                target = target.setdefault(group, {})
            target[key] = option.json_value(value)
    return body


def typed_value(text: str, schema: Json | None = None) -> Any:
    """Reads `+8` as a number and `true` as true, unless the field takes only text."""
    if not schema or schema.get("type") != "string":
        for read in (int, json.loads):
            with suppress(ValueError, RecursionError):
                return read(text)
    return text


def named_values(ctx: click.Context, option: click.Parameter, pairs: Iterable[str]) -> Json:
    """Reads repeated `NAME=VALUE` options. A name that is given again makes a list."""
    named: dict[str, list[Any]] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise click.BadParameter(f"Give {option.metavar}, not {pair!r}.")
        named.setdefault(name.strip().replace("-", "_"), []).append(typed_value(value))
    return {name: values[0] if len(values) == 1 else values for name, values in named.items()}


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
    """Reads --rules first, and then offers that rule set's fields as options."""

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

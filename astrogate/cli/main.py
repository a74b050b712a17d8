"""The `astrogate` command. A subcommand's module is imported only when it is called."""

from importlib import import_module

import click

from astrogate import __version__
from astrogate.settings import CONFIGURATION_ERROR, Misconfigured

# Each command is the function of its name, in this module.
COMMANDS = {
    "serve": "serve",
    "jump": "jump",
    "plan": "plan",
    "api": "alone",
    "worker": "alone",
    "discord": "alone",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"{__package__}.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Misconfigured as error:
            click.ClickException(str(error)).show()
            ctx.exit(CONFIGURATION_ERROR)


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """A hyperspace companion for Star Wars tabletop games."""

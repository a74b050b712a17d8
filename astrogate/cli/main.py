"""The `astrogate` command. A subcommand's module is imported only when it is called."""

from importlib import import_module

import click

from astrogate import __version__

# Each is the function of that name in the module of that name.
COMMANDS = ("serve", "jump", "plan", "api", "worker")


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__package__}.{cmd_name}"), cmd_name)
        return command


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """A hyperspace companion for Star Wars tabletop games."""

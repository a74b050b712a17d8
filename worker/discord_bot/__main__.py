"""`python -m worker.discord_bot`, which `astrogate discord` runs. It must not import gevent."""

import asyncio
import sys
from importlib.util import find_spec

from astrogate.settings import CONFIGURATION_ERROR, Misconfigured, Settings
from astrogate.telemetry.logs import start_logging


def main() -> None:
    try:
        settings = Settings.from_environment()
        if not settings.discord_token:
            raise Misconfigured(
                "Set ASTROGATE_DISCORD_TOKEN to the bot's token: see docs/discord.md."
            )
        if not all(map(find_spec, ("discord", "cryptography"))):
            raise Misconfigured("The bot needs an extra. Run: pip install 'astrogate[discord]'")
        from worker.discord_bot.running import Process

        start_logging(settings)
        asyncio.run(Process(settings).run())
    except Misconfigured as error:
        print(error, file=sys.stderr)
        sys.exit(CONFIGURATION_ERROR)


if __name__ == "__main__":
    main()

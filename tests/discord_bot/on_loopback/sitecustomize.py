"""Python runs this first in each process of these tests. It keeps the bot away from Discord.

No process may look up or reach any host but this one, and the bot gets the stand-in's address.
"""

import os
import sys
import traceback


def only_loopback(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in (None, "127.0.0.1", "::1", "localhost"):
        os.write(2, f"The test's process tried to reach {host}.\n".encode())
        os._exit(70)


sys.addaudithook(only_loopback)
try:
    if sys.orig_argv[-1].endswith(("discord", "discord_bot")):
        import discord
        from yarl import URL

        from worker.discord_bot import delivery, running

        address = os.environ["STAND_IN_FOR_DISCORD"]
        discord.http.Route.BASE = f"http://{address}/api/v10"
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://{address}/gateway")
        if not os.environ.get("AT_REAL_SPEED"):
            delivery.LEASE_SECONDS, delivery.LONGEST_PAUSE_SECONDS = 2, 0.5
            running.FIRST_PAUSE_SECONDS = running.LONGEST_PAUSE_SECONDS = 0.05
except Exception:
    # Python would only warn, and go on.
    traceback.print_exc()
    os._exit(70)

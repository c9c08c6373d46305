"""A client for the command line. It opens no gateway session, so it disturbs no running bot."""

import discord

from cogs.delivery.proxy import proxy_url
from cogs.delivery.rate_limits import RateLimits


def new_client() -> discord.Client:
    intents = discord.Intents(guilds=True)
    return discord.Client(intents=intents, proxy=proxy_url(), http_trace=RateLimits().trace)

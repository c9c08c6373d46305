"""`nineteenth invite`: which application the token belongs to, and the link that adds it."""

import asyncio

import discord

from bot.cli.advice import discord_advice
from bot.cli.client import new_client
from bot.cli.configuration import load_settings, require_token
from bot.cli.console import say
from bot.cli.logs import start_logging
from cogs.delivery.invitation import invite_link

_PATIENCE_SECONDS = 30


def invite() -> None:
    say(invite_link(look_up_application(require_token(load_settings())).id))


def look_up_application(token: str) -> discord.AppInfo:
    async def log_in() -> discord.AppInfo:
        client = new_client()
        async with client, asyncio.timeout(_PATIENCE_SECONDS):
            await client.login(token)
            return client.application or await client.application_info()

    start_logging("ERROR", token=token)
    with discord_advice():
        return asyncio.run(log_in())

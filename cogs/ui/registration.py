"""Registering the slash commands in one place only, so that none is listed twice."""

import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.storage.database import Database
from bot.storage.errors import StorageError
from cogs.delivery.wire import FAILURES, describe, unless_refused
from cogs.ui.translator import Translator

__all__: list[str] = []

log = logging.getLogger(__name__)


async def register(tree: app_commands.CommandTree[Any], db: Database, guild_id: int | None) -> None:
    """Everywhere, or in that one server. Wherever they were before, they are taken down."""
    guild = discord.Object(guild_id) if guild_id else None
    await tree.set_translator(Translator())
    try:
        if guild:
            tree.copy_global_to(guild=guild)
            await db.write([("INSERT OR IGNORE INTO command_servers VALUES (?)", (guild_id,))])
        await tree.sync(guild=guild)
        if guild:
            await _clear_global(tree)
        for (earlier,) in await db.read("SELECT guild_id FROM command_servers"):
            if earlier != guild_id:
                await clear_server(tree, db, earlier)
    except (*FAILURES, StorageError) as error:
        # Games in progress and the commands from the last sync work all the same.
        hint = " Check that the bot is in the DEV_GUILD_ID server." if guild else ""
        log.error("Slash commands were not synced (%s).%s", describe(error), hint)
    await tree.set_translator(None)


async def clear_server(tree: app_commands.CommandTree[Any], db: Database, guild_id: int) -> None:
    # Refused if the bot has left that server, and then its commands have gone with it.
    with suppress(*FAILURES, StorageError):
        with unless_refused():
            await tree.sync(guild=discord.Object(guild_id))
        await db.write([("DELETE FROM command_servers WHERE guild_id = ?", (guild_id,))])


async def _clear_global(tree: app_commands.CommandTree[Any]) -> None:
    commands = tree.get_commands()
    tree.clear_commands(guild=None)
    try:
        await tree.sync()
    finally:
        # Discord's clients take a while to drop them, and until then they must still work.
        for command in commands:
            tree.add_command(command)

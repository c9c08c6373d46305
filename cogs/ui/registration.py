"""Registering the slash commands in one place only, so that none is listed twice."""

import hashlib
import json
import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.languages.catalogues import ENGLISH, LANGUAGES, source
from bot.storage.database import Database
from bot.storage.errors import StorageError
from cogs.delivery.failures import FAILURES, describe, unless_refused
from cogs.ui.translator import Translator

log = logging.getLogger(__name__)


async def register(tree: app_commands.CommandTree[Any], db: Database, guild_id: int | None) -> None:
    """Everywhere, or in that one server. Wherever they were before, they are taken down."""
    guild = discord.Object(guild_id) if guild_id else None
    try:
        if guild:
            tree.copy_global_to(guild=guild)
        if await db.read("SELECT * FROM synced_commands") != [(await _fingerprint(tree, guild),)]:
            await _sync(tree, db, guild)
        for (earlier,) in await db.read("SELECT guild_id FROM command_servers"):
            if earlier != guild_id:
                await clear_server(tree, db, earlier)
    except (*FAILURES, StorageError) as error:
        # Games in progress and the commands from the last sync work all the same.
        hint = " Check that the bot is in the DEV_GUILD_ID server." if guild else ""
        log.error("Slash commands were not synced (%s).%s", describe(error), hint)


async def clear_server(tree: app_commands.CommandTree[Any], db: Database, guild_id: int) -> None:
    # Refused if the bot has left that server, and then its commands have gone with it.
    with suppress(*FAILURES, StorageError):
        with unless_refused():
            await tree.sync(guild=discord.Object(guild_id))
        await db.write([("DELETE FROM command_servers WHERE guild_id = ?", (guild_id,))])


async def _sync(
    tree: app_commands.CommandTree[Any], db: Database, guild: discord.Object | None
) -> None:
    if guild:
        await db.write([("INSERT OR IGNORE INTO command_servers VALUES (?)", (guild.id,))])
    await tree.set_translator(Translator())
    try:
        await tree.sync(guild=guild)
    finally:
        await tree.set_translator(None)
    if guild:
        await _clear_global(tree)
    note = "INSERT INTO synced_commands VALUES (?)", (await _fingerprint(tree, guild),)
    await db.write([("DELETE FROM synced_commands", ()), note])
    log.info("Slash commands were synced")


async def _fingerprint(tree: app_commands.CommandTree[Any], guild: discord.Object | None) -> str:
    """Of Discord's copy too, which another version or another database may have replaced."""
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    theirs = sorted(await tree.fetch_commands(guild=guild), key=lambda command: command.name)
    commands = [guild and guild.id, ours, [command.to_dict() for command in theirs]]
    digest = hashlib.sha256(json.dumps(commands, sort_keys=True).encode())
    for language in (code for code in LANGUAGES if code != ENGLISH):
        digest.update(source(language).read_bytes())
    return digest.hexdigest()


async def _clear_global(tree: app_commands.CommandTree[Any]) -> None:
    commands = tree.get_commands()
    tree.clear_commands(guild=None)
    try:
        await tree.sync()
    finally:
        # Discord's clients take a while to drop them, and until then they must still work.
        for command in commands:
            tree.add_command(command)

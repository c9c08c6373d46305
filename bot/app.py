"""The bot, wired together."""

import asyncio
import time
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.caretaker import Caretaker
from bot.lifeline import StayingConnected
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.readiness import prepare
from bot.storage.shards import Shards, claim
from bot.tables.service import Tables
from bot.tasks import Clock, Tasks
from cogs.brain_damage import BrainDamageCog
from cogs.bus import BusCog
from cogs.delivery.answers import Answer
from cogs.delivery.proxy import proxy_url
from cogs.delivery.rate_limits import RateLimits
from cogs.delivery.tap import Tap
from cogs.drinks import DrinksCog
from cogs.gateway import GatewayCog
from cogs.golf import GolfCog
from cogs.help import HelpCog
from cogs.house_rules import HouseRulesCog
from cogs.table import TableCog
from cogs.ui import registration
from cogs.ui.room import Room

COMMAND_COGS = (GolfCog, BrainDamageCog, BusCog, TableCog, DrinksCog, HouseRulesCog, HelpCog)


class CommandTree(app_commands.CommandTree["NineteenthHole"]):
    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        """A server's own copy of a command can be left over from a database that is gone."""
        data: Any = interaction.data
        bot, owner = self.client, int(data.get("guild_id") or 0)
        if owner and owner != bot.settings.dev_guild_id:
            bot.room.tasks.spawn(registration.clear_server(self, bot.room.db, owner))
        return True

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Commands catch their own errors. This is for one that Discord knows in another shape."""

        async def fail(tap: Tap) -> Answer:
            raise error

        await self.client.room.command(interaction, fail)


class NineteenthHole(StayingConnected):
    def __init__(self, settings: Settings, now: Clock) -> None:
        count = settings.shard_count or 1
        ids = list(settings.shard_ids or range(count))
        tasks, shards = Tasks(), Shards(count, frozenset(ids))
        rate_limits = RateLimits()
        super().__init__(
            tasks,
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=CommandTree,
            # Message events, without their text, tell when a board is buried or deleted.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            http_trace=rate_limits.trace,
            proxy=proxy_url(),
            shard_count=count,
        )
        self.shard_ids = ids if settings.shard_ids else None
        self.settings = settings
        database = Database(settings.database_path, shared=not shards.is_everything)
        tables = Tables(database, shards, now, tasks)
        self.room = Room(self, tables, tasks)
        self._caretaker = Caretaker(self, tables, settings, rate_limits.in_force)
        self._logged_in = False

    async def start(self, token: str, *, reconnect: bool = True) -> None:
        """Raises StorageError if another process has this database and these shards."""
        if self.settings.shard_count is None:
            self.shard_count = None  # type: ignore[assignment]  # Discord then recommends one.
        with claim(self.settings.database_path, self.room.tables.shards):
            try:
                async with self._caretaker.on_duty(token):
                    await super().start(token, reconnect=reconnect)
            finally:
                await self.close()

    async def setup_hook(self) -> None:
        self._logged_in = True
        database, kept = self.settings.database_path, self.settings.backups_kept
        await asyncio.to_thread(prepare, database, self.application_id or 0, kept, time.time())
        await self.room.open()
        for cog in COMMAND_COGS:
            await self.add_cog(cog(self.room))
        await self.add_cog(GatewayCog(self, self.room))
        for command in self.tree.get_commands():
            command.nsfw = self.settings.age_restricted_commands
        if 0 in self.room.tables.shards.ids:
            await self._sync_commands()

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        await self.room.close(connected=bool(self.shards))
        if self._logged_in:
            await super().close()
        else:
            await self.http.close()

    async def _sync_commands(self) -> None:
        await registration.register(self.tree, self.room.db, self.settings.dev_guild_id)


def create_bot(settings: Settings) -> NineteenthHole:
    """A bot that is not yet started. `await bot.close()` releases all that it holds."""
    # A simulator can move discord.py's clock, and not the system's.
    return NineteenthHole(settings, lambda: discord.utils.utcnow().timestamp())

"""What Discord tells the bot apart from commands, and the upkeep that follows from it."""

import logging

import discord
from discord.ext import commands

from bot.storage.errors import StorageError
from bot.storage.shards import shard_of
from bot.tables import erasing, membership
from bot.tables.alarms import Hold
from bot.tables.model import Table
from bot.tables.stored import records
from cogs.screens.buttons import is_ours
from cogs.ui.room import Room

log = logging.getLogger(__name__)

_UPKEEP_SECONDS = 3600
_ERASURE_POLL_SECONDS = 60


class GatewayCog(commands.Cog):
    def __init__(self, client: discord.Client, room: Room) -> None:
        self.client = client
        self.room, self._tables, self._boards = room, room.tables, room.boards
        self._started = False

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if self._started:
            return
        self._started = True
        room = self.room
        uploads = 0 in room.tables.shards.ids
        room.tasks.spawn(room.art.install(self.client, room.tasks, upload=uploads))
        room.tasks.spawn(self._carry_out_erasures())
        room.tasks.spawn(self._upkeep(ran_for=0))

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Commands go through the tree. Another program's buttons are left to that program."""
        if is_ours(interaction.custom_id or ""):
            await self.room.press(interaction)

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        self._boards.redraw_after_an_outage(
            self._tables.start_clocks(self._tables_on(shard_id), Hold.GATEWAY)
        )

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._tables.stop_clocks(self._tables_on(shard_id), Hold.GATEWAY)

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._tables.stop_clocks(self._tables.in_server(guild.id), Hold.SERVER)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        log.info("Joined server %d", guild.id)
        self.room.tasks.spawn(membership.join(self._tables, guild.id))
        await self.on_guild_available(guild)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        held = self._tables.held_by(Hold.SERVER, guild.id)
        self._boards.redraw_after_an_outage(self._tables.start_clocks(held, Hold.SERVER))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        # discord.py reports an outage as on_guild_unavailable, never as this.
        log.info("Left server %d", guild.id)
        self.room.tasks.spawn(membership.leave(self._tables, guild.id))

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.flags.ephemeral or message.guild is None:
            return
        is_own = message.author == self.client.user
        if is_own and message.nonce:
            place = message.guild.id, message.channel.id
            self._boards.hear_echo(*place, str(message.nonce), message.id)
        # The bot's nudges are gone again soon, so they bury nothing. Its pictures do.
        is_nudge = is_own and not message.components
        if (board := self._boards.at(message.channel.id)) and not is_nudge:
            board.hear_chat(message.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._messages_deleted(event.channel_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._messages_deleted(event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        # discord.py reports each of its threads as deleted too.
        await self._channel_deleted(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_deleted(event.thread_id)

    def _tables_on(self, shard_id: int) -> list[Table]:
        count = self.client.shard_count or 1
        return [t for t in self._tables.all() if shard_of(t.guild_id, count) == shard_id]

    def _messages_deleted(self, channel_id: int, message_ids: set[int]) -> None:
        board = self._boards.at(channel_id)
        if board and board.message_id in message_ids:
            board.lose_message()
            board.wake()

    async def _channel_deleted(self, channel_id: int) -> None:
        if board := self._boards.at(channel_id):
            await board.lose_channel()

    async def _carry_out_erasures(self) -> None:
        if not self._tables.shards.is_everything:
            self.room.tasks.later(_ERASURE_POLL_SECONDS, self._carry_out_erasures)
        await erasing.carry_out_erasures(self._tables)

    async def _upkeep(self, ran_for: float) -> None:
        tables, client = self._tables, self.client
        self.room.tasks.later(_UPKEEP_SECONDS, self._upkeep, _UPKEEP_SECONDS)
        try:
            await membership.review(tables, client.application_id or 0, self._is_in, ran_for)
            await records.prune(tables.db, tables.now())
            await tables.db.scrub_log()
            await erasing.compact_in_a_lull(tables)
        except StorageError as error:
            log.warning("The hourly upkeep was cut short. %s", error)

    def _is_in(self, guild_id: int) -> bool:
        return self.client.get_guild(guild_id) is not None

"""Calls through a channel. They count toward Discord's global limit."""

import discord

from cogs.delivery.budget import Budget
from cogs.delivery.failures import in_good_time
from cogs.delivery.plain_data import to_edit, to_send
from cogs.screens.components import Message

_RECENT_MESSAGES = 50


class Channels:
    def __init__(self, client: discord.Client, share: float = 1) -> None:
        """`share` is this process's part of the global limit."""
        self._client = client
        self.budget = Budget(share)

    async def post(self, channel_id: int, message: Message, nonce: str) -> int:
        """Discord answers a repeated nonce with the earlier message, so a retry posts no twin."""
        async with in_good_time(message):
            made: discord.Message = await self._call(channel_id).send(
                **to_send(message), nonce=nonce
            )
        return made.id

    async def edit(self, channel_id: int, message_id: int, message: Message) -> discord.Message:
        async with in_good_time(message):
            posted = self._call(channel_id).get_partial_message(message_id)
            return await posted.edit(**to_edit(message))

    async def delete(self, channel_id: int, message_id: int) -> None:
        async with in_good_time():
            await self._call(channel_id).get_partial_message(message_id).delete()

    async def latest_with_button(self, channel_id: int, id_prefix: str) -> int | None:
        """Among the bot's recent messages there. None without Read Message History."""
        async with in_good_time():
            async for message in self._call(channel_id).history(limit=_RECENT_MESSAGES):
                if message.author == self._client.user and _has_button(message, id_prefix):
                    return message.id
        return None

    def _call(self, channel_id: int) -> discord.PartialMessageable:
        self.budget.spend()
        return self._client.get_partial_messageable(channel_id)


def _has_button(message: discord.Message, id_prefix: str) -> bool:
    parts = discord.ui.LayoutView.from_message(message).walk_children()
    buttons = (part for part in parts if isinstance(part, discord.ui.Button))
    return any((button.custom_id or "").startswith(id_prefix) for button in buttons)

"""Calls through an interaction after its first answer. Discord's global limit spares them."""

from copy import copy
from typing import NamedTuple

import discord

from cogs.delivery.failures import in_good_time
from cogs.delivery.plain_data import to_edit, to_send
from cogs.screens.components import Message

TOKEN_SECONDS = 14 * 60
"""Discord allows 15 minutes. The last is kept in hand for slow calls and clock drift."""


class Token(NamedTuple):
    """It reaches the interaction's first answer, and any follow-up by its id."""

    interaction: discord.Interaction
    expires_at: float

    @classmethod
    def of(cls, interaction: discord.Interaction, now: float) -> "Token":
        """A token is kept for minutes, so it holds a copy without what no later call needs.

        The original and its `response` refer to each other. Kept that long, they would stay in
        memory until the collector's next full pass.
        """
        kept = copy(interaction)
        kept.message = kept.data = None
        kept.user = discord.utils.MISSING
        return cls(kept, now + TOKEN_SECONDS)

    @property
    def text(self) -> str:
        return self.interaction.token

    async def edit(self, message: Message, follow_up_id: int | None = None) -> discord.Message:
        async with in_good_time(message):
            if follow_up_id:
                return await self.interaction.followup.edit_message(
                    follow_up_id, **to_edit(message)
                )
            return await self.interaction.edit_original_response(**to_edit(message))

    async def delete(self, follow_up_id: int | None = None) -> None:
        async with in_good_time():
            if follow_up_id:
                await self.interaction.followup.delete_message(follow_up_id)
            else:
                await self.interaction.delete_original_response()

    async def follow_up(self, message: Message, *, private: bool) -> int:
        """discord.py repeats it after a 5xx, which makes a twin if the first had landed."""
        async with in_good_time(message):
            send = self.interaction.followup.send
            made: discord.Message = await send(**to_send(message), ephemeral=private, wait=True)
        return made.id

    async def first_answer(self, *, private: bool) -> int | None:
        """Its id, but only if it is as private or as public as that."""
        async with in_good_time():
            answer = await self.interaction.original_response()
        return answer.id if answer.flags.ephemeral == private else None

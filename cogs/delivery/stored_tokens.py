"""A token that was on file across a restart.

discord.py has no public way to reach an interaction's first answer from its token alone. So the
interaction is built again, and is then used like any other.
"""

from typing import Any

import discord

from cogs.delivery.tokens import Token


def stored_token(client: discord.Client, channel_id: int, text: str, expires_at: float) -> Token:
    payload: Any = {
        "id": 0,
        "application_id": client.application_id,
        "type": discord.InteractionType.component.value,
        "token": text,
        "version": 1,
        "attachment_size_limit": 0,
    }
    interaction = discord.Interaction(data=payload, state=client._connection)
    channel: Any = client.get_partial_messageable(channel_id)
    interaction.channel = channel
    return Token(interaction, expires_at)

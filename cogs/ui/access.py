"""Why the bot cannot keep a board in a channel, and what to do about it."""

import discord

from bot.games.events import Refusal
from bot.languages import _, listed
from cogs.delivery.failures import FAILURES
from cogs.delivery.invitation import invite_link
from cogs.delivery.tap import Tap


async def require_room_for_a_board(tap: Tap) -> None:
    if tap.interaction.client.get_guild(tap.guild_id) is None:
        words = _(
            "My commands were added to this server, but I wasn't, so I can't keep a board here."
            " Someone with Manage Server can [add me with this link]({link}).",
            link=f"<{invite_link(tap.interaction.application_id)}>",
        )
        raise Refusal(words)
    if missing := tap.missing_permissions():
        words = _(
            "I need **{permissions}** in this channel to keep a board here. Ask a"
            " moderator to grant that, or start in another channel.",
            permissions=listed(missing),
        )
        raise Refusal(words)
    if words := await _if_shut_out(tap):
        raise Refusal(words)


async def why_the_board_fails(tap: Tap) -> str:
    """Empty if it is nothing that the players can put right."""
    if missing := tap.missing_permissions():
        return _(
            "I can't update the board without **{permissions}** here. Ask a"
            " moderator to grant that. Until then, `/table show` posts a fresh board.",
            permissions=listed(missing),
        )
    return await _if_shut_out(tap)


async def _if_shut_out(tap: Tap) -> str:
    """A private thread reports its parent's permissions, even to a bot that is no member."""
    channel, client = tap.interaction.channel, tap.interaction.client
    try:
        if isinstance(channel, discord.Thread) and channel.is_private():
            await client.fetch_channel(channel.id)
    except FAILURES as error:
        if isinstance(error, discord.Forbidden) and client.user:
            return _(
                "I'm not in this private thread, so I can't keep a board up to date here. Write"
                " {mention} in the thread to let me in.",
                mention=client.user.mention,
            )
    return ""

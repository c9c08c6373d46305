"""A small Discord on 127.0.0.1, for racing, breaking, killing and timing an unmodified bot.

    async with Loopback() as discord:
        guild = discord.add_guild()
        channel, ann, bob = guild.add_channel(), guild.add_member("ann"), guild.add_member("bob")
        bot = await discord.launch("bot.cli:main", env={"DATABASE_PATH": tmp_path / "db"})

        await ann.slash(channel, "golf start", holes=1)
        lobby = await until(lambda: channel.latest_with("Join"))

        discord.faults.server_error(path="/interactions/*", after_effect=True)
        first, second = await asyncio.gather(bob.click(lobby, "Join"), bob.click(lobby, "Join"))
        await channel.quiet()
        print(first.type, first.latency, channel.visible_to(bob), discord.calls.by_status)

        await bot.restart()

It follows Discord's documentation and has not been compared with the live service. No rate limit is
in reach until `limits.strict` is set. It has no modals, autocomplete, direct messages or roles.
"""

from .channels import Channel, Thread
from .guilds import Guild, Member
from .interactions import (
    DEFERRED_REPLY,
    DEFERRED_UPDATE,
    REPLY,
    UPDATE,
    Answer,
    Interaction,
    NoAnswerError,
)
from .messages import Button, Message
from .process import BotProcess
from .server import Loopback
from .waiting import until

__all__ = [
    "DEFERRED_REPLY",
    "DEFERRED_UPDATE",
    "REPLY",
    "UPDATE",
    "Answer",
    "BotProcess",
    "Button",
    "Channel",
    "Guild",
    "Interaction",
    "Loopback",
    "Member",
    "Message",
    "NoAnswerError",
    "Thread",
    "until",
]

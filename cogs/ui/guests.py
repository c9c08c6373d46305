"""What those without a seat can do: pick a winner, or open a second table."""

import logging
from functools import partial

import discord

from bot.games.events import Refusal
from bot.languages import N_, _, speaking
from bot.tables.changes import backing, line
from bot.tables.model import Table
from cogs.delivery.answers import Answer, Done, Public, Words
from cogs.delivery.failures import FAILURES, describe, in_good_time
from cogs.delivery.tap import Tap
from cogs.screens import line_layout
from cogs.screens.cast import BoardCast
from cogs.screens.components import Message
from cogs.ui.room import Room

log = logging.getLogger(__name__)

_NO_THREAD_HERE = N_(
    "I can't make a thread here. For a second table, use {command} in another channel, and have the"
    " others join you there. It counts toward the same night."
)
_NO_PERMISSION = N_(
    "I need **Create Public Threads** and **Send Messages in Threads** for that, which a moderator"
    " can grant. Or use {command} in another channel: it counts toward the same night."
)


async def back(room: Room, tap: Tap, side: str) -> Answer:
    change = await room.act(tap, partial(backing.back, actor=tap.actor, side=side))
    return _picked(room, tap, change.after)


async def pick(room: Room, tap: Tap, seat: int) -> Answer:
    """`seat` counts from 1."""
    change = await room.act(tap, partial(backing.back_seat, actor=tap.actor, seat=seat - 1))
    return _picked(room, tap, change.after)


def _picked(room: Room, tap: Tap, table: Table) -> Answer:
    seat = backing.picked_by(table, tap.actor.id)
    assert seat is not None
    words = _(
        "You picked {name} to win. It costs nothing.", name=BoardCast(table, room.art).name(seat)
    )
    # A hand's board counts the picks, and that of a hole or game has no room to.
    return Done(words, in_a_rush=True) if table.game.is_scored_by_hands else Words(words)


async def split(room: Room, tap: Tap) -> Answer:
    # Several may tap at once, and only the first is still in line afterwards.
    async with room.tables.lock("split", tap.channel_id):
        first = room.table(tap)
        line.require_place(first, tap.actor)
        thread = await _new_thread(tap, first)
        second = await room.tables.split(tap.channel_id, tap.actor, tap.id, thread.id)

    def link(_picture: object) -> Message:
        cast = BoardCast(second, room.art)
        return line_layout.second_table_opened(
            thread.id, [cast.player(p.id) for p in second.players]
        )

    return Public(link, first.setup.language)


async def _new_thread(tap: Tap, table: Table) -> discord.Thread:
    channel, granted = tap.interaction.channel, tap.interaction.app_permissions
    start = f"`/{table.setup.game_key} start`"
    if not isinstance(channel, discord.TextChannel):
        raise Refusal(_(_NO_THREAD_HERE, command=start))
    if not (
        granted.administrator
        or (granted.create_public_threads and granted.send_messages_in_threads)
    ):
        raise Refusal(_(_NO_PERMISSION, command=start))
    with speaking(table.setup.language):
        name = _("{game}, second table", game=table.game.title)
    kind = (
        discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    )
    try:
        async with in_good_time():
            return await channel.create_thread(name=name, type=kind)
    except FAILURES as error:
        log.warning("No thread could be made in channel %d (%s)", channel.id, describe(error))
        raise Refusal(_(_NO_THREAD_HERE, command=start)) from None

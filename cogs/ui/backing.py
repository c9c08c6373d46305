"""Backing a side, by button or command."""

from functools import partial

from bot.languages import _
from bot.tables.changes import backing
from cogs.delivery.tap import Tap
from cogs.ui.room import Room


async def back(room: Room, tap: Tap, side: str) -> None:
    await room.act(tap, partial(backing.back, actor=tap.actor, side=side))
    await room.boards.show_in_a_rush(tap)
    words = _("You're backing the player.") if side == "player" else _("You're backing the dealer.")
    room.confirm(tap, words)

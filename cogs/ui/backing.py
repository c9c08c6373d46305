"""Backing a side, by button or command."""

from functools import partial

from bot.languages import _
from bot.tables.changes import backing
from cogs.delivery.tap import Tap
from cogs.ui.room import Room


async def back(room: Room, tap: Tap, side: str) -> None:
    tap.leaves_the_board = True
    try:
        await room.act(tap, partial(backing.back, actor=tap.actor, side=side))
    finally:
        # Even a refused tap can have brought someone back from being away.
        room.boards.show_soon(tap.channel_id)
    if board := room.boards.at(tap.channel_id):
        await board.take_token(tap)
    room.confirm(
        tap,
        _("You're backing the player.") if side == "player" else _("You're backing the dealer."),
    )

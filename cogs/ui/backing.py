"""Backing a side, by button or command."""

from functools import partial

from bot.languages import _
from bot.tables.changes import backing
from cogs.delivery.tap import Tap
from cogs.ui.room import Room


async def press_back(room: Room, tap: Tap) -> None:
    side, _space, number = tap.argument.partition(" ")
    await back(room, tap, side, int(number))


async def back(room: Room, tap: Tap, side: str, number: int | None = None) -> None:
    tap.leaves_the_board = True
    try:
        await room.act(tap, partial(backing.back, actor=tap.actor, side=side, number=number))
    finally:
        # Even a refused tap can have brought someone back from being away.
        room.stage.show_soon(tap.channel_id)
    if board := room.stage.board(tap.channel_id):
        await board.take_token(tap)
    if tap.button is None:
        words = (
            _("You're backing the player.") if side == "player" else _("You're backing the dealer.")
        )
        await room.confirm(tap, words)

"""What every game's cog shares: `start`, `rules`, and the path from a command to a move."""

from functools import partial
from typing import ClassVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.drinks.people import preferences
from bot.games.contract import MAX_PLAYERS
from bot.games.events import Refusal
from bot.games.registry import AnyGame
from bot.tables import house_rules
from bot.tables.model import MAX_HOLES
from cogs.ui import moves, private_layout
from cogs.ui.board_layout import table_rules
from cogs.ui.options import Option, command_with_options, rule_options
from cogs.ui.room import Room
from cogs.ui.tap import Tap

_HOLES = Option("holes", "How many to play; otherwise you're asked after each", (1, MAX_HOLES))
_COMPUTERS = Option("computers", "Computer players to seat", (0, MAX_PLAYERS - 1))


class GameCog(commands.GroupCog):
    game: ClassVar[AnyGame]

    def __init__(self, room: Room) -> None:
        self.room = room
        options = [
            *rule_options(self.game),
            *([_HOLES] if self.game.hole_result else []),
            _COMPUTERS,
        ]
        start = command_with_options(
            "start",
            f"Open a {self.game.title} table in this channel",
            options,
            lambda interaction, given: room.command(interaction, self._start, given),
        )
        assert self.app_command
        self.app_command.add_command(start)

    @app_commands.command(description="How to play, with this table's house rules")
    async def rules(self, interaction: discord.Interaction) -> None:
        await self.room.command(interaction, partial(show_rules, self.room), self.game)

    async def move(
        self, interaction: discord.Interaction, verb: str, argument: int | None = None
    ) -> None:
        await self.room.command(interaction, self._move, verb, argument)

    async def show_hand(self, interaction: discord.Interaction) -> None:
        await self.room.command(interaction, self._show_hand)

    async def _show_hand(self, tap: Tap) -> None:
        self._require_game(tap)
        await moves.show_hand(self.room, tap)

    def _require_game(self, tap: Tap) -> None:
        playing = self.room.table(tap).game
        if playing is not self.game:
            raise Refusal(f"This table is playing {playing.title}. Use `/{playing.key}` commands.")

    async def _move(self, tap: Tap, verb: str, argument: int | None) -> None:
        self._require_game(tap)
        await moves.make_move(self.room, tap, verb, argument)

    async def _start(self, tap: Tap, given: dict[str, int]) -> None:
        if missing := tap.missing_permissions():
            raise Refusal(
                f"I need **{' and '.join(missing)}** in this channel to keep a board here. Ask a"
                " moderator to grant that, or start in another channel."
            )
        room = self.room
        known = await preferences(room.db, tap.guild_id, tap.actor.id)
        holes, computers = given.pop("holes", None), given.pop("computers", 0)
        place = (tap.interaction.id, tap.guild_id, tap.channel_id)
        await room.tables.open(*place, tap.actor, self.game, given, holes, computers)
        if board := room.board(tap.channel_id):
            await board.refresh(tap)
        if not known.welcomed:
            await welcome(room, tap)


async def welcome(room: Room, tap: Tap) -> None:
    note = private_layout.welcome()
    await room.notes.show(tap, private_layout.WELCOME, note, private_layout.WELCOME_SECONDS)


async def show_rules(room: Room, tap: Tap, game: AnyGame) -> None:
    table = room.tables.at(tap.channel_id)
    if table and table.game is game:
        page = private_layout.rules(game, table_rules(table), "At this table")
    else:
        saved = await house_rules.game_rules(room.db, tap.guild_id, game)
        page = private_layout.rules(game, game.describe_rules(saved), "House rules")
    await room.notify(tap, page)

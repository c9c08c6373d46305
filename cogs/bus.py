"""/bus"""

from typing import Literal

import discord
from discord import app_commands

from bot.games.bus import BUS
from bot.games.bus.view import View, unanswered
from bot.games.cards import card_name
from bot.games.contract import MAX_PLAYERS
from bot.languages import N_
from cogs.screens.cast import PictureCast
from cogs.ui.autocomplete import matching
from cogs.ui.game_cog import GameCog

Answer = Literal[
    "red", "black", "higher", "lower", "inside", "outside", "spades", "hearts", "diamonds", "clubs"
]
Seat = app_commands.Range[int, 1, MAX_PLAYERS]


class BusCog(GameCog, group_name=BUS.key, group_description=BUS.pitch):
    game = BUS

    @app_commands.command(description=N_("Answer the question on the board"))
    @app_commands.describe(answer=N_("Your guess"))
    async def guess(self, interaction: discord.Interaction, answer: Answer) -> None:
        await self.move(interaction, answer)

    @app_commands.command(description=N_("Keep your cards in this round"))
    async def hold(self, interaction: discord.Interaction) -> None:
        await self.move(interaction, "hold")

    @app_commands.command(description=N_("Give someone a card as a match, true or not"))
    @app_commands.describe(slot=N_("Which of your four cards"), seat=N_("Who gets it"))
    async def play(
        self, interaction: discord.Interaction, slot: app_commands.Range[int, 1, 4], seat: Seat
    ) -> None:
        await self.move(interaction, "give", seat - 1, first=("play", slot))

    @app_commands.command(description=N_("Accept the cards that you were given"))
    async def believe(self, interaction: discord.Interaction) -> None:
        await self.move(interaction, "believe")

    @app_commands.command(description=N_("Call a card a bluff; whoever is wrong takes double"))
    @app_commands.describe(seat=N_("Who gave it, if you were given several"))
    async def doubt(self, interaction: discord.Interaction, seat: Seat | None = None) -> None:
        givers = unanswered(view) if (view := self._view(interaction)) else []
        only = givers[0] if len(givers) == 1 else None
        await self.move(interaction, "doubt", seat - 1 if seat else only)

    @app_commands.command(description=N_("See your cards"))
    async def cards(self, interaction: discord.Interaction) -> None:
        await self.show_hand(interaction)

    @play.autocomplete("slot")
    async def _slots(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        view = self._view(interaction)
        seen = enumerate(view.cards, 1) if view else ()
        return matching(typed, {n: card_name(c) for n, c in seen if view and n in view.slots})

    @play.autocomplete("seat")
    @doubt.autocomplete("seat")
    async def _seats(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        table, view = self.room.tables.at(interaction.channel_id or 0), self._view(interaction)
        if not (table and view):
            return []
        seats = unanswered(view) or [at for at in range(len(view.seats)) if at != view.seat]
        return matching(typed, {at + 1: PictureCast(table).label(at) for at in seats})

    def _view(self, interaction: discord.Interaction) -> View | None:
        table = self.room.tables.at(interaction.channel_id or 0)
        if not (table and table.game is BUS and table.play):
            return None
        seat = table.play.seat_of(interaction.user.id)
        return None if seat is None or table.has_left(seat) else BUS.view(table.play.state, seat)

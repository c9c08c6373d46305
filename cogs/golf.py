"""/golf"""

import discord
from discord import app_commands

from bot.games.golf import GOLF
from bot.languages import N_
from cogs.ui.game_cog import GameCog

Slot = app_commands.Range[int, 1, 4]


class GolfCog(GameCog, group_name=GOLF.key, group_description=GOLF.pitch):
    game = GOLF

    @app_commands.command(description=N_("Look at one of your cards for a few seconds"))
    @app_commands.describe(slot=N_("Which of your four cards"))
    async def peek(self, interaction: discord.Interaction, slot: Slot) -> None:
        await self.move(interaction, "peek", slot)

    @app_commands.command(description=N_("Draw from the deck; only you see the card"))
    async def draw(self, interaction: discord.Interaction) -> None:
        await self.move(interaction, "draw")

    @app_commands.command(description=N_("Take the top card of the discard pile"))
    async def take(self, interaction: discord.Interaction) -> None:
        await self.move(interaction, "take")

    @app_commands.command(description=N_("Swap the card you're holding for one of your four"))
    @app_commands.describe(slot=N_("Which of your four. It goes face up onto the pile"))
    async def swap(self, interaction: discord.Interaction, slot: Slot) -> None:
        await self.move(interaction, "swap", slot)

    @app_commands.command(description=N_("Throw the card you're holding onto the pile"))
    async def discard(self, interaction: discord.Interaction) -> None:
        await self.move(interaction, "discard")

    @app_commands.command(description=N_("Call GOLF! Everyone else gets one more turn"))
    async def call(self, interaction: discord.Interaction) -> None:
        await self.move(interaction, "call")

    @app_commands.command(description=N_("See the card you're holding again"))
    async def card(self, interaction: discord.Interaction) -> None:
        await self.show_hand(interaction)

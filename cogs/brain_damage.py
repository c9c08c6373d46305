"""/braindamage"""

from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.games.brain_damage import BRAIN_DAMAGE
from cogs.ui import backing
from cogs.ui.game_cog import GameCog


class BrainDamageCog(GameCog, group_name=BRAIN_DAMAGE.key, group_description=BRAIN_DAMAGE.pitch):
    game = BRAIN_DAMAGE

    @app_commands.command(description="As dealer, deal the next hand")
    async def deal(self, interaction: discord.Interaction) -> None:
        await self.move(interaction, "deal")

    @app_commands.command(description="As dealer, lay out the last six cards or fewer")
    async def lay(self, interaction: discord.Interaction) -> None:
        await self.move(interaction, "lay")

    @app_commands.command(description="Bet on this hand; the loser owes it")
    @app_commands.describe(sips="From 1 to this table's limit")
    async def bet(
        self, interaction: discord.Interaction, sips: app_commands.Range[int, 1, 20]
    ) -> None:
        await self.move(interaction, "bet", sips)

    @app_commands.command(description="Take another card, face up")
    async def hit(self, interaction: discord.Interaction) -> None:
        await self.move(interaction, "hit")

    @app_commands.command(description="Take no more cards")
    async def stand(self, interaction: discord.Interaction) -> None:
        await self.move(interaction, "stand")

    @app_commands.command(description="Pick a card in the showdown")
    @app_commands.describe(card="Its position on the table, from 1")
    async def pick(
        self, interaction: discord.Interaction, card: app_commands.Range[int, 1, 6]
    ) -> None:
        await self.move(interaction, "pick", card)

    @app_commands.command(description="See your hidden card and your true total")
    async def peek(self, interaction: discord.Interaction) -> None:
        await self.show_hand(interaction)

    @app_commands.command(description="Back one side of the hand under way; it costs nothing")
    @app_commands.describe(side="Who you think will win")
    async def back(
        self, interaction: discord.Interaction, side: Literal["player", "dealer"]
    ) -> None:
        await self.room.command(interaction, partial(backing.back, self.room), side)

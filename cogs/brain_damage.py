"""/braindamage"""

from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.games.brain_damage import BRAIN_DAMAGE
from bot.languages import N_
from cogs.ui import guests
from cogs.ui.game_cog import GameCog


class BrainDamageCog(GameCog, group_name=BRAIN_DAMAGE.key, group_description=BRAIN_DAMAGE.pitch):
    game = BRAIN_DAMAGE

    @app_commands.command(description=N_("As dealer, deal the next hand"))
    async def deal(self, interaction: discord.Interaction) -> None:
        await self.move(interaction, "deal")

    @app_commands.command(
        description=N_("As dealer, start the showdown with the last six cards or fewer")
    )
    async def lay(self, interaction: discord.Interaction) -> None:
        await self.move(interaction, "lay")

    @app_commands.command(description=N_("Bet on this hand; the loser owes it"))
    @app_commands.describe(sips=N_("From 1 to this table's limit"))
    async def bet(
        self, interaction: discord.Interaction, sips: app_commands.Range[int, 1, 20]
    ) -> None:
        await self.move(interaction, "bet", sips)

    @app_commands.command(description=N_("Take another card, face up"))
    async def hit(self, interaction: discord.Interaction) -> None:
        await self.move(interaction, "hit")

    @app_commands.command(description=N_("Take no more cards"))
    async def stand(self, interaction: discord.Interaction) -> None:
        await self.move(interaction, "stand")

    @app_commands.command(description=N_("Take a card in the showdown"))
    @app_commands.describe(card=N_("Its position on the table, from 1"))
    async def pick(
        self, interaction: discord.Interaction, card: app_commands.Range[int, 1, 6]
    ) -> None:
        await self.move(interaction, "pick", card)

    @app_commands.command(description=N_("See your hidden card and your true total"))
    async def peek(self, interaction: discord.Interaction) -> None:
        await self.show_hand(interaction)

    @app_commands.command(description=N_("Pick the winner of the hand under way; it costs nothing"))
    @app_commands.describe(side=N_("Who you think will win"))
    async def back(
        self, interaction: discord.Interaction, side: Literal["player", "dealer"]
    ) -> None:
        await self.room.command(interaction, partial(guests.back, self.room), side)

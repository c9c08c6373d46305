"""/help"""

import discord
from discord import app_commands
from discord.ext import commands

from bot.languages import N_
from cogs.screens import private_layout
from cogs.ui.room import Room


class HelpCog(commands.Cog):
    def __init__(self, room: Room) -> None:
        self.room = room

    @app_commands.command(description=N_("What this bot does, and where to start"))
    async def help(self, interaction: discord.Interaction) -> None:
        table = self.room.tables.at(interaction.channel_id or 0)
        await self.room.page(interaction, lambda: private_layout.help_page(table))

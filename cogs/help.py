"""/help"""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.screens import private_layout
from cogs.screens.board_layout import table_rules
from cogs.ui.room import Room


class HelpCog(commands.Cog):
    def __init__(self, room: Room) -> None:
        self.room = room

    @app_commands.command(description="What this bot does, and where to start")
    async def help(self, interaction: discord.Interaction) -> None:
        table = self.room.tables.at(interaction.channel_id or 0)
        page = private_layout.help_page(table_rules(table) if table else None)
        await self.room.command(interaction, self.room.notify, page)

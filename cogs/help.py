"""/help"""

import discord
from discord import app_commands
from discord.ext import commands

from bot.languages import N_
from cogs.delivery.tap import Tap
from cogs.screens import private_layout
from cogs.screens.board_layout import table_rules
from cogs.ui.room import Room


class HelpCog(commands.Cog):
    def __init__(self, room: Room) -> None:
        self.room = room

    @app_commands.command(description=N_("What this bot does, and where to start"))
    async def help(self, interaction: discord.Interaction) -> None:
        await self.room.command(interaction, self._help)

    async def _help(self, tap: Tap) -> None:
        table = self.room.tables.at(tap.channel_id)
        self.room.show(tap, private_layout.help_page(table_rules(table) if table else None))

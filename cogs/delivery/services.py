"""What every message needs on its way to Discord."""

from dataclasses import dataclass, field

import discord

from bot.tables.service import Tables
from bot.tasks import Tasks
from cogs.delivery.channels import Channels
from cogs.delivery.emojis import CardArt
from cogs.delivery.painter import Painter


@dataclass(frozen=True, slots=True)
class Services:
    client: discord.Client
    channels: Channels
    tables: Tables
    tasks: Tasks
    art: CardArt = field(default_factory=CardArt)
    painter: Painter = field(default_factory=Painter)

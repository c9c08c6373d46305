"""What every message needs on its way to Discord."""

from dataclasses import dataclass, field

from bot.tables.service import Tables
from bot.tasks import Tasks
from cogs.delivery.emojis import CardArt
from cogs.delivery.painter import Painter
from cogs.delivery.wire import Wire


@dataclass(frozen=True, slots=True)
class Services:
    wire: Wire
    tables: Tables
    tasks: Tasks
    art: CardArt = field(default_factory=CardArt)
    painter: Painter = field(default_factory=Painter)

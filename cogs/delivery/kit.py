"""What all boards share."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.tables.service import Tables
from bot.tasks import Tasks
from cogs.delivery.emojis import CardArt
from cogs.delivery.painter import Painter
from cogs.delivery.wire import Wire


@dataclass(frozen=True, slots=True)
class Kit:
    wire: Wire
    tables: Tables
    tasks: Tasks
    art: CardArt
    painter: Painter
    holds_a_panel: Callable[[int, int], bool] = lambda channel_id, user_id: False

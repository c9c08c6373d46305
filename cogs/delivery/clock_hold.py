"""Nobody may run out of time behind a board that does not show it."""

from bot.tables.alarms import Hold
from bot.tables.model import Table
from bot.tasks import Reminder
from cogs.delivery.services import Services

_UNSEEN_SECONDS = 3


class ClockHold:
    def __init__(self, services: Services, table: Table) -> None:
        self._tables = services.tables
        self._table_id, self._channel_id = table.id, table.channel_id
        self._is_holding = False
        self._timer = Reminder(services.tasks, self, ClockHold.hold)

    def expect_a_draw(self) -> None:
        self._timer.within(_UNSEEN_SECONDS)

    async def hold(self) -> None:
        if table := self._table():
            self._is_holding = True
            self._tables.stop_clocks([table], Hold.BOARD)

    def release(self) -> bool:
        """Returns whether that has moved the deadline that the board shows."""
        self._timer.cancel()
        was_holding, self._is_holding = self._is_holding, False
        table = self._table() if was_holding else None
        return table is not None and bool(self._tables.start_clocks([table], Hold.BOARD))

    def _table(self) -> Table | None:
        table = self._tables.at(self._channel_id)
        return table if table and table.id == self._table_id else None

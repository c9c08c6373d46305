"""Shows every committed change: on the board, as a nudge, and in people's private messages."""

from bot.tables.model import Phase, Table
from bot.tables.service import Change
from cogs.delivery import messages
from cogs.delivery.board import Board
from cogs.delivery.closing import ClosingRecaps
from cogs.delivery.messages import PRIVATE
from cogs.delivery.nudge import Nudge, occasion
from cogs.delivery.private.slots import Slots
from cogs.delivery.services import Services
from cogs.delivery.tap import Tap

_FIRST_CATCH_UP_SECONDS = 6
_TAKEN_DOWN_A_SECOND = 10


class Boards:
    def __init__(self, services: Services, slots: Slots) -> None:
        self._services, self._tables, self._tasks = services, services.tables, services.tasks
        self._slots = slots
        self.recaps = ClosingRecaps(services)
        self._boards: dict[int, Board] = {}
        self._closing: dict[int, list[Board]] = {}
        """The boards of closed tables, until they have been drawn as such."""
        self._nudges: dict[int, Nudge] = {}

    async def restore(self) -> None:
        db, serves = self._tables.db, self._tables.shards.serves
        places = await messages.load_boards(db)
        self._tables.on_change = self._follow
        for table in self._tables.all():
            place, posting = places.get(table.id, (None, None))
            self._boards[table.channel_id] = Board(
                self._services, table, self._slots, place, posting
            )
        stored = [row for row in await messages.load_temporary(db) if serves(row.guild_id)]
        self._tasks.spawn(self.recaps.post())
        self._slots.restore([row for row in stored if row.kind == PRIVATE])
        for position, row in enumerate(row for row in stored if row.kind != PRIVATE):
            (nudge := self._nudge(row.guild_id, row.channel_id)).restore(row)
            self._tasks.later(position / _TAKEN_DOWN_A_SECOND, nudge.settle)

    def at(self, channel_id: int) -> Board | None:
        return self._boards.get(channel_id)

    def catch_up(self, tables: list[Table]) -> None:
        """Redraws boards after an outage, one a second, so that starting up is no burst."""
        latest_first = sorted(tables, key=lambda table: -table.changed_at)
        for position, table in enumerate(latest_first):
            self._tasks.later(_FIRST_CATCH_UP_SECONDS + position, self.show, table.channel_id)

    async def show(self, channel_id: int, tap: Tap | None = None) -> None:
        for closed in self._closing.pop(channel_id, ()):
            await closed.refresh(tap)
        if board := self.at(channel_id):
            await board.refresh(tap)

    async def show_in_a_rush(self, tap: Tap) -> None:
        if board := self.at(tap.channel_id):
            await board.share_an_edit(tap)

    def hide_who_drinks(self) -> None:
        """For shutdown, after which nothing would take that off the boards."""
        for board in self._boards.values():
            if board.may_show_who_drinks:
                self._tasks.spawn(board.refresh())

    def hear_nudge(self, channel_id: int, message_id: int) -> None:
        if nudge := self._nudges.get(channel_id):
            nudge.hear_echo(message_id)

    def _follow(self, change: Change) -> None:
        table, channel_id = change.after, change.after.channel_id
        self._follow_with_board(change)
        self._slots.wake(channel_id, but_for=change.actor.id if change.actor else None)
        if occasion(table) != occasion(change.before):
            self._nudge(table.guild_id, channel_id).follow(table)
        if table.closed:
            self._nudges.pop(channel_id, None)
            self._tasks.spawn(self.recaps.post())
        if change.actor is None:
            self._tasks.spawn(self.show(channel_id))

    def _nudge(self, guild_id: int, channel_id: int) -> Nudge:
        nudge = self._nudges.get(channel_id) or Nudge(self._services, guild_id, channel_id)
        self._nudges[channel_id], nudge.board = nudge, self.at(channel_id)
        return nudge

    def _follow_with_board(self, change: Change) -> None:
        table, channel_id = change.after, change.after.channel_id
        board = self._boards.get(channel_id)
        if board:
            board.follow(change)
        is_closed = table.phase is Phase.CLOSED
        if is_closed or not change.before or change.before.id != table.id:
            if board:
                self._closing.setdefault(channel_id, []).append(self._boards.pop(channel_id))
            if not is_closed:
                self._boards[channel_id] = Board(self._services, table, self._slots)

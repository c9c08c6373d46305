"""Shows every committed change: on the board, as a nudge, and in people's private messages."""

from collections.abc import Callable

from bot.tables.model import Phase, Table
from bot.tables.service import Change
from cogs.delivery import closing, messages
from cogs.delivery.board import RUSH_SECONDS, Board
from cogs.delivery.closing import ClosingRecap
from cogs.delivery.messages import PRIVATE, StoredBoard
from cogs.delivery.nudge import NONCE_START, Nudge, occasion
from cogs.delivery.passing import Passing
from cogs.delivery.private.slots import Slots
from cogs.delivery.services import Services
from cogs.delivery.tap import Tap
from cogs.screens import line_layout

_FIRST_REDRAW_SECONDS = 6
_TAKEN_DOWN_A_SECOND = 10
_PING_SECONDS = 5 * 60


class Boards:
    def __init__(self, services: Services, slots: Slots) -> None:
        self._services, self._tables, self._tasks = services, services.tables, services.tasks
        self._slots = slots
        self._boards: dict[int, Board] = {}
        self._closed: dict[int, list[Board]] = {}
        """The boards of closed tables, until they are woken to be drawn as such."""
        self._nudges: dict[int, Nudge] = {}
        self._passing: dict[int, list[Passing]] = {}
        self._recaps: dict[int, ClosingRecap] = {}
        """By night."""

    async def restore(self) -> None:
        db, serves = self._tables.db, self._tables.shards.serves
        places = await messages.load_boards(db)
        self._tables.on_change = self._follow
        for table in self._tables.all():
            place = places.get(table.id, StoredBoard())
            self._boards[table.channel_id] = Board(self._services, table, self._slots, place)
        stored = [row for row in await messages.load_temporary(db) if serves(row.guild_id)]
        await self._start_recaps()
        self._slots.restore([row for row in stored if row.kind == PRIVATE])
        for position, row in enumerate(row for row in stored if row.kind != PRIVATE):
            nudge = self._nudge(row.guild_id, row.channel_id)
            nudge.restore(row)
            nudge.wake_in(position / _TAKEN_DOWN_A_SECOND)

    def at(self, channel_id: int) -> Board | None:
        return self._boards.get(channel_id)

    def redraw_after_an_outage(self, tables: list[Table]) -> None:
        """One a second, so that starting up is no burst."""
        latest_first = sorted(tables, key=lambda table: -table.activity.changed_at)
        for position, table in enumerate(latest_first):
            if board := self.at(table.channel_id):
                board.wake_in(_FIRST_REDRAW_SECONDS + position)

    async def answer(
        self, tap: Tap, *, in_a_rush: bool = False, at_the_bottom: bool = False
    ) -> None:
        """In a rush, only one tap a second is answered with the board."""
        if board := self.at(tap.channel_id):
            if at_the_bottom:
                board.summon()
            if in_a_rush and board.was_just_drawn:
                await board.acknowledge(tap)
            else:
                await board.answer(tap)
        for closed in self._closed.get(tap.channel_id, ()):
            await closed.answer(tap)

    async def lend_token(self, tap: Tap) -> None:
        """A board without a token is edited under the global limit, so it takes the tap's."""
        board = self.at(tap.channel_id)
        if board and tap.source_id == board.message_id and not board.has_token:
            await board.answer(tap)

    def wake(self, tap: Tap, *, in_a_rush: bool) -> None:
        """Once a tap has been answered."""
        self._wake_closed(tap.channel_id)
        board = self.at(tap.channel_id)
        if board is None:
            return
        board.heed(tap)
        if in_a_rush:
            board.wake_in(RUSH_SECONDS)
        elif board.failures and (board.has_token or not tap.missing_permissions()):
            board.retry_now()
        else:
            board.wake()

    def passing(
        self, guild_id: int, channel_id: int, holds: Callable[[Table | None], bool], seconds: float
    ) -> Passing:
        self._passing = {
            channel: standing
            for channel, here in self._passing.items()
            if (standing := [each for each in here if not each.is_done])
        }
        message = Passing(self._services, guild_id, channel_id, holds, seconds)
        self._passing.setdefault(channel_id, []).append(message)
        return message

    def hide_who_drinks(self) -> None:
        """For shutdown, after which nothing would take that off the boards."""
        for board in self._boards.values():
            if board.may_show_who_drinks:
                board.retry_now()

    def hear_echo(self, guild_id: int, channel_id: int, nonce: str, message_id: int) -> None:
        """The gateway tells of the bot's own posts, even those whose reply was lost."""
        if nonce.startswith(NONCE_START):
            self._nudge(guild_id, channel_id).hear_of(nonce, message_id)
        if board := self.at(channel_id):
            board.hear_echo(nonce, message_id)
        for recap in self._recaps.values():
            recap.hear_echo(nonce, message_id)

    def _follow(self, change: Change) -> None:
        table, channel_id = change.after, change.after.channel_id
        self._follow_with_board(change)
        self._slots.wake(channel_id, but_for=change.actor.id if change.actor else None)
        if occasion(table) != occasion(change.before):
            self._nudge(table.guild_id, channel_id).follow(table)
        self._follow_with_pings(change)
        if table.closed:
            self._nudges.pop(channel_id, None)
            self._tasks.spawn(self._start_recaps())
        if change.actor is None:  # Otherwise it waits, to be drawn as the answer to their tap.
            self._wake_closed(channel_id)
            if board := self.at(channel_id):
                board.wake()

    def _follow_with_pings(self, change: Change) -> None:
        """People in line may have looked away for a long time, so a private word is not enough."""
        table = change.after
        for standing in self._passing.get(table.channel_id, ()):
            standing.wake()
        if ping := line_layout.ping(change.before, table, change.actor):
            place = table.guild_id, table.channel_id
            self.passing(*place, lambda table: True, _PING_SECONDS).post(ping)

    def _wake_closed(self, channel_id: int) -> None:
        for board in self._closed.pop(channel_id, ()):
            board.retry_now()

    def _nudge(self, guild_id: int, channel_id: int) -> Nudge:
        nudge = self._nudges.get(channel_id) or Nudge(
            self._services, self._slots, guild_id, channel_id
        )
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
                self._closed.setdefault(channel_id, []).append(self._boards.pop(channel_id))
            if not is_closed:
                self._boards[channel_id] = Board(self._services, table, self._slots, StoredBoard())

    async def _start_recaps(self) -> None:
        self._recaps = {night: each for night, each in self._recaps.items() if not each.is_done}
        for due in await self._tables.db.read(closing.DUE):
            guild_id, night_id = due[0], due[4]
            if self._tables.shards.serves(guild_id) and night_id not in self._recaps:
                self._recaps[night_id] = ClosingRecap(self._services, due)
                self._recaps[night_id].wake()

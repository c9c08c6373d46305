"""Shows every committed change: on the board, in private messages, and as a nudge."""

from contextlib import suppress
from functools import partial

import discord

from bot.drinks import notices
from bot.games.events import Look
from bot.languages import speaking
from bot.storage.database import Statement
from bot.storage.errors import StorageError
from bot.tables.changes.clock import TABLE_IDLE_SECONDS
from bot.tables.model import Phase, Table
from bot.tables.service import Change, Tables
from bot.tasks import Tasks
from cogs.delivery import closing, messages, unsent_looks
from cogs.delivery.board import Board
from cogs.delivery.budget import Need
from cogs.delivery.emojis import CardArt
from cogs.delivery.kit import Kit
from cogs.delivery.note_kinds import HAND, look_prefix
from cogs.delivery.notes import READING_SECONDS, Notes
from cogs.delivery.painter import Painter
from cogs.delivery.tap import Tap
from cogs.delivery.whispers import Whisper, Whispers
from cogs.delivery.wire import Wire
from cogs.screens import board_layout, private_layout
from cogs.screens.components import Message

_FIRST_CATCH_UP_SECONDS = 6
_RUSH_SECONDS = 1
_HANDS_REMEMBERED = 128
_NUDGE_RETRY_SECONDS = 2


class Stage:
    def __init__(self, client: discord.Client, tables: Tables, tasks: Tasks) -> None:
        self._tables = tables
        self._tasks = tasks
        self.art = CardArt()
        self.painter = Painter()
        self.wire = Wire(client, len(tables.shards.ids) / tables.shards.count)
        self.notes = Notes(self.wire, tables, tasks)
        self.notes.hand_for = self.hand_message
        self.notes.on_free = lambda channel_id: tasks.spawn(self.whisper(channel_id))
        self.whispers = Whispers(self.notes, tables.now)
        self._kit = Kit(self.wire, tables, tasks, self.art, self.painter, self._holds_a_panel)
        self._boards: dict[int, Board] = {}
        self._closing: dict[int, list[Board]] = {}
        """The boards of closed tables, until they have been drawn as such."""
        self._hands: dict[tuple[int, int], tuple[Table | None, Message | None]] = {}
        self._due: set[int] = set()
        tables.on_change = self._follow

    async def restore(self) -> None:
        places = await messages.load_boards(self._tables.db)
        for table in self._tables.all():
            place, posting = places.get(table.id, (None, None))
            self._boards[table.channel_id] = Board(self._kit, table, place, posting)
        await unsent_looks.give_back_all(self._tables, self.wire)
        await self.notes.restore()

    def board(self, channel_id: int) -> Board | None:
        return self._boards.get(channel_id)

    def catch_up(self, tables: list[Table]) -> None:
        """Redraws boards after an outage, one a second, so that starting up is no burst."""
        latest_first = sorted(tables, key=lambda table: -table.changed_at)
        for position, table in enumerate(latest_first):
            redraw = partial(self.show, table.channel_id)
            self._tasks.later(_FIRST_CATCH_UP_SECONDS + position, redraw)

    async def show(self, channel_id: int, tap: Tap | None = None) -> None:
        self._tidy_notes(channel_id)
        for closed in self._closing.pop(channel_id, ()):
            await closed.refresh(tap)
        if board := self.board(channel_id):
            await board.refresh(tap)
        if tap is None:
            await self.whisper(channel_id)

    def show_soon(self, channel_id: int) -> None:
        """For changes that come in a rush and can share one edit."""
        if channel_id not in self._due:
            self._due.add(channel_id)
            self._tasks.later(_RUSH_SECONDS, partial(self._show_due, channel_id))

    async def _show_due(self, channel_id: int) -> None:
        self._due.remove(channel_id)
        await self.show(channel_id)

    async def whisper(self, channel_id: int) -> None:
        await self.whispers.deliver(channel_id)
        if self._tables.at(channel_id) is None:
            self.whispers.forget(channel_id)

    def hand_message(self, channel_id: int, user_id: int) -> Message | None:
        """One tap asks for it several times."""
        table, key = self._tables.at(channel_id), (channel_id, user_id)
        known = self._hands.get(key)
        if known is None or known[0] is not table:
            if len(self._hands) >= _HANDS_REMEMBERED:
                del self._hands[next(iter(self._hands))]
            known = self._hands[key] = table, private_layout.turn_panel(table, user_id, self.art)
        return known[1]

    async def lend_token(self, tap: Tap) -> None:
        """Before a private answer, which then comes as a follow-up."""
        if board := self.board(tap.channel_id):
            await board.take_token(tap, redraw=True)

    def _holds_a_panel(self, channel_id: int, user_id: int) -> bool:
        return self.notes.kind_shown(channel_id, user_id) == HAND

    def send_look(self, table: Table, look: Look) -> None:
        """To its seat, as a whisper."""
        player = table.at(look.seat)
        if player.is_person and not player.gone:
            kind = f"{look_prefix(table, player.id)}{look.card}"
            with speaking(player.language):
                message = private_layout.look(look, "", "", self.art)
            whisper = Whisper(kind, message, private_layout.LOOK_SECONDS)
            self.whispers.queue(table.channel_id, player.id, whisper)

    def _follow(self, change: Change) -> None:
        table = change.after
        self._follow_with_board(change)
        for event in change.events:
            if isinstance(event, Look) and event is not change.look:
                self.send_look(table, event)
        for notice in change.notices:
            told = notices.told(table.guild_id, notice, self._tables.now())
            with speaking(table.language_of(notice.user_id)):
                message = private_layout.limit_notice(notice)
            save = partial(self._save_soon, told)
            whisper = Whisper(private_layout.WHISPER, message, READING_SECONDS, save)
            self.whispers.queue(table.channel_id, notice.user_id, whisper)
        if closing.is_due(change):
            with speaking(table.language):
                self._tasks.spawn(closing.post_recap(self._kit, change))
        if change.actor is None:
            self._tasks.spawn(self.show(table.channel_id))
        if table.clock.nudged and not (change.before and change.before.clock.nudged):
            self._tasks.spawn(self._nudge(table))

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
                self._boards[channel_id] = Board(self._kit, table)

    def _save_soon(self, statement: Statement) -> None:
        async def save() -> None:
            with suppress(StorageError):
                await self._tables.db.write([statement])

        self._tasks.spawn(save())

    async def _nudge(self, then: Table) -> None:
        table, board = self._tables.at(then.channel_id), self.board(then.channel_id)
        if not (table and table.clock.nudged and table.awaited and table.awaited == then.awaited):
            return
        user_id, through = table.awaited.id, board.latest_token if board else None
        if through is None and not self.wire.budget.allows(Need.NUDGING):
            self._tasks.later(_NUDGE_RETRY_SECONDS, partial(self._nudge, then))
            return
        message = board_layout.nudge(table, user_id, board.message_id if board else None)
        seconds = table.turn_seconds or TABLE_IDLE_SECONDS
        await self.notes.nudge(table, user_id, message, seconds, through.token if through else None)
        # They may have moved while it was being sent.
        self._tidy_notes(table.channel_id)

    def _tidy_notes(self, channel_id: int) -> None:
        self.notes.tidy(channel_id, partial(self.hand_message, channel_id))

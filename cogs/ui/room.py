"""Where interactions meet tables: every tap is answered, and every change is shown."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, Concatenate, ParamSpec

import discord

from bot.drinks import notices, people
from bot.games.events import Refusal
from bot.storage.database import Statement
from bot.storage.errors import StorageError
from bot.tables import messages
from bot.tables.clock import TABLE_IDLE_SECONDS
from bot.tables.draft import Draft
from bot.tables.model import Phase, Table
from bot.tables.presence import is_unaccounted_for
from bot.tables.service import Action, Change, NoTable, Tables
from bot.tasks import Tasks
from cogs.ui import private_layout
from cogs.ui.board import Board, Kit
from cogs.ui.buttons import MOVE, ButtonId
from cogs.ui.cast import BoardCast
from cogs.ui.components import Message, say
from cogs.ui.emojis import CardArt
from cogs.ui.notes import NOTICE, WARNING, Notes
from cogs.ui.pictures import Painter
from cogs.ui.tap import Tap
from cogs.ui.whispers import Whisper, Whispers
from cogs.ui.wire import FAILURES, Wire, describe

log = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")
Handler = Callable[[Tap], Awaitable[None]]

CONFIRMATION_SECONDS = 12
REFUSAL_SECONDS = 30
READING_SECONDS = 10 * 60
OLD_BUTTON = "That button is from an earlier board. Use the latest one; `/table show` finds it."

_REMEMBERED_INTERACTIONS = 5000
_SHUTDOWN_SECONDS = 4
_FIRST_CATCH_UP_SECONDS = 6


class Room:
    def __init__(self, client: discord.Client, tables: Tables, tasks: Tasks) -> None:
        self.tables = tables
        self.db = tables.db
        self.tasks = tasks
        self.art = CardArt()
        self.painter = Painter()
        self.wire = Wire(client)
        self.notes = Notes(self.wire, tables, tasks)
        self.whispers = Whispers(self.notes, tables.now)
        self.buttons: dict[str, Handler] = {}
        """By verb. Each cog adds its own."""
        self._kit = Kit(self.wire, tables, tasks, self.art, self.painter)
        self._boards: dict[int, Board] = {}
        self._unshown: dict[int, list[Board]] = {}
        self._seen: dict[int, None] = {}
        tables.on_change = self._follow

    async def open(self) -> None:
        await self.db.open()
        await self.tables.load()
        places = await messages.load_boards(self.db)
        for table in self.tables.all():
            place, posting = places.get(table.id, (None, None))
            self._boards[table.channel_id] = Board(self._kit, table, place, posting)
        await self.notes.restore()

    async def close(self, *, connected: bool) -> None:
        if not self.tasks.closing:
            if connected:
                self.notes.hide_looks()
            await self.tasks.close(_SHUTDOWN_SECONDS)
        self.painter.close()
        await self.db.close()

    def board(self, channel_id: int) -> Board | None:
        return self._boards.get(channel_id)

    def catch_up(self, tables: list[Table]) -> None:
        """Redraws boards after an outage, one a second, so that starting up is no burst."""
        latest_first = sorted(tables, key=lambda table: -table.changed_at)
        for position, table in enumerate(latest_first):
            redraw = partial(self._show, table.channel_id)
            self.tasks.later(_FIRST_CATCH_UP_SECONDS + position, redraw)

    async def route(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        button = ButtonId.parse(data["custom_id"])
        await self._serve(interaction, button, self._press)

    async def command(
        self,
        interaction: discord.Interaction,
        handler: Callable[Concatenate[Tap, Arguments], Awaitable[None]],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        await self._serve(interaction, None, lambda tap: handler(tap, *args, **kwargs))

    def table(self, tap: Tap) -> Table:
        table = self.tables.at(tap.channel_id)
        if table is None:
            raise NoTable
        return table

    async def act(self, tap: Tap, action: Action) -> Change:
        def if_current(draft: Draft) -> None:
            _require_current(tap.button, draft.table)
            action(draft)

        return await self.tables.act(tap.channel_id, tap.actor, if_current)

    async def confirm(self, tap: Tap, words: str) -> None:
        """Says that something worked. A tap on the board is answered by the board itself."""
        if tap.source_id is None or tap.on_private_message:
            await self.notify(tap, say(words), CONFIRMATION_SECONDS)
        elif board := self.board(tap.channel_id):
            await board.refresh(tap)

    async def notify(self, tap: Tap, message: Message, seconds: float = READING_SECONDS) -> None:
        """A private message that takes the place of the person's previous one."""
        on_hand = tap.button is not None and tap.button.verb == MOVE
        await self.notes.show(tap, NOTICE, message, seconds, in_place=not on_hand)

    def hand_message(self, channel_id: int, user_id: int) -> Message | None:
        table = self.tables.at(channel_id)
        hand = private_layout.hand_of(table, user_id, self.art)
        return private_layout.hand(table, hand, self.art) if table and hand else None

    async def _serve(
        self, interaction: discord.Interaction, button: ButtonId | None, handler: Handler
    ) -> None:
        if interaction.id in self._seen:
            return
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED_INTERACTIONS:
            self._seen = dict.fromkeys(list(self._seen)[_REMEMBERED_INTERACTIONS // 2 :])
        if task := asyncio.current_task():
            self.tasks.watch(task)
        tap = Tap(interaction, button, self.wire, self.tasks, self.tables.now())

        async def handle(tap: Tap) -> None:
            if not tap.guild_id:
                raise Refusal("I deal in server channels only. Try `/golf start` in one.")
            if self.tasks.closing:
                raise Refusal("I'm shutting down. The game is saved; try again when I'm back.")
            await self._note_presence(tap)
            if button is None or not button.table_id:
                with suppress(StorageError):
                    await people.note_name(self.db, tap.guild_id, tap.actor.id, tap.actor.name)
            await handler(tap)

        await self._guarded(tap, handle)
        await self._guarded(tap, self._show_after)
        with suppress(*FAILURES):
            await tap.finish()
        self.whispers.heard_from(tap)
        await self._whisper(tap.channel_id)

    async def _whisper(self, channel_id: int) -> None:
        await self.whispers.deliver(channel_id)
        if self.tables.at(channel_id) is None:
            self.whispers.forget(channel_id)

    async def _guarded(self, tap: Tap, handler: Handler) -> None:
        try:
            await handler(tap)
            return
        except Refusal as refusal:
            table = self.tables.at(tap.channel_id)
            words = str(refusal)
            if table and table.play and "{" in words:
                words = BoardCast(table, self.art).fill(words)
        except StorageError as error:
            log.error("An action in channel %d was refused. %s", tap.channel_id, error)
            words = f"That didn't go through, and nothing changed. {error} Try again in a moment."
        except FAILURES as error:
            log.warning("An answer in channel %d failed (%s)", tap.channel_id, describe(error))
            if tap.is_answered:
                return
            words = "Discord dropped my answer. Check the board, and try again if need be."
        except Exception:
            error_id = secrets.token_hex(4)
            log.exception("Error %s in channel %d", error_id, tap.channel_id)
            words = (
                "Something broke on my side. Check the board and try again. If it keeps"
                f" happening, give whoever runs the bot this error id: `{error_id}`"
            )
        with suppress(*FAILURES):
            await self.notify(tap, say(words), REFUSAL_SECONDS)

    async def _note_presence(self, tap: Tap) -> None:
        table = self.tables.at(tap.channel_id)
        if table and is_unaccounted_for(table, tap.actor.id, self.tables.now()):
            with suppress(NoTable):
                change = await self.tables.act(tap.channel_id, tap.actor, lambda draft: None)
                tap.woke_the_table = table.phase is not change.after.phase

    async def _press(self, tap: Tap) -> None:
        button = tap.button
        if button is None or button.verb not in self.buttons:
            raise Refusal(OLD_BUTTON)
        if button.table_id:
            table, board = self.tables.at(tap.channel_id), self.board(tap.channel_id)
            if table is None or board is None:
                raise Refusal(
                    "That table has closed. `/golf start` or `/braindamage start` opens one."
                )
            _require_current(button._replace(game_number=0), table)
            if not tap.on_private_message and not board.owns(tap):
                raise Refusal(OLD_BUTTON)
        await self.buttons[button.verb](tap)

    def _follow(self, change: Change) -> None:
        table, channel_id = change.after, change.after.channel_id
        board = self._boards.get(channel_id)
        if board:
            board.follow(change)
        is_closed = table.phase is Phase.CLOSED
        if is_closed or not change.before or change.before.id != table.id:
            if board:
                self._unshown.setdefault(channel_id, []).append(self._boards.pop(channel_id))
            if not is_closed:
                self._boards[channel_id] = Board(self._kit, table)
        for notice in change.notices:
            told = notices.told(table.guild_id, notice, self.tables.now())
            message, save = private_layout.limit_notice(notice), partial(self._save_soon, told)
            whisper = Whisper(private_layout.WHISPER, message, READING_SECONDS, save)
            self.whispers.queue(channel_id, notice.user_id, whisper)
        if change.actor is None:
            self.tasks.spawn(self._show(channel_id))
        if table.nudged and not (change.before and change.before.nudged):
            self.tasks.spawn(self._nudge(table))

    def _save_soon(self, statement: Statement) -> None:
        async def save() -> None:
            with suppress(StorageError):
                await self.db.write([statement])

        self.tasks.spawn(save())

    async def _show_after(self, tap: Tap) -> None:
        await self._show(tap.channel_id, tap)
        board = self.board(tap.channel_id)
        if board and board.is_failing and (missing := tap.missing_permissions()):
            words = (
                f"I can't update the board without **{' and '.join(missing)}** here. Ask a"
                " moderator to grant that. Until then, `/table show` posts a fresh board."
            )
            await self.notes.show(tap, WARNING, say(words), REFUSAL_SECONDS)

    async def _show(self, channel_id: int, tap: Tap | None = None) -> None:
        self._tidy_notes(channel_id)
        for closed in self._unshown.pop(channel_id, ()):
            await closed.refresh(tap)
        if board := self.board(channel_id):
            await board.refresh(tap)
        if tap is None:
            await self._whisper(channel_id)

    async def _nudge(self, table: Table) -> None:
        if table.awaited is None:
            return
        user_id, board = table.awaited.id, self.board(table.channel_id)
        words = f"<@{user_id}>, it's your move."
        if deadline := table.deadline:
            words += f" Time's up <t:{deadline:.0f}:R>."
        if board and board.message_id:
            path = f"{table.guild_id}/{table.channel_id}/{board.message_id}"
            words += f" [Go to the board](<https://discord.com/channels/{path}>)"
        message = Message(content=words, ping=user_id)
        await self.notes.nudge(table, user_id, message, table.turn_seconds or TABLE_IDLE_SECONDS)
        # They may have moved while it was being sent.
        self._tidy_notes(table.channel_id)

    def _tidy_notes(self, channel_id: int) -> None:
        self.notes.tidy(channel_id, partial(self.hand_message, channel_id))


def _require_current(button: ButtonId | None, table: Table) -> None:
    game_number = table.play.number if table.play else 0
    if button and (
        button.table_id not in (0, table.id) or button.game_number not in (0, game_number)
    ):
        raise Refusal(OLD_BUTTON)

"""Keeps one table's one live board in its channel, up to date, whatever happens to the message."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import discord

from bot.games.pictures import Picture
from bot.storage.errors import StorageError
from bot.tables import actions, messages
from bot.tables.messages import BoardPlace
from bot.tables.model import Table
from bot.tables.service import Change, NoTable, Tables
from bot.tasks import Tasks
from cogs.ui import board_layout, wire
from cogs.ui.components import Message, Upload
from cogs.ui.emojis import CardArt
from cogs.ui.pictures import Painter
from cogs.ui.tap import Tap
from cogs.ui.wire import FAILURES, Wire, describe, error_code

log = logging.getLogger(__name__)

BURIED_AFTER_MESSAGES = 6
_LULL_SECONDS = 6
_SECONDS_BETWEEN_MOVES_DOWN = 15
_IN_USE_SECONDS = 10 * 60
_RETRY_SECONDS = (6, 20, 60, 300)
_TOKEN_SAVE_SECONDS = 5 * 60
_NEEDS_A_NEW_MESSAGE = (wire.UNKNOWN_MESSAGE, wire.TOO_MANY_OLD_EDITS, wire.THREAD_ARCHIVED)


@dataclass(frozen=True, slots=True)
class Kit:
    """What all boards share."""

    wire: Wire
    tables: Tables
    tasks: Tasks
    art: CardArt
    painter: Painter


class Board:
    """Edits run one at a time and draw the latest table, so a slow one is never overtaken."""

    def __init__(self, kit: Kit, table: Table, place: BoardPlace | None = None) -> None:
        self._kit = kit
        self._table = table
        self._place = self._saved_place = place
        self._drawn: Message | None = None
        self._picture: tuple[Picture, Upload | None] | None = None
        self._keepsake: Table | None = None
        self._previous_id = 0
        self._chatter = 0
        self._moved_at = 0.0
        self._can_attach = self._can_post = True
        self._busy = self._stale = self._wants_new_message = False
        self._failures = 0
        self._retry: asyncio.TimerHandle | None = None
        self._lull: asyncio.TimerHandle | None = None

    @property
    def message_id(self) -> int | None:
        return self._place.message_id if self._place else None

    @property
    def is_failing(self) -> bool:
        return self._failures > 0

    def follow(self, change: Change) -> None:
        before, after = change.before, change.after
        if after.id != self._table.id:
            after = replace(self._table, closed="A new table took its place.")
        elif before and board_layout.turns_page(before, after):
            self._keepsake = self._keepsake or before
        self._table = after

    def owns(self, tap: Tap) -> bool:
        """Whether the tap was on the live board. Any other board of this table is taken down."""
        tapped = tap.source_id or 0
        if tapped in (self.message_id, self._previous_id):
            return tapped == self.message_id
        if tapped < max(self.message_id or 0, self._previous_id):
            self._kit.tasks.spawn(self._discard(BoardPlace(tapped)))
            return False
        # It is newer than any on file: the bot was stopped between posting it and noting that.
        if not self._busy:
            if self._place:
                self._kit.tasks.spawn(self._discard(self._place))
            self._place, self._drawn, self._picture = BoardPlace(tapped), None, None
        return True

    def note_chat(self, message_id: int) -> None:
        if message_id > (self.message_id or message_id):
            self._chatter += 1
        in_use = self._kit.tables.now() - self._table.active_at < _IN_USE_SECONDS
        buried = self._chatter >= BURIED_AFTER_MESSAGES
        if buried and in_use and not self._lull and not self._table.match_over:
            wait = self._moved_at + _SECONDS_BETWEEN_MOVES_DOWN - self._kit.tables.now()
            self._lull = self._kit.tasks.later(max(_LULL_SECONDS, wait), self._after_lull)

    def lose_message(self) -> None:
        self._previous_id, self._place = self.message_id or self._previous_id, None

    async def bring_down(self, tap: Tap) -> None:
        self._wants_new_message = True
        await self.refresh(tap)

    async def refresh(self, tap: Tap | None = None) -> None:
        """Answers the tap with the board where it can, since that call is free of global limits."""
        if tap:
            self._can_attach, self._can_post = tap.can_attach, not tap.missing_permissions()
        elif self._retry:
            return
        self._stale = True
        if self._busy:
            with suppress(*FAILURES):
                await self._answer_on_board(tap, None)
            return
        self._busy = True
        try:
            while self._stale:
                self._stale = False
                await self._draw(tap)
                await self._add_picture()
                tap = None
            self._failures = 0
        except FAILURES as error:
            await self._failed(error)
        finally:
            self._busy = False

    async def _after_lull(self) -> None:
        self._lull = None
        await self.refresh()

    async def _after_failure(self) -> None:
        self._retry = None
        await self.refresh()

    def _render(self, table: Table, *, retired: bool = False) -> Message:
        shown = self._picture[1] if self._picture else None
        kit = self._kit
        return board_layout.render(table, kit.art, kit.tables.now(), shown, retired=retired)

    async def _draw(self, tap: Tap | None) -> None:
        if self._retry:
            self._retry.cancel()
            self._retry = None
        # A restart or an outage moves the deadline without any change being made.
        live = self._kit.tables.at(self._table.channel_id)
        self._table = live if live and live.id == self._table.id else self._table
        if self._keepsake and self._place:
            with suppress(*FAILURES):
                await self._edit(self._render(self._keepsake, retired=True), tap)
            await self._post(tap, keep_old=True)
        elif self._table.closed:
            if self._place:
                await self._edit(self._render(self._table), tap)
        elif self._place is None or self._wants_new_message:
            await self._post(tap)
        else:
            await self._update(tap)

    async def _update(self, tap: Tap | None) -> None:
        message = self._render(self._table)
        rested = self._kit.tables.now() - self._moved_at >= _SECONDS_BETWEEN_MOVES_DOWN - 0.01
        buried = self._chatter >= BURIED_AFTER_MESSAGES and rested and self._can_post
        try:
            if message != self._drawn:
                await self._edit(message, tap)
        except discord.HTTPException as error:
            if error.code not in _NEEDS_A_NEW_MESSAGE:
                raise
            buried = True
        if buried:
            await self._post(tap)

    async def _answer_on_board(self, tap: Tap | None, message: Message | None) -> bool:
        place = self._place
        if not (tap and place and tap.source_id == place.message_id and await tap.update(message)):
            return False
        if self._place and self._place.message_id == place.message_id:
            self._place = place = BoardPlace(place.message_id, tap.token, tap.token_expires_at)
            saved = self._saved_place
            if not saved or place.token_expires_at - saved.token_expires_at > _TOKEN_SAVE_SECONDS:
                self._saved_place = place
                self._kit.tables.db.write_eventually(messages.save_board(self._table.id, place))
        return True

    async def _edit(self, message: Message, tap: Tap | None = None) -> None:
        self._drawn = None
        answered = False
        with suppress(*FAILURES):
            answered = await self._answer_on_board(tap, message)
        if not answered and not await self._edit_by_token(message) and self._place:
            channel_id = self._table.channel_id
            await self._kit.wire.edit_in_channel(channel_id, self._place.message_id, message)
        self._drawn = message

    async def _edit_by_token(self, message: Message) -> bool:
        place = self._place
        if not place or not (token := self._live_token(place)):
            return False
        try:
            target = place.message_id if place.is_followup else None
            await self._kit.wire.edit(token, target, message)
        except discord.HTTPException as error:
            if error.code not in (wire.UNKNOWN_WEBHOOK, wire.INVALID_TOKEN):
                raise
            if self._place is place:
                self._place = BoardPlace(place.message_id)
            return False
        return True

    def _live_token(self, place: BoardPlace) -> str | None:
        return place.token if place.token_expires_at > self._kit.tables.now() else None

    async def _post(self, tap: Tap | None, *, keep_old: bool = False) -> None:
        with suppress(*FAILURES):
            await self._answer_on_board(tap, None)
        old = self._place
        if keep_old:
            # The old message now shows a finished page, whether or not the new one can be posted.
            self._previous_id, self._place, self._keepsake = self.message_id or 0, None, None
        message = board_layout.render(self._table, self._kit.art, self._kit.tables.now())
        place = await self._send(message, tap, old if keep_old else None)
        self._previous_id = self.message_id or self._previous_id
        self._place = self._saved_place = place
        self._drawn, self._picture, self._chatter = message, None, 0
        self._wants_new_message, self._keepsake = False, None
        if self._failures:
            # A repeated nonce returns the earlier attempt's message, with its older content.
            self._drawn, self._stale = None, True
        with suppress(StorageError):
            await self._kit.tables.db.write([messages.save_board(self._table.id, place)])
        if old and not keep_old:
            self._moved_at = self._kit.tables.now()
            await self._discard(old)

    async def _send(
        self, message: Message, tap: Tap | None, after: BoardPlace | None
    ) -> BoardPlace:
        if tap and not tap.is_answered:
            sent = await tap.public(message)
            return BoardPlace(
                sent.message_id or 0, tap.token, tap.token_expires_at, sent.is_followup
            )
        if after and (token := self._live_token(after)):
            with suppress(*FAILURES):
                made = await self._kit.wire.follow_up(token, message, private=False)
                return BoardPlace(made, token, after.token_expires_at, is_followup=True)
        nonce = f"b{self.message_id or self._previous_id or self._table.id}"
        return BoardPlace(await self._kit.wire.post(self._table.channel_id, message, nonce))

    async def _discard(self, place: BoardPlace) -> None:
        if token := self._live_token(place):
            with suppress(*FAILURES):
                await self._kit.wire.delete(token, place.message_id if place.is_followup else None)
                return
        # If this fails too, a tap on the old board is refused and tries again.
        with suppress(*FAILURES):
            await self._kit.wire.delete_in_channel(self._table.channel_id, place.message_id)

    async def _add_picture(self) -> None:
        table = self._table
        if self._keepsake or not self._place or not self._can_attach:
            return
        picture = board_layout.picture(table)
        if picture is None or (self._picture and self._picture[0] == picture):
            return
        upload = await self._kit.painter.paint(picture)
        self._picture = picture, upload._replace(data=b"")
        message = self._render(table)
        try:
            await self._edit(replace(message, uploads=(upload,), keeps_uploads=False))
            self._drawn = message
        except FAILURES as error:
            # The board has the same facts in text, so the picture is not worth another try.
            log.info("No picture in channel %d (%s)", table.channel_id, describe(error))
            self._picture = picture, None

    async def _failed(self, error: Exception) -> None:
        channel_id = self._table.channel_id
        log.warning("The board in channel %d is out of date (%s)", channel_id, describe(error))
        if self._table.closed and error_code(error) in (
            wire.UNKNOWN_CHANNEL,
            *_NEEDS_A_NEW_MESSAGE,
        ):
            return
        if error_code(error) == wire.UNKNOWN_CHANNEL:
            self._place = None
            with suppress(NoTable, StorageError):
                close = partial(actions.close, why="The channel was deleted.")
                await self._kit.tables.act(channel_id, None, close)
            return
        if self._picture and self._picture[1] and error_code(error) == wire.INVALID_BODY:
            self._picture = self._picture[0], None
        self._failures += 1
        # Each refusal counts toward Discord's ban on invalid requests, so tries get ever rarer.
        wait = _RETRY_SECONDS[min(self._failures, len(_RETRY_SECONDS)) - 1]
        if self._failures <= len(_RETRY_SECONDS):
            self._retry = self._kit.tasks.later(wait, self._after_failure)
        else:
            self._retry = self._kit.tasks.later(wait, self._stop_waiting)

    async def _stop_waiting(self) -> None:
        """Gives up retrying. The table's next change tries again."""
        self._retry = None

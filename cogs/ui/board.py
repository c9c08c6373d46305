"""Keeps one table's one live board in its channel, up to date, whatever happens to the message."""

import asyncio
import logging
import math
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import discord

from bot.games.pictures import Picture
from bot.storage.errors import StorageError
from bot.tables import actions, messages
from bot.tables.messages import BoardPlace, Posting
from bot.tables.model import Phase, Table
from bot.tables.service import Change, NoTable, Tables
from bot.tasks import Tasks
from cogs.ui import board_layout, wire
from cogs.ui.components import Message, Upload
from cogs.ui.emojis import CardArt
from cogs.ui.pictures import Painter
from cogs.ui.tap import Tap
from cogs.ui.wire import FAILURES, Wire, describe, error_code, is_refusal, unless_refused

log = logging.getLogger(__name__)

BURIED_AFTER_MESSAGES = 6
_LULL_SECONDS = 6
_SECONDS_BETWEEN_MOVES_DOWN = 15
_IN_USE_SECONDS = 10 * 60
# When something keeps deleting the board. It is forgiven once a board has stood for the longest.
_REPOST_SECONDS = (0, 0, 5, 15, 60, 300)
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
    """Draws run one at a time and show the latest table, so a slow one is never overtaken."""

    def __init__(
        self,
        kit: Kit,
        table: Table,
        place: BoardPlace | None = None,
        posting: Posting | None = None,
    ) -> None:
        self._kit = kit
        self._table = table
        self._place = self._saved_place = place
        self._posting = posting
        self._drawn: Message | None = None
        self._picture: tuple[Picture, Upload | None] | None = None
        self._keepsakes: list[Table] = []
        """Results that are to stay in the channel, oldest first."""
        self._leftovers: list[tuple[BoardPlace, Message | None]] = []
        """Earlier boards still to be taken down, each with the keepsake it becomes, if any."""
        self._newest_id = self.message_id or 0
        self._keepsake_id = self._chatter = self._retries = 0
        self._moved_at = self._posted_at = self._repost_at = -math.inf
        self._losses = 0
        self._can_attach = True
        self._summoned = self._draw_is_queued = False
        self._drawing = asyncio.Lock()
        self._retry: asyncio.TimerHandle | None = None
        self._lull: asyncio.TimerHandle | None = None

    @property
    def message_id(self) -> int | None:
        return self._place.message_id if self._place else None

    @property
    def is_failing(self) -> bool:
        return self._retry is not None

    @property
    def _keepsake(self) -> Table | None:
        return self._keepsakes[0] if self._keepsakes else None

    def follow(self, change: Change) -> None:
        before, after = change.before, change.after
        if after.id != self._table.id:
            after = replace(self._table, closed="A new table took its place.")
        elif before and board_layout.turns_page(before, after):
            self._keepsakes.append(before)
        self._table = after

    def owns(self, tap: Tap) -> bool:
        """Whether the tap was on the live board. Any other board of this table is taken down."""
        tapped = tap.source_id or 0
        if tapped in (self.message_id, self._keepsake_id):
            return tapped == self.message_id
        if tapped <= self._newest_id:
            self._leftovers.append((BoardPlace(tapped), None))
            return False
        # It is newer than any on file: Discord's reply was lost, or a backup was restored.
        if not self._drawing.locked():
            self._move_to(BoardPlace(tapped), self._keepsake)
        return True

    def note_chat(self, message_id: int) -> None:
        if message_id > (self.message_id or message_id):
            self._chatter += 1
        if self._chatter >= BURIED_AFTER_MESSAGES and (wait := self._rest_left()) < math.inf:
            self._refresh_in(max(_LULL_SECONDS, wait))

    def lose_message(self) -> None:
        now = time.monotonic()
        self._losses = self._losses + 1 if now - self._posted_at < _REPOST_SECONDS[-1] else 0
        self._repost_at = now + _REPOST_SECONDS[min(self._losses, len(_REPOST_SECONDS) - 1)]
        self._place = None

    def _rest_left(self) -> float:
        """Until a buried board may move. One that nobody is tapping moves rarely, or not at all."""
        table, rest = self._table, math.inf
        if (
            table.phase is not Phase.OVER
            and self._kit.tables.now() - table.active_at < _IN_USE_SECONDS
        ):
            rest = _SECONDS_BETWEEN_MOVES_DOWN
        elif table.phase is Phase.PLAYING:
            rest = _IN_USE_SECONDS
        return rest - min(time.monotonic() - self._moved_at, _IN_USE_SECONDS)

    def _refresh_in(self, seconds: float) -> None:
        if self._lull:
            return
        self._lull = self._kit.tasks.later(seconds, self._after_lull)

    async def lose_channel(self) -> None:
        self.lose_message()
        with suppress(NoTable, StorageError):
            close = partial(actions.close, why="The channel was deleted.")
            await self._kit.tables.act(self._table.channel_id, None, close)

    async def bring_down(self, tap: Tap) -> None:
        self._summoned = True
        await self.refresh(tap)

    async def refresh(self, tap: Tap | None = None) -> None:
        """Answers the tap with the board where it can, since that call is free of global limits."""
        if tap:
            self._can_attach = tap.can_attach
        # A tap that is to carry a new board waits its turn. Others need not.
        if self._drawing.locked() and not (tap and (self._keepsake or self._summoned)):
            await self._answer_on_board(tap, None)
            if self._draw_is_queued:
                return
        self._draw_is_queued = True
        async with self._drawing:
            self._draw_is_queued = False
            if self._retry and (tap is None or (tap.is_answered and tap.missing_permissions())):
                return
            try:
                await self._draw(tap)
                await self._clear_up()
                await self._add_picture()
            except FAILURES as error:
                await self._failed(error)
            else:
                if self._retry:
                    self._retry.cancel()
                self._retry, self._retries = None, 0

    async def _after_lull(self) -> None:
        self._lull = None
        await self.refresh()

    async def _after_failure(self) -> None:
        self._retry, self._retries = None, self._retries + 1
        await self.refresh()

    def _render(self, table: Table, *, retired: bool = False) -> Message:
        shown = self._picture[1] if self._picture else None
        kit = self._kit
        return board_layout.render(table, kit.art, kit.tables.now(), shown, retired=retired)

    def _wants_a_new_message(self) -> bool:
        buried = self._chatter >= BURIED_AFTER_MESSAGES and self._rest_left() <= 0.01
        return bool(self._posting or self._keepsake or self._summoned or buried)

    async def _draw(self, tap: Tap | None) -> None:
        # A restart or an outage moves the deadline without any change being made.
        live = self._kit.tables.at(self._table.channel_id)
        self._table = live if live and live.id == self._table.id else self._table
        is_open = self._table.phase is not Phase.CLOSED
        if not self._place and not tap and (wait := self._repost_at - time.monotonic()) > 0.01:
            self._refresh_in(wait)
            return
        # Where the bot may not post, play goes on in the old message.
        with unless_refused():
            if self._place and is_open and self._wants_a_new_message():
                await self._post(tap)
            while self._place and self._keepsakes:
                await self._post(None)
        if not await self._update(tap) and is_open:
            await self._post(tap)
            await self._update(None)

    async def _update(self, tap: Tap | None) -> bool:
        """False if there is no message, or it cannot be edited any more."""
        try:
            if self._place and (message := self._render(self._table)) != self._drawn:
                self._drawn = None
                if not await self._answer_on_board(tap, message) and self._place:
                    await self._edit(self._place, message)
                self._drawn = message
        except FAILURES as error:
            # discord.py drops the code of a long 429, which on an edit is TOO_MANY_OLD_EDITS.
            if isinstance(error, discord.RateLimited) or error_code(error) in _NEEDS_A_NEW_MESSAGE:
                return False
            raise
        return self._place is not None

    async def _answer_on_board(self, tap: Tap | None, message: Message | None) -> bool:
        try:
            if not (tap and tap.source_id == self.message_id and await tap.update(message)):
                return False
        except FAILURES:
            return False
        if tap.source_id and tap.source_id == self.message_id:
            self._place = place = BoardPlace(tap.source_id, tap.token, tap.token_expires_at)
            saved = self._saved_place
            fresher = place.token_expires_at - saved.token_expires_at if saved else 0
            if fresher > _TOKEN_SAVE_SECONDS and not self._posting:
                self._saved_place = place
                self._kit.tables.db.write_eventually(messages.save_board(self._table.id, place))
        return True

    async def _edit(self, place: BoardPlace, message: Message | None) -> None:
        """With no message, deletes. By token while that lasts, and then through the channel."""
        calls, channel_id = self._kit.wire, self._table.channel_id
        if place.token and place.token_expires_at > self._kit.tables.now():
            try:
                token = place.token
                await (calls.edit(token, None, message) if message else calls.delete(token, None))
                return
            except discord.HTTPException as error:
                if error.code not in (wire.UNKNOWN_WEBHOOK, wire.INVALID_TOKEN):
                    raise
                if self._place is place:
                    self._place = BoardPlace(place.message_id)
        if message:
            await calls.edit_in_channel(channel_id, place.message_id, message)
        else:
            await calls.delete_in_channel(channel_id, place.message_id)

    async def _post(self, tap: Tap | None) -> None:
        """The attempt goes on file first, so that neither a lost reply nor a kill makes a twin."""
        keepsake, is_repeat = self._keepsake, self._posting is not None
        message = board_layout.render(self._table, self._kit.art, self._kit.tables.now())
        # An answer quotes the tapped message, which looks wrong if that is about to be deleted.
        if is_repeat or not (tap and tap.is_waiting and (keepsake or tap.source_id is None)):
            await self._answer_on_board(tap, None)
            tap = None
        if self._posting is None:
            self._posting = Posting(secrets.token_hex(8), tap.token if tap else None)
            await self._save()
        try:
            place = await self._send(message, self._posting, tap)
        except FAILURES as error:
            if is_refusal(error):
                self._posting, self._keepsakes, self._summoned, self._chatter = None, [], False, 0
            raise
        self._move_to(place, keepsake)
        # A repeat may have found the first attempt's message, with its older content.
        self._drawn = None if is_repeat else message

    async def _send(self, message: Message, posting: Posting, tap: Tap | None) -> BoardPlace:
        with unless_refused():
            if tap and (made := await tap.reply(message)):
                return BoardPlace(made, tap.token, tap.token_expires_at)
            if posting.token and not tap:
                made = await self._kit.wire.public_original(posting.token)
                if made and made != self.message_id:
                    return BoardPlace(made)
        return BoardPlace(await self._kit.wire.post(self._table.channel_id, message, posting.nonce))

    def _move_to(self, place: BoardPlace, keepsake: Table | None) -> None:
        if self._place and keepsake:
            self._leftovers.append((self._place, self._render(keepsake, retired=True)))
            self._keepsake_id = self._place.message_id
        elif self._place:
            self._leftovers.append((self._place, None))
            self._moved_at = time.monotonic()
        if keepsake and self._keepsake is keepsake:
            del self._keepsakes[0]
        self._posted_at = time.monotonic()
        self._place, self._newest_id = place, place.message_id
        self._posting = self._saved_place = self._drawn = self._picture = None
        self._summoned, self._chatter = False, 0

    async def _clear_up(self) -> None:
        """The new place is saved last: until then, a restart takes the old board down again."""
        while self._leftovers:
            place, keepsake = self._leftovers[0]
            with unless_refused():
                await self._edit(place, keepsake)
                keepsake = None
            if keepsake:
                # Better gone than left with live buttons.
                self._leftovers[0], self._keepsake_id = (place, None), 0
            else:
                del self._leftovers[0]
        if self._place and not self._saved_place:
            await self._save()

    async def _save(self) -> None:
        self._saved_place = self._place
        with suppress(StorageError):
            statement = messages.save_board(self._table.id, self._place, self._posting)
            await self._kit.tables.db.write([statement])

    async def _add_picture(self) -> None:
        table = self._table
        if self._keepsake or not self._place or not self._can_attach:
            return
        picture = board_layout.picture(table)
        if picture is None or (self._picture and self._picture[0] == picture):
            return
        upload = await self._kit.painter.paint(picture)
        self._picture, self._drawn = (picture, upload._replace(data=b"")), None
        message = self._render(table)
        try:
            if place := self._place:
                await self._edit(place, replace(message, uploads=(upload,), keeps_uploads=False))
                self._drawn = message
        except FAILURES as error:
            # The board has the same facts in text, so the picture is not worth another try.
            log.info("No picture in channel %d (%s)", table.channel_id, describe(error))
            self._picture = picture, None

    async def _failed(self, error: Exception) -> None:
        channel_id = self._table.channel_id
        log.warning("The board in channel %d is out of date (%s)", channel_id, describe(error))
        if self._picture and error_code(error) == wire.INVALID_BODY:
            self._picture = self._picture[0], None
        if self._table.phase is Phase.CLOSED and (
            is_refusal(error) or self._retries >= len(_RETRY_SECONDS)
        ):
            return
        if error_code(error) == wire.UNKNOWN_CHANNEL:
            await self.lose_channel()
        elif not self._retry:
            # Each refusal counts toward Discord's ban on invalid requests, so tries get rarer.
            wait = _RETRY_SECONDS[min(self._retries, len(_RETRY_SECONDS) - 1)]
            self._retry = self._kit.tasks.later(wait, self._after_failure)

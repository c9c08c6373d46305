"""Keeps one table's one live board in its channel, up to date, whatever happens to the message."""

import asyncio
import logging
import math
import random
import time
from contextlib import suppress
from functools import partial

import discord

from bot.storage.errors import StorageError
from bot.tables.alarms import Hold
from bot.tables.changes import actions
from bot.tables.model import Phase, Table
from bot.tables.play import WHO_DRINKS_SECONDS
from bot.tables.service import Change, NoTable
from bot.tasks import Reminder
from cogs.delivery import wire
from cogs.delivery.budget import Need
from cogs.delivery.content import Content
from cogs.delivery.crowding import Crowding
from cogs.delivery.messages import Place, Posting
from cogs.delivery.placement import Placement
from cogs.delivery.private.slots import Slots
from cogs.delivery.services import Services
from cogs.delivery.tap import Tap
from cogs.delivery.wire import FAILURES, describe, error_code, is_refusal, unless_refused
from cogs.screens.components import digest

log = logging.getLogger(__name__)

_LULL_SECONDS = 6
_RUSH_SECONDS = 1
_DUE_SECONDS = 0.01
_UNSEEN_SECONDS = 5
_AFTER_A_REFUSAL_SECONDS = (6, 20, 60, 300)
_MOST_RETRIES_WHEN_CLOSED = 60
_NEEDS_A_NEW_MESSAGE = (wire.UNKNOWN_MESSAGE, wire.TOO_MANY_OLD_EDITS, wire.THREAD_ARCHIVED)


class Board:
    """Draws run one at a time and show the latest table, so a slow one is never overtaken."""

    def __init__(
        self,
        services: Services,
        table: Table,
        slots: Slots,
        place: Place | None = None,
        posting: Posting | None = None,
    ) -> None:
        self._services = services
        self._slots = slots
        self._what = Content(services, table)
        self._where = Placement(services, table, place, posting)
        self._crowding = Crowding()
        self._drawing = asyncio.Lock()
        self._drawn: int | None = None
        self._draw_is_queued = False
        self._retries = 0
        self._is_holding_clocks = False
        self._retry: asyncio.TimerHandle | None = None
        self._again = Reminder(services.tasks, self, Board.refresh)
        self._refreshed_at = -math.inf
        self._after_the_rush = Reminder(services.tasks, self, Board.refresh)
        self._unseen = Reminder(services.tasks, self, Board._hold_clocks)

    @property
    def message_id(self) -> int | None:
        return self._where.message_id

    @property
    def is_failing(self) -> bool:
        return self._retry is not None

    @property
    def latest_token(self) -> Place | None:
        return self._where.latest_token

    @property
    def may_show_who_drinks(self) -> bool:
        return bool(self._what.drinks_on_show())

    async def take_token(self, tap: Tap, *, redraw: bool = False) -> None:
        """A board without a token is edited under the global limit, so it takes the tap's."""
        if tap.source_id == self.message_id and not self._where.has_token:
            if redraw:
                await self.refresh(tap)
            await self._where.answer(tap, None)

    async def share_an_edit(self, tap: Tap) -> None:
        """For taps that come in a rush: one a second is answered with the board, at no cost."""
        is_free = tap.source_id == self.message_id and not tap.wants_private_answer
        if is_free and time.monotonic() >= self._refreshed_at + _RUSH_SECONDS:
            return
        tap.leaves_the_board = True
        self._after_the_rush.within(_RUSH_SECONDS)
        if is_free:
            await self.take_token(tap)

    def follow(self, change: Change) -> None:
        self._what.follow(change)
        self._unseen.within(_UNSEEN_SECONDS)

    def owns(self, tap: Tap) -> bool:
        """Whether the tap was on the live board. Any other board of this table is taken down."""
        tapped = tap.source_id or 0
        if not self._where.is_unknown_and_newer(tapped):
            return tapped == self.message_id
        # Discord's reply was lost, or a backup was restored.
        if not self._drawing.locked():
            self._move_to(Place(tapped), self._what.keepsake)
        return True

    def on_chat(self, message_id: int) -> None:
        if message_id > (self.message_id or message_id):
            self._crowding.on_chat()
        if (wait := self._seconds_to_move_down()) < math.inf:
            self._again.within(max(_LULL_SECONDS, wait))

    def lose_message(self) -> None:
        self._crowding.on_loss()
        self._where.place = None

    async def lose_channel(self) -> None:
        self.lose_message()
        with suppress(NoTable, StorageError):
            close = partial(actions.close, why="channel deleted")
            await self._services.tables.act(self._what.table.channel_id, None, close)

    async def bring_down(self, tap: Tap) -> None:
        self._crowding.summoned = True
        await self.refresh(tap)

    async def redraw(self) -> None:
        """For when it may not be what was last sent."""
        self._drawn = None
        await self.refresh()

    async def refresh(self, tap: Tap | None = None) -> None:
        """Answers the tap with the board where it can, since that call is free of global limits."""
        self._refreshed_at = time.monotonic()
        self._after_the_rush.cancel()
        if tap:
            self._what.can_attach = tap.can_attach
        # A tap that is to carry a new board waits its turn. Others need not.
        carries_board = tap and (self._what.keepsake or self._crowding.summoned)
        if self._drawing.locked() and not carries_board:
            await self._where.answer(tap, None)
            if self._draw_is_queued:
                return
        self._draw_is_queued = True
        async with self._drawing:
            self._draw_is_queued = False
            if self._retry and (tap is None or (tap.is_answered and tap.missing_permissions())):
                self._unseen.cancel()
                return
            self._unseen.within(_UNSEEN_SECONDS)
            try:
                await self._draw(tap)
                self._unseen.cancel()
                await self._where.clear_up()
                await self._add_picture()
            except FAILURES as error:
                await self._failed(error)
            else:
                if self._retry:
                    self._retry.cancel()
                self._retry, self._retries = None, 0
                self._release_clocks()

    async def _hold_clocks(self) -> None:
        """Nobody may run out of time behind a board that does not show it."""
        self._is_holding_clocks = not self._what.table.closed
        if self._is_holding_clocks:
            self._services.tables.stop_clocks([self._what.table], Hold.BOARD)

    def _release_clocks(self) -> None:
        was_holding, self._is_holding_clocks = self._is_holding_clocks, False
        if was_holding and self._services.tables.start_clocks([self._what.table], Hold.BOARD):
            self._again.within(0)

    def _seconds_to_move_down(self) -> float:
        return self._crowding.seconds_to_move_down(self._what.table, self._services.tables.now())

    async def _after_failure(self) -> None:
        self._retry, self._retries = None, self._retries + 1
        await self.refresh()

    def _wants_a_new_message(self) -> bool:
        asked_for = self._where.posting or self._what.keepsake or self._crowding.summoned
        if asked_for:
            return True
        if (wait := self._seconds_to_move_down()) > _DUE_SECONDS:
            if wait < math.inf:
                self._again.within(wait)
            return False
        if self._is_busy() and not self._crowding.is_far_up:
            return False  # It would be edited again before any tap could lend it a token.
        return self._can_afford(Need.MOVING_A_BOARD, or_again_in=_LULL_SECONDS)

    def _is_busy(self) -> bool:
        """Whether the next change will come from a timer or a private message."""
        table = self._what.table
        if table.phase is not Phase.PLAYING:
            return table.phase is Phase.COUNTING
        if table.in_a_round:
            return not table.thinking
        return all(self._slots.shows_hand(table.channel_id, each.id) for each in table.thinking)

    def _can_afford(self, need: Need, *, or_again_in: float) -> bool:
        """It never waits, since a tap may be waiting for this board."""
        if not (is_allowed := self._services.wire.budget.allows(need)):
            self._again.within(or_again_in * (0.5 + random.random()))
        return is_allowed

    async def _draw(self, tap: Tap | None) -> None:
        what, where = self._what, self._where
        what.catch_up()
        is_open = what.table.phase is not Phase.CLOSED
        if is_open and (drinks := what.drinks_on_show()):
            self._again.within(min(drinks) + WHO_DRINKS_SECONDS - self._services.tables.now() + 1)
        if not (where.place or tap) and (wait := self._crowding.seconds_to_repost()) > _DUE_SECONDS:
            self._again.within(wait)
            return
        # Where the bot may not post, play goes on in the old message.
        with unless_refused():
            if where.place and is_open and self._wants_a_new_message():
                await self._post(tap)
            while where.place and what.keepsakes:
                await self._post(None)
        if not await self._update(tap) and is_open:
            await self._post(tap)
            await self._update(None)

    async def _update(self, tap: Tap | None) -> bool:
        """False if there is no message, or it cannot be edited any more."""
        try:
            if self._where.place and (live := self._what.live(unless=self._drawn)):
                self._drawn, (message, drawn) = None, live
                if not await self._where.answer(tap, message):
                    if not self._may_edit():
                        return True
                    await self._where.edit(message)
                self._drawn = drawn
        except FAILURES as error:
            # discord.py drops the code of a long 429, which on an edit is TOO_MANY_OLD_EDITS.
            if isinstance(error, discord.RateLimited) or error_code(error) in _NEEDS_A_NEW_MESSAGE:
                return False
            raise
        return self._where.place is not None

    def _may_edit(self) -> bool:
        return self._where.has_token or self._can_afford(Need.REDRAWING, or_again_in=1)

    async def _post(self, tap: Tap | None) -> None:
        keepsake, is_repeat = self._what.keepsake, self._where.posting is not None
        message = self._what.render(self._what.table, None)  # A new message has no picture yet.
        # An answer quotes the tapped message, which looks wrong if that is about to be deleted.
        if is_repeat or not (tap and tap.is_waiting and (keepsake or tap.source_id is None)):
            await self._where.answer(tap, None)
            tap = None
        try:
            place = await self._where.post(message, tap)
        except FAILURES as error:
            if is_refusal(error):
                self._what.keepsakes.clear()
                self._crowding.settle()
            raise
        self._move_to(place, keepsake)
        # A repeat may have found the first attempt's message, with its older content.
        self._drawn = None if is_repeat else digest(message)

    def _move_to(self, place: Place, keepsake: Table | None) -> None:
        self._crowding.on_post(moved_down=bool(self._where.place and not keepsake))
        self._where.move_to(place, self._what.turn_page(keepsake))
        self._drawn = None

    async def _add_picture(self) -> None:
        is_drawn = self._where.place and (self._drawn or self._may_edit())
        if not (is_drawn and (message := await self._what.with_new_picture())):
            return
        self._drawn = None
        try:
            reply = await self._where.edit(message)
        except FAILURES as error:
            log.info("No picture in channel %d (%s)", self._what.table.channel_id, describe(error))
            return
        if reply and (attached := wire.attachment_id(reply)):
            self._drawn = digest(self._what.on_attached(message, attached))

    async def _failed(self, error: Exception) -> None:
        table = self._what.table
        log.warning(
            "The board in channel %d is out of date (%s)", table.channel_id, describe(error)
        )
        if isinstance(error, TimeoutError):
            self._services.tasks.later(wire.LATE_LANDING_SECONDS, self.redraw)
        if error_code(error) == wire.INVALID_BODY:
            self._what.attached = None  # The board then has the same facts in text.
        # A refusal may last for ever, and the table must still be able to close by itself.
        self._unseen.cancel()
        if is_refusal(error):
            self._release_clocks()
        else:
            await self._hold_clocks()
        is_hopeless = is_refusal(error) or self._retries >= _MOST_RETRIES_WHEN_CLOSED
        if table.phase is Phase.CLOSED and is_hopeless:
            return
        if error_code(error) == wire.UNKNOWN_CHANNEL:
            await self.lose_channel()
        elif not self._retry:
            wait = wire.retry_seconds(error, self._retries + 1)
            if is_refusal(error):
                # Each counts toward Discord's ban on invalid requests, so tries get rarer.
                wait = _AFTER_A_REFUSAL_SECONDS[: self._retries + 1][-1]
            self._retry = self._services.tasks.later(wait, self._after_failure)

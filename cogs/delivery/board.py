"""Keeps one table's one live board in its channel, up to date, whatever happens to the message."""

import logging
import math
import random
import time
from contextlib import suppress
from functools import partial

from bot.storage.errors import StorageError
from bot.tables.changes import actions
from bot.tables.model import Phase, Table
from bot.tables.service import Change, NoTable
from cogs.delivery import failures
from cogs.delivery.budget import Need
from cogs.delivery.clock_hold import ClockHold
from cogs.delivery.content import Content
from cogs.delivery.crowding import Crowding
from cogs.delivery.failures import FAILURES, describe, error_code, is_refusal
from cogs.delivery.messages import Place, StoredBoard, drop_temporary
from cogs.delivery.placement import Placement
from cogs.delivery.plain_data import picture_id
from cogs.delivery.private.slots import Slots
from cogs.delivery.reconciler import AT_ONCE, Again, Reconciler
from cogs.delivery.services import Services
from cogs.delivery.tap import Tap
from cogs.screens.components import Message, digest

log = logging.getLogger(__name__)

RUSH_SECONDS = 1
_LULL_SECONDS = 6
_DUE_SECONDS = 0.01
_MOST_RETRIES_WHEN_CLOSED = 60
_BEYOND_EDITING = (failures.UNKNOWN_MESSAGE, failures.TOO_MANY_OLD_EDITS, failures.THREAD_ARCHIVED)


class Board(Reconciler):
    """Each draw shows the latest table, so a slow one is never overtaken by an older one."""

    def __init__(self, services: Services, table: Table, slots: Slots, stored: StoredBoard) -> None:
        super().__init__(services.tasks, f"The board in channel {table.channel_id}")
        self._services = services
        self._slots = slots
        self._what = Content(services, table)
        self._where = Placement(services, table, stored)
        self._crowding = Crowding()
        self._clocks = ClockHold(services, table)
        self._drawn: int | None = None
        """The digest of what Discord shows. None while that is in doubt."""
        self._looked_at = -math.inf
        self._is_beyond_editing = False
        self._is_given_up = False

    @property
    def message_id(self) -> int | None:
        return self._where.message_id

    @property
    def has_token(self) -> bool:
        return self._where.has_token

    @property
    def may_show_who_drinks(self) -> bool:
        return bool(self._what.drinks_on_show())

    @property
    def was_just_drawn(self) -> bool:
        return time.monotonic() < self._looked_at + RUSH_SECONDS

    def follow(self, change: Change) -> None:
        self._what.follow(change)
        self._clocks.expect_a_draw()

    def heed(self, tap: Tap) -> None:
        """Each tap says what the bot may do in the channel."""
        self._what.can_attach = tap.can_attach

    def summon(self) -> None:
        self._crowding.summoned = True

    def learn_from(self, tapped_id: int) -> None:
        """A tap shows that a board of this table exists. Only the newest may stay."""
        if tapped_id == self.message_id:
            return
        if not self._where.is_newer_than_known(tapped_id):
            self._where.take_down(tapped_id)
        elif not self.lock.locked():  # Or it is the one that is being posted just now.
            self._move_to(Place(tapped_id), self._what.keepsake)

    def is_live(self, message_id: int) -> bool:
        return message_id == self.message_id or self._where.is_newer_than_known(message_id)

    def hear_chat(self, message_id: int) -> None:
        if message_id > (self.message_id or message_id):
            self._crowding.on_chat()
        if (wait := self._seconds_to_move_down()) < math.inf:
            self.wake_in(max(_LULL_SECONDS, wait))

    def hear_echo(self, nonce: str, message_id: int) -> None:
        self._where.hear_echo(nonce, message_id)

    def lose_message(self) -> None:
        self._crowding.on_loss()
        self._where.place = None

    async def lose_channel(self) -> None:
        self.lose_message()
        with suppress(NoTable, StorageError):
            close = partial(actions.close, why="channel deleted")
            await self._services.tables.act(self._what.table.channel_id, None, close)

    async def acknowledge(self, tap: Tap) -> None:
        """Answers a tap on the board without changing it. Its token then reaches the board."""
        with suppress(*FAILURES):
            await self._where.answer(tap, None)

    async def answer(self, tap: Tap) -> None:
        """Answers with the board where it can. What that leaves undone is left to the steps."""
        self._looked_at = time.monotonic()
        if self.lock.locked() and not self._rides_in(tap):
            await self.acknowledge(tap)
            return
        async with self.lock:
            self._what.take_latest_table()
            with suppress(*FAILURES):
                if self._rides_in(tap):
                    await self._post(tap)
                else:
                    await self._update(tap)

    async def step(self) -> Again | None:
        what = self._what
        what.take_latest_table()
        self._looked_at = time.monotonic()
        if self._is_given_up or (what.table.closed and not self._is_editable):
            return None
        if (seconds_to_post := self._seconds_to_post()) <= _DUE_SECONDS:
            return await self._post_through_the_channel()
        if self._is_editable and (live := what.live(unless=self._drawn)):
            return await self._edit(*live)
        if what.table.closed and self.message_id:  # It is drawn as closed, and so may stay.
            self._services.tables.db.write_soon(drop_temporary(self.message_id))
        # Even with no board: if another app keeps deleting it, the table must be able to close.
        if self._clocks.release():
            return AT_ONCE
        if self._is_editable and (pictured := await what.with_new_picture()):
            await self._add_picture(pictured)
            return AT_ONCE
        wait = min(seconds_to_post, what.seconds_until_it_changes())
        return Again(wait) if wait < math.inf else None

    async def on_failure(self, error: Exception) -> None:
        if error_code(error) == failures.INVALID_BODY:
            self._what.attached = None  # The board then has the same facts in text.
        if is_refusal(error):
            self._clocks.release()  # It may last for ever, and the table must be able to close.
        elif self._drawn is None or not self._is_editable:
            await self._clocks.hold()
        if self._what.table.closed:
            self._is_given_up = is_refusal(error) or self.failures > _MOST_RETRIES_WHEN_CLOSED
        elif error_code(error) == failures.UNKNOWN_CHANNEL:
            await self.lose_channel()

    def distrust(self) -> None:
        self._drawn = None

    @property
    def _is_editable(self) -> bool:
        return self._where.place is not None and not self._is_beyond_editing

    def _rides_in(self, tap: Tap) -> bool:
        """Whether a new board is to be that tap's own answer."""
        if self._what.table.closed or self._where.posting or not tap.is_waiting:
            return False
        if tap.source_id is None:
            return self._crowding.summoned or not self._is_editable
        # An answer quotes the tapped message, which looks wrong unless that message stays.
        return self._what.keepsake is not None and tap.on_public_message

    def _seconds_to_post(self) -> float:
        """Infinite while the board is fine where it is."""
        crowding = self._crowding
        if self._what.table.closed:
            return math.inf
        if not self._is_editable:
            return 0 if crowding.summoned else crowding.seconds_to_repost()
        if self._where.posting or self._what.keepsake or crowding.summoned:
            return crowding.seconds_to_retry()
        if (wait := self._seconds_to_move_down()) > _DUE_SECONDS:
            return wait
        if self._is_busy() and not crowding.is_far_up:
            return math.inf  # It would be edited again before any tap could lend it a token.
        if not self._services.channels.budget.allows(Need.MOVING_A_BOARD):
            return _about(_LULL_SECONDS)
        return crowding.seconds_to_retry()

    def _seconds_to_move_down(self) -> float:
        return self._crowding.seconds_to_move_down(self._what.table, self._services.tables.now())

    def _is_busy(self) -> bool:
        """Whether the next change will come from a timer or a private message."""
        table = self._what.table
        if table.phase is not Phase.PLAYING:
            return table.phase is Phase.COUNTING
        shows_hand = partial(self._slots.shows_hand, table.channel_id)
        return len(table.thinking) <= 1 and all(shows_hand(each.id) for each in table.thinking)

    async def _update(self, tap: Tap) -> None:
        if tap.source_id != self.message_id:
            return
        message, drawn = self._what.live(unless=self._drawn) or (None, self._drawn)
        self._drawn = None
        if await self._where.answer(tap, message) or message is None:
            self._drawn = drawn

    async def _edit(self, message: Message, drawn: int) -> Again:
        assert self._where.place
        if not (self._where.has_token or self._services.channels.budget.allows(Need.REDRAWING)):
            return Again(_about(RUSH_SECONDS))
        self._drawn = None
        self._clocks.expect_a_draw()
        try:
            await self._where.edit(self._where.place, message)
        except FAILURES as error:
            if error_code(error) not in _BEYOND_EDITING:
                raise
            self._is_beyond_editing = True
        else:
            self._drawn = drawn
        return AT_ONCE

    async def _post_through_the_channel(self) -> Again:
        """Where it cannot be posted, play goes on in the old message."""
        try:
            await self._post(None)
        except FAILURES as error:
            if not self._is_editable:
                self._is_beyond_editing = False  # The next try looks at the old message again.
                raise
            log.info("%s stays where it is (%s)", self._subject, describe(error))
            self._crowding.on_failed_post(error)
        return AT_ONCE

    async def _post(self, tap: Tap | None) -> None:
        keepsake, is_repeat = self._what.keepsake, self._where.posting is not None
        message = self._what.render(self._what.table, None)  # A new message has no picture yet.
        try:
            place = await self._where.post(message, tap)
        except FAILURES as error:
            if is_refusal(error):
                self._what.keepsakes.clear()
                self._crowding.start_afresh()
            raise
        self._move_to(place, keepsake)
        # A repeat may have found the first attempt's message, with its older content.
        self._drawn = None if is_repeat else digest(message)

    def _move_to(self, place: Place, keepsake: Table | None) -> None:
        self._crowding.on_post(moved_down=bool(self._where.place and not keepsake))
        self._where.move_to(place, self._what.turn_page(keepsake))
        self._drawn, self._is_beyond_editing = None, False

    async def _add_picture(self, message: Message) -> None:
        """Without it the board has the same facts in text, so it is tried only once."""
        if self._where.place is None:
            return
        self._drawn = None
        try:
            attached = picture_id(await self._where.edit(self._where.place, message))
        except FAILURES as error:
            log.info("No picture in channel %d (%s)", self._what.table.channel_id, describe(error))
            self.allow_for_a_late_landing(error)
            return
        if attached:
            self._drawn = digest(self._what.on_attached(message, attached))


def _about(seconds: float) -> float:
    """So that boards which were put off together do not all come back together."""
    return seconds * (0.5 + random.random())

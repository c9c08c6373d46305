"""Makes one person's screen equal what is wanted, one call at a time, asking again after each."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.drinks import limits
from bot.games.display import stacked
from bot.languages import speaking
from bot.storage.errors import StorageError
from bot.tables.changes import inbox
from bot.tables.model import Notice, Table
from bot.tables.play import OwedLook
from bot.tables.service import NoTable
from bot.tasks import Reminder
from cogs.delivery.private.screen import Screen, Shown
from cogs.delivery.private.wanted import Asked, Owed, Page, Reply, Wanted, seconds_to_read, wanted
from cogs.delivery.services import Services
from cogs.delivery.tap import Tap
from cogs.delivery.wire import (
    FAILURES,
    LATE_LANDING_SECONDS,
    TOKEN_SECONDS,
    Busy,
    describe,
    retry_seconds,
)
from cogs.screens import private_layout
from cogs.screens.components import Message, digest

log = logging.getLogger(__name__)

# Discord does not say when a message is dismissed, so news goes only into one that is this fresh.
_IN_USE_SECONDS = 60


class Slot:
    def __init__(
        self, services: Services, screen: Screen, on_idle: Callable[[Screen], None]
    ) -> None:
        self._services, self._tables = services, services.tables
        self._channel_id, self._user_id = screen.channel_id, screen.user_id
        self._on_idle = on_idle
        self.screen = screen
        self.asked = Asked()
        self._taps_in_hand = 0
        self._ends: dict[Owed, float] = {}
        self._latest: tuple[str, float] | None = None
        """The token of their latest tap, through which to follow up, and when it runs out."""
        self._wants_new = False
        self._hand: tuple[Table | None, Message | None] = None, None
        self._calling = asyncio.Lock()
        self._failures = 0
        self._again = Reminder(services.tasks, self, Slot.settle)

    @property
    def hand(self) -> Message | None:
        table = self._tables.at(self._channel_id)
        if table is not self._hand[0]:
            self._hand = table, private_layout.turn_panel(table, self._user_id, self._services.art)
        return self._hand[1]

    def shows_hand_below(self, message_id: int) -> bool:
        """Then it is in view with that message, and an edit can stand in for a new one."""
        shown = self.screen.shown
        return bool(self.asked.hand and shown and (shown.id or 0) > message_id and self.hand)

    def wanted(self) -> Wanted:
        table, art = self._tables.at(self._channel_id), self._services.art
        if self._services.tasks.closing:
            self._end(OwedLook)
        hand = self.hand if self.asked.hand else None
        self.asked.hand = hand is not None
        return wanted(table, self._user_id, hand, self.asked, self._ends, art, time.monotonic())

    def move_on(self) -> None:
        """They have done with all that they have seen. Their hand, if any, is what remains."""
        self._end(OwedLook, Notice)
        self.asked = Asked(hand=True)

    def say(self, words: str, seconds: float, if_overtaken: str) -> None:
        self._end(Notice)
        self.asked = Asked(hand=True)
        self.add_words(words, seconds, if_overtaken)

    def add_words(self, words: str, seconds: float, if_overtaken: str = "") -> None:
        words = stacked(self.asked.reply.words if self.asked.reply else "", words)
        until = time.monotonic() + seconds
        self.asked.reply = Reply(words, until, self._round(), if_overtaken or words)

    def _round(self) -> int | None:
        table = self._tables.at(self._channel_id)
        return table.play.step if table and table.play and table.in_a_round else None

    def show(
        self,
        message: Message,
        seconds: float,
        holds: Callable[[Table | None], bool],
        *,
        above_hand: bool,
    ) -> None:
        self.move_on()
        self.asked.page = Page(message, now := time.monotonic(), now + seconds, holds, above_hand)

    async def answer(self, tap: Tap) -> None:
        async with self._calling:
            if (reply := self.asked.reply) and reply.step not in (None, self._round()):
                self.asked.reply = reply._replace(words=reply.if_overtaken, step=self._round())
            want, self._wants_new = self.wanted(), not tap.is_open
            try:
                await self.screen.answer(tap, want.message, has_look=_has_look(want))
            finally:
                self._mark_delivered(want)

    def attend(self) -> None:
        """Until `finish`, no message is made but the tap's own answer."""
        self._taps_in_hand += 1
        self.asked.reply = None

    def finish(self, tap: Tap) -> None:
        self._taps_in_hand -= 1
        # Before it is answered, a follow-up could take the answer's place.
        if tap.is_answered:
            self._latest = tap.token, tap.token_expires_at

    def wake(self) -> None:
        table = self._tables.at(self._channel_id)
        if self.screen.shown or (table and table.owed_to(self._user_id)):
            self._services.tasks.spawn(self.settle())

    async def settle(self) -> None:
        async with self._calling:
            try:
                while await self._step(want := self.wanted()):
                    self._failures = 0
            except FAILURES as error:
                log.info(
                    "A private message in %d must wait (%s)", self._channel_id, describe(error)
                )
                self._failures += 1
                if isinstance(error, TimeoutError):
                    self._services.tasks.later(LATE_LANDING_SECONDS, self._send_again)
                self._again.within(retry_seconds(error, self._failures))
                return
            if self._ends:
                await self._clear_what_was_read()
        shown, now = self.screen.shown, self._tables.now()
        self._hand = None, None  # Or each idle slot would keep a table of its own alive.
        if shown:
            until = min([want.until, *[self._ends.get(owed, math.inf) for owed in want.owed]])
            self._again.within(min(until - time.monotonic(), shown.expires_at - now))
        elif self._latest and now < self._latest[1]:
            self._again.within(self._latest[1] - now)
        elif not self._taps_in_hand:
            self._on_idle(self.screen)

    async def _step(self, want: Wanted) -> bool:
        """False when no difference is left that a call could close."""
        screen, shown, message = self.screen, self.screen.shown, want.message
        if not (shown or message or screen.litter):
            return False
        now = self._tables.now()
        self._mark_delivered(want)
        can_follow_up = self._latest and now < self._latest[1] and not self._taps_in_hand
        if shown and shown.id is None:
            await screen.identify(shown)
        elif shown and (message is None or now >= shown.expires_at):
            screen.discard()
        elif message and can_follow_up and (not shown or self._is_outgrown(shown, want, now)):
            await self._follow_up(message, has_look=_has_look(want))
        elif shown and message and shown.digest != digest(message):
            if shown.has_files or message.uploads:
                screen.discard()
            elif not await screen.edit(shown, message):
                self._give_up(shown)
            self._mark_delivered(want)
        elif screen.litter:
            await screen.sweep()
        else:
            return False
        return True

    def _end(self, *kinds: type) -> None:
        for owed in self._ends:
            if isinstance(owed, kinds):
                self._ends[owed] = -math.inf

    def _give_up(self, refused: Shown) -> None:
        """They dismissed it, or Discord will not have it. Only what is unseen is tried again."""
        self._end(OwedLook, Notice)
        if not self._taps_in_hand:  # Or a newer tap would lose its answer.
            self.asked = Asked()
        if self._latest and self._latest[0] == refused.token:
            self._latest = None

    def _is_outgrown(self, shown: Shown, want: Wanted, now: float) -> bool:
        is_stale = shown.expires_at - now < TOKEN_SECONDS - _IN_USE_SECONDS
        is_news = any(owed not in self._ends for owed in want.owed)
        return self._wants_new or (is_stale and is_news and not shown.is_follow_up)

    async def _follow_up(self, message: Message, *, has_look: bool) -> None:
        """After a failure that may have landed, nothing more is sent until they tap again."""
        assert self._latest
        latest, self._latest, self._wants_new = self._latest, None, False
        table = self._tables.at(self._channel_id)
        try:
            with speaking(table.language_of(self._user_id) if table else ""):
                await self.screen.follow_up(*latest, message, has_look=has_look)
        except Busy:
            self._latest = self._latest or latest
            raise
        self._latest = self._latest or latest

    def _mark_delivered(self, want: Wanted) -> None:
        shown, page = self.screen.shown, self.asked.page
        if not (shown and want.message and (want.owed or want.message.uploads)):
            return
        if shown.digest != digest(want.message):
            return
        if page and page.message.uploads:
            self.asked.page = page._replace(message=page.message._replace(uploads=()))
        for owed in (each for each in want.owed if each not in self._ends):
            self._ends[owed] = time.monotonic() + seconds_to_read(owed)
            if isinstance(owed, Notice):
                for told in limits.told_of_limit(
                    self.screen.guild_id, self._user_id, owed.what, self._tables.now()
                ):
                    self._tables.db.write_soon(told)

    async def _clear_what_was_read(self) -> None:
        """Only now that it is off the screen: until then a restart must know to hide it."""
        if read := {owed for owed, end in self._ends.items() if end <= time.monotonic()}:
            with suppress(StorageError):
                with suppress(NoTable):
                    await self._tables.act(self._channel_id, None, partial(inbox.clear, seen=read))
                self._ends = {owed: end for owed, end in self._ends.items() if owed not in read}

    async def _send_again(self) -> None:
        async with self._calling:
            if self.screen.shown and not self.screen.shown.has_files:
                self.screen.shown.digest = None
        await self.settle()


def _has_look(want: Wanted) -> bool:
    return any(isinstance(owed, OwedLook) for owed in want.owed)

"""Makes one person's screen equal what is wanted, one call at a time, asking again after each."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import aiohttp
import discord

from bot.drinks import limits, tips
from bot.games.display import Tip, stacked
from bot.languages import speaking
from bot.storage.errors import StorageError
from bot.tables.changes import inbox
from bot.tables.model import Notice, Phase, Table
from bot.tables.play import OwedLook
from bot.tables.service import NoTable
from cogs.delivery.answers import Page, Words
from cogs.delivery.failures import FAILURES
from cogs.delivery.private.learners import Learner
from cogs.delivery.private.screen import Screen, Shown
from cogs.delivery.private.wanted import (
    Asked,
    OpenPage,
    Owed,
    Reply,
    Wanted,
    seconds_to_read,
    turn_of,
    wanted,
)
from cogs.delivery.reconciler import AT_ONCE, Again, Reconciler
from cogs.delivery.services import Services
from cogs.delivery.tap import Tap
from cogs.delivery.tokens import TOKEN_SECONDS, Token
from cogs.screens import private_layout
from cogs.screens.components import Message, digest

# Discord does not say when a message is dismissed, so news goes only into one that is this fresh.
_IN_USE_SECONDS = 60
_SOONEST_SECONDS = 0.001


class Slot(Reconciler):
    def __init__(
        self, services: Services, screen: Screen, on_idle: Callable[[Screen], None]
    ) -> None:
        super().__init__(services.tasks, f"A private message in channel {screen.channel_id}")
        self._services, self._tables = services, services.tables
        self._channel_id, self._user_id = screen.channel_id, screen.user_id
        self._on_idle = on_idle
        self.screen = screen
        self.learner: Learner | None = None
        """Known from their first tap on."""
        self.tapped_at = -math.inf
        self._asked = Asked()
        self._taps_in_hand = 0
        self._ends: dict[Owed, float] = {}
        """When each thing that has been delivered has been on screen for long enough."""
        self._latest: Token | None = None
        """Of their latest tap, through which to follow up."""
        self._wants_new = False
        self._drawn_hand: tuple[Table | None, Message | None] = None, None

    @property
    def hand(self) -> Message | None:
        """It is drawn once for each change of the table."""
        table = self._table
        if table is not self._drawn_hand[0]:
            panel = private_layout.turn_panel(table, self._user_id, self._services.art)
            self._drawn_hand = table, panel
        return self._drawn_hand[1]

    def shows_hand(self, below: int = 0) -> bool:
        """Below a message, it is in view with that one, and an edit can stand in for a new one."""
        shown = self.screen.shown
        return self._asked.hand and shown is not None and (shown.id or 0) > below

    def has_delivered(self, owed: Owed) -> bool:
        return owed in self._ends

    def wanted(self) -> Wanted:
        hand = self.hand if self._asked.hand else None
        art, now = self._services.art, time.monotonic()
        tip = self._tip()
        return wanted(self._table, self._user_id, hand, tip, self._asked, self._ends, art, now)

    def move_on(self, *, shows_hand: bool = True) -> None:
        """They have done with all that they have seen. Their hand, if any, is what remains."""
        self._end(OwedLook, Notice)
        self._asked = Asked(hand=shows_hand)

    def say(self, words: Words) -> None:
        self._end(Notice)
        self._asked = Asked(reply=Reply(words, time.monotonic(), turn_of(self._table)), hand=True)

    def add_words(self, words: Words) -> None:
        earlier = self._asked.reply.words.text if self._asked.reply else ""
        both = replace(words, text=stacked(earlier, words.text))
        self._asked.reply = Reply(both, time.monotonic(), turn_of(self._table))
        self.wake()

    def show(self, page: Page) -> None:
        self.move_on()
        self._asked.page = OpenPage(page, time.monotonic())
        self.screen.is_nameless |= page.is_nameless

    def attend(self) -> None:
        """Until `finish`, no message is made but the tap's own answer."""
        self._taps_in_hand += 1
        self.tapped_at = time.monotonic()
        self._asked.reply = None

    async def answer(self, tap: Tap) -> None:
        """If it fails, the steps find the difference."""
        async with self.lock:
            if (reply := self._asked.reply) and reply.is_overtaken(self._table):
                instead = Words(reply.words.if_overtaken, reply.words.seconds)
                self._asked.reply = reply._replace(words=instead)
            want, self._wants_new = self.wanted(), not tap.is_open
            with suppress(*FAILURES):
                await self.screen.answer(tap, want.message, has_look=_has_look(want))
            self._mark_delivered(want)

    def finish(self, tap: Tap) -> None:
        self._taps_in_hand -= 1
        # Before it is answered, a follow-up could take the answer's place.
        if tap.is_answered:
            self._latest = tap.token
        self.retry_now()

    def follow(self) -> None:
        """After somebody else's change."""
        table = self._table
        if self.screen.shown or (table and table.owed_to(self._user_id)) or self._tip():
            self.wake()

    async def step(self) -> Again | None:
        if self._services.tasks.closing:
            self._end(OwedLook)
        if self._asked.hand and self.hand is None:
            self._asked.hand = False  # The next one is opened when they ask for it.
        want = self.wanted()
        self._mark_delivered(want)
        if await self._close_a_difference(want):
            return AT_ONCE
        await self._clear_what_was_read()
        self._drawn_hand = None, None  # Or each idle slot would keep a table of its own alive.
        return self._when_to_look_again(want)

    def distrust(self) -> None:
        if self.screen.shown and not self.screen.shown.has_files:
            self.screen.shown.digest = None

    @property
    def _table(self) -> Table | None:
        return self._tables.at(self._channel_id)

    def _tip(self) -> Tip | None:
        """One that is about a hidden card waits until they have opened it."""
        table = self._table
        tip = self.learner.tip_at(table) if self.learner else None
        if tip and not self._asked.hand:
            held = private_layout.hand_of(table, self._user_id, self._services.art)
            return None if held and held.secret else tip
        return tip

    def _token_to_follow_up(self) -> Token | None:
        token = self._latest
        return token if token and self._tables.now() < token.expires_at else None

    async def _close_a_difference(self, want: Wanted) -> bool:
        """False when none is left that a call could close."""
        screen, shown, message = self.screen, self.screen.shown, want.message
        token = None if self._taps_in_hand else self._token_to_follow_up()
        if shown and shown.id is None:
            await screen.identify(shown)
        elif shown and (message is None or self._tables.now() >= shown.token.expires_at):
            screen.discard()
        elif message and token and (not shown or self._is_outgrown(shown, want)):
            await self._follow_up(token, message)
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

    def _when_to_look_again(self, want: Wanted) -> Again | None:
        now = self._tables.now()
        if shown := self.screen.shown:
            until = min([want.until, *(self._ends.get(owed, math.inf) for owed in want.owed)])
            wait = min(until - time.monotonic(), shown.token.expires_at - now)
            return Again(max(wait, _SOONEST_SECONDS))
        if token := self._token_to_follow_up():
            return Again(token.expires_at - now)
        if not self._taps_in_hand:
            self._on_idle(self.screen)
        return None

    def _end(self, *kinds: type) -> None:
        for owed in self._ends:
            if isinstance(owed, kinds):
                self._ends[owed] = -math.inf

    def _give_up(self, refused: Shown) -> None:
        """They dismissed it, or Discord will not have it. Only what is unseen is tried again."""
        self._end(OwedLook, Notice)
        if self.learner:
            self.learner.has_dismissed()
        if not self._taps_in_hand:  # Or a newer tap would lose its answer.
            self._asked = Asked()
        if self._latest == refused.token:
            self._latest = None

    def _is_outgrown(self, shown: Shown, want: Wanted) -> bool:
        age = TOKEN_SECONDS - (shown.token.expires_at - self._tables.now())
        is_news = any(owed not in self._ends for owed in want.owed)
        return self._wants_new or (age > _IN_USE_SECONDS and is_news and not shown.is_follow_up)

    async def _follow_up(self, token: Token, message: Message) -> None:
        """After a failure that may have landed, nothing more is sent until they tap again."""
        self._latest, self._wants_new, table = None, False, self._table
        in_play = table is not None and table.phase in Phase.UNDER_WAY
        try:
            with speaking(table.language_of(self._user_id) if table else ""):
                may_hold_cards = in_play and not message.content
                await self.screen.follow_up(token, message, may_hold_cards=may_hold_cards)
        except (discord.RateLimited, aiohttp.ClientConnectorError):
            self._latest = self._latest or token
            raise
        self._latest = self._latest or token

    def _mark_delivered(self, want: Wanted) -> None:
        shown, opened = self.screen.shown, self._asked.page
        if not (shown and want.message and (want.owed or want.tip or want.message.uploads)):
            return
        if shown.digest != digest(want.message):
            return
        if want.tip and self.learner and want.tip.key not in self.learner.had:
            self.learner.has_seen(want.tip, self._table)
            who = self.screen.guild_id, self._user_id
            self._tables.db.write_soon(tips.note(*who, want.tip.key, self._tables.now()))
        if opened and opened.page.message.uploads:  # Its files need not be kept any longer.
            sent = replace(opened.page, message=opened.page.message._replace(uploads=()))
            self._asked.page = opened._replace(page=sent)
        for owed in (each for each in want.owed if each not in self._ends):
            self._ends[owed] = time.monotonic() + seconds_to_read(owed)
            if isinstance(owed, Notice):
                who = self.screen.guild_id, self._user_id
                for told in limits.told_of_limit(*who, owed.what, self._tables.now()):
                    self._tables.db.write_soon(told)

    async def _clear_what_was_read(self) -> None:
        """Only now that it is off the screen: until then a restart must know to hide it."""
        if read := {owed for owed, end in self._ends.items() if end <= time.monotonic()}:
            with suppress(StorageError):
                with suppress(NoTable):
                    await self._tables.act(self._channel_id, None, partial(inbox.clear, seen=read))
                self._ends = {owed: end for owed, end in self._ends.items() if owed not in read}


def _has_look(want: Wanted) -> bool:
    return any(isinstance(owed, OwedLook) for owed in want.owed)

"""Messages that tidy themselves away.

A person has at most one private message in a channel, and one nudge. A new private message takes
the place of the last, and one that covered their hand gives way to it again.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from bot.storage.errors import StorageError
from bot.tables.model import Table
from bot.tables.service import Tables
from bot.tasks import Tasks
from cogs.delivery import messages
from cogs.delivery.messages import TemporaryMessage
from cogs.delivery.note_kinds import HAND, LOOK, NOTICE, NUDGE, is_outdated
from cogs.delivery.tap import Sent, Tap
from cogs.delivery.wire import (
    FAILURES,
    TOKEN_SECONDS,
    UNKNOWN_MESSAGE,
    Wire,
    describe,
    error_code,
    is_refusal,
    unless_refused,
)
from cogs.screens.components import Message
from cogs.screens.private_layout import with_remark

log = logging.getLogger(__name__)

READING_SECONDS = 10 * 60

_RETRY_SECONDS = (6, 20, 60, 180, 480)
_SPARE_TOKEN_SECONDS = 60
_RESTORED_PER_SECOND = 10
_GLANCE_SECONDS = 10


@dataclass(slots=True)
class _Note:
    stored: TemporaryMessage
    shown_id: int | None = None
    content: Message | None = None
    hand: Message | None = None
    """The hand that its content was made from."""
    reachable_until: float = 0
    shown_at: float = field(default_factory=lambda: time.monotonic())
    timer: asyncio.TimerHandle | None = None
    editing: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def key(self) -> tuple[int, bool]:
        return self.stored.user_id, self.stored.kind == NUDGE

    def was_tapped(self, tap: Tap) -> bool:
        """A restart loses its id. A peek is not guessed at, since that one must be deleted."""
        if self.shown_id is None:
            return tap.on_private_message and not self.stored.kind.startswith(LOOK)
        return self.shown_id == tap.source_id


class Notes:
    def __init__(self, wire: Wire, tables: Tables, tasks: Tasks) -> None:
        self._wire = wire
        self._tables = tables
        self._tasks = tasks
        self._by_channel: dict[int, dict[tuple[int, bool], _Note]] = {}
        self.hand_for: Callable[[int, int], Message | None] = lambda channel_id, user_id: None
        self.on_free: Callable[[int], object] = lambda channel_id: None
        """Told the channel in which someone's private message has run out."""

    async def restore(self) -> None:
        now, overdue = self._tables.now(), 0
        for stored in await messages.load_temporary(self._tables.db):
            if not self._tables.shards.serves(stored.guild_id):
                continue
            wait = stored.remove_at - now
            if (
                stored.token
                and stored.kind != NUDGE
                and -wait > TOKEN_SECONDS + _SPARE_TOKEN_SECONDS
            ):
                self._tables.db.write_eventually(messages.drop_temporary(stored))
                continue
            if wait <= 0:
                wait, overdue = overdue / _RESTORED_PER_SECOND, overdue + 1
            self._track(_Note(stored), wait)

    def kind_shown(self, channel_id: int, user_id: int) -> str | None:
        note = self._find(channel_id, user_id)
        return note.stored.kind if note else None

    def is_fresh(self, channel_id: int, user_id: int) -> bool:
        """Whether the person has had too little time to read their private message."""
        note = self._find(channel_id, user_id)
        return note is not None and time.monotonic() - note.shown_at < _GLANCE_SECONDS

    def is_showing(self, tap: Tap, kind: str) -> bool:
        return self.kind_shown(tap.channel_id, tap.actor.id) == kind

    async def show(
        self, tap: Tap, kind: str, message: Message, seconds: float, *, in_place: bool = False
    ) -> None:
        """Raises if Discord refuses it. `in_place` reuses the private message that was tapped."""
        hand = self.hand_for(tap.channel_id, tap.actor.id) if kind == HAND else None
        in_place = in_place and tap.on_private_message and tap.is_waiting
        earlier = self._find(tap.channel_id, tap.actor.id)
        reused = earlier if earlier and in_place and earlier.was_tapped(tap) else None
        if reused and kind == HAND == reused.stored.kind and await tap.update(message):
            reused.content, reused.hand = message, hand
            return
        if reused:
            # Or it might be tidied away while it is taking on its new content.
            self._untrack(reused)
        note = _Note(self._entry(tap, kind, seconds), None, message, hand, tap.token_expires_at)
        try:
            await self._send(tap, note, message, in_place=in_place)
        except FAILURES:
            if reused:
                self._track(reused, reused.stored.remove_at - self._tables.now())
            raise
        if reused and note.shown_id == tap.source_id:
            self._unsave(reused)
        elif reused:
            self._remove_soon(reused)
        self._track(note, seconds)

    async def dismiss(self, tap: Tap, kind: str) -> None:
        """Removes the private message that was tapped, or turns it back into their hand."""
        if tap.on_private_message and (hand := self.hand_for(tap.channel_id, tap.actor.id)):
            await self.show(tap, HAND, hand, TOKEN_SECONDS, in_place=True)
            return
        note = self._find(tap.channel_id, tap.actor.id)
        if note and note.shown_id not in (None, tap.source_id):
            note = None
        if tap.on_private_message and await tap.update(None):
            if note is None or not note.was_tapped(tap):
                note = _Note(self._entry(tap, NOTICE, 0))
            # The tap's own token is the freshest way to reach it.
            note.stored = note.stored._replace(token=tap.token, message_id=None)
        if note:
            self._remove_soon(note)

    async def add_remark(self, tap: Tap, words: str) -> bool:
        """Above the private answer to this tap, if there is one."""
        note = self._find(tap.channel_id, tap.actor.id) if tap.has_private_answer else None
        if note is None or note.content is None or not note.content.components:
            return False
        note.content = with_remark(note.content, words)
        await self._edit(note)
        return True

    async def nudge(
        self, table: Table, user_id: int, message: Message, seconds: float, token: str | None = None
    ) -> None:
        """As a follow-up to the token, if that works, since the global limit does not count it."""
        try:
            posted = None
            if token:
                with unless_refused():
                    posted = await self._wire.follow_up(token, message, private=False)
            if posted is None:
                token = None
                posted = await self._wire.post(table.channel_id, message, secrets.token_hex(8))
        except FAILURES as error:
            log.info("No nudge in channel %d (%s)", table.channel_id, describe(error))
            return
        place = (table.guild_id, table.channel_id, user_id)
        remove_at = self._tables.now() + seconds
        note = _Note(TemporaryMessage(posted, *place, NUDGE, token, posted, remove_at), posted)
        await self._save(note)
        self._track(note, seconds)

    async def follow_up(self, entry: TemporaryMessage, message: Message, seconds: float) -> None:
        """A private message through an interaction that was answered long ago."""
        assert entry.token
        sent = await self._wire.follow_up(entry.token, message, private=True)
        remove_at = self._tables.now() + seconds
        note = _Note(entry._replace(id=sent, message_id=sent, remove_at=remove_at), sent, message)
        await self._save(note)
        self._track(note, seconds)

    def tidy(self, channel_id: int, hand_for: Callable[[int], Message | None]) -> None:
        """Brings a channel's private messages and its nudge into line with the table."""
        table = self._tables.at(channel_id)
        for note in list(self._by_channel.get(channel_id, {}).values()):
            if is_outdated(note.stored, table):
                self._retire(note)
            elif note.stored.kind == HAND and (hand := hand_for(note.stored.user_id)) is None:
                self._remove_soon(note)
            elif note.stored.kind == HAND and hand != note.hand:
                note.content = note.hand = hand
                self._tasks.spawn(self._edit(note))

    def hide_looks(self) -> None:
        """For shutdown: if the bot stays down until their tokens die, nothing can hide them."""
        for notes in list(self._by_channel.values()):
            for note in list(notes.values()):
                if note.stored.kind.startswith(LOOK):
                    self._remove_soon(note)

    def _find(self, channel_id: int, user_id: int) -> _Note | None:
        return self._by_channel.get(channel_id, {}).get((user_id, False))

    async def _send(self, tap: Tap, note: _Note, message: Message, *, in_place: bool) -> None:
        # Saved first, so that no crash can leave a card on screen with nobody to hide it.
        # Not so a follow-up: until it has an id, its entry points at the first answer.
        is_first_answer = not tap.is_answered
        if is_first_answer:
            await self._save(note)
        try:
            is_updated = in_place and await _update_if_there(tap, message)
            sent = Sent(tap.source_id) if is_updated else await tap.private(message)
        except FAILURES as error:
            if is_refusal(error) or not is_first_answer:
                self._unsave(note)
            else:
                # It may have arrived all the same.
                wait = note.stored.remove_at - self._tables.now()
                self._tasks.later(wait, lambda: self._delete(note))
            raise
        note.shown_id = sent.message_id
        if sent.is_followup:
            note.stored = note.stored._replace(message_id=sent.message_id)
            await self._save(note)

    def _entry(self, tap: Tap, kind: str, seconds: float) -> TemporaryMessage:
        place = (tap.guild_id, tap.channel_id, tap.actor.id)
        remove_at = self._tables.now() + seconds
        return TemporaryMessage(tap.interaction.id, *place, kind, tap.token, None, remove_at)

    async def _save(self, note: _Note) -> None:
        if note.stored.kind != NOTICE:
            # The timer in memory still works if this fails.
            with suppress(StorageError):
                await self._tables.db.write([messages.save_temporary(note.stored)])

    def _unsave(self, note: _Note) -> None:
        if note.stored.kind != NOTICE:
            self._tables.db.write_eventually(messages.drop_temporary(note.stored))

    def _track(self, note: _Note, seconds: float) -> None:
        earlier = self._by_channel.get(note.stored.channel_id, {}).get(note.key)
        if earlier and note.shown_id and earlier.shown_id == note.shown_id:
            self._untrack(earlier)
            self._unsave(earlier)
        elif earlier:
            self._remove_soon(earlier)
        self._by_channel.setdefault(note.stored.channel_id, {})[note.key] = note
        note.timer = self._tasks.later(seconds, lambda: self._expire(note))
        if self._tasks.closing:
            self.hide_looks()

    def _untrack(self, note: _Note) -> None:
        if note.timer:
            note.timer.cancel()
        notes = self._by_channel.get(note.stored.channel_id, {})
        if notes.get(note.key) is note:
            del notes[note.key]
            if not notes:
                del self._by_channel[note.stored.channel_id]

    async def _expire(self, note: _Note) -> None:
        self._retire(note)
        self.on_free(note.stored.channel_id)

    def _retire(self, note: _Note) -> None:
        stored, life = note.stored, note.reachable_until - self._tables.now()
        # Discord cannot turn a message with a file into one made of components.
        may_turn = stored.kind != HAND and note.content and note.content.components and life > 0
        hand = self.hand_for(stored.channel_id, stored.user_id) if may_turn else None
        if hand is None:
            self._remove_soon(note)
            return
        self._untrack(note)
        note.stored = stored._replace(kind=HAND, remove_at=note.reachable_until)
        note.content = note.hand = hand
        self._track(note, life)
        self._tasks.spawn(self._turn_into_hand(note))

    async def _turn_into_hand(self, note: _Note) -> None:
        """Saved last: until the edit has landed, a restart must still hide what it covers."""
        await self._edit(note)
        if self._find(note.stored.channel_id, note.stored.user_id) is note:
            await self._save(note)

    def _remove_soon(self, note: _Note) -> None:
        self._untrack(note)
        self._tasks.spawn(self._delete(note))

    async def _delete(self, note: _Note, attempt: int = 0) -> None:
        stored = note.stored
        try:
            if stored.token:
                await self._wire.delete(stored.token, stored.message_id)
            elif stored.message_id:
                await self._wire.delete_in_channel(stored.channel_id, stored.message_id)
        except FAILURES as error:
            if stored.kind == NUDGE and stored.token and error_code(error) != UNKNOWN_MESSAGE:
                # It is public, so the channel reaches it when the token no longer does.
                note.stored = stored._replace(token=None)
                await self._delete(note, attempt)
                return
            if not is_refusal(error) and attempt < len(_RETRY_SECONDS):
                self._tasks.later(_RETRY_SECONDS[attempt], lambda: self._delete(note, attempt + 1))
                return
        self._unsave(note)

    async def _edit(self, note: _Note) -> None:
        async with note.editing:
            if note.stored.token and note.content:
                try:
                    await self._wire.edit(note.stored.token, note.stored.message_id, note.content)
                except FAILURES:
                    # It was dismissed or cannot be reached. The board's button opens a new one.
                    self._remove_soon(note)


async def _update_if_there(tap: Tap, message: Message) -> bool:
    """The tapped message may have been tidied away while the tap was on its way."""
    try:
        return await tap.update(message)
    except FAILURES as error:
        if error_code(error) != UNKNOWN_MESSAGE:
            raise
        return False

"""Where a board's message is, how to reach it, and which earlier ones are still to come down."""

import secrets
from contextlib import suppress
from typing import Any

import discord

from bot.storage.carrying_over import LOST_BOARD
from bot.storage.errors import StorageError
from bot.tables.model import Table
from cogs.delivery import messages, wire
from cogs.delivery.messages import Place, Posting
from cogs.delivery.services import Services
from cogs.delivery.tap import Tap
from cogs.delivery.wire import FAILURES, is_refusal, unless_refused
from cogs.screens.buttons import ON_EVERY_BOARD
from cogs.screens.components import Message

_TOKEN_SAVE_SECONDS = 5 * 60


class Placement:
    def __init__(
        self, services: Services, table: Table, place: Place | None, posting: Posting | None
    ) -> None:
        self._services = services
        self._table_id, self._channel_id = table.id, table.channel_id
        self.place = self._saved = place
        self.posting = posting
        self._newest_id = self.message_id or 0
        self._keepsake_id = 0
        self._earlier: Place | None = None
        self._leftovers: list[tuple[Place, Message | None]] = []
        """Earlier boards still to be taken down, each with the keepsake it becomes, if any."""

    @property
    def message_id(self) -> int | None:
        return self.place.message_id if self.place else None

    @property
    def has_token(self) -> bool:
        """Whether an edit would escape the global limit."""
        return self._is_live(self.place)

    @property
    def latest_token(self) -> Place | None:
        """A place whose token can follow up in public, though its message may have gone."""
        return next(filter(self._is_live, (self.place, self._earlier)), None)

    def _is_live(self, place: Place | None) -> bool:
        return bool(place and place.token and place.token_expires_at > self._services.tables.now())

    def is_unknown_and_newer(self, message_id: int) -> bool:
        """For a board of this table that was tapped. An older one is noted, to be taken down."""
        if message_id in (self.message_id, self._keepsake_id):
            return False
        if message_id <= self._newest_id:
            self._leftovers.append((Place(message_id), None))
        return message_id > self._newest_id

    async def answer(self, tap: Tap | None, message: Message | None) -> bool:
        """Through a tap on the live board, whose token then reaches it."""
        try:
            if not (tap and tap.source_id == self.message_id and await tap.update(message)):
                return False
        except FAILURES:
            return False
        if tap.source_id and tap.source_id == self.message_id:
            self.place = place = Place(tap.source_id, tap.token, tap.token_expires_at)
            fresher = place.token_expires_at - self._saved.token_expires_at if self._saved else 0
            if fresher > _TOKEN_SAVE_SECONDS and not self.posting:
                self._saved = place
                self._services.tables.db.write_eventually(
                    messages.save_board(self._table_id, place)
                )
        return True

    async def edit(self, message: Message) -> Any:
        """Returns Discord's reply."""
        return await self._change(self.place, message) if self.place else None

    async def post(self, message: Message, tap: Tap | None) -> Place:
        """The attempt goes on file first, so that neither a lost reply nor a kill makes a twin."""
        if self.posting is None:
            self.posting = Posting(secrets.token_hex(8), tap.token if tap else None)
            await self._save()
        try:
            return await self._send(message, self.posting, tap)
        except FAILURES as error:
            if is_refusal(error):
                self.posting = None
            raise

    def move_to(self, place: Place, keepsake: Message | None) -> None:
        if self.place:
            self._leftovers.append((self.place, keepsake))
            if keepsake:
                self._keepsake_id = self.place.message_id
        self._earlier = self.latest_token
        self.place, self._newest_id = place, place.message_id
        self.posting = self._saved = None

    async def clear_up(self) -> None:
        """The new place is saved last: until then, a restart takes the old board down again."""
        while self._leftovers:
            place, keepsake = self._leftovers[0]
            # A long 429 on an edit is the limit on old messages, which deleting escapes.
            with unless_refused(), suppress(*[discord.RateLimited] if keepsake else ()):
                await self._change(place, keepsake)
                keepsake = None
            if keepsake:
                # Better gone than left with live buttons.
                self._leftovers[0], self._keepsake_id = (place, None), 0
            else:
                del self._leftovers[0]
        if self.place and not self._saved:
            await self._save()

    async def _change(self, place: Place, message: Message | None) -> Any:
        """With no message, deletes. By token while that lasts, and then through the channel."""
        calls = self._services.wire
        if place.token and self._is_live(place):
            try:
                if message:
                    return await calls.edit(place.token, None, message)
                return await calls.delete(place.token, None)
            except discord.HTTPException as error:
                if error.code not in (wire.UNKNOWN_WEBHOOK, wire.INVALID_TOKEN):
                    raise
                if self.place is place:
                    self.place = Place(place.message_id)
        if message:
            return await calls.edit_in_channel(self._channel_id, place.message_id, message)
        return await calls.delete_in_channel(self._channel_id, place.message_id)

    async def _send(self, message: Message, posting: Posting, tap: Tap | None) -> Place:
        with unless_refused():
            if tap and (made := await tap.reply(message)):
                return Place(made, tap.token, tap.token_expires_at)
            made = None
            if posting.token and not tap:
                made = await self._services.wire.original(posting.token, private=False)
            elif posting.nonce.startswith(LOST_BOARD):
                made = await self._services.wire.latest_with_button(
                    self._channel_id, ON_EVERY_BOARD
                )
            if made and made != self.message_id:
                return Place(made)
        return Place(await self._services.wire.post(self._channel_id, message, posting.nonce))

    async def _save(self) -> None:
        self._saved = self.place
        with suppress(StorageError):
            statement = messages.save_board(self._table_id, self.place, self.posting)
            await self._services.tables.db.write([statement])

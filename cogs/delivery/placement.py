"""Where a board's message is, how to reach it, and which earlier ones are still to come down."""

import secrets
from contextlib import suppress

import discord

from bot.storage.errors import StorageError
from bot.tables.model import Table
from cogs.delivery import messages
from cogs.delivery.failures import (
    FAILURES,
    INVALID_TOKEN,
    UNKNOWN_WEBHOOK,
    is_refusal,
    unless_refused,
)
from cogs.delivery.messages import Place, Posting, StoredBoard
from cogs.delivery.reconciler import AT_ONCE, Again, Reconciler
from cogs.delivery.services import Services
from cogs.delivery.stored_tokens import stored_token
from cogs.delivery.tap import Tap
from cogs.delivery.tokens import Token
from cogs.screens.buttons import ON_EVERY_BOARD
from cogs.screens.components import Message

_TOKEN_SAVE_SECONDS = 5 * 60


class Placement(Reconciler):
    """Its own steps take old boards down, so that trouble with those never holds up play."""

    def __init__(self, services: Services, table: Table, stored: StoredBoard) -> None:
        super().__init__(services.tasks, f"An old board in channel {table.channel_id}")
        self._services = services
        self._table_id, self._channel_id = table.id, table.channel_id
        self.place: Place | None = None
        self.posting: Posting | None = None
        if stored.message_id:
            self.place = Place(stored.message_id, self._token(stored.token, stored))
        if stored.posting_nonce:
            self.posting = Posting(stored.posting_nonce, self._token(stored.posting_token, stored))
        self._posting_on_file = self.posting
        """Discord may have forgotten its nonce by now."""
        self._echo: int | None = None
        """The id of the board that is being posted, if the gateway has told of it."""
        self._is_on_file = True
        self._token_on_file_until = stored.token_expires_at
        self._newest_id = stored.message_id or 0
        self._keepsake_id = 0
        self._leftovers: list[tuple[Place, Message | None]] = []
        """Earlier boards still to be taken down, each with the keepsake it becomes, if any."""

    @property
    def message_id(self) -> int | None:
        return self.place.message_id if self.place else None

    @property
    def has_token(self) -> bool:
        """Whether an edit would escape the global limit."""
        return self.place is not None and self._live_token(self.place) is not None

    def is_newer_than_known(self, message_id: int) -> bool:
        return message_id > self._newest_id

    def take_down(self, message_id: int) -> None:
        """For an old board of this table that was tapped. The latest result may stay."""
        if message_id != self._keepsake_id:
            self._leftovers.append((Place(message_id), None))
            self.wake()

    def hear_echo(self, nonce: str, message_id: int) -> None:
        """Discord knows a repeated nonce for a few minutes only, and an outage can be longer."""
        if self.posting and self.posting.nonce == nonce:
            self._echo = message_id

    async def answer(self, tap: Tap, message: Message | None) -> bool:
        """Through a tap on the live board, whose token then reaches it."""
        if tap.source_id != self.message_id or not await tap.update(message):
            return False
        if tap.source_id and tap.source_id == self.message_id:  # It may have moved meanwhile.
            self.place = Place(tap.source_id, tap.token)
            is_much_fresher = tap.token.expires_at > self._token_on_file_until + _TOKEN_SAVE_SECONDS
            if is_much_fresher and self._is_on_file and not self.posting:
                self._token_on_file_until = tap.token.expires_at
                save = messages.save_board(self._table_id, self.place)
                self._services.tables.db.write_eventually(save)
        return True

    async def edit(self, place: Place, message: Message) -> discord.Message:
        """By token while that lasts, and then through the channel."""
        if token := self._live_token(place):
            try:
                return await token.edit(message)
            except discord.HTTPException as error:
                # A picture that is refused one way may yet be taken the other.
                if not (self._has_died(place, error) or (message.uploads and is_refusal(error))):
                    raise
        return await self._services.channels.edit(self._channel_id, place.message_id, message)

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
        self.place, self._newest_id = place, place.message_id
        self.posting, self._echo, self._is_on_file = None, None, False
        self.wake()

    async def step(self) -> Again | None:
        """The new place is saved last: until then, a restart takes the old board down again."""
        if self._leftovers:
            await self._retire_one()
            return AT_ONCE
        if not self._is_on_file:
            self._is_on_file = True
            await self._save()
        return None

    async def _retire_one(self) -> None:
        place, keepsake = self._leftovers[0]
        if keepsake:
            with unless_refused():
                await self.edit(place, keepsake)
                del self._leftovers[0]
                return
            # It is better gone than left with live buttons.
            self._leftovers[0], self._keepsake_id = (place, None), 0
        else:
            with unless_refused():
                await self._delete(place)
            del self._leftovers[0]

    def _token(self, text: str | None, stored: StoredBoard) -> Token | None:
        if text is None:
            return None
        return stored_token(self._services.client, self._channel_id, text, stored.token_expires_at)

    def _live_token(self, place: Place) -> Token | None:
        token = place.token
        return token if token and token.expires_at > self._services.tables.now() else None

    def _has_died(self, place: Place, error: discord.HTTPException) -> bool:
        """A token that has died early is not tried again."""
        has_died = error.code in (UNKNOWN_WEBHOOK, INVALID_TOKEN)
        if has_died and self.place is place:
            self.place = Place(place.message_id)
        return has_died

    async def _delete(self, place: Place) -> None:
        if token := self._live_token(place):
            try:
                return await token.delete()
            except discord.HTTPException as error:
                if not self._has_died(place, error):
                    raise
        return await self._services.channels.delete(self._channel_id, place.message_id)

    async def _send(self, message: Message, posting: Posting, tap: Tap | None) -> Place:
        channels, made = self._services.channels, self._echo
        with unless_refused():
            if tap and (made := await tap.reply(message)):
                return Place(made, tap.token)
            if posting.token and not (tap or made):
                made = await posting.token.first_answer(private=False)
        with unless_refused():
            if posting is self._posting_on_file and not made:
                made = await channels.latest_with_button(self._channel_id, ON_EVERY_BOARD)
        if made and made != self.message_id:
            return Place(made)
        return Place(await channels.post(self._channel_id, message, posting.nonce))

    async def _save(self) -> None:
        token = self.place.token if self.place else None
        self._token_on_file_until = token.expires_at if token else 0
        with suppress(StorageError):
            statement = messages.save_board(self._table_id, self.place, self.posting)
            await self._services.tables.db.write([statement])

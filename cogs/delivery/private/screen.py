"""What Discord shows one person in one channel, and the calls that change it."""

from contextlib import suppress
from dataclasses import dataclass

from bot.languages import _
from bot.storage.errors import StorageError
from cogs.delivery import messages
from cogs.delivery.failures import unless_refused
from cogs.delivery.messages import PRIVATE, TemporaryMessage
from cogs.delivery.services import Services
from cogs.delivery.stored_tokens import stored_token
from cogs.delivery.tap import Tap
from cogs.delivery.tokens import Token
from cogs.screens.buttons import close_button
from cogs.screens.components import Message, digest, row, say

# A token is given up a minute before Discord does, which leaves time to delete its message.
_SPARE_SECONDS = 60


@dataclass(slots=True)
class Shown:
    row_id: int
    token: Token
    id: int | None = None
    """None until it is known that the token's first answer is a private message, and which."""
    is_follow_up: bool = False
    digest: int | None = None
    """None while its content is in doubt."""
    has_files: bool = False

    @property
    def address(self) -> int | None:
        return self.id if self.is_follow_up else None


class Screen:
    """Each message is on file, so that it comes down even after a restart."""

    def __init__(self, services: Services, guild_id: int, channel_id: int, user_id: int) -> None:
        self._client, self._tables = services.client, services.tables
        self.guild_id, self.channel_id, self.user_id = guild_id, channel_id, user_id
        self.is_nameless = False
        """They asked to be forgotten, so what is on file must not say whose it is."""
        self.shown: Shown | None = None
        self.litter: list[Shown] = []

    def restore(self, stored: TemporaryMessage) -> None:
        self.discard()
        token = stored_token(self._client, self.channel_id, stored.token or "", stored.remove_at)
        self.shown = Shown(stored.id, token, stored.message_id, stored.message_id is not None)

    def discard(self) -> None:
        if self.shown:
            self.litter.append(self.shown)
            self.shown = None

    async def answer(self, tap: Tap, message: Message | None, *, has_look: bool) -> None:
        """On the private message that was tapped if it can, and otherwise with a new one."""
        if tap.is_waiting and (tap.can_update_source if message else tap.on_private_message):
            # Refused if that message went while the tap was on its way.
            with unless_refused():
                if not (message and message.uploads) and await self._update(tap, message):
                    return
        if message and tap.is_open:
            new = Shown(tap.id, tap.token)
            await self._save(new, wait=has_look)
            try:
                new.id, new.has_files = await tap.private(message), bool(message.uploads)
                new.digest = digest(message) if new.id else None
            finally:
                if tap.is_open:  # Discord did nothing.
                    self._tables.db.write_soon(messages.drop_temporary(new.row_id))
                else:
                    self.discard()
                    self.shown = new

    async def _update(self, tap: Tap, message: Message | None) -> bool:
        old, is_updated = self.shown, False
        is_same = old is not None and old.id == tap.source_id
        try:
            is_updated = await tap.update(message)
        finally:
            if old and is_same and not is_updated:
                old.digest = None
        if is_updated:
            if not is_same:
                self.discard()
            row_id = old.row_id if old and is_same else tap.id
            self.shown = new = Shown(row_id, tap.token, tap.source_id)
            new.digest = digest(message) if message else None
            if not is_same:
                await self._save(new)
            elif message:
                self._tables.db.write_eventually(messages.save_temporary(self._row(new)))
        return is_updated

    async def follow_up(self, token: Token, message: Message, *, may_hold_cards: bool) -> None:
        """A lost reply can leave a twin that only a tap would find. So cards come by an edit."""
        if may_hold_cards:
            message = say(_("Here it comes."), row(close_button()))
        made = await token.follow_up(message, private=True)
        self.discard()
        self.shown = Shown(made, token, made, True, digest(message), bool(message.uploads))
        await self._save(self.shown, wait=may_hold_cards)

    async def identify(self, shown: Shown) -> None:
        """An edit through the wrong token could put a hidden card on a public message."""
        with unless_refused():
            if self._is_reachable(shown):
                shown.id = await shown.token.first_answer(private=True)
        if shown.id is None:
            self._drop(shown)

    async def edit(self, shown: Shown, message: Message) -> bool:
        """False if the message has gone."""
        shown.digest = None
        with unless_refused():
            await shown.token.edit(message, shown.address)
            shown.digest = digest(message)
            return True
        self.discard()
        return False

    async def sweep(self) -> None:
        """Takes one piece of litter away."""
        old = self.litter[0]
        if old.id is None:
            await self.identify(old)
            return
        if self._is_reachable(old) and not (self.shown and self.shown.id == old.id):
            with unless_refused():
                await old.token.delete(old.address)
        self._drop(old)

    def _is_reachable(self, shown: Shown) -> bool:
        return self._tables.now() < shown.token.expires_at + _SPARE_SECONDS

    def _drop(self, shown: Shown) -> None:
        if shown is self.shown:
            self.shown = None
        else:
            self.litter.remove(shown)
        self._tables.db.write_eventually(messages.drop_temporary(shown.row_id))

    def _row(self, shown: Shown) -> TemporaryMessage:
        place = self.guild_id, self.channel_id, 0 if self.is_nameless else self.user_id
        return TemporaryMessage(
            shown.row_id, *place, PRIVATE, shown.token.text, shown.address, shown.token.expires_at
        )

    async def _save(self, shown: Shown, *, wait: bool = False) -> None:
        """No crash may leave a look on screen with nobody to hide it, so a look waits for this."""
        statement = messages.save_temporary(self._row(shown))
        if wait:
            with suppress(StorageError):
                await self._tables.db.write([statement])
        elif self.guild_id:
            self._tables.db.write_soon(statement)

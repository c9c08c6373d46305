"""The one public message that is about people: there while the table says so, and no longer."""

import asyncio
import logging
import secrets

from bot.tables.model import Table
from cogs.delivery import messages
from cogs.delivery.board import Board
from cogs.delivery.budget import Need
from cogs.delivery.messages import NUDGE, Place, TemporaryMessage
from cogs.delivery.services import Services
from cogs.delivery.wire import (
    FAILURES,
    Busy,
    describe,
    is_refusal,
    may_have_landed,
    retry_seconds,
    unless_refused,
)
from cogs.screens import board_layout

log = logging.getLogger(__name__)

_ECHO_SECONDS = 3
_BUDGET_RETRY_SECONDS = 2


def occasion(table: Table | None) -> tuple[int, int, int] | None:
    """Each has one nudge."""
    if table and table.play and table.clock.nudged and table.thinking:
        return table.id, table.play.number, table.play.step
    return None


class Nudge:
    def __init__(self, services: Services, guild_id: int, channel_id: int) -> None:
        self._services, self._wire, self._tables = services, services.wire, services.tables
        self._guild_id, self._channel_id = guild_id, channel_id
        self.board: Board | None = None
        self._occasion: tuple[int, int, int] | None = None
        self._nonce = ""
        """Set until the occasion has had its nudge."""
        self._posted: list[Place] = []
        self._outdated: list[Place] = []
        self._echoes: list[int] | None = None
        """What the gateway has told of. Listened for while a call is, or ever was, unanswered."""
        self._calling = asyncio.Lock()
        self._failures = 0

    def restore(self, stored: TemporaryMessage) -> None:
        self._occasion = occasion(self._tables.at(self._channel_id))
        is_due = self._occasion and stored.kind == NUDGE
        (self._posted if is_due else self._outdated).append(
            Place(stored.id, stored.token, stored.remove_at)
        )

    def follow(self, table: Table | None) -> None:
        if occasion(table) != self._occasion:
            self._occasion = occasion(table)
            self._nonce = secrets.token_hex(8) if self._occasion else ""
            self._outdated, self._posted, self._failures = self._outdated + self._posted, [], 0
            self._services.tasks.spawn(self.settle())

    def hear_echo(self, message_id: int) -> None:
        if self._echoes is not None:
            self._echoes.append(message_id)
            self._services.tasks.spawn(self.settle())

    async def settle(self) -> None:
        async with self._calling:
            try:
                while await self._step():
                    pass
            except FAILURES as error:
                log.info("A nudge in channel %d must wait (%s)", self._channel_id, describe(error))
                self._failures += 1
                self._services.tasks.later(retry_seconds(error, self._failures), self.settle)

    async def _step(self) -> bool:
        if self._echoes:
            self._keep(Place(self._echoes.pop()), self._nonce)
        elif self._outdated:
            await self._delete(self._outdated[0])
            gone = self._outdated.pop(0).message_id
            self._tables.db.write_eventually(messages.drop_temporary(gone))
        elif self._nonce and (table := self._tables.at(self._channel_id)):
            return await self._post(table, self._nonce)
        else:
            return False
        return True

    async def _post(self, table: Table, nonce: str) -> bool:
        """At first as a follow-up, since the global limit does not count one."""
        through = self.board.latest_token if self.board and not self._failures else None
        if not (through or self._wire.budget.allows(Need.NUDGING)):
            self._services.tasks.later(_BUDGET_RETRY_SECONDS, self.settle)
            return False
        board_id = self.board.message_id if self.board else None
        message = board_layout.nudge(table, board_id, self._tables.now())
        was_listening, self._echoes = self._echoes is not None, []
        try:
            if through and through.token:
                made = await self._wire.follow_up(through.token, message, private=False)
                self._keep(through._replace(message_id=made), nonce)
            else:
                self._keep(Place(await self._wire.post(self._channel_id, message, nonce)), nonce)
        except FAILURES as error:
            if self.board and not (is_refusal(error) or isinstance(error, Busy)):
                self._services.tasks.spawn(self.board.redraw())  # An outage then stops the clock.
            if may_have_landed(error):
                await asyncio.sleep(_ECHO_SECONDS)
            elif is_refusal(error) and not through:
                self._nonce = ""
                return False
            raise
        self._echoes = self._echoes if was_listening else None
        return True

    def _keep(self, nudge: Place, nonce: str) -> None:
        if any(each.message_id == nudge.message_id for each in (*self._posted, *self._outdated)):
            return
        if nonce and nonce == self._nonce:
            self._posted, self._nonce = [nudge], ""
        else:
            self._outdated.append(nudge)
        made, token, expires_at = nudge
        row = TemporaryMessage(
            made, self._guild_id, self._channel_id, 0, NUDGE, token, made, expires_at
        )
        self._tables.db.write_soon(messages.save_temporary(row))

    async def _delete(self, nudge: Place) -> None:
        """It is public, so the channel reaches it when the token no longer does."""
        with unless_refused():
            if nudge.token and self._tables.now() < nudge.token_expires_at:
                await self._wire.delete(nudge.token, nudge.message_id)
                return
        with unless_refused():
            await self._wire.delete_in_channel(self._channel_id, nudge.message_id)

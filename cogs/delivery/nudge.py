"""The one public message that is about people: there while the table says so, and no longer."""

import secrets

import discord

from bot.tables.model import Table
from cogs.delivery import temporary
from cogs.delivery.board import Board
from cogs.delivery.budget import Need
from cogs.delivery.failures import is_refusal
from cogs.delivery.messages import NUDGE, TemporaryMessage
from cogs.delivery.private.slots import Slots
from cogs.delivery.reconciler import AT_ONCE, Again, Reconciler
from cogs.delivery.services import Services
from cogs.screens import nudge_layout

NONCE_START = "nudge-"
_SLOW_SECONDS = 1
# Someone who has tapped this recently is reading or choosing, and needs no ping.
_BUSY_SECONDS = 15
_BUDGET_RETRY_SECONDS = 2


def occasion(table: Table | None) -> tuple[int, int, int] | None:
    """Each has one nudge."""
    if table and table.play and table.clock.nudged and table.thinking:
        return table.id, table.play.number, table.play.step
    return None


class Nudge(Reconciler):
    def __init__(self, services: Services, slots: Slots, guild_id: int, channel_id: int) -> None:
        super().__init__(services.tasks, f"The nudge in channel {channel_id}")
        self._services = services
        self._channels, self._tables = services.channels, services.tables
        self._guild_id, self._channel_id = guild_id, channel_id
        self._slots = slots
        self.board: Board | None = None
        self._occasion: tuple[int, int, int] | None = None
        self._nonce = ""
        """Set until the occasion has had its nudge."""
        self._posted: list[int] = []
        self._outdated: list[int] = []

    def restore(self, stored: TemporaryMessage) -> None:
        self._occasion = occasion(self._tables.at(self._channel_id))
        is_due = self._occasion and stored.kind == NUDGE
        (self._posted if is_due else self._outdated).append(stored.id)

    def follow(self, table: Table | None) -> None:
        if occasion(table) != self._occasion:
            self._occasion = occasion(table)
            self._nonce = NONCE_START + secrets.token_hex(8) if self._occasion else ""
            self._outdated, self._posted = self._outdated + self._posted, []
            self.retry_now()

    def hear_of(self, nonce: str, message_id: int) -> None:
        """From Discord's reply or the gateway's echo, either of which may be lost."""
        if message_id in self._posted + self._outdated:
            return
        if nonce == self._nonce:
            self._posted, self._nonce = [message_id], ""
        else:
            self._outdated.append(message_id)
            self.wake()
        temporary.put_on_file(self._services, NUDGE, self._guild_id, self._channel_id, message_id)

    async def step(self) -> Again | None:
        if self._outdated:
            await temporary.take_down(self._services, self._channel_id, self._outdated[0])
            del self._outdated[0]
            return AT_ONCE
        table = self._tables.at(self._channel_id)
        if table is None or not self._nonce:
            return None
        quiet_for = {
            player.id: self._slots.seconds_since_a_tap(self._channel_id, player.id)
            for player in table.thinking
        }
        late = [user_id for user_id, seconds in quiet_for.items() if seconds >= _BUSY_SECONDS]
        if not late:
            return Again(_BUSY_SECONDS - max(quiet_for.values(), default=0))
        if not self._channels.budget.allows(Need.NUDGING):
            return Again(_BUDGET_RETRY_SECONDS)
        await self._post(table, late, self._nonce)
        return AT_ONCE

    async def on_failure(self, error: Exception) -> None:
        if is_refusal(error):
            self._nonce = ""
        elif not isinstance(error, discord.RateLimited):
            self._tasks.spawn(self._look_for_an_outage())

    async def _post(self, table: Table, late: list[int], nonce: str) -> None:
        board_id = self.board.message_id if self.board else None
        message = nudge_layout.nudge(table, late, board_id, self._tables.now())
        if_slow = self._tasks.later(_SLOW_SECONDS, self._look_for_an_outage)
        try:
            self.hear_of(nonce, await self._channels.post(self._channel_id, message, nonce))
        finally:
            if_slow.cancel()

    async def _look_for_an_outage(self) -> None:
        """If the board cannot be drawn either, that stops the clock."""
        if self.board:
            await self.board.resend()

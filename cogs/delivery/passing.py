"""A public message that stands for a while, such as a ping. A restart takes it down."""

import secrets
import time
from collections.abc import Callable

from bot.tables.model import Table
from cogs.delivery import temporary
from cogs.delivery.failures import unless_refused
from cogs.delivery.messages import PASSING
from cogs.delivery.reconciler import AT_ONCE, Again, Reconciler
from cogs.delivery.services import Services
from cogs.screens.components import Message


class Passing(Reconciler):
    def __init__(
        self,
        services: Services,
        guild_id: int,
        channel_id: int,
        holds: Callable[[Table | None], bool],
        seconds: float,
    ) -> None:
        """It goes after that many seconds, or once `holds` is no longer true of the table."""
        super().__init__(services.tasks, f"A message in channel {channel_id}")
        self._services = services
        self._channels, self._tables = services.channels, services.tables
        self._guild_id, self._channel_id = guild_id, channel_id
        self._holds, self._until = holds, time.monotonic() + seconds
        self._nonce = secrets.token_hex(8)
        self._to_post: Message | None = None
        self._message_id: int | None = None

    @property
    def is_done(self) -> bool:
        return self._to_post is None and self._message_id is None

    def post(self, message: Message) -> None:
        self._to_post = message
        self.wake()

    def look_after(self, message_id: int) -> None:
        """For one that is in the channel already."""
        self._message_id = message_id
        temporary.put_on_file(self._services, PASSING, self._guild_id, self._channel_id, message_id)
        self.wake()

    async def step(self) -> Again | None:
        seconds_left = self._until - time.monotonic()
        is_due = seconds_left > 0 and self._holds(self._tables.at(self._channel_id))
        if self._to_post:
            if is_due:
                with unless_refused():
                    posted = await self._channels.post(self._channel_id, self._to_post, self._nonce)
                    self.look_after(posted)
            self._to_post = None
            return AT_ONCE
        if self._message_id is None:
            return None
        if is_due:
            return Again(seconds_left)
        await temporary.take_down(self._services, self._channel_id, self._message_id)
        self._message_id = None
        return None

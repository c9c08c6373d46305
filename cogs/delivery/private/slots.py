"""Everyone's slots. A commit, a restart and a shutdown do one thing to them: wake them."""

import math
import time

from cogs.delivery.messages import TemporaryMessage
from cogs.delivery.private.screen import Screen
from cogs.delivery.private.slot import Slot
from cogs.delivery.services import Services

_FIRST_CHECK_SECONDS = 6
_CHECKS_A_SECOND = 2


class Slots:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._by_channel: dict[int, dict[int, Slot]] = {}

    def of(self, guild_id: int, channel_id: int, user_id: int) -> Slot:
        here = self._by_channel.setdefault(channel_id, {})
        if user_id not in here:
            screen = Screen(self._services, guild_id, channel_id, user_id)
            here[user_id] = Slot(self._services, screen, self._retire)
        return here[user_id]

    def shows_hand(self, channel_id: int, user_id: int) -> bool:
        slot = self._by_channel.get(channel_id, {}).get(user_id)
        return slot is not None and slot.shows_hand()

    def seconds_since_a_tap(self, channel_id: int, user_id: int) -> float:
        slot = self._by_channel.get(channel_id, {}).get(user_id)
        return time.monotonic() - slot.tapped_at if slot else math.inf

    def restore(self, stored: list[TemporaryMessage]) -> None:
        """A look is seen to at once, and the rest so slowly that starting up is no burst."""
        for position, row in enumerate(sorted(stored, key=lambda row: row.remove_at)):
            slot = self.of(row.guild_id, row.channel_id, row.user_id)
            slot.screen.restore(row)
            slot.move_on()
            table = self._services.tables.at(row.channel_id)
            wait = _FIRST_CHECK_SECONDS + position / _CHECKS_A_SECOND
            slot.wake_in(0 if table and table.owed_to(row.user_id) else wait)

    def wake(self, channel_id: int, but_for: int | None) -> None:
        """Whoever is tapping is seen to with their answer."""
        for user_id, slot in self._by_channel.get(channel_id, {}).items():
            if user_id != but_for:
                slot.follow()

    def hide_looks(self) -> None:
        """For shutdown: if the bot stays down until their tokens die, nothing can hide them."""
        for here in self._by_channel.values():
            for slot in here.values():
                if slot.wanted().owed:
                    slot.retry_now()

    def _retire(self, screen: Screen) -> None:
        channel_id = screen.channel_id
        here = self._by_channel.get(channel_id, {})
        if (slot := here.get(screen.user_id)) and slot.screen is screen:
            del here[screen.user_id]
            if not here:
                del self._by_channel[channel_id]

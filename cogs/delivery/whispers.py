"""Private words for someone who did not just tap.

Discord lets a bot speak in private only through a person's own interaction. So a whisper follows
up their latest one, and if that has expired it waits for their next. It also waits
while they are looking at a card, or at the answer to what they have just asked.
"""

import logging
from collections.abc import Callable
from typing import NamedTuple

from bot.tasks import Clock
from cogs.delivery.messages import TemporaryMessage
from cogs.delivery.note_kinds import HAND, LOOK, NOTICE
from cogs.delivery.notes import Notes
from cogs.delivery.tap import Tap
from cogs.delivery.wire import FAILURES, describe
from cogs.screens.components import Message

log = logging.getLogger(__name__)

_SPARE_SECONDS = 30


class Whisper(NamedTuple):
    kind: str
    message: Message
    seconds: float
    on_delivery: Callable[[], object] = lambda: None


class _Reach(NamedTuple):
    guild_id: int
    token: str
    expires_at: float


class Whispers:
    def __init__(self, notes: Notes, now: Clock) -> None:
        self._notes = notes
        self._now = now
        self._reach: dict[int, dict[int, _Reach]] = {}
        self._waiting: dict[int, dict[tuple[int, str], Whisper]] = {}

    def heard_from(self, tap: Tap) -> None:
        """Only once the tap is answered: until then a follow-up could take its answer's place."""
        if tap.is_answered:
            reach = _Reach(tap.guild_id, tap.token, tap.token_expires_at)
            self._reach.setdefault(tap.channel_id, {})[tap.actor.id] = reach

    def queue(self, channel_id: int, user_id: int, whisper: Whisper) -> None:
        self._waiting.setdefault(channel_id, {})[user_id, whisper.kind] = whisper

    def withdraw(self, channel_id: int, user_id: int, kind: str) -> None:
        self._waiting.get(channel_id, {}).pop((user_id, kind), None)

    def forget(self, channel_id: int) -> None:
        self._reach.pop(channel_id, None)
        self._waiting.pop(channel_id, None)

    async def deliver(self, channel_id: int) -> None:
        waiting, reachable = self._waiting.get(channel_id, {}), self._reach.get(channel_id, {})
        for key in list(waiting):
            user_id = key[0]
            reach = reachable.get(user_id)
            life = reach.expires_at - self._now() if reach else 0
            if reach is None or life < _SPARE_SECONDS or key not in waiting:
                continue
            if self._must_wait(channel_id, *key):
                continue
            whisper = waiting.pop(key)
            place = (reach.guild_id, channel_id, user_id)
            entry = TemporaryMessage(0, *place, whisper.kind, reach.token, None, 0)
            try:
                await self._notes.follow_up(entry, whisper.message, min(whisper.seconds, life))
            except FAILURES as error:
                log.info("A private note in channel %d must wait (%s)", channel_id, describe(error))
                waiting.setdefault(key, whisper)
                reachable.pop(user_id, None)
            else:
                whisper.on_delivery()

    def _must_wait(self, channel_id: int, user_id: int, kind: str) -> bool:
        shown = self._notes.kind_shown(channel_id, user_id) or ""
        is_busy = shown == HAND or (shown == NOTICE and self._notes.is_fresh(channel_id, user_id))
        return shown.startswith(LOOK) or (is_busy and not kind.startswith(LOOK))

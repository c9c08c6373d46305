"""When a board that was buried or deleted may be posted again."""

import math
import time

from bot.tables.model import Phase, Table
from cogs.delivery.reconciler import seconds_to_retry

BURIED_AFTER_MESSAGES = 6
_SECONDS_BETWEEN_MOVES_DOWN = 15
_IN_USE_SECONDS = 10 * 60
# The next tap on a result posts a new board anyway, and a move would upload its picture again.
_RESULT_STAYS_SECONDS = 20
# When something keeps deleting the board. It is forgiven once a board has stood for the longest.
_REPOST_SECONDS = (0, 0, 5, 15, 60, 300)


class Crowding:
    def __init__(self) -> None:
        self.summoned = False
        """Someone asked for the board at the bottom."""
        self._chatter = self._losses = self._failed_posts = 0
        self._moved_at = self._posted_at = self._repost_at = self._retry_at = -math.inf

    @property
    def is_far_up(self) -> bool:
        return self._chatter >= 2 * BURIED_AFTER_MESSAGES

    def on_chat(self) -> None:
        self._chatter += 1

    def on_loss(self) -> None:
        now = time.monotonic()
        self._losses = self._losses + 1 if now - self._posted_at < _REPOST_SECONDS[-1] else 0
        self._repost_at = now + _REPOST_SECONDS[min(self._losses, len(_REPOST_SECONDS) - 1)]

    def on_post(self, *, moved_down: bool) -> None:
        self._posted_at = time.monotonic()
        if moved_down:
            self._moved_at = self._posted_at
        self._failed_posts, self._retry_at = 0, -math.inf
        self.start_afresh()

    def start_afresh(self) -> None:
        self.summoned, self._chatter = False, 0

    def on_failed_post(self, error: Exception) -> None:
        self._failed_posts += 1
        self._retry_at = time.monotonic() + seconds_to_retry(error, self._failed_posts)

    def seconds_to_retry(self) -> float:
        return self._retry_at - time.monotonic()

    def seconds_to_repost(self) -> float:
        return self._repost_at - time.monotonic()

    def seconds_to_move_down(self, table: Table, now: float) -> float:
        """Infinite unless it is buried. One that nobody is tapping moves rarely, or not at all."""
        rest = math.inf
        if self._chatter < BURIED_AFTER_MESSAGES:
            return rest
        if table.phase is not Phase.OVER and now - table.activity.active_at < _IN_USE_SECONDS:
            rest = _SECONDS_BETWEEN_MOVES_DOWN
        elif table.phase is Phase.PLAYING:
            rest = _IN_USE_SECONDS
        wait = rest - min(time.monotonic() - self._moved_at, _IN_USE_SECONDS)
        if table.phase in Phase.BETWEEN_HOLES | Phase.LAST_REVEAL:
            return max(wait, table.activity.changed_at + _RESULT_STAYS_SECONDS - now)
        return wait

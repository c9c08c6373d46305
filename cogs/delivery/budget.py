"""The bot's share of Discord's global limit, and which calls give way as it runs out.

Answers go through an interaction's token, which that limit does not count, so none ever waits here.
"""

import time
from collections import deque
from enum import Enum

CALLS_A_SECOND = 50

_WAITING_SECONDS = 2.5


class Need(Enum):
    """Each is met while less than this share of the limit is in use."""

    MOVING_A_BOARD = 0.4
    NUDGING = 0.6
    REDRAWING = 0.8
    """What is left is for new boards and for taking old ones down, which are never put off."""


class Budget:
    def __init__(self, share: float = 1) -> None:
        self._limit = CALLS_A_SECOND * share
        self._spent_at: deque[float] = deque(maxlen=CALLS_A_SECOND)
        self._put_off_at: dict[Need, float] = {}

    def spend(self) -> None:
        self._spent_at.append(time.monotonic())

    def allows(self, need: Need) -> bool:
        now = time.monotonic()
        while self._spent_at and now - self._spent_at[0] >= 1:
            self._spent_at.popleft()
        # A lull between two bursts is no room: what was put off is about to be tried again.
        is_outranked = any(
            other.value > need.value and now - at < _WAITING_SECONDS
            for other, at in self._put_off_at.items()
        )
        if is_outranked or len(self._spent_at) >= self._limit * need.value:
            self._put_off_at[need] = now
            return False
        return True

"""Time that has really passed, so that setting the machine's clock makes no room for a drink."""

import sys
import time

from bot.storage import marks
from bot.storage.database import Database
from bot.tasks import Clock

# Anything less is drift, or a small correction from a time server.
_JUMP_SECONDS = 5


class SteadyClock:
    """The wall clock, less every jump that the bot has seen it make."""

    def __init__(self, db: Database, wall: Clock) -> None:
        self._db, self._wall = db, wall
        self._jumped = 0.0
        self._lead: float | None = None
        """Of the wall clock over the machine's uptime, at the latest look."""

    async def load(self) -> None:
        for (jumped,) in await self._db.read(marks.READ, marks.CLOCK_JUMPED):
            self._jumped = jumped
        self._lead = self._wall() - _uptime()

    def look_for_a_jump(self) -> None:
        if self._lead is None:
            return
        lead = self._wall() - _uptime()
        if abs(lead - self._lead) > _JUMP_SECONDS:
            self._jumped += lead - self._lead
            self._db.write_soon(marks.put(marks.CLOCK_JUMPED, self._jumped))
        self._lead = lead

    def jumped(self) -> float:
        """By how much the wall clock is ahead of this one."""
        self.look_for_a_jump()
        return self._jumped


def _uptime() -> float:
    """Time asleep has passed too. Only on Windows does `time.monotonic` count it."""
    asleep = 0.0
    if sys.platform == "linux":
        asleep = time.clock_gettime(time.CLOCK_BOOTTIME) - time.clock_gettime(time.CLOCK_MONOTONIC)
    elif sys.platform == "darwin":
        awake = time.clock_gettime(time.CLOCK_UPTIME_RAW)
        asleep = time.clock_gettime(time.CLOCK_MONOTONIC_RAW) - awake
    return time.monotonic() + asleep

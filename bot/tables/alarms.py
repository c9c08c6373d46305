"""One alarm for each table, and the time that must not count against its players."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from bot.tasks import Clock, Job, Tasks

_LATE_SECONDS = 5


class Hold(Enum):
    """Why a table's clocks stand still."""

    GATEWAY = auto()
    SERVER = auto()
    BOARD = auto()


@dataclass(slots=True)
class _Alarm:
    set_at: float
    seconds: float = 0
    timer: asyncio.TimerHandle | None = None
    """None while the table's clocks are stopped."""


class Alarms:
    """Deadlines are written by the wall clock, which jumps when the machine sleeps or is reset.

    A reading from before an alarm was set, or long after it was due, shows such a jump.
    """

    def __init__(self, now: Clock, tasks: Tasks, ring: Callable[[int], Job]) -> None:
        self._now = now
        self._tasks = tasks
        self._ring = ring
        self._alarms: dict[int, _Alarm] = {}

    def set(self, channel_id: int, seconds: float) -> None:
        self.clear(channel_id)
        timer = self._tasks.later(seconds, self._ring, channel_id)
        self._alarms[channel_id] = _Alarm(self._now(), max(0, seconds), timer)

    def stop(self, channel_id: int, since: float) -> None:
        self.clear(channel_id)
        self._alarms[channel_id] = _Alarm(since)

    def clear(self, channel_id: int) -> None:
        if (alarm := self._alarms.pop(channel_id, None)) and alarm.timer:
            alarm.timer.cancel()

    def stopped_since(self, channel_id: int) -> float | None:
        alarm = self._alarms.get(channel_id)
        return alarm.set_at if alarm and alarm.timer is None else None

    def take_lost_time(self, channel_id: int) -> float:
        """Negative if the wall clock was put back. Each second is handed out once."""
        alarm = self._alarms.get(channel_id)
        if alarm is None:
            return 0
        passed = self._now() - alarm.set_at
        if alarm.timer and 0 <= passed <= alarm.seconds + _LATE_SECONDS:
            return 0
        alarm.set_at += passed
        return passed

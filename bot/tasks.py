"""Background work that is started on demand, logged if it fails, and wound up at shutdown."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar, TypeVarTuple
from weakref import ref

log = logging.getLogger(__name__)

Job = Coroutine[Any, Any, object]
Owner = TypeVar("Owner")
Arguments = TypeVarTuple("Arguments")
Clock = Callable[[], float]
"""Unix seconds."""


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[object]] = set()
        self.closing = False
        self.closed = False
        """Its time to finish is up, so whatever would start now is dropped."""

    def spawn(self, job: Job) -> asyncio.Task[object]:
        task = asyncio.create_task(job)
        self.watch(task)
        if self.closed:
            task.cancel()
        return task

    def watch(self, task: asyncio.Task[Any]) -> None:
        self._running.add(task)
        task.add_done_callback(self._finished)

    def later(
        self, seconds: float, job: Callable[[*Arguments], Job], *arguments: *Arguments
    ) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(max(0, seconds), self._start, job, *arguments)

    async def close(self, grace_seconds: float) -> None:
        """Stops timers from firing, lets running work finish, then cancels the rest."""
        self.closing = True
        clock = asyncio.get_running_loop().time
        deadline = clock() + grace_seconds
        # Work that finishes may have started more, such as hiding a card.
        while (running := self._running - {asyncio.current_task()}) and clock() < deadline:
            await asyncio.wait(running, timeout=deadline - clock())
        self.closed = True
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)

    def _start(self, job: Callable[..., Job], *arguments: object) -> None:
        if not self.closing:
            self.spawn(job(*arguments))

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if not task.cancelled() and task.exception():
            log.error("Background work failed", exc_info=task.exception())


class Reminder:
    """Runs a method of its owner at the earliest of the times that it is asked for."""

    __slots__ = ("_due", "_method", "_owner", "_tasks", "_timer")

    def __init__(self, tasks: Tasks, owner: Owner, method: Callable[[Owner], Job]) -> None:
        # A cycle would keep each closed table in memory until the collector's next full pass.
        self._tasks, self._owner = tasks, ref(owner)
        self._method: Callable[[Any], Job] = method
        self._timer: asyncio.TimerHandle | None = None
        self._due = 0.0

    def within(self, seconds: float) -> None:
        if self._timer is None or time.monotonic() + seconds < self._due:
            self.cancel()
            self._due = time.monotonic() + seconds
            self._timer = self._tasks.later(seconds, self._ring, self._owner())

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    async def _ring(self, owner: object) -> None:
        self._timer = None
        await self._method(owner)

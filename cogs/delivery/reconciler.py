"""Keeping something on Discord as it should be, whatever happens to the calls.

A subclass supplies `step`, which compares what should be there with what is, and makes one call
to close the difference. A failed call is simply a difference that is still there.
"""

import asyncio
import logging
import math
import time
from abc import ABC, abstractmethod
from typing import NamedTuple

import discord

from bot.storage.errors import StorageError
from bot.tasks import Reminder, Tasks
from cogs.delivery.failures import FAILURES, describe, is_refusal

log = logging.getLogger(__name__)

_RETRY_SECONDS = (1, 2, 4, 8, 15)
# Each refusal counts toward Discord's ban on invalid requests, so these get much rarer.
_AFTER_A_REFUSAL_SECONDS = (6, 20, 60, 300)
_LATE_LANDING_SECONDS = 20
_DUE_SECONDS = 0.05


class Again(NamedTuple):
    seconds: float


AT_ONCE = Again(0)


def seconds_to_retry(error: Exception, failures: int) -> float:
    if isinstance(error, discord.RateLimited):
        return error.retry_after
    waits = _AFTER_A_REFUSAL_SECONDS if is_refusal(error) else _RETRY_SECONDS
    return waits[min(failures, len(waits)) - 1]


class Reconciler(ABC):
    def __init__(self, tasks: Tasks, subject: str) -> None:
        """`subject` is for the log: "The board in channel 5"."""
        self._tasks, self._subject = tasks, subject
        self.lock = asyncio.Lock()
        """Held for each step, and by an answer that changes the same message."""
        self.failures = 0
        self._retry_at = -math.inf
        self._is_backing_off = False
        self._is_woken = False
        self._running: asyncio.Task[object] | None = None
        self._timer = Reminder(tasks, self, Reconciler._ring)

    @abstractmethod
    async def step(self) -> Again | None:
        """Closes one difference. None means that all is as it should be, until the next wake."""

    async def on_failure(self, error: Exception) -> None:  # noqa: B027 (it is optional)
        """For whatever must be done besides trying again."""

    def distrust(self) -> None:  # noqa: B027 (it is optional)
        """Forgets what was last sent, so that it is sent again."""

    def wake(self) -> None:
        """After a failure it waits for the retry."""
        self._is_woken = True
        if self._running is None and not self._is_backing_off:
            self._running = self._tasks.spawn(self._run())

    def wake_in(self, seconds: float) -> None:
        if not self._is_backing_off:
            self._timer.within(seconds)

    def retry_now(self) -> None:
        """For when a call has a new chance, such as a new token."""
        self._is_backing_off = False
        self.wake()

    async def resend(self) -> None:
        async with self.lock:
            self.distrust()
        self.wake()

    def allow_for_a_late_landing(self, error: Exception) -> None:
        """A call that was given up on may yet land, on top of a later one."""
        if isinstance(error, TimeoutError):
            self._tasks.later(_LATE_LANDING_SECONDS, self.resend)

    async def until_idle(self) -> None:
        if self._running:
            await asyncio.wait([self._running])

    async def _ring(self) -> None:
        self.retry_now()

    async def _run(self) -> None:
        try:
            while self._is_woken:
                self._is_woken = False
                self._timer.cancel()
                async with self.lock:
                    again = await self.step()
                self.failures, self._retry_at = 0, -math.inf
                if again == AT_ONCE:
                    self._is_woken = True
                elif again:
                    self._timer.within(again.seconds)
        except Exception as error:
            self._back_off(error)
            await self.on_failure(error)
        finally:
            self._running = None

    def _back_off(self, error: Exception) -> None:
        if isinstance(error, (*FAILURES, StorageError)):
            log.warning("%s is out of date (%s)", self._subject, describe(error))
        else:
            log.exception("%s could not be brought up to date", self._subject)
        self.allow_for_a_late_landing(error)
        now = time.monotonic()
        # An early try that a tap brought about does not put the next one off.
        if now + _DUE_SECONDS >= self._retry_at or isinstance(error, discord.RateLimited):
            self.failures += 1
            self._retry_at = now + seconds_to_retry(error, self.failures)
        self._is_backing_off = True
        self._timer.cancel()
        self._timer.within(self._retry_at - now)

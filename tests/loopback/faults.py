"""Making REST calls fail or drag."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from .errors import ApiError


@dataclass(eq=False)
class Fault:
    make_error: Callable[[], Exception] | None = None
    delay: float = 0.0
    after_effect: bool = False
    method: str | None = None
    path: str = "*"
    channel: Any = None
    times: int | None = 1
    hits: int = 0

    @property
    def spent(self):
        return self.times is not None and self.hits >= self.times

    def clear(self):
        self.times = self.hits

    async def strike(self):
        if self.delay:
            await asyncio.sleep(self.delay)
        if self.make_error:
            raise self.make_error()


class Faults:
    """Each method returns a `Fault`, with `hits` and `clear()`, and takes these keywords:

    `method`, `path` (a glob) and `channel` say which calls it strikes; `times` says how many,
    1 unless given and None for all until cleared; with `after_effect=True` the request is
    carried out first, and only its reply suffers. A call meets the oldest fault that matches.
    """

    def __init__(self):
        self._faults = []

    def rate_limit(self, retry_after=0.1, *, is_global=False, **where):
        limit = {"retry_after": retry_after, "is_global": is_global}
        error = partial(ApiError, detail="You are being rate limited.", status=429, **limit)
        return self._add(Fault(error, **where))

    def server_error(self, status=500, **where):
        return self._add(Fault(partial(ApiError, detail="Server error", status=status), **where))

    def error(self, code, *, status=None, retry_after=0.1, **where):
        """Any Discord error code, under its usual status. That of 30046 is 429."""
        error = partial(ApiError, code, status=status, retry_after=retry_after)
        return self._add(Fault(error, **where))

    def hang_up(self, **where):
        """Closes the connection without a reply."""
        return self._add(Fault(ConnectionError, **where))

    def slow(self, seconds, **where):
        return self._add(Fault(delay=seconds, **where))

    def clear(self):
        self._faults.clear()

    def claim(self, call):
        for fault in self._faults:
            if not fault.spent and call.matches(fault.method, fault.path, fault.channel):
                fault.hits += 1
                return fault
        return None

    def _add(self, fault):
        self._faults = [each for each in self._faults if not each.spent] + [fault]
        return fault

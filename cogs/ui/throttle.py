"""A limit on how often one person can ask for something costly."""

import math

from bot.games.display import counted
from bot.games.events import Refusal
from bot.tasks import Clock

USES = 5
WINDOW_SECONDS = 60


class Throttle:
    def __init__(self, now: Clock, what: str) -> None:
        self._now = now
        self._what = what
        self._uses: list[tuple[float, int]] = []

    def require(self, user_id: int) -> None:
        now = self._now()
        self._uses = [use for use in self._uses if 0 <= now - use[0] < WINDOW_SECONDS]
        own = [at for at, user in self._uses if user == user_id]
        if len(own) >= USES:
            wait = counted(math.ceil(own[0] + WINDOW_SECONDS - now), "second")
            raise Refusal(f"That's {USES} {self._what} in a minute. Try again in {wait}.")
        self._uses.append((now, user_id))

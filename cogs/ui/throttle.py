"""A limit on how often one person can ask for something costly."""

import math

from discord.app_commands import Cooldown

from bot.games.events import Refusal
from bot.languages import ngettext
from bot.tasks import Clock

USES = 5
WINDOW_SECONDS = 60


class Throttle:
    def __init__(self, now: Clock) -> None:
        self._now = now
        self._cooldowns: dict[int, Cooldown] = {}

    def require(self, user_id: int) -> None:
        now = self._now()
        self._cooldowns = {
            user: cooldown
            for user, cooldown in self._cooldowns.items()
            # A longer wait than the window means that the clock was put back.
            if cooldown.get_tokens(now) < USES and cooldown.get_retry_after(now) <= WINDOW_SECONDS
        }
        cooldown = self._cooldowns.setdefault(user_id, Cooldown(USES, WINDOW_SECONDS))
        if (seconds := cooldown.update_rate_limit(now)) is not None:
            words = ngettext(
                "That's {uses} in a minute. Try again in {count} second.",
                "That's {uses} in a minute. Try again in {count} seconds.",
                math.ceil(seconds),
                uses=USES,
            )
            raise Refusal(words)

"""Catches the second half of a slow double tap.

The chat is anchored at the bottom, so the first tap can slide a different button under the finger.
"""

from bot.games.display import SHOW_HAND
from cogs.delivery.tap import Tap

__all__: list[str] = []

# Any sooner, and no new message has reached the screen. Any later, and it has been read.
_SOONEST_SECONDS, _LATEST_SECONDS = 0.15, 1.0
_OPENERS = {SHOW_HAND, "ask", "menu", "rules", "settings", "standings"}
_HARMLESS = _OPENERS | {"join", "computer", "set", "pace"}


class DoubleTaps:
    def __init__(self) -> None:
        self._last: dict[int, float] = {}
        """By person, oldest first."""

    def is_slip(self, tap: Tap) -> bool:
        """By Discord's own clock, which the bot's lag cannot bend."""
        user_id, at = tap.actor.id, tap.interaction.created_at.timestamp()
        tap.is_hasty = _SOONEST_SECONDS < at - self._last.get(user_id, 0) < _LATEST_SECONDS
        if tap.is_hasty and tap.button and tap.button.verb not in _HARMLESS:
            return True
        self._last.pop(user_id, None)
        self._last[user_id] = at
        while self._last[oldest := next(iter(self._last))] < at - _LATEST_SECONDS:
            del self._last[oldest]
        return False

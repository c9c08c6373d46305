"""Catches the second half of a slow double tap.

The chat is anchored at the bottom, so the first tap can slide a different button under the finger.
"""

from bot.games.display import SHOW_HAND
from cogs.delivery.tap import Tap
from cogs.screens.buttons import ASK

# Any sooner, and no new message has reached the screen. Any later, and it has been read.
_SOONEST_SECONDS, _LATEST_SECONDS = 0.15, 1.0
_OPENERS = {SHOW_HAND, ASK, "menu", "rules", "settings", "standings"}
_HARMLESS = _OPENERS | {"join", "computer", "set", "pace"}


class DoubleTaps:
    def __init__(self) -> None:
        self._last: dict[int, tuple[float, str]] = {}
        """By person, when they tapped and which verb. Oldest first."""

    def is_slip(self, tap: Tap) -> bool:
        """By Discord's own clock, which the bot's lag cannot bend."""
        user_id, at = tap.actor.id, tap.interaction.created_at.timestamp()
        verb = tap.button.verb if tap.button else ""
        then, last_verb = self._last.get(user_id, (0, ""))
        tap.is_hasty = _SOONEST_SECONDS < at - then < _LATEST_SECONDS
        # A pass that went unheard would leave someone a drink that they have refused.
        is_harmless = verb in _HARMLESS or verb == "pass" != last_verb
        if tap.is_hasty and not is_harmless:
            return True
        self._last.pop(user_id, None)
        self._last[user_id] = at, verb
        while self._last[oldest := next(iter(self._last))][0] < at - _LATEST_SECONDS:
            del self._last[oldest]
        return False

"""Catches the second half of a slow double tap, where it would do something that cannot be undone.

The chat is anchored at the bottom, so the first tap can slide a different button under the finger.
"""

from bot.games.events import Refusal
from cogs.delivery.tap import Tap
from cogs.screens.buttons import MOVE, ButtonId
from cogs.screens.lobby_layout import END_AND_CHANGE

# Any sooner, and no new message has reached the screen. Any later, and it has been read.
_SOONEST_SECONDS, _LATEST_SECONDS = 0.15, 0.75
# None of these lowers what anyone drinks.
_IRREVERSIBLE = {MOVE, "begin", "again", "finish", "switch", END_AND_CHANGE, "end", "kick"}


class Slips:
    def __init__(self) -> None:
        self._last: dict[tuple[int, int], tuple[float, ButtonId]] = {}
        """By channel and person, when they tapped what. Oldest first."""

    def check(self, tap: Tap, button: ButtonId) -> None:
        """By Discord's own clock, which the bot's lag cannot bend."""
        who, at = (tap.channel_id, tap.actor.id), (tap.id >> 22) / 1000
        then, last = self._last.get(who, (0, button))
        tap.may_be_a_slip = last != button and _SOONEST_SECONDS < at - then < _LATEST_SECONDS
        if button.verb in _IRREVERSIBLE:
            refuse_a_slip(tap)
        self._last.pop(who, None)
        self._last[who] = at, button
        while self._last[oldest := next(iter(self._last))][0] < at - _LATEST_SECONDS:
            del self._last[oldest]


def refuse_a_slip(tap: Tap) -> None:
    if tap.may_be_a_slip:
        raise Refusal("That looked like a double tap, so I waited. Tap again if you meant it.")

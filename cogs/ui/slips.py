"""Catches the second half of a slow double tap, where it would do something that cannot be undone.

The chat is anchored at the bottom, so the first tap can slide a different button under the finger.
"""

import math
from typing import NamedTuple

from bot.games.events import Refusal
from bot.languages import N_
from cogs.delivery.tap import Tap
from cogs.screens.buttons import MOVE, ButtonId
from cogs.screens.lobby_layout import END_AND_CHANGE

# Any sooner, and no new message has reached the screen. Any later, and it has been read.
_SOONEST_SECONDS, _LATEST_SECONDS = 0.15, 0.75
# None of these lowers what anyone drinks.
_IRREVERSIBLE = {MOVE, "begin", "again", "finish", "switch", END_AND_CHANGE, "end", "kick"}
_SLIP = N_("That looked like a double tap, so I waited. Tap again if you meant it.")


class _Tapped(NamedTuple):
    at: float
    button: ButtonId
    may_be_a_slip: bool


class Slips:
    def __init__(self) -> None:
        self._last: dict[tuple[int, int], _Tapped] = {}
        """By channel and person. Oldest first."""

    def note(self, tap: Tap, button: ButtonId) -> None:
        """Raises Refusal for a slip. It goes by Discord's clock, which our lag cannot bend."""
        who, at = (tap.channel_id, tap.actor.id), tap.interaction.created_at.timestamp()
        last = self._last.get(who)
        gap = at - last.at if last and last.button != button else math.inf
        may_be_a_slip = _SOONEST_SECONDS < gap < _LATEST_SECONDS
        if may_be_a_slip and button.verb in _IRREVERSIBLE:
            raise Refusal(_SLIP)
        self._last.pop(who, None)
        self._last[who] = _Tapped(at, button, may_be_a_slip)
        while self._last[oldest := next(iter(self._last))].at < at - _LATEST_SECONDS:
            del self._last[oldest]

    def require_meant(self, tap: Tap) -> None:
        """For a button that usually asks first, but this time does not."""
        last = self._last.get((tap.channel_id, tap.actor.id))
        if last and last.may_be_a_slip:
            raise Refusal(_SLIP)

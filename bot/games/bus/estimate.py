"""What a game takes and pours: means from `benchmarks.bus`, which a test holds them to."""

import math

from bot.games.bus.state import WORTH
from bot.games.contract import MIN_PLAYERS, Estimate, Rules

# For two to ten players.
_SECONDS = (285, 305, 315, 325, 335, 340, 350, 355, 360)
_TICKETS = (12.5, 11.9, 11.5, 11.3, 11.1, 11.0, 11.0, 11.0, 10.9)


def estimate(rules: Rules, players: int) -> Estimate:
    at, per_sip = players - MIN_PLAYERS, rules["tickets_per_sip"]
    lost_to_rounding_down = (per_sip - 1) / 2
    # Caught bluffing on the top card, while wrongly doubting everyone else.
    worst_round = players * 2 * max(WORTH)
    return Estimate(
        seconds=_SECONDS[at],
        sips_each=(_TICKETS[at] - lost_to_rounding_down) / per_sip,
        largest_drink=math.ceil(worst_round / per_sip),
    )

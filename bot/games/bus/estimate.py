"""What a game takes and pours: means from `benchmarks.bus`, which a test holds them to."""

import math

from bot.games.bus.state import WORTH
from bot.games.contract import MIN_PLAYERS, Estimate, Rules

# For two to ten players, with five stops.
_SECONDS = (265, 290, 295, 310, 315, 325, 335, 340, 340)
_TICKETS = (11.8, 11.5, 11.1, 11.0, 10.9, 10.8, 10.8, 10.8, 10.7)
_MEASURED_STOPS, _SECONDS_A_STOP, _TICKETS_A_STOP = 5, 3.6, 0.07


def estimate(rules: Rules, players: int) -> Estimate:
    at, per_sip = players - MIN_PLAYERS, rules["tickets_per_sip"]
    more_stops = rules["stops"] - _MEASURED_STOPS
    tickets = _TICKETS[at] + more_stops * _TICKETS_A_STOP
    lost_to_rounding_down = (per_sip - 1) / 2
    # Caught bluffing on the top card, while wrongly doubting everyone else.
    worst_round = players * 2 * max(WORTH)
    return Estimate(
        seconds=_SECONDS[at] + more_stops * _SECONDS_A_STOP,
        sips_each=(tickets - lost_to_rounding_down) / per_sip,
        largest_drink=math.ceil(worst_round / per_sip),
    )

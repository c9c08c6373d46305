"""What a hole takes and pours: means from `benchmarks.evening`, which a test holds them to."""

import math

from bot.games.contract import MIN_PLAYERS, Estimate, Rules

# For two to ten players.
_SECONDS = (260, 315, 380, 450, 500, 565, 665, 745, 895)
_SECONDS_WITH_ONE_STOCK = (260, 315, 380, 450, 490, 505, 480, 445, 400)
_NUMBER = (13.6, 15.1, 16.0, 16.6, 17.6, 18.8, 20.1, 21.5, 22.7)
_WORST_HAND = 40


def estimate(rules: Rules, players: int) -> Estimate:
    at, counts = players - MIN_PLAYERS, rules["counts_per_sip"]
    lost_to_rounding_up = (counts - 1) / 2
    seconds = _SECONDS_WITH_ONE_STOCK if rules["stock_ends_hole"] else _SECONDS
    worst = math.ceil(_WORST_HAND * (2 if rules["caller_doubles"] else 1) / counts)
    return Estimate(
        seconds=seconds[at],
        sips_each=(_NUMBER[at] + lost_to_rounding_up) / counts,
        most_sips_each=0 if rules["paid_peeks"] else worst,
        drinks_each=1,
        largest_drink=worst,
    )

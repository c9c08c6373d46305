"""What a hole takes and pours: means from `benchmarks.evening`, which a test holds them to."""

from bot.games.contract import MIN_PLAYERS, Estimate, Rules

# For two to ten players.
_SECONDS = (180, 220, 265, 305, 340, 390, 450, 515, 615)
_NUMBER = (13.7, 15.2, 16.0, 16.7, 17.7, 18.7, 20.0, 21.4, 22.6)


def estimate(rules: Rules, players: int) -> Estimate:
    at, counts = players - MIN_PLAYERS, rules["counts_per_sip"]
    lost_to_rounding_up = (counts - 1) / 2
    return Estimate(_SECONDS[at], (_NUMBER[at] + lost_to_rounding_up) / counts, drinks_each=1)

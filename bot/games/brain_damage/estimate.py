"""What a game takes and pours: means from `benchmarks.evening`, which a test holds them to."""

from bot.games.contract import Estimate, Rules

_HANDS_IN_A_DECK = 9.6
_SECONDS_A_HAND = 37.5


def estimate(rules: Rules, players: int) -> Estimate:
    hands = min(rules["hands_per_dealer"] or _HANDS_IN_A_DECK, _HANDS_IN_A_DECK)
    # Each hand has one loser, so on average each player loses as many as they deal.
    return Estimate(
        seconds=players * hands * _SECONDS_A_HAND,
        sips_each=hands * (1 + rules["bet_limit"]) / 2,
        drinks_each=round(hands),
        largest_drink=rules["bet_limit"],
    )


def quick_hands(players: int) -> int:
    """Each dealer plays everyone once, as far as half an hour allows."""
    return min(players - 1, int(29 * 60 / _SECONDS_A_HAND / players))

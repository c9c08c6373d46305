"""What a game takes and pours: means from `benchmarks.evening`, which a test holds them to."""

from bot.games.contract import Estimate, Rules

_HANDS_IN_A_DECK = 9.6
_SECONDS_A_HAND = 37.5
_SHARE_OF_HIGH_BETS = 0.08


def estimate(rules: Rules, players: int) -> Estimate:
    hands = min(rules["hands_per_dealer"] or _HANDS_IN_A_DECK, _HANDS_IN_A_DECK)
    bet = 1 + _SHARE_OF_HIGH_BETS * (rules["bet_limit"] - 1)
    return Estimate(players * hands * _SECONDS_A_HAND, hands * bet)

"""The four questions, and what makes a guess right."""

from bot.games.cards import RANKS, Card, Cards, rank_of, suit_of

HIGHER_OR_LOWER = ("higher", "lower")
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
QUESTIONS = (("red", "black"), HIGHER_OR_LOWER, ("inside", "outside"), tuple(SUIT_NAMES.values()))

_HEIGHTS = {rank: height for height, rank in enumerate((*RANKS[1:], RANKS[0]))}


def height(card: Card) -> int:
    return _HEIGHTS[rank_of(card)]


def precedence(card: Card) -> tuple[int, int]:
    """For who rides: by rank, and then spades first."""
    return height(card), -list(SUIT_NAMES).index(suit_of(card))


def is_right(word: str, card: Card, earlier: Cards) -> bool:
    """`earlier` are the cards turned before it. An equal rank is wrong either way."""
    own, others = height(card), [height(each) for each in earlier]
    match word:
        case "red" | "black":
            return (suit_of(card) in "HD") == (word == "red")
        case "higher":
            return own > others[-1]
        case "lower":
            return own < others[-1]
        case "inside":
            return min(others) < own < max(others)
        case "outside":
            return own < min(others) or own > max(others)
    return SUIT_NAMES[suit_of(card)] == word

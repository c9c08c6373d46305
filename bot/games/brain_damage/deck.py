"""The 42 cards and their worth, counted in halves so that all arithmetic is exact."""

from bot.games.cards import FULL_DECK, Card, Cards, Shuffle, rank_of

DECK: Cards = tuple(
    card for card in FULL_DECK if rank_of(card) not in ("8", "9") and card not in ("10H", "10D")
)
WILDS = frozenset({"10S", "10C"})
TARGET = 15


def _least_halves(card: Card) -> int:
    rank = rank_of(card)
    if rank in ("10", "J", "Q", "K"):
        return 1
    return 2 if rank == "A" else 2 * int(rank)


HALVES = {card: _least_halves(card) for card in DECK}
"""A wild is listed at its least, ½."""


def least_total(cards: Cards) -> int:
    return sum(HALVES[card] for card in cards)


def total(cards: Cards) -> int:
    least = least_total(cards)
    return least if WILDS.isdisjoint(cards) else max(least, TARGET)


def total_text(halves: int) -> str:
    whole, half = divmod(halves, 2)
    return f"{whole or ''}½" if half else str(whole)


def signed(score: int) -> str:
    return f"{score:+}".replace("-", "\N{MINUS SIGN}") if score else "0"


def cut_for_deal(players: int, shuffle: Shuffle) -> tuple[tuple[Cards, ...], tuple[int, ...]]:
    """The cards each seat cut, and the seats from first dealer to last."""
    deck = list(shuffle(DECK))
    cuts: list[list[Card]] = [[] for _ in range(players)]
    # Only the newest card is compared, because a record can make a tie last for thousands.
    places = [0] * players
    while level := [seat for seat in range(players) if places.count(places[seat]) > 1]:
        for seat in level:
            deck = deck or list(shuffle(DECK))
            cuts[seat].append(deck.pop(0))
        standing = [(places[seat], -total((cut[-1],))) for seat, cut in enumerate(cuts)]
        places = [sum(other < own for other in standing) for own in standing]
    return tuple(map(tuple, cuts)), tuple(sorted(range(players), key=places.__getitem__))

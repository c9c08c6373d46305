"""Playing cards, written as in game records: ``AS``, ``10C``, ``QH``."""

import secrets
from collections.abc import Callable, Sequence

Card = str
Cards = tuple[Card, ...]
Shuffle = Callable[[Sequence[Card]], Cards]
"""Returns the given cards in a new order, top card first."""

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
FULL_DECK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)


def rank_of(card: Card) -> str:
    return card[:-1]


def suit_of(card: Card) -> str:
    return card[-1]


def card_name(card: Card) -> str:
    """The card as players read it: ``10♥``."""
    return rank_of(card) + SUITS[suit_of(card)]


def system_shuffle(cards: Sequence[Card]) -> Cards:
    return tuple(secrets.SystemRandom().sample(cards, len(cards)))

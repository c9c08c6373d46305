"""Putting a fact into words.

A phrase names the fact's parts: ``{name}`` and ``{other}`` for its seats, ``{card}``,
``{last_card}`` and ``{cards}``, and ``{number}``. Filling it gives a template, in which ``{2}``
stands for seat 2's name and ``{KS}`` for a card. Names enter last, in `Cast.fill`, so nothing that
a person types can be mistaken for a placeholder.
"""

from collections.abc import Callable, Mapping

from bot.games.events import Fact, ref

__all__: list[str] = []

Phrases = Mapping[str, str | Callable[[Fact], str]]
"""By key. A function is for a phrase that has to work something out first."""


def template(what: Fact | str, phrases: Phrases) -> str:
    """A plain string is a template already."""
    if isinstance(what, str):
        return what
    phrase = phrases[what.key]
    parts = dict(zip(("name", "other"), map(ref, what.seats), strict=False))
    if what.cards:
        cards = [ref(card) for card in what.cards]
        parts |= {"card": cards[0], "last_card": cards[-1], "cards": " ".join(cards)}
    if what.numbers:
        parts["number"] = str(what.numbers[0])
    return phrase.format(owes="{owes}", **parts) if isinstance(phrase, str) else phrase(what)

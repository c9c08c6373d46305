"""Putting a fact into words.

A phrase names the fact's parts: ``{name}`` and ``{other}`` for its seats, ``{card}``,
``{last_card}``, ``{cards}``, ``{number}``, and a drink's ``{amount}``. Filling it gives a template,
in which ``{2}`` stands for seat 2's name and ``{KS}`` for a card. Names enter last, in `Cast.fill`,
so nothing that a person types can be mistaken for a placeholder.
"""

from collections.abc import Callable, Mapping

from bot.games.display import amount_text, either_text, owes_text
from bot.games.events import Fact, ref
from bot.languages import _

OWES = "{owes}"

Phrases = Mapping[str, str | Callable[[Fact], str]]
"""By key. A function is for a phrase that has to work something out first."""


def template(what: Fact | str, phrases: Phrases) -> str:
    """A plain string is a template already."""
    if isinstance(what, str):
        return _(what)
    phrase = phrases[what.key]
    parts = dict(zip(("name", "other"), map(ref, what.seats), strict=False))
    if what.cards:
        cards = [ref(card) for card in what.cards]
        parts |= {"card": cards[0], "last_card": cards[-1], "cards": " ".join(cards)}
    if what.numbers:
        parts["number"] = str(what.numbers[0])
    return _(phrase, amount=OWES, **parts) if isinstance(phrase, str) else phrase(what)


def drink_template(what: Fact | str, line: str, sips: int, points: int) -> str:
    """Says in a drink's template how it was booked."""
    if sips and points:
        return owed_template(what, line, sips + points)
    amount = owes_text(sips, points) if isinstance(what, str) else amount_text(sips, points)
    return line.replace(OWES, amount)


def owed_template(what: Fact | str, line: str, owed: int) -> str:
    """The same without telling sips from points."""
    return line.replace(OWES, f"owes {owed}" if isinstance(what, str) else either_text(owed))

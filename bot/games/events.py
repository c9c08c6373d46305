"""Moves, and what comes of them.

Texts are templates: ``{2}`` stands for seat 2's name and ``{KS}`` for a card. Names never enter a
template, so nothing a person types can be mistaken for one.
"""

from dataclasses import dataclass
from typing import NamedTuple

from bot.games.cards import Card


class Move(NamedTuple):
    seat: int
    verb: str
    argument: int | str | None = None


class Refusal(Exception):
    """Nothing changed. The message is a template that tells the person what to do instead."""


class NotYet(Refusal):
    """A LEAVE that will be legal in a moment, so the table makes it then."""


@dataclass(frozen=True, slots=True)
class Told:
    """Something the whole table sees."""

    text: str


@dataclass(frozen=True, slots=True)
class Look:
    """A card that one seat sees once. No view ever shows it again."""

    seat: int
    card: Card
    caption: str


@dataclass(frozen=True, slots=True)
class Drink:
    """Sips a seat owes. Whether they are drunk or scored as points is not the game's business."""

    seat: int
    sips: int
    reason: str
    text: str
    """Told to the table, with ``{owes}`` replaced by "drinks 3 sips" or "gets 3 penalty points"."""


@dataclass(frozen=True, slots=True)
class Feat:
    """A figure for a seat's stats."""

    seat: int
    name: str
    value: int = 1


Event = Told | Look | Drink | Feat
WINS = "wins"


def ref(subject: int | Card) -> str:
    """The template placeholder for a seat or a card."""
    return f"{{{subject}}}"

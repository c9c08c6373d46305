"""Moves, and what comes of them. Nothing here is worded until it is shown: see `phrases`."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.games.cards import Card, Cards


class Move(NamedTuple):
    seat: int
    verb: str
    argument: int | str | None = None


@dataclass(frozen=True, slots=True)
class Fact:
    """Keys are stored with tables, so a released one keeps its phrase and its meaning."""

    key: str
    seats: tuple[int, ...] = ()
    cards: Cards = ()
    numbers: tuple[int, ...] = ()


def fact(key: str, *seats: int, cards: Cards = (), number: int | None = None) -> Fact:
    return Fact(key, seats, cards, () if number is None else (number,))


class Refusal(Exception):
    """Nothing changed. The fact or template that it is raised with says what to do instead."""

    @property
    def what(self) -> Fact | str:
        reason = next(iter(super().args), "")
        return reason if isinstance(reason, Fact) else str(reason)


class NotYet(Refusal):
    """A LEAVE that will be legal in a moment, so the table makes it then."""


@dataclass(frozen=True, slots=True)
class Told:
    """Something the whole table sees."""

    what: Fact | str


@dataclass(frozen=True, slots=True)
class Look:
    """A card that one seat sees once. No view ever shows it again."""

    seat: int
    card: Card
    what: Fact | str
    """Which card it is, such as "Slot 2"."""


@dataclass(frozen=True, slots=True)
class Drink:
    """Sips a seat owes. Whether they are drunk or scored as points is not the game's business."""

    seat: int
    sips: int
    reason: str
    what: Fact | str
    """Told to the table. A phrase's ``{amount}`` or a string's ``{owes}`` says how it went."""


@dataclass(frozen=True, slots=True)
class Feat:
    """A figure for a seat's stats."""

    seat: int
    name: str
    value: int = 1
    rests_on: tuple[tuple[int, int], ...] | None = None
    """The choices that made it, each a seat and a round, from 0. If the computer made one for
    someone absent, it does not count. By default, all of the seat's since the last win."""


Event = Told | Look | Drink | Feat
WINS = "wins"
NOT_THEIR_WIN = "table.not_their_win"
"""The key of the table's news that the computer won a hand in someone's place."""


def ref(subject: int | Card) -> str:
    """The template placeholder for a seat or a card."""
    return f"{{{subject}}}"

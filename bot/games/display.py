"""What a game puts on screen, free of Discord: Markdown text and labelled choices."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.games.cards import Card, Cards, card_name

SHOW_HAND = "show"
"""The verb of a choice that is no move: it opens the seat's private panel."""

_PLACEHOLDER = re.compile(r"\{(\d+)\}|\{(\w{2,3})\}")


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    verb: str
    argument: int | None = None
    main: bool = False
    asks: bool = False
    """The tap first opens the game's private question for this verb."""


Rows = tuple[tuple[Choice, ...], ...]


@dataclass(frozen=True, slots=True)
class Scene:
    """The public board's content, top to bottom."""

    subtitle: str
    blocks: tuple[str, ...]
    prompt: str = ""
    """Who is up and what they can do. It sits by the buttons, where a phone shows it."""
    rows: Rows = ()
    """More than three choices do not fit a phone, so the seat on turn gets them in private."""
    aside: Choice | None = None
    """A choice that must not be tapped by accident. It is kept apart from the rows."""
    opener: str = "Choose"
    """The label of the button that opens those private choices."""
    progress: str = ""
    """Follows the game's title: "dealer 2 of 6"."""
    pictured: str = ""
    """What the picture of a finished game shows. It stands in where no picture can be sent."""
    details: str = ""
    """Shown under More."""


@dataclass(frozen=True, slots=True)
class Question:
    """Asked in private before a move: which slot, or whether it is really meant."""

    text: str
    rows: Rows


class Line(NamedTuple):
    """Something that the table was told, in words."""

    key: str | None
    words: str


@dataclass(frozen=True, slots=True)
class Hand:
    """A seat's private panel. It can be reopened for as long as the game returns it."""

    card: Card
    text: str
    rows: Rows = ()
    secret: bool = True
    """False when the board already shows all of it, so it need not open by itself."""
    large: bool = True
    """Whether there is room to draw the card large."""


class Cast:
    """Words for the seats and cards of one game. This plain version serves replays."""

    def __init__(self, names: Sequence[str], recent: Sequence[str] = ()) -> None:
        self._names = names
        self._recent = recent

    def name(self, seat: int) -> str:
        return self._names[seat]

    def label(self, seat: int) -> str:
        """The name for a button, where Markdown means nothing."""
        return self.name(seat)

    def badge(self, seat: int) -> str:
        """A note to follow a name in a list of seats, such as " · away"."""
        return ""

    def card(self, card: Card) -> str:
        return card_name(card)

    def back(self, slot: int = 0) -> str:
        return f"`{slot or '?'}`"

    def owes(self, seat: int, reason: str, sips: int) -> str:
        """How the seat's latest drink for this reason was booked: "drinks 3 sips"."""
        return owes_text(sips, 0)

    def amount(self, seat: int, reason: str, sips: int) -> str:
        """The same without a verb: "3 sips"."""
        return amount_text(sips, 0)

    def price(self, sips: int) -> str:
        return amount_text(sips, 0)

    def tab(self, seats: Sequence[int], sips: int) -> str:
        """How all these seats' sips in this game were booked: "30 sips"."""
        return amount_text(sips, 0)

    def wins(self, seats: Sequence[int], wins: int) -> int:
        """How many of these seats' wins were their owner's, not the computer's after they left."""
        return wins

    def backers(self, seat: int) -> str:
        """A note to follow the name of a seat that others have backed."""
        return ""

    def called_it(self) -> str:
        """A sentence on who backed the latest winner, if anyone did."""
        return ""

    def has_left(self, seat: int) -> bool:
        return False

    def cards(self, cards: Cards) -> str:
        return " ".join(self.card(card) for card in cards)

    def recent(self, count: int) -> str:
        """The last few things that happened, in small print."""
        return "\n".join(f"-# {self.fill(line)}" for line in self._recent[-count:])

    def news(self) -> list[Line]:
        """What the latest move brought, oldest first."""
        return [Line(None, self.fill(line)) for line in self._recent[-1:]]

    def fill(self, template: str) -> str:
        return _PLACEHOLDER.sub(
            lambda found: self.name(int(found[1])) if found[1] else card_name(found[2]), template
        )


def stacked(*lines: str) -> str:
    return "\n".join(line for line in lines if line)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def amount_text(sips: int, points: int) -> str:
    if sips and points:
        return f"{counted(sips, 'sip')} + {counted(points, 'penalty point')}"
    if sips:
        return counted(sips, "sip")
    return counted(points, "penalty point") if points else "nothing"


def public_amount(sips: int, points: int) -> str:
    """A mix is not broken down, since where the sips stop is somebody's limit."""
    return f"{sips + points:,} sips and points" if sips and points else amount_text(sips, points)


def owes_text(sips: int, points: int) -> str:
    if sips and points:
        return f"owes {sips + points}"
    return f"{'drinks' if sips else 'gets'} {amount_text(sips, points)}"


def in_rows(choices: Sequence[Choice], width: int) -> Rows:
    return tuple(tuple(choices[at : at + width]) for at in range(0, len(choices), width))

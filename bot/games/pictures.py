"""What a shareable picture says. Drawing it is the Discord layer's job."""

from dataclasses import dataclass, field
from typing import Literal

from bot.games.cards import Cards
from bot.languages import _, spoken


@dataclass(frozen=True, slots=True)
class PictureRow:
    name: str
    """The person's own text, unescaped, in any script."""
    stand_in: str
    """Drawn when the font cannot draw the name: ``Seat 3``."""
    cells: tuple[str, ...]
    """One short value for each of the picture's columns."""
    cards: Cards = ()
    bar: int = 0
    note: str = ""
    winner: bool = False


@dataclass(frozen=True, slots=True)
class Picture:
    kind: Literal["hands", "grid", "bars"]
    title: str
    subtitle: str
    columns: tuple[str, ...]
    rows: tuple[PictureRow, ...]
    titled: bool = True
    """False where the message has the heading, which is then in the alt text only."""
    footer: tuple[tuple[str, str], ...] = ()
    """Lines below the rows, each a label and its words."""
    mentioned: tuple[PictureRow, ...] = ()
    """People who are named in the title or footer, and have no row."""
    language: str = field(default_factory=spoken)
    """For the few words that drawing it adds."""


def seat_stand_in(seat: int) -> str:
    return _("Seat {number}", number=seat + 1)


def place_stand_in(place: int) -> str:
    return _("Player {number}", number=place)

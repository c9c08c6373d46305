"""What a shareable picture says. Drawing it is the Discord layer's job."""

from dataclasses import dataclass
from typing import Literal

from bot.games.cards import Cards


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

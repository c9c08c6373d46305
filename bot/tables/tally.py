"""What one seat has done in a game, and one person in a match."""

from dataclasses import dataclass, field, replace
from typing import Literal

from bot.games.honours import Award


@dataclass(frozen=True, slots=True)
class Merit:
    """What decides whether someone can win, and what they then earn."""

    own_moves: int = 0
    stand_in_moves: int = 0
    badges: tuple[str, ...] = ()
    figures: dict[str, int] = field(default_factory=dict)
    """By feat, for the night's awards."""

    @property
    def is_own_work(self) -> bool:
        return self.own_moves >= self.stand_in_moves

    def with_figure(self, award: Award, value: int) -> "Merit":
        earlier = [self.figures[award.feat]] if award.feat in self.figures else []
        return replace(self, figures=self.figures | {award.feat: award.of([*earlier, value])})

    def plus(self, later: "Merit", awards: dict[str, Award]) -> "Merit":
        moves = self.own_moves + later.own_moves, self.stand_in_moves + later.stand_in_moves
        both = Merit(*moves, tuple(dict.fromkeys(self.badges + later.badges)), self.figures)
        for feat, value in later.figures.items():
            both = both.with_figure(awards[feat], value)
        return both


@dataclass(frozen=True, slots=True)
class Tally:
    wins: int = 0
    points: int = 0
    """How many of the sips that it owed became points."""
    practice_wins: int = 0
    """Those of its wins that came before the game was ranked."""
    absent_wins: int = 0
    """What the computer won, and below what it owed, after the seat's owner had left."""
    absent_points: int = 0
    furthest_behind: int = 0
    """The most wins by which it has trailed."""
    walkout: Literal["revocable", "final"] | None = None
    """Final once the computer has moved for it."""
    has_left: bool = False
    """By the game's own move. Its owner may be at the table again, for the next game."""
    merit: Merit = field(default_factory=Merit)

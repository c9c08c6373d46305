"""How a hole, a game or a match came out. The table works it out, and all else only reads it."""

from typing import Literal, NamedTuple

Bar = Literal["left", "computer"]
"""Why someone cannot win: they left before the end, or the computer made most of their moves."""


class Finish(NamedTuple):
    player_id: int
    seat: int | None
    """None for someone in a match who was not dealt its latest hole."""
    score: int
    barred: Bar | None = None
    made_every_move: bool = True
    furthest_behind: int = 0
    """0 for someone who came late, since they were behind only for that reason."""
    holes: tuple[int, ...] = ()
    """In a match, the score of each."""
    missed_a_hole: bool = False
    place: int = 0
    won: bool = False


class Result(NamedTuple):
    finishes: tuple[Finish, ...] = ()
    """From the first place down."""
    lowest_wins: bool = False
    is_void: bool = False
    """It ended for want of an opponent."""

    @property
    def winners(self) -> list[Finish]:
        return [finish for finish in self.finishes if finish.won]

    @property
    def passed_over(self) -> list[Finish]:
        """Those whose score was good enough to win, but who cannot."""
        barred = [finish for finish in self.finishes if finish.barred]
        if not self.winners:
            return barred
        winning = self.winners[0].score
        if self.lowest_wins:
            return [finish for finish in barred if finish.score <= winning]
        return [finish for finish in barred if finish.score >= winning]

    def at(self, seat: int) -> Finish | None:
        return next((finish for finish in self.finishes if finish.seat == seat), None)

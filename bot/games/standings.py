"""A finished game's result in words and as a picture, where one figure decides it."""

from collections.abc import Callable, Sequence

from bot.games.display import Cast, bold, dotted, labelled, stacked
from bot.games.pictures import Picture, PictureRow, seat_stand_in
from bot.games.result import Finish
from bot.languages import N_, _, listed

MOST_ROWS = 15


def verdict(winners: Sequence[str], total: object) -> str:
    if not winners:
        return _("No winner")
    if len(winners) == 1:
        return _("{name} wins with {total}", name=winners[0], total=total)
    return _("{names} share the win with {total}", names=listed(winners), total=total)


def why_barred(finish: Finish) -> str:
    """A short note for beside a name."""
    return _({"left": N_("left"), "computer": N_("away"), None: ""}[finish.barred])


class Standings:
    def __init__(self, cast: Cast, sips: list[int], shown: Callable[[int], str] = str) -> None:
        """`sips` is what each seat owed, and `shown` writes a score."""
        self._cast, self._shown = cast, shown
        self.tabs = [cast.tab(seat, owed) for seat, owed in enumerate(sips)]
        finishes = cast.result().finishes[:MOST_ROWS]
        self._by_seat = {each.seat: each for each in finishes if each.seat is not None}

    def verdict(self, in_words: Callable[[int], str]) -> str:
        winners = {seat: each.score for seat, each in self._by_seat.items() if each.won}
        total = in_words(max(winners.values(), default=0))
        return "### " + verdict(list(map(self._cast.name, winners)), total)

    def lines(self, words: Callable[[int, int], str]) -> str:
        """`words` is given a seat and its score."""
        return stacked(
            *(
                labelled(
                    dotted(bold(self._cast.name(seat)), why_barred(finish)),
                    words(seat, finish.score),
                )
                for seat, finish in self._by_seat.items()
            )
        )

    def picture(self, title: str, subtitle: str, column: str, notes: dict[int, str]) -> Picture:
        lowest = min([0, *(finish.score for finish in self._by_seat.values())])
        rows = tuple(
            PictureRow(
                name=self._cast.name(seat),
                stand_in=seat_stand_in(seat),
                cells=(self._shown(finish.score), self.tabs[seat]),
                bar=finish.score - lowest,
                note=why_barred(finish) or notes.get(seat, ""),
                winner=finish.won,
            )
            for seat, finish in self._by_seat.items()
        )
        return Picture("bars", title, subtitle, (column, _("Sips or points")), rows, titled=False)

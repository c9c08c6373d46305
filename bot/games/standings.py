"""How a finished game is ranked and pictured, where one figure decides it."""

from collections.abc import Callable, Sequence

from bot.games.display import Cast, bold, labelled, stacked
from bot.games.pictures import Picture, PictureRow, seat_stand_in
from bot.languages import N_, _, listed

MOST_ROWS = 15


def verdict(winners: Sequence[str], total: object) -> str:
    words = (
        N_("{names} share the win with {total}") if winners[1:] else N_("{name} wins with {total}")
    )
    return (
        _(words, name=winners[0], names=listed(winners), total=total) if winners else _("No winner")
    )


class Standings:
    def __init__(
        self, cast: Cast, figures: list[int], sips: list[int], *, lowest_wins: bool
    ) -> None:
        self._cast, self.figures = cast, figures
        self.tabs = [cast.tab(seat, owed) for seat, owed in enumerate(sips)]
        best, sign = (min(figures), 1) if lowest_wins else (max(figures) or None, -1)
        self._winners = won = cast.winners([at for at, own in enumerate(figures) if own == best])
        # Those who left fill what room there is.
        order = [
            (at not in won, cast.has_left(at), sign * own, at) for at, own in enumerate(figures)
        ]
        self._seats = [seat for *_standing, seat in sorted(order)[:MOST_ROWS]]

    def verdict(self, shown: Callable[[int], str] = str) -> str:
        total = shown(self.figures[self._seats[0]])
        return "### " + verdict([self._cast.name(seat) for seat in self._winners], total)

    def lines(self, words: Callable[[int], str]) -> str:
        name, badge = self._cast.name, self._cast.badge
        return stacked(*(labelled(bold(name(at)) + badge(at), words(at)) for at in self._seats))

    def picture(self, title: str, subtitle: str, column: str, notes: dict[int, str]) -> Picture:
        rows = tuple(
            PictureRow(
                name=self._cast.name(seat),
                stand_in=seat_stand_in(seat),
                cells=(str(self.figures[seat]), self.tabs[seat]),
                bar=self.figures[seat],
                note=_("left") if self._cast.has_left(seat) else notes.get(seat, ""),
                winner=seat in self._winners,
            )
            for seat in self._seats
        )
        return Picture("bars", title, subtitle, (column, _("Tab")), rows, titled=False)

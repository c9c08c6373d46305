"""A table's names, cards and bookings, put into words."""

from collections.abc import Sequence

from bot.games.cards import Card, card_name
from bot.games.display import Cast, Line, counted, listed, owes_text, public_amount
from bot.tables.changes.backing import calls_in
from bot.tables.model import Player, Table
from cogs.screens import names
from cogs.screens.card_faces import CardFaces
from cogs.screens.phrases import news_line


class PictureCast(Cast):
    """Unescaped names, for text that is drawn and never parsed.

    A picture outlasts a late pass, so it says what is owed and not who drinks.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._play = table.play
        self._for_points = table.points_only
        self._by_id = dict(zip((p.id for p in table.players), self._labels(table), strict=True))
        play = table.play
        recent = [news_line(play, news) for news in play.news] if play else []
        super().__init__([self._by_id[held_by] for held_by in play.seating] if play else [], recent)

    def news(self) -> list[Line]:
        if not (self._play and self._play.news):
            return []
        *earlier, newest = self._play.news
        together = [news for news in earlier if news.step == newest.step is not None]
        return [
            Line(getattr(news.what, "key", None), self.fill(news_line(self._play, news)))
            for news in (*together, newest)
        ]

    def backers(self, seat: int) -> str:
        count = list(calls_in(self._table).values()).count(seat)
        return f" · 👍 {count}" if count else ""

    def called_it(self) -> str:
        seats = self._play.backing.called_it if self._play else ()
        return f"{listed([self.name(seat) for seat in seats])} called it." if seats else ""

    def label(self, seat: int) -> str:
        table = self._table
        return PictureCast._labels(self, table)[table.players.index(table.at(seat))]

    def amount(self, seat: int, reason: str, sips: int) -> str:
        return f"{sips} on the tab"

    def price(self, sips: int) -> str:
        return counted(sips, "point" if self._for_points else "sip")

    def player(self, player_id: int) -> str:
        return self._by_id[player_id]

    def owes(self, seat: int, reason: str, sips: int) -> str:
        return f"owes {sips}"

    def tab(self, seats: Sequence[int], sips: int) -> str:
        return str(sips - _sum(self._play.absent_points if self._play else {}, seats))

    def wins(self, seats: Sequence[int], wins: int) -> int:
        return wins - _sum(self._play.absent_wins if self._play else {}, seats)

    def has_left(self, seat: int) -> bool:
        return self._table.at(seat).gone

    def _labels(self, table: Table) -> tuple[str, ...]:
        return names.shortened(tuple(player.name for player in table.players))


class BoardCast(PictureCast):
    """Markdown and card art, for messages."""

    def __init__(
        self, table: Table, art: CardFaces, *, kept: bool = False, for_points: bool = False
    ) -> None:
        """A `kept` message is never edited again, so like a picture it does not say who drinks."""
        super().__init__(table)
        self._art = art
        self._kept = kept
        self._for_points |= for_points

    def owes(self, seat: int, reason: str, sips: int) -> str:
        if self._kept or self._play is None:
            return super().owes(seat, reason, sips)
        booking = self._play.latest_booking(seat, reason)
        return owes_text(booking.sips, booking.points) if booking else owes_text(0, sips)

    def amount(self, seat: int, reason: str, sips: int) -> str:
        booking = self._play.latest_booking(seat, reason) if self._play else None
        if self._kept or (booking and booking.sips and booking.points):
            return super().amount(seat, reason, sips)
        return public_amount(booking.sips, booking.points) if booking else public_amount(0, sips)

    def tab(self, seats: Sequence[int], sips: int) -> str:
        if self._kept or self._play is None:
            return f"{super().tab(seats, sips)} on the tab"
        points = _sum(self._play.points, seats)
        return public_amount(sips - points, points - _sum(self._play.absent_points, seats))

    def badge(self, seat: int) -> str:
        return badge(self._table.at(seat))

    def card(self, card: Card) -> str:
        return (self._art.face(card) or "") + card_name(card)

    def back(self, slot: int = 0) -> str:
        return self._art.back(slot) or f"{super().back(slot)} "

    def _labels(self, table: Table) -> tuple[str, ...]:
        return tuple(map(names.escape, super()._labels(table)))


def badge(player: Player) -> str:
    if player.gone:
        return " · left"
    if player.leaving:
        return " · leaving"
    if player.on_autopilot:
        return " · away 🤖"
    if player.misses:
        return " · away"
    return "" if player.is_person else " 🤖"


def _sum(by_seat: dict[int, int], seats: Sequence[int]) -> int:
    return sum(by_seat.get(seat, 0) for seat in seats)

"""A table's names, cards and bookings, put into words."""

from collections.abc import Sequence

from bot.games.cards import Card, card_name
from bot.games.display import Cast, Line, on_the_tab, public_amount, sips_text, small
from bot.languages import _, listed, ngettext
from bot.tables.changes.backing import calls_in
from bot.tables.model import FORMER_PLAYER, Player, Table, Tally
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
        super().__init__([self._by_id[held_by] for held_by in play.seating] if play else [])

    def recent(self, count: int) -> str:
        play = self._play
        lines = [news_line(play, news) for news in play.news[-count:]] if play else []
        return "\n".join(small(self.fill(line)) for line in lines)

    def news(self) -> list[Line]:
        if not (self._play and self._play.news):
            return []
        *earlier, newest = self._play.news
        together = [news for news in earlier if news.step == newest.step]
        return [
            Line(getattr(news.what, "key", None), self.fill(news_line(self._play, news)))
            for news in (*together, newest)
        ]

    def backers(self, seat: int) -> str:
        count = list(calls_in(self._table).values()).count(seat)
        return f" · 👍 {count}" if count else ""

    def called_it(self) -> str:
        seats = self._play.backing.called_it if self._play else ()
        if seats[1:]:
            # Translators: they backed the winner of the hand.
            return _("{names} called it.", names=listed([self.name(seat) for seat in seats]))
        return _("{name} called it.", name=self.name(seats[0])) if seats else ""

    def label(self, seat: int) -> str:
        table = self._table
        return PictureCast._labels(self, table)[table.players.index(table.at(seat))]

    def booked(self, seat: int, reason: str, sips: int) -> tuple[int, int] | None:
        return None

    def price(self, sips: int) -> str:
        if self._for_points:
            return ngettext("{count} point", "{count} points", sips)
        return sips_text(sips)

    def player(self, player_id: int) -> str:
        return self._by_id[player_id]

    def tab(self, seats: Sequence[int], sips: int) -> str:
        return str(sips - sum(tally.absent_points for tally in self._tallies(seats)))

    def wins(self, seats: Sequence[int], wins: int) -> int:
        return wins - sum(tally.absent_wins for tally in self._tallies(seats))

    def has_left(self, seat: int) -> bool:
        return self._table.at(seat).gone

    def _tallies(self, seats: Sequence[int]) -> list[Tally]:
        return list(map(self._play.tally, seats)) if self._play else []

    def _labels(self, table: Table) -> tuple[str, ...]:
        return names.shortened(tuple(map(_name, table.players)))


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

    def booked(self, seat: int, reason: str, sips: int) -> tuple[int, int] | None:
        if self._kept or self._play is None:
            return None
        booking = self._play.latest_booking(seat, reason)
        return (booking.sips, booking.points) if booking else (0, sips)

    def tab(self, seats: Sequence[int], sips: int) -> str:
        if self._kept or self._play is None:
            return on_the_tab(super().tab(seats, sips))
        tallies = self._tallies(seats)
        points = sum(tally.points for tally in tallies)
        return public_amount(sips - points, points - sum(t.absent_points for t in tallies))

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
        return " · " + _("left")
    if player.leaving:
        return " · " + _("leaving")
    if player.on_autopilot:
        return " · " + _("away") + " 🤖"
    if player.misses:
        return " · " + _("away")
    return "" if player.is_person else " 🤖"


def _name(player: Player) -> str:
    is_forgotten = player.name == FORMER_PLAYER and not player.is_person
    return _(FORMER_PLAYER) if is_forgotten else player.name

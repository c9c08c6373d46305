"""A table's names, cards and bookings, put into words."""

import math
from collections.abc import Container
from functools import lru_cache

from bot.games.cards import Card, card_name
from bot.games.display import Cast, Line, sips_text, small
from bot.games.phrases import drink_template, owed_template
from bot.games.result import Result
from bot.languages import _, ngettext, spoken
from bot.tables.model import FORMER_PLAYER, Player, Table
from bot.tables.play import Booking, News
from bot.tables.result import of_hole, result_of
from cogs.screens import names
from cogs.screens.card_faces import CardFaces
from cogs.screens.phrases import worded

_ROBOT = "\N{NO-BREAK SPACE}🤖"


class PictureCast(Cast):
    """Unescaped names, for text that is drawn and never parsed.

    A picture outlasts a late pass, so it says what is owed and not who drinks.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._play = table.play
        self._for_points = not table.pours
        self._backers = table.play.backers if table.play else ()
        everyone = [(backer.user_id, backer.name) for backer in self._backers]
        everyone += [(player.id, player.name) for player in table.players + table.line]
        self._labels, self._escaped = _labelled(tuple(everyone), spoken())
        self._by_id = self._labels

    def name(self, seat: int) -> str:
        assert self._play
        return self._by_id[self._play.seating[seat]]

    def recent(self, count: int) -> str:
        play = self._play
        lines = [self._news_line(news) for news in play.news[-count:]] if play else []
        return "\n".join(small(self.fill(line)) for line in lines)

    def news(self, but_for: Container[str | None] = ()) -> list[Line]:
        if not (self._play and self._play.news):
            return []
        step = self._play.news[-1].step
        return [
            Line(key, self.fill(self._news_line(news)))
            for news in self._play.news
            if news.step == step and (key := getattr(news.what, "key", None)) not in but_for
        ]

    def shows_who_drinks(self, booking: Booking) -> bool:
        return False

    def _news_line(self, news: News) -> str:
        line, booking = worded(news.what), self._play and self._play.booking(news.serial)
        if not booking:
            return line
        if self.shows_who_drinks(booking):
            return drink_template(news.what, line, booking.sips, booking.points)
        return owed_template(news.what, line, booking.sips + booking.points)

    def label(self, seat: int) -> str:
        return self._labels[self._table.at(seat).id]

    def result(self) -> Result:
        return of_hole(self._table) if self._table.match else result_of(self._table)

    def booked(self, seat: int, reason: str, sips: int) -> tuple[int, int] | None:
        return None

    def price(self, sips: int) -> str:
        if self._for_points:
            return ngettext("{count} point", "{count} points", sips)
        return sips_text(sips)

    def player(self, player_id: int) -> str:
        return self._by_id[player_id]

    def tab(self, seat: int, sips: int) -> str:
        return str(sips - self._play.tally(seat).absent_points if self._play else sips)


class BoardCast(PictureCast):
    """Markdown and card art, for messages."""

    def __init__(
        self,
        table: Table,
        art: CardFaces,
        *,
        drinks_since: float = -math.inf,
        for_points: bool = False,
    ) -> None:
        """A drink from before `drinks_since` reads the same whether it was sips or points."""
        super().__init__(table)
        self._by_id = self._escaped
        self._art = art
        self._drinks_since = drinks_since
        self._for_points |= for_points

    def shows_who_drinks(self, booking: Booking) -> bool:
        return booking.at > self._drinks_since

    def shows_drinks_for(self, reason: str) -> bool:
        bookings = self._play.bookings if self._play else ()
        return any(each.reason == reason and self.shows_who_drinks(each) for each in bookings)

    def booked(self, seat: int, reason: str, sips: int) -> tuple[int, int] | None:
        booking = self._live_booking(seat, reason)
        return (booking.sips, booking.points) if booking else None

    def has_passed(self, seat: int, reason: str) -> bool:
        booking = self._live_booking(seat, reason)
        return booking is not None and booking.passed

    def _live_booking(self, seat: int, reason: str) -> Booking | None:
        booking = self._play.latest_booking(seat, reason) if self._play else None
        return booking if booking and self.shows_who_drinks(booking) else None

    def status(self, seat: int) -> str:
        has_left = self._play and self._play.tally(seat).has_left
        return " · " + _("left") if has_left else status(self._table.at(seat))

    def card(self, card: Card) -> str:
        return self.art(card) + card_name(card)

    def art(self, card: Card) -> str:
        return self._art.faces.get(card, "")

    def back(self, slot: int = 0) -> str:
        return self._art.backs.get(slot) or f"{super().back(slot)} "


def status(player: Player) -> str:
    if player.gone:
        return " · " + _("left")
    if player.leaving:
        return " · " + _("leaving")
    if player.on_autopilot:
        return " · " + _("away") + _ROBOT
    if player.misses:
        return " · " + _("away")
    return "" if player.is_person else _ROBOT


@lru_cache(maxsize=256)
def _labelled(everyone: tuple[tuple[int, str], ...], language: str) -> tuple[dict[int, str], ...]:
    """By id: as they are, and as Markdown."""
    plain = names.labels(
        {
            each: _(FORMER_PLAYER) if each < 0 and name == FORMER_PLAYER else name
            for each, name in everyone
        }
    )
    return plain, {each: names.escape(label) for each, label in plain.items()}

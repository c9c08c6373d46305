"""A table's names, cards and bookings, put into words."""

from collections.abc import Sequence

from bot.games.cards import Card, card_name
from bot.games.display import Cast, amount_text, owes_text
from bot.tables.model import Player, Table
from cogs.ui import names
from cogs.ui.emojis import CardArt


class PictureCast(Cast):
    """Unescaped names, for text that is drawn and never parsed."""

    def __init__(self, table: Table) -> None:
        self._play = table.play
        self._by_id = dict(zip((p.id for p in table.players), self._labels(table), strict=True))
        seating, recent = (table.play.seating, table.play.recent) if table.play else ((), ())
        super().__init__([self._by_id[player_id] for player_id in seating], recent)

    def player(self, player_id: int) -> str:
        return self._by_id[player_id]

    def owes(self, seat: int, reason: str, sips: int) -> str:
        booking = self._play.latest_booking(seat, reason) if self._play else None
        return owes_text(booking.sips, booking.points) if booking else owes_text(0, sips)

    def tab(self, seats: Sequence[int], sips: int) -> str:
        points = sum(self._play.points.get(seat, 0) for seat in seats) if self._play else 0
        return amount_text(sips - points, points)

    def _labels(self, table: Table) -> tuple[str, ...]:
        return names.shortened(tuple(player.name for player in table.players))


class BoardCast(PictureCast):
    """Markdown and card art, for messages."""

    def __init__(self, table: Table, art: CardArt) -> None:
        super().__init__(table)
        self._table = table
        self._art = art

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
    if player.on_autopilot:
        return " · autopilot"
    if player.misses:
        return " · away"
    return "" if player.is_person else " 🤖"

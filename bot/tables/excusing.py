"""Letting someone off sips that are already booked. They become points, with no reason given."""

from dataclasses import replace

from bot.drinks import ledger
from bot.games.display import owes_text
from bot.games.events import ref
from bot.games.tuples import with_item
from bot.tables.draft import Draft


def pass_on(draft: Draft, drink: ledger.Entry) -> None:
    draft.writes.append(ledger.to_points(drink.id, drink.sips))
    play = draft.table.play
    if play and (draft.table.id, play.number) == (drink.table_id, drink.game_number):
        seat = play.seat_of(drink.user_id)
        if seat is not None:
            _show_as_points(draft, drink.serial, seat, drink.sips)


def excuse_from_count(draft: Draft, player_id: int) -> None:
    """For someone who stops drinking during the count-off: the rest of their number."""
    play = draft.table.play
    if play is None or play.count_off is None:
        return
    booking = play.latest_booking(play.seat_of(player_id), play.count_off.reason)
    if booking and (left := booking.sips - int(play.count_off.count_at(draft.now))) > 0:
        draft.writes.append(ledger.to_points(ledger.DrinkId(draft.table.id, booking.serial), left))
        _show_as_points(draft, booking.serial, booking.seat, left)


def make_points_only(draft: Draft) -> None:
    draft.table.points_only = True
    for player in draft.table.players:
        excuse_from_count(draft, player.id)


def _show_as_points(draft: Draft, serial: int, seat: int, sips: int) -> None:
    play = draft.play
    play.add_points(seat, sips)
    for position, old in enumerate(play.bookings):
        if old.serial == serial:
            new = replace(old, sips=old.sips - sips, points=old.points + sips)
            play.bookings = with_item(play.bookings, position, new)
            was, now = owes_text(old.sips, old.points), owes_text(new.sips, new.points)
            told = [at for at, line in enumerate(play.recent) if ref(seat) in line and was in line]
            for at in told[-1:]:
                play.recent = with_item(play.recent, at, play.recent[at].replace(was, now))

"""Letting someone off sips that are already booked. They become points, with no reason given."""

from dataclasses import replace

from bot.drinks import ledger
from bot.games.events import Refusal
from bot.games.tuples import with_item
from bot.languages import N_
from bot.tables.changes import count_off
from bot.tables.draft import Draft
from bot.tables.play import Booking

NOTHING_TO_PASS = N_("You have no drink to skip. Only your latest one can be skipped.")


def pass_on(draft: Draft, drink: ledger.Entry) -> int:
    """Returns the sips struck. `drink` was read outside the lock: the table has the last word."""
    table, play = draft.table, draft.table.play
    in_this_game = play and (table.id, play.number) == (drink.table_id, drink.game_number)
    booking = play.booking(drink.serial) if play else None
    if booking is None or not in_this_game:
        draft.writes.append(ledger.to_points(drink.table_id, drink.serial, drink.sips))
        return drink.sips
    if booking.passed:
        raise Refusal(NOTHING_TO_PASS)
    if not _is_being_counted(draft, booking):
        return _strike(draft, booking, booking.sips)
    covered = count_off.release(draft, booking.seat)
    if covered is None:
        raise Refusal("The count is past your strokes, so you have nothing left to drink.")
    return _strike(draft, booking, booking.sips - covered)


def excuse_from_count(draft: Draft, player_id: int) -> None:
    """For someone who stops drinking during the count-off: the rest of their number."""
    play = draft.table.play
    if play is None or play.match is None or play.match.count_off is None:
        return
    booking = play.latest_booking(play.seat_of(player_id), play.match.count_off.reason)
    if booking and (covered := count_off.release(draft, booking.seat)) is not None:
        _strike(draft, booking, booking.sips - covered)


def make_points_only(draft: Draft) -> None:
    draft.table.setup.points_only = True
    for player in draft.table.players:
        excuse_from_count(draft, player.id)


def _is_being_counted(draft: Draft, booking: Booking) -> bool:
    count = draft.play.match.count_off if draft.play.match else None
    return count is not None and count.reason == booking.reason


def _strike(draft: Draft, old: Booking, sips: int) -> int:
    play = draft.play
    draft.writes.append(ledger.to_points(draft.table.id, old.serial, sips))
    new = replace(old, sips=old.sips - sips, points=old.points + sips, passed=True)
    play.bookings = with_item(play.bookings, play.bookings.index(old), new)
    return sips

"""Giving back a look that never reached its seat."""

from bot.drinks import ledger
from bot.games.events import Move, Refusal
from bot.games.record import BadRecord
from bot.games.replay import replay
from bot.games.tuples import without_last
from bot.tables.draft import Draft
from bot.tables.model import Booking, Phase
from bot.tables.stored import records


def give_back(
    draft: Draft, table_id: int, game_number: int, move: Move, charge: Booking | None
) -> None:
    """Others may have moved since, so the game is replayed without it.

    If their moves rest on it, or the game has gone, the look stands and this raises Refusal.
    """
    table, play = draft.table, draft.table.play
    stands = Refusal("Discord didn't deliver that peek, and the game has moved on without it.")
    if play is None or (table.id, play.number) != (table_id, game_number):
        raise stands
    turn = table.turn
    play.moves, play.archived = without_last(play.moves, move), (0, 0)
    try:
        played = replay(table.record())
    except BadRecord:
        raise stands from None
    play.state = played.state
    if played.refusal is not None:
        raise stands
    if table.turn != turn:
        play.step += 1
        draft.restart_clock()
    if charge:
        _refund(draft, play.booking(charge.serial) or charge)
    if table.phase in Phase.RESULT:
        draft.writes += records.save(table, draft.now)


def _refund(draft: Draft, charge: Booking) -> None:
    play = draft.play
    draft.writes.append(ledger.unbook(ledger.DrinkId(draft.table.id, charge.serial)))
    play.bookings = tuple(kept for kept in play.bookings if kept.serial != charge.serial)
    play.add(charge.seat, points=-charge.points)
    play.news = tuple(news for news in play.news if news.serial != charge.serial)

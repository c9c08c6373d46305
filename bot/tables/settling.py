"""Turning a draft's events into bookings, stats, the board's recent lines and a record."""

from bot.drinks import ledger
from bot.games.display import owes_text
from bot.games.events import Drink, Feat, Told
from bot.tables import count_off, records
from bot.tables.draft import Draft
from bot.tables.model import Booking, Table
from bot.tables.seating import keep_order

_RECENT_LINES = 4
_RECENT_BOOKINGS = 12


def drinkers(draft: Draft) -> set[int]:
    """The people whose allowance decides how this draft is booked."""
    table = draft.table
    owing = (table.at(event.seat) for event in draft.events if isinstance(event, Drink))
    present = {p.id for p in owing if p.is_person and not p.gone and not p.misses}
    return set() if table.points_only else present


def settle(draft: Draft, allowances: dict[int, int]) -> None:
    """Anyone without an allowance is given points."""
    for event in draft.events:
        if isinstance(event, Told):
            _tell(draft, event.text)
        elif isinstance(event, Drink):
            _book(draft, event, allowances)
        elif isinstance(event, Feat):
            _credit(draft, event)
    if draft.game_ended:
        _end_game(draft)
    keep_order(draft)
    table = draft.table
    if draft.game_ended or (table.closed and table.turn is not None):
        draft.writes += records.save(table, draft.now)


def is_ranked(table: Table) -> bool:
    seating = table.play.seating if table.play else ()
    return len({player_id for player_id in seating if player_id > 0}) > 1


def _tell(draft: Draft, line: str) -> None:
    draft.play.recent = (*draft.play.recent, line)[-_RECENT_LINES:]


def _book(draft: Draft, drink: Drink, allowances: dict[int, int]) -> None:
    table, play = draft.table, draft.play
    player = table.at(drink.seat)
    sips = min(drink.sips, allowances.get(player.id, 0))
    points = drink.sips - sips
    if sips:
        allowances[player.id] -= sips
    table.drinks_booked += 1
    booking = Booking(table.drinks_booked, drink.seat, drink.reason, sips, points)
    play.bookings = (*play.bookings, booking)[-_RECENT_BOOKINGS:]
    play.add_points(drink.seat, points)
    _tell(draft, drink.text.replace("{owes}", owes_text(sips, points)))
    if player.is_person:
        entry = ledger.Entry(
            table_id=table.id,
            serial=booking.serial,
            game_number=play.number,
            guild_id=table.guild_id,
            user_id=player.id,
            game=table.game_key,
            at=draft.now,
            sips=sips,
            points=points,
            reason=drink.reason,
            ranked=is_ranked(table) and not player.gone,
        )
        draft.writes.append(ledger.book(entry))


def _credit(draft: Draft, feat: Feat) -> None:
    table = draft.table
    player = table.at(feat.seat)
    # What the computer does with the seat of someone who left is not theirs.
    is_theirs = not player.gone or feat.name in (ledger.GAMES_PLAYED, ledger.WALKOUTS)
    if player.is_person and is_theirs and is_ranked(table):
        entry = ledger.FeatEntry(
            table.guild_id, player.id, table.game_key, draft.now, feat.name, feat.value
        )
        draft.writes.append(ledger.credit(entry))


def _end_game(draft: Draft) -> None:
    table, play = draft.table, draft.play
    for seat, player_id in enumerate(play.seating):
        if seat == play.seat_of(player_id):
            _credit(draft, Feat(seat, ledger.GAMES_PLAYED))
    if table.game.hole_result is None:
        table.match_over = True
        return
    result = table.game.hole_result(play.state)
    table.scores += (dict(zip(play.seating, result.scores, strict=True)),)
    count_off.prepare(draft, result)

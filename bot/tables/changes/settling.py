"""Turning a draft's events into bookings, stats, news and a record."""

from collections.abc import Sequence

from bot.drinks import badges, ledger, nights, results
from bot.drinks.limits import ASK_AGAIN, Allowance
from bot.games.events import WINS, Drink, Event, Fact, Feat, Look, Told
from bot.tables.changes import backing, count_off, honours, inbox, match
from bot.tables.changes.presence import keep_order
from bot.tables.changes.seating import let_leavers_go
from bot.tables.draft import Draft
from bot.tables.model import Phase
from bot.tables.play import Booking, News
from bot.tables.stored import records

_RECENT_LINES = 8
_RECENT_BOOKINGS = 12
_GOODBYES = ("ended", "deserted", "idle")


def drinkers(draft: Draft) -> set[int]:
    """The people whose allowance decides how this draft is booked."""
    table = draft.table
    owing = (table.at(event.seat) for event in draft.events if isinstance(event, Drink))
    present = {p.id for p in owing if p.drinks}
    return set() if table.points_only else present


def settle(draft: Draft, allowances: dict[int, Allowance]) -> None:
    """Anyone without an allowance is given points."""
    table = draft.table
    if table.play:
        table.play.ranked |= len({each for each in table.play.seating if each > 0}) > 1
    settled = len(draft.events)
    for user_id in (user for user, allowance in allowances.items() if allowance.must_be_asked):
        inbox.tell(draft, user_id, Fact(ASK_AGAIN))
    _enter(draft, draft.events, allowances)
    _honour(draft)
    # Only now, so that the hand they waited for is still theirs.
    let_leavers_go(draft)
    _enter(draft, draft.events[settled:], allowances)
    if draft.game_ended:
        _end_game(draft)
    for event in draft.events:
        if isinstance(event, Look):
            inbox.owe_look(draft, event)
    if draft.game_ended or draft.match_called:
        honours.rank(draft)
        _credit_a_win_passed_on(draft)
    keep_order(draft)
    abandoned = table.phase is Phase.CLOSED and table.last_phase in Phase.UNDER_WAY
    if draft.game_ended or abandoned:
        draft.writes += records.save(table, draft.now)
    if table.closed in _GOODBYES:
        place = table.guild_id, table.channel_id, table.language
        draft.writes.append(nights.call_for_recap(*place, table.active_at))


def _enter(draft: Draft, events: Sequence[Event], allowances: dict[int, Allowance]) -> None:
    for event in events:
        if isinstance(event, Told):
            _tell(draft, event.what)
        elif isinstance(event, Drink):
            _book(draft, event, allowances)
        elif isinstance(event, Feat):
            _credit(draft, event)


def _honour(draft: Draft) -> None:
    """After a win: what it earned, and who had backed it."""
    winners = [e.seat for e in draft.events if isinstance(e, Feat) and e.name == WINS]
    if not winners:
        return
    table, play = draft.table, draft.play
    for feat in table.game.honours(play.state):
        (honours.merit if feat.name in badges.every_badge() else _credit)(draft, feat)
    for backer in backing.decide(draft, winners[0]):
        _add_to_stats(draft, backer.user_id, results.RIGHT_CALLS, 1)
        if (seat := play.seat_of(backer.user_id)) is not None:
            honours.merit(draft, Feat(seat, results.RIGHT_CALLS))
            if backer.right >= badges.TIPSTER_CALLS:
                honours.merit(draft, Feat(seat, badges.TIPSTER.key))


def _tell(draft: Draft, what: Fact | str, serial: int | None = None) -> None:
    news = News(what, serial, draft.play.step)
    draft.play.news = (*draft.play.news, news)[-_RECENT_LINES:]


def _book(draft: Draft, drink: Drink, allowances: dict[int, Allowance]) -> None:
    table, play = draft.table, draft.play
    player = table.at(drink.seat)
    allowance = allowances.get(player.id) if player.drinks else None
    sips = drink.sips if allowance and allowance.pours(drink.sips, draft.now) else 0
    points = drink.sips - sips
    if allowance:
        allowances[player.id] = allowance.after(sips, draft.now)
        if due := allowance.notice(sips, points):
            inbox.tell(draft, player.id, due)
    table.drinks_booked += 1
    booking = Booking(table.drinks_booked, drink.seat, drink.reason, sips, points)
    draft.booked.append(booking)
    play.bookings = _worth_keeping((*play.bookings, booking))
    play.add(drink.seat, points=points, absent_points=points if player.gone else 0)
    _tell(draft, drink.what, booking.serial)
    if player.is_person:
        which = table.id, booking.serial, play.number, table.guild_id, player.id, table.game_key
        ranked = play.ranked and not player.gone
        entry = ledger.Entry(*which, draft.now, sips, points, drink.reason, ranked)
        draft.writes.append(ledger.book(entry))


def _worth_keeping(bookings: tuple[Booking, ...]) -> tuple[Booking, ...]:
    """Each seat's latest can still be passed on, however old it is."""
    latest = {booking.seat: booking for booking in bookings}
    older = (b for b in bookings[:-_RECENT_BOOKINGS] if latest[b.seat] is b and b.sips)
    return (*older, *bookings[-_RECENT_BOOKINGS:])


def _credit(draft: Draft, feat: Feat) -> None:
    table, play = draft.table, draft.play
    player, game = table.at(feat.seat), table.game
    # What the computer does for someone who left is not theirs. Nor is the one result of a game
    # that it mostly played for them.
    is_theirs = table.may_win(feat.seat) if game.hole_result or game.scores else not player.gone
    if feat.name == ledger.WALKOUTS:
        _add_to_stats(draft, player.id, feat.name, feat.value)
    elif is_theirs:
        _add_to_stats(draft, player.id, feat.name, feat.value)
        honours.merit(draft, feat)
        if feat.name == WINS:
            honours.count_win(play, feat.seat, feat.value)
    elif feat.name == WINS:
        play.add(feat.seat, absent_wins=feat.value)


def _credit_a_win_passed_on(draft: Draft) -> None:
    """In a game with one result, to whoever the table names in place of someone absent."""
    for seat in draft.play.winners or () if draft.table.game.scores else ():
        if not draft.play.tally(seat).wins:
            _credit(draft, Feat(seat, WINS))


def _add_to_stats(draft: Draft, user_id: int, name: str, value: int) -> None:
    table, play = draft.table, draft.play
    if user_id > 0 and play.ranked:
        place = (table.guild_id, user_id, table.game_key, draft.now)
        draft.writes.append(ledger.credit(*place, name, value, (table.id, play.number)))


def _end_game(draft: Draft) -> None:
    table, play = draft.table, draft.play
    play.looks = ()
    for player_id in dict.fromkeys(play.seating):
        _add_to_stats(draft, player_id, ledger.GAMES_PLAYED, 1)
    if table.game.hole_result:
        result = table.game.hole_result(play.state)
        match.score_hole(draft, result)
        count_off.prepare(draft, result)

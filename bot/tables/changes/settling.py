"""Turning a draft's events into bookings, stats, news and a record."""

import math
from collections.abc import Sequence
from dataclasses import replace

from bot.drinks import ledger, limits, nights
from bot.drinks.limits import ASK_AGAIN, TOO_LARGE, Allowance
from bot.games.events import Drink, Event, Fact, Look, Told
from bot.tables.changes import backing, count_off, crediting, inbox, line, match
from bot.tables.changes.presence import keep_order
from bot.tables.changes.seating import let_leavers_go
from bot.tables.draft import Draft
from bot.tables.model import Phase, Table
from bot.tables.play import Booking, News, Play
from bot.tables.stored import records

_RECENT_LINES = 8
_RECENT_BOOKINGS = 12
_GOODBYES = ("ended", "deserted", "idle")


def drinkers(draft: Draft) -> set[int]:
    """The people whose allowance decides how this draft is booked."""
    table = draft.table
    owing = (table.at(event.seat) for event in draft.events if isinstance(event, Drink))
    present = {p.id for p in owing if p.drinks}
    return present if table.pours else set()


def arrivals(before: Table | None, table: Table) -> set[int]:
    """The people who have just come to a lobby or sat down, and may be on a break from drinks."""
    people = {player.id for player in table.seated if player.drinks and not table.setup.points_only}
    if before is None or (table.phase is Phase.LOBBY and before.phase is not Phase.LOBBY):
        return people
    return {each for each in people if before.find_seated(each) is None}


def tell_of_breaks(draft: Draft, allowances: dict[int, Allowance]) -> None:
    """The lobby's figures are those of someone who has had nothing yet."""
    table = draft.table
    each = table.estimate()
    usual = math.ceil(each.sips_each / each.drinks) if each else 1
    for user_id, allowance in allowances.items():
        if allowance.must_be_asked:
            inbox.tell(draft, user_id, Fact(ASK_AGAIN))
            continue
        due = allowance.pace(usual, draft.now)
        if due and due.key != TOO_LARGE and usual <= allowance.left:
            inbox.tell(draft, user_id, due)


def settle(draft: Draft, allowances: dict[int, Allowance]) -> None:
    """Anyone without an allowance is given points."""
    table = draft.table
    for user_id in (user for user, allowance in allowances.items() if allowance.must_be_asked):
        inbox.tell(draft, user_id, Fact(ASK_AGAIN))
    if table.play:
        _settle_play(draft, allowances)
    if draft.game_ended:
        draft.writes += records.save(table, draft.now)
    line.keep_moving(draft)
    keep_order(draft)
    if table.phase is Phase.CLOSED and table.last_phase in Phase.UNDER_WAY:
        draft.writes += records.save(table, draft.now)
    if table.closed in _GOODBYES:
        place = table.guild_id, table.channel_id, table.setup.language
        draft.writes.append(nights.call_for_recap(*place, table.activity.active_at))


def _settle_play(draft: Draft, allowances: dict[int, Allowance]) -> None:
    play = draft.play
    if draft.night_is_over:
        match.start_afresh(draft)
    if not play.ranked and len({each for each in play.seating if each > 0}) > 1:
        _end_practice(play)
    entered = len(draft.events)
    _enter(draft, draft.events, allowances)
    for feat in draft.feats:
        crediting.credit(draft, feat)
    backing.decide(draft)
    # Only now, so that the hand they waited for is still theirs.
    if not draft.game_ended:
        let_leavers_go(draft)
        _enter(draft, draft.events[entered:], allowances)
    if draft.game_ended:
        _end_game(draft)
        let_leavers_go(draft)
    for event in draft.events:
        if isinstance(event, Look):
            inbox.owe_look(draft, event)
    if draft.game_ended or draft.match_called:
        crediting.credit_result(draft)


def _end_practice(play: Play) -> None:
    """A second person has come, so the game counts from here."""
    play.ranked, play.had_practice, play.hands = True, play.hands > 0, 0
    for seat in play.tallies:
        play.mark(seat, score=0, furthest_behind=0)
    if play.had_practice:
        play.backers = tuple(replace(backer, right=0) for backer in play.backers)


def _enter(draft: Draft, events: Sequence[Event], allowances: dict[int, Allowance]) -> None:
    for event in events:
        if isinstance(event, Told):
            _tell(draft, event.what)
        elif isinstance(event, Drink):
            _book(draft, event, allowances)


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
        if sips:
            inbox.withdraw(draft, player.id, "pace")
        if due := allowance.notice(sips, points, draft.now):
            inbox.tell(draft, player.id, due)
            draft.writes += limits.told_of_break(table.guild_id, player.id, due)
    table.so_far.drinks_booked += 1
    booking = Booking(table.so_far.drinks_booked, drink.seat, drink.reason, sips, points, draft.now)
    draft.booked.append(booking)
    play.bookings = _worth_keeping((*play.bookings, booking))
    if player.gone:
        play.add(drink.seat, absent_points=points)
    _tell(draft, drink.what, booking.serial)
    if player.is_person:
        which = (
            table.id,
            booking.serial,
            play.number,
            table.guild_id,
            player.id,
            table.setup.game_key,
        )
        ranked = play.ranked and not player.gone
        entry = ledger.Entry(*which, draft.now, sips, points, drink.reason, ranked)
        if sips:
            entry = entry._replace(steady_at=draft.now - draft.clock_jumped)
        draft.writes.append(ledger.book(entry))


def _worth_keeping(bookings: tuple[Booking, ...]) -> tuple[Booking, ...]:
    """Each seat's latest can still be passed on, however old it is."""
    latest = {booking.seat: booking for booking in bookings}
    older = (b for b in bookings[:-_RECENT_BOOKINGS] if latest[b.seat] is b and b.sips)
    return (*older, *bookings[-_RECENT_BOOKINGS:])


def _end_game(draft: Draft) -> None:
    table, play = draft.table, draft.play
    play.looks = ()
    play.stayed = tuple(seat for seat in range(len(play.seating)) if not table.has_left(seat))
    for player_id in dict.fromkeys(play.seating):
        crediting.add_to_stats(draft, player_id, ledger.GAMES_PLAYED)
    if table.game.hole_result:
        result = table.game.hole_result(play.state)
        match.score_hole(draft, result)
        count_off.prepare(draft, result)

"""What a table does by itself: computer moves, nudges, deadlines and closing when idle."""

from dataclasses import replace

from bot.games.events import Told, ref
from bot.tables import count_off
from bot.tables.draft import Draft
from bot.tables.model import Table

COMPUTER_PACE_SECONDS = 2
LOBBY_IDLE_SECONDS = 30 * 60
TABLE_IDLE_SECONDS = 12 * 3600
_NUDGE_AFTER = 2 / 3
# Timers run on a different clock from the one that deadlines are written in.
_SLACK_SECONDS = 0.005


def closes_at(table: Table) -> float:
    return table.active_at + (TABLE_IDLE_SECONDS if table.play else LOBBY_IDLE_SECONDS)


def next_alarm(table: Table, now: float) -> float:
    if table.play and table.play.count_off:
        return count_off.next_alarm(table.play.count_off, now)
    turn_alarm = _turn_alarm(table)
    return closes_at(table) if turn_alarm is None else min(turn_alarm, closes_at(table))


def tick(draft: Draft) -> None:
    """Does whatever is due, which is nothing if a person moved first."""
    table, now = draft.table, draft.now + _SLACK_SECONDS
    if now >= closes_at(table):
        table.closed = "Closed after a long quiet spell."
    elif table.play and (count := table.play.count_off):
        if now >= count.since:
            count_off.tick(draft, count)
    elif (due := _turn_alarm(table)) is not None and now >= due and table.turn is not None:
        if table.deadline is None:
            _computer_moves(draft, table.turn)
        elif now >= table.deadline:
            _miss_turn(draft, table.turn)
        else:
            table.nudged = True


def delayed(table: Table, seconds: float) -> Table:
    """The table with its clocks put back, for time in which nobody could reach the bot."""
    table = table.draft_copy()
    table.changed_at += seconds
    table.active_at += seconds
    table.host_active_at += seconds
    table.waiting_since += seconds
    # A running count is left to finish: repeating it would have people drink twice.
    if table.play and (count := table.play.count_off) and not count.running:
        table.play.count_off = replace(count, since=count.since + seconds)
    return table


def _turn_alarm(table: Table) -> float | None:
    turn = table.turn
    if turn is None or table.pause:
        return None
    if not table.at(turn).makes_own_moves:
        return table.waiting_since + COMPUTER_PACE_SECONDS
    if not table.turn_seconds:
        return None
    return table.waiting_since + table.turn_seconds * (1 if table.nudged else _NUDGE_AFTER)


def _miss_turn(draft: Draft, seat: int) -> None:
    table = draft.table
    player = table.at(seat)
    table.put(replace(player, misses=player.misses + 1))
    draft.events.append(Told(f"{ref(seat)} ran out of time, so the computer moved"))
    # The whole turn, or an absent person would hold the table up once for each half of it.
    while table.turn == seat:
        draft.apply(table.game.cautious_move(draft.play.state, seat))


def _computer_moves(draft: Draft, seat: int) -> None:
    table, play, game = draft.table, draft.play, draft.table.game
    player = table.at(seat)
    # Caution never ends a game, so with nobody left playing it every seat plays in earnest.
    anyone_playing = any(p.makes_own_moves and p.id in play.seating for p in table.players)
    if (player.is_person or player.gone) and anyone_playing:
        draft.apply(game.cautious_move(play.state, seat))
        return
    step = play.step
    while play.step == step:
        draft.apply(game.best_move(play.state, seat) or game.cautious_move(play.state, seat))
    if table.turn not in (seat, None) and (afterthought := game.best_move(play.state, seat)):
        draft.apply(afterthought)

"""What a table does by itself: computer moves, nudges, deadlines and closing when idle."""

import math
from dataclasses import replace

from bot.games.events import Told, fact
from bot.tables.changes import count_off, match, rounds
from bot.tables.draft import Draft
from bot.tables.model import Phase, Table

COMPUTER_PACE_SECONDS = 2
VERDICT_SECONDS = 5
LOBBY_IDLE_SECONDS = 30 * 60
TABLE_IDLE_SECONDS = 12 * 3600
_NUDGE_SECONDS = 30
_NUDGE_SHARE = 2 / 3
_COVER_SECONDS = 15
# Time since the last save is given back at a restart, so a quiet table is saved now and then.
_SAVE_SECONDS = 10 * 60
# No real turn comes near this. It keeps a faulty game from hanging every table.
_MOST_MOVES_AT_ONCE = 20
# Timers run on a different clock from the one that deadlines are written in.
_SLACK_SECONDS = 0.005


def closes_at(table: Table) -> float:
    in_lobby = table.phase is Phase.LOBBY
    return table.active_at + (LOBBY_IDLE_SECONDS if in_lobby else TABLE_IDLE_SECONDS)


def next_alarm(table: Table) -> float:
    return min(_phase_alarm(table), closes_at(table), table.changed_at + _SAVE_SECONDS)


def tick(draft: Draft) -> None:
    """Does whatever is due, which is nothing if a person moved first."""
    table, now = draft.table, draft.now + _SLACK_SECONDS
    if now >= closes_at(table):
        table.closed = "idle"
    elif now < _phase_alarm(table):
        if now >= table.changed_at + _SAVE_SECONDS:
            table.changed_at = draft.now
    elif table.match and table.match.count_off:
        count_off.tick(draft, table.match.count_off)
    elif table.phase is Phase.LAST_REVEAL:
        match.finish(draft)
    elif table.phase is Phase.PLAYING and (seat := table.turn) is not None:
        _hurry(draft, seat, now)


def delayed(table: Table, seconds: float) -> Table:
    """The table with its clocks put back, for time in which nobody could reach the bot."""
    table = table.draft_copy()
    table.changed_at += seconds
    table.active_at += seconds
    table.host_active_at += seconds
    table.clock = replace(table.clock, since=table.clock.since + seconds)
    if table.play and table.match and (count := table.match.count_off):
        later = replace(count, since=count.since + seconds)
        table.play.match = replace(table.match, count_off=later)
    return table


def _phase_alarm(table: Table) -> float:
    if table.match and table.match.count_off:
        return count_off.next_alarm(table.match.count_off)
    if table.phase is Phase.LAST_REVEAL:
        return table.clock.since + match.LAST_REVEAL_SECONDS
    if table.phase is not Phase.PLAYING:
        return math.inf
    if not table.thinking:
        has_verdict = table.play and table.play.latest_drinks
        return table.clock.since + (VERDICT_SECONDS if has_verdict else COMPUTER_PACE_SECONDS)
    allowed = table.clock.allowed or table.turn_seconds or math.inf
    nudge = min(_NUDGE_SECONDS, allowed * _NUDGE_SHARE)
    wait = (
        math.inf if table.clock.overdue else nudge + _COVER_SECONDS if table.clock.nudged else nudge
    )
    return table.clock.since + min(wait, allowed)


def _hurry(draft: Draft, seat: int, now: float) -> None:
    table = draft.table
    late = table.thinking
    if late and now < (table.deadline or math.inf):
        table.clock = replace(table.clock, nudged=True, overdue=table.clock.nudged)
        return
    if late:
        draft.note_timeout()
    for at in table.game.awaited(draft.play.state):
        if (player := table.at(at)) in late:
            table.put(replace(player, misses=player.misses + 1))
            draft.events.append(Told(fact("table.timed_out", at)))
    if table.in_a_round:
        rounds.choose_for(draft, table.awaited)
        return
    # What the computer does in someone's place can make an unseen look untrue.
    draft.play.looks = tuple(look for look in draft.play.looks if look.seat != seat)
    if late:
        _miss_turn(draft, seat)
    else:
        # Caution never ends a game, so with nobody left playing it every seat plays in earnest.
        anyone = any(p.makes_own_moves and p.id in draft.play.seating for p in table.players)
        _computer_moves(draft, seat, in_earnest=table.at(seat).is_computer or not anyone)


def _miss_turn(draft: Draft, seat: int) -> None:
    table = draft.table
    # The whole turn, or an absent person would hold the table up once for each half of it.
    # But someone who is waiting to leave gets their chance after each move.
    for _ in range(_MOST_MOVES_AT_ONCE):
        draft.apply(table.game.cautious_move(draft.play.state, seat), standing_in=True)
        if table.turn != seat or any(other.leaving for other in table.players):
            break
    draft.restart_clock()


def _computer_moves(draft: Draft, seat: int, *, in_earnest: bool) -> None:
    table, play, game = draft.table, draft.play, draft.table.game
    player, step = table.at(seat), play.step
    if player.gone and play.tally(seat).walkout:
        play.mark(seat, walkout="final")
    for _ in range(_MOST_MOVES_AT_ONCE if in_earnest else 0):
        if play.step != step or not (move := game.best_move(play.state, seat)):
            break
        draft.apply(move, standing_in=True)
    if play.step == step:
        draft.apply(game.cautious_move(play.state, seat), standing_in=True)
        draft.restart_clock()
    off_turn = in_earnest and table.turn not in (seat, None)
    if off_turn and (afterthought := game.best_move(play.state, seat)):
        draft.apply(afterthought, standing_in=True)

"""What a table does by itself: computer moves, nudges, deadlines and closing when idle."""

import math
from dataclasses import replace

from bot.tables.changes import count_off, driver, match
from bot.tables.draft import Draft
from bot.tables.model import Phase, Table

COMPUTER_PACE_SECONDS = 2
VERDICT_SECONDS = 5
LOBBY_IDLE_SECONDS = 30 * 60
TABLE_IDLE_SECONDS = 12 * 3600
_NUDGE_SECONDS = 30
_NUDGE_SHARE = 2 / 3
_LEAST_WARNING_SECONDS = 10
_COVER_SECONDS = 15
# Time since the last save is given back at a restart, so a quiet table is saved now and then.
_SAVE_SECONDS = 10 * 60
# Timers run on a different clock from the one that deadlines are written in.
_SLACK_SECONDS = 0.005


def closes_at(table: Table) -> float:
    in_lobby = table.phase is Phase.LOBBY
    return table.activity.active_at + (LOBBY_IDLE_SECONDS if in_lobby else TABLE_IDLE_SECONDS)


def next_alarm(table: Table) -> float:
    return min(_phase_alarm(table), closes_at(table), table.activity.changed_at + _SAVE_SECONDS)


def tick(draft: Draft) -> None:
    """Does whatever is due, which is nothing if a person moved first."""
    table, now = draft.table, draft.now + _SLACK_SECONDS
    if now >= closes_at(table):
        table.closed = "idle"
    elif now < _phase_alarm(table):
        if now >= table.activity.changed_at + _SAVE_SECONDS:
            table.activity.changed_at = draft.now
    elif table.match and table.match.count_off:
        count_off.tick(draft, table.match.count_off)
    elif table.phase is Phase.LAST_REVEAL:
        match.finish(draft)
    elif table.phase is Phase.PLAYING:
        _hurry(draft, now)


def delayed(table: Table, seconds: float) -> Table:
    """The table with its clocks put back, for time in which nobody could reach the bot."""
    table = table.draft_copy()
    table.activity.changed_at += seconds
    table.activity.active_at += seconds
    table.activity.host_active_at += seconds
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
        return table.clock.since + _computers_pause(table)
    allowed = table.clock.allowed or table.setup.turn_seconds or math.inf
    wait = min(_NUDGE_SECONDS, max(allowed * _NUDGE_SHARE, allowed - _LEAST_WARNING_SECONDS))
    if table.clock.overdue:
        wait = math.inf
    elif table.clock.nudged:
        wait += _COVER_SECONDS
    return table.clock.since + min(wait, allowed)


def _computers_pause(table: Table) -> float:
    assert table.play
    if seconds := table.game.computer_pace(table.play.state):
        return seconds
    return VERDICT_SECONDS if table.play.latest_drinks else COMPUTER_PACE_SECONDS


def _hurry(draft: Draft, now: float) -> None:
    table = draft.table
    if table.thinking and now < (table.deadline or math.inf):
        table.clock = replace(table.clock, nudged=True, overdue=table.clock.nudged)
    else:
        driver.time_is_up(draft)

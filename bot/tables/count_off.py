"""The count-off after a hole. The drinks are already booked; this only paces them."""

from dataclasses import replace

from bot.games.contract import HoleResult
from bot.games.events import Refusal
from bot.tables.draft import Draft
from bot.tables.model import Actor, CountOff
from bot.tables.seating import require_seated

PACES = (1, 2, 4)
WAIT_FOR_COUNTER_SECONDS = 20
WAIT_FOR_COMPUTER_SECONDS = 8
REDRAW_SECONDS = 2


def prepare(draft: Draft, result: HoleResult) -> None:
    owed = [booking for booking in draft.play.bookings if booking.reason == result.drink_reason]
    if not any(booking.sips for booking in owed):
        finish(draft)
        return
    present = draft.table.at(result.counter).makes_own_moves
    draft.play.count_off = CountOff(
        counter=result.counter,
        reason=result.drink_reason,
        top=max(booking.sips + booking.points for booking in owed),
        since=draft.now + (WAIT_FOR_COUNTER_SECONDS if present else WAIT_FOR_COMPUTER_SECONDS),
    )


def start(draft: Draft, actor: Actor) -> None:
    count = _require_counter(draft, actor)
    if count.running:
        raise Refusal("The count has started. Tap **Slower** or **Faster** to change its pace.")
    _run(draft, count, count.pace)


def change_pace(draft: Draft, actor: Actor, pace: int) -> None:
    count = _require_counter(draft, actor)
    if pace not in PACES:
        raise Refusal("Choose a pace of 1, 2 or 4 counts a second.")
    _run(draft, count, pace)


def skip(draft: Draft, actor: Actor) -> None:
    _require_count(draft, actor)
    finish(draft)


def finish(draft: Draft) -> None:
    draft.play.count_off = None
    draft.table.match_over = draft.table.on_last_hole


def next_alarm(count: CountOff, now: float) -> float:
    if not count.running:
        return count.since
    return now + REDRAW_SECONDS


def tick(draft: Draft, count: CountOff) -> None:
    if not count.running:
        _run(draft, count, count.pace)
    elif count.count_at(draft.now) >= count.top:
        finish(draft)


def _run(draft: Draft, count: CountOff, pace: int) -> None:
    draft.play.count_off = replace(
        count, running=True, count=count.count_at(draft.now), since=draft.now, pace=pace
    )


def _require_count(draft: Draft, actor: Actor) -> CountOff:
    require_seated(draft.table, actor)
    play = draft.table.play
    if play is None or play.count_off is None:
        raise Refusal("No count-off is running. One follows each reveal.")
    return play.count_off


def _require_counter(draft: Draft, actor: Actor) -> CountOff:
    count = _require_count(draft, actor)
    counter = draft.table.at(count.counter)
    if counter.makes_own_moves and counter.id != actor.id:
        raise Refusal("The winner does the counting. You can tap **Skip the count**.")
    return count

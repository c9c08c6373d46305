"""The count-off after a hole. The drinks are already booked; this only paces them."""

import math
from dataclasses import replace

from bot.games.contract import HoleResult
from bot.games.events import Refusal
from bot.tables.changes import match
from bot.tables.changes.presence import require_seated
from bot.tables.draft import Draft
from bot.tables.model import Actor
from bot.tables.play import CountOff

PACES = (1, 2, 4)
WAIT_FOR_COUNTER_SECONDS = 20
WAIT_FOR_COMPUTER_SECONDS = 8
REDRAW_SECONDS = 3
_SHORTEST_STEP_SECONDS = 1


def prepare(draft: Draft, result: HoleResult) -> None:
    stops = {
        booking.seat: result.numbers[booking.seat] if result.numbers else booking.sips
        for booking in draft.play.bookings
        if booking.reason == result.drink_reason and booking.sips
    }
    if not stops:
        finish(draft)
        return
    present = draft.table.at(result.counter).makes_own_moves
    count = CountOff(
        counter=result.counter,
        reason=result.drink_reason,
        top=max(stops.values()),
        since=draft.now + (WAIT_FOR_COUNTER_SECONDS if present else WAIT_FOR_COMPUTER_SECONDS),
        stops=stops,
        counts_per_sip=result.counts_per_sip,
    )
    draft.change_match(count_off=count)


def start(draft: Draft, actor: Actor) -> None:
    count = _require_counter(draft, actor)
    if count.running:
        raise Refusal("The count has started. Tap **Slower** or **Faster** to change its pace.")
    _run(draft, count)


def change_pace(draft: Draft, actor: Actor, pace: int) -> None:
    count = _require_counter(draft, actor)
    if pace not in PACES:
        raise Refusal("Choose a pace of 1, 2 or 4 counts a second.")
    _run(draft, replace(count, pace=pace))


def pause(draft: Draft, actor: Actor) -> None:
    count = _for_anyone_seated(draft, actor)
    if count.paused:
        raise Refusal("The count is already paused. Tap **Resume** to go on.")
    draft.change_match(count_off=replace(count, paused=True))


def resume(draft: Draft, actor: Actor) -> None:
    count = _for_anyone_seated(draft, actor)
    if not count.paused:
        raise Refusal("The count is not paused. It goes on by itself.")
    _run(draft, count)


def skip(draft: Draft, actor: Actor) -> None:
    _for_anyone_seated(draft, actor)
    finish(draft)
    draft.change_match(count_was_skipped=True)


def release(draft: Draft, seat: int) -> int | None:
    """Takes a seat out of the count. Returns the sips covered so far, unless it is done."""
    count = _current(draft)
    if count.stops.get(seat, 0) <= count.count:
        return None
    stops = {other: number for other, number in count.stops.items() if other != seat}
    rest = replace(count, stops=stops, top=max(stops.values(), default=0))
    if rest.top > rest.count:
        draft.change_match(count_off=rest)
    else:
        finish(draft, rest if rest.count else None)
    return math.ceil(count.count / count.counts_per_sip)


def finish(draft: Draft, counted: CountOff | None = None) -> None:
    draft.change_match(count_off=None, counted=counted)
    match.after_hole(draft)


def next_alarm(count: CountOff) -> float:
    if count.paused:
        return math.inf
    if not count.running:
        return count.since
    seconds = (_next_number(count) - count.count) / count.pace
    return count.since + max(seconds, _SHORTEST_STEP_SECONDS)


def tick(draft: Draft, count: CountOff) -> None:
    """One step, however late it comes, so that no number is jumped."""
    if count.running:
        count = replace(count, count=_next_number(count))
    if count.count >= count.top:
        finish(draft, count)
    else:
        _run(draft, count)


def _next_number(count: CountOff) -> float:
    ahead = [number for number in count.stops.values() if number > count.count]
    return min(count.count + count.pace * REDRAW_SECONDS, count.top, *ahead)


def _run(draft: Draft, count: CountOff) -> None:
    draft.change_match(count_off=replace(count, running=True, paused=False, since=draft.now))


def _current(draft: Draft) -> CountOff:
    count = draft.table.match.count_off if draft.table.match else None
    if count is None:
        raise Refusal("No count-off is running. Check the board for what comes next.")
    return count


def _for_anyone_seated(draft: Draft, actor: Actor) -> CountOff:
    if not actor.is_moderator:
        require_seated(draft.table, actor)
    return _current(draft)


def _require_counter(draft: Draft, actor: Actor) -> CountOff:
    count = _for_anyone_seated(draft, actor)
    counter = draft.table.at(count.counter)
    if counter.makes_own_moves and counter.id != actor.id:
        raise Refusal("The winner does the counting. You can pause the count, or end it.")
    return count

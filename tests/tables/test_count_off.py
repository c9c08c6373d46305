"""The count-off's steps, for any numbers, pace and moment of stopping."""

from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.tables.changes import count_off
from bot.tables.draft import Draft
from bot.tables.model import Actor, Setup, Table
from bot.tables.play import CountOff, Match, Play


@settings(derandomize=True, max_examples=60, database=None, deadline=None)
@given(
    numbers=st.lists(st.integers(4, 80), min_size=1, max_size=10),
    pace=st.sampled_from(count_off.PACES),
    lateness=st.floats(0, 4),
)
def test_it_stops_on_every_number_and_never_twice_in_a_second(numbers, pace, lateness):
    count = CountOff(0, "hand", max(numbers), 0, True, pace=pace, stops=dict(enumerate(numbers)))
    table = Table.opened(
        table_id=1, guild_id=1, channel_id=1, setup=Setup("golf"), host=Actor(1, "Ann"), now=0
    )
    table.play = Play(1, (), 0, match=Match(None, 1, count_off=count))
    draft, shown = Draft(table, 0, tuple), {0: 0}
    while count := draft.match.count_off:
        draft.now = count_off.next_alarm(count) + lateness
        count_off.tick(draft, count)
        shown[(draft.match.count_off or draft.match.counted).count] = draft.now
    assert set(numbers) <= shown.keys()
    assert max(shown) == max(numbers)
    assert all(later - sooner > 0.999 for sooner, later in pairwise(shown.values()))

"""What is stored and announced is data, and holds no sentences."""

import re

from bot.games.events import Drink, Fact, Told
from bot.tables.stored import snapshots


async def test_a_snapshot_holds_no_sentence_and_a_change_carries_its_events(club):
    changes, show = [], club.room.tables.on_change
    club.room.tables.on_change = lambda change: (changes.append(change), show(change))
    await club.start("braindamage", hands_per_dealer=2)
    await club.play_out(club.ann, club.bob)
    await club.slash(club.ann, "table end")
    await club.hole()
    told = [e for change in changes for e in change.events if isinstance(e, Told | Drink)]
    assert all(isinstance(event.what, Fact) for event in told)
    assert sum(isinstance(event, Drink) for event in told) == len(club.rows("SELECT * FROM ledger"))
    for change in changes:
        assert not re.search(r'"[^",:]+( [^",: ]+){2}"', snapshots.dump(change.after))

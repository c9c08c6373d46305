"""What is stored and announced is data, and holds no sentences."""

import re

from bot.games.events import Fact
from bot.tables.stored import snapshots


async def test_a_snapshot_holds_no_sentence(club):
    changes, show = [], club.room.tables.on_change
    club.room.tables.on_change = lambda change: (changes.append(change), show(change))
    await club.start("braindamage", hands_per_dealer=2)
    await club.play_out(club.ann, club.bob)
    await club.slash(club.ann, "table end")
    await club.hole()
    news = [each for change in changes if change.after.play for each in change.after.play.news]
    assert news and all(isinstance(each.what, Fact) for each in news)
    for change in changes:
        assert not re.search(r'"[^",:]+( [^",: ]+){2}"', snapshots.dump(change.after))

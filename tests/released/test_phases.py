"""Tables that a release stored open in every phase, and play on from that release's buttons."""

import json
import shutil
from itertools import chain
from pathlib import Path
from unittest.mock import patch

import pytest
from simcord.backend.serializers import user_payload

from bot.tables.model import Phase

FIXTURE = Path(__file__).with_name("fixtures") / "phases-ec50cdf"
STORED = json.loads(FIXTURE.with_suffix(".json").read_text())
# The phase in which it opens; who taps which old button; and the phase and last move after that.
WAYS_ON = {
    "golf lobby": (Phase.LOBBY, "ann", "Begin", Phase.PLAYING, None),
    "golf card in hand": (Phase.PLAYING, "ann", "Slot 3", Phase.PLAYING, "swap"),
    "golf peek on screen": (Phase.PLAYING, "bob", "Peek 4", Phase.PLAYING, "peek"),
    "golf paused": (Phase.PAUSED, "ann", "Resume", Phase.PLAYING, None),
    "golf before the count": (Phase.COUNTING, "ann", "Start the count", Phase.COUNTING, "swap"),
    "golf mid-count": (Phase.COUNTING, "bob", "Skip the count", Phase.BETWEEN_HOLES, "swap"),
    "golf between holes": (Phase.BETWEEN_HOLES, "bob", "Next hole", Phase.PLAYING, None),
    "golf scorecard": (Phase.OVER, "bob", "Rematch", Phase.PLAYING, None),
    "braindamage lobby": (Phase.LOBBY, "ann", "Begin", Phase.PLAYING, None),
    "braindamage card in hand": (Phase.PLAYING, "bob", "Bet 2", Phase.PLAYING, "bet"),
    "braindamage paused": (Phase.PAUSED, "ann", "Resume", Phase.PLAYING, None),
    "braindamage between hands": (Phase.PLAYING, "ann", "Deal", Phase.PLAYING, "deal"),
    "braindamage showdown": (Phase.PLAYING, "bob", "Card 1", Phase.PLAYING, "pick"),
    "braindamage over": (Phase.OVER, "bob", "Rematch", Phase.PLAYING, None),
}


def next_id_is(backend, wanted):
    fresh = iter(backend.snowflake, None)
    return patch.object(backend, "snowflake", side_effect=chain([wanted], fresh))


async def upgraded_at(club, name):
    """The stored server, with that table's channel and messages, under today's bot."""
    env, backend, stored = club.env, club.env.backend, STORED["phases"][name]
    # Later than anything in the fixture, so that new ids differ and sort after its own.
    await club.wait(1)
    with next_id_is(backend, STORED["guild"]):
        club.guild = env.create_guild()
    with next_id_is(backend, stored["channel"]):
        club.channel = club.guild.create_text_channel("stored")
    for who in ("ann", "bob"):
        with next_id_is(backend, STORED[who]):
            user = env.create_user(who.title())
        setattr(club, who, club.guild.add_member(user))
    for message in stored["messages"]:
        viewer = message["only_for"] and {
            "id": str(message["id"]),
            "type": 3,
            "user": user_payload(backend.users[STORED[message["only_for"]]]),
            "authorizing_integration_owners": {},
        }
        with next_id_is(backend, message["id"]):
            backend.create_message(
                club.channel.id,
                env.bot.user.id,
                components=message["components"],
                flags=1 << 15 | (64 if viewer else 0),
                interaction_metadata=viewer,
                broadcast=False,
            )
    club.database = Path(shutil.copy(FIXTURE.with_suffix(".sqlite3"), club.database.parent))
    club.rows("DELETE FROM tables WHERE channel_id != ?", club.channel.id)
    await club.restart()


@pytest.mark.parametrize("name", STORED["phases"])
async def test_a_stored_table_plays_on_from_its_old_buttons(club, name):
    await upgraded_at(club, name)
    opens_in, who, label, goes_to, last_move = WAYS_ON[name]
    assert club.table.phase is opens_in

    await club.tap(getattr(club, who), label)
    moves = club.table.play.moves
    assert (club.table.phase, moves[-1].verb if moves else None) == (goes_to, last_move)

    if club.table.match and club.table.phase is Phase.PLAYING:
        await club.slash(club.ann, "golf call")
    await club.play_out(club.ann, club.bob)
    await club.wait(60)
    assert club.table.phase in Phase.BETWEEN_HOLES | Phase.OVER
    assert "again" in club.board.verbs
    assert club.rows("SELECT * FROM set_aside") == []
    was_dealt_since = label in ("Begin", "Next hole", "Rematch")
    assert (club.table.record().proof is not None) == was_dealt_since
    assert "Games won are counted from" in await club.slash(club.ann, "drinks stats")

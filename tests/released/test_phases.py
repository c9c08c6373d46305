"""Tables that a release stored open in every phase, and play on from that release's buttons."""

import json
import shutil
from itertools import chain
from pathlib import Path
from unittest.mock import patch

import pytest
from simcord.backend.serializers import user_payload

from bot.tables.model import Phase

LOBBY, PLAYING, PAUSED, COUNTING, BETWEEN_HOLES, LAST_REVEAL, OVER, _CLOSED = Phase
FIXTURES = Path(__file__).with_name("fixtures")
# The phase in which it opens; who taps which old button; and the phase and last move after that.
WAYS_ON = {
    "ec50cdf": {
        "golf lobby": (LOBBY, "ann", "Begin", PLAYING, None),
        "golf card in hand": (PLAYING, "ann", "Slot 3", PLAYING, "swap"),
        "golf peek on screen": (PLAYING, "bob", "Peek 4", PLAYING, "peek"),
        "golf paused": (PAUSED, "ann", "Resume", PLAYING, None),
        "golf before the count": (COUNTING, "ann", "Start the count", COUNTING, "swap"),
        "golf mid-count": (COUNTING, "bob", "Skip the count", BETWEEN_HOLES, "swap"),
        "golf between holes": (BETWEEN_HOLES, "bob", "Next hole", PLAYING, None),
        "golf scorecard": (OVER, "bob", "Rematch", PLAYING, None),
        "braindamage lobby": (LOBBY, "ann", "Begin", PLAYING, None),
        "braindamage card in hand": (PLAYING, "bob", "Bet 2", PLAYING, "bet"),
        "braindamage paused": (PAUSED, "ann", "Resume", PLAYING, None),
        "braindamage between hands": (PLAYING, "ann", "Deal", PLAYING, "deal"),
        "braindamage showdown": (PLAYING, "bob", "Card 1", PLAYING, "pick"),
        "braindamage over": (OVER, "bob", "Rematch", PLAYING, None),
    },
    "4d826fe": {
        "braindamage after a walkout": (PLAYING, "cy", "Join", PLAYING, "hit"),
        "golf nudged": (PLAYING, "bob", "Cover", PLAYING, "swap"),
        "golf long hole": (PLAYING, "bob", "Draw", PLAYING, "draw"),
        "golf lobby": (LOBBY, "ann", "Begin", PLAYING, None),
        "golf card in hand": (PLAYING, "ann", "3", PLAYING, "swap"),
        "golf menu open": (PLAYING, "ann", "Pause", PAUSED, None),
        "golf paused": (PAUSED, "ann", "Resume", PLAYING, None),
        "golf everyone away": (PAUSED, "bob", "I'm back", PLAYING, None),
        "golf between holes": (BETWEEN_HOLES, "bob", "Next hole", PLAYING, None),
        "golf scorecard": (OVER, "bob", "Rematch", PLAYING, None),
        "braindamage lobby": (LOBBY, "ann", "Begin", PLAYING, None),
        "braindamage card in hand": (PLAYING, "cy", "5", PLAYING, "bet"),
        "braindamage paused": (PAUSED, "ann", "Resume", PLAYING, None),
        "braindamage between hands": (PLAYING, "ann", "Deal", PLAYING, "deal"),
        "braindamage showdown": (PLAYING, "bob", "Pick a card", PLAYING, "bet"),
        "braindamage over": (OVER, "bob", "Rematch", PLAYING, None),
        "golf before the count": (COUNTING, "ann", "Start the count", COUNTING, "swap"),
        "golf last reveal": (LAST_REVEAL, "bob", "Final scorecard", OVER, "discard"),
        "golf peek on screen": (PLAYING, "ann", "Draw", PLAYING, "draw"),
        "golf mid-count": (COUNTING, "bob", "Skip", BETWEEN_HOLES, "swap"),
    },
}
WAYS_ON["13322f0"] = WAYS_ON["4d826fe"] | {
    "braindamage after a walkout": (PLAYING, "ann", "Deal", PLAYING, "deal"),
    "braindamage card in hand": (PLAYING, "cy", "2", PLAYING, "bet"),
    "golf with a line": (PLAYING, "ann", "Draw", PLAYING, "draw"),
    "golf open match": (BETWEEN_HOLES, "bob", "Next hole", PLAYING, None),
    "bus lobby": (LOBBY, "ann", "Begin", PLAYING, None),
    "bus question": (PLAYING, "bob", "Black", PLAYING, "black"),
    "bus pyramid": (PLAYING, "bob", "Hold", PLAYING, "hold"),
    "bus card half given": (PLAYING, "ann", "Bob", PLAYING, "give"),
    "bus doubt": (PLAYING, "bob", "Doubt", PLAYING, "doubt"),
    "bus ride": (PLAYING, "bob", "Lower", PLAYING, "lower"),
    "bus paused": (PAUSED, "ann", "Resume", PLAYING, None),
    "bus over": (OVER, "bob", "Rematch", PLAYING, None),
}


def next_id_is(backend, wanted):
    fresh = iter(backend.snowflake, None)
    return patch.object(backend, "snowflake", side_effect=chain([wanted], fresh))


def stored_by(release):
    return json.loads((FIXTURES / f"phases-{release}.json").read_text())


async def upgraded_at(club, release, name, stored_otherwise=lambda: None):
    """The stored server, with that table's channel and messages, under today's bot."""
    env, backend, ids = club.env, club.env.backend, stored_by(release)
    stored = ids["phases"][name]
    # Later than anything in the fixture, so that new ids differ and sort after its own.
    await club.wait(max(0, ids.get("now", 0) - club.room.tables.now()) + 1)
    with next_id_is(backend, ids["guild"]):
        club.guild = env.create_guild()
    with next_id_is(backend, stored["channel"]):
        club.channel = club.guild.create_text_channel("stored")
    for who in ids.keys() & {"ann", "bob", "cy"}:
        with next_id_is(backend, ids[who]):
            user = env.create_user(who.title())
        setattr(club, who, club.guild.add_member(user))
    for message in stored["messages"]:
        viewer = message["only_for"] and {
            "id": str(message["id"]),
            "type": 3,
            "user": user_payload(backend.users[ids[message["only_for"]]]),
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
    club.database = Path(shutil.copy(FIXTURES / f"phases-{release}.sqlite3", club.database.parent))
    club.rows("DELETE FROM tables WHERE channel_id != ?", club.channel.id)
    stored_otherwise()
    await club.restart()


@pytest.mark.parametrize(
    ("release", "name"),
    [(release, name) for release in WAYS_ON for name in stored_by(release)["phases"]],
)
async def test_a_stored_table_plays_on_from_its_old_buttons(club, release, name):
    await upgraded_at(club, release, name)
    opens_in, who, label, goes_to, last_move = WAYS_ON[release][name]
    assert club.table.phase is opens_in

    await club.tap(getattr(club, who), label)
    moves = [move for move in club.table.play.moves if club.table.at(move.seat).is_person]
    assert (club.table.phase, moves[-1].verb if moves else None) == (goes_to, last_move)

    if club.table.phase is PAUSED:
        await club.slash(club.ann, "table resume")
    if club.table.line:  # The eight guests are not in this server, so the host removes them.
        assert [each.name for each in club.table.line] == ["Cy"]
        for guest in club.table.seated[2:]:
            await club.tap(club.ann, "More")
            await club.select(club.ann, "kick", guest.id)
    if club.table.match and club.table.phase is PLAYING:
        await club.play_out(club.ann, club.bob, until=lambda table: not table.play.state.held)
        await club.slash(club.ann, "golf call")
    await club.play_out(club.ann, club.bob, club.cy)
    await club.wait(60)
    assert club.table.phase in Phase.BETWEEN_HOLES | Phase.OVER
    assert "again" in club.board.verbs
    assert club.rows("SELECT * FROM set_aside") == []
    was_dealt_since = label in ("Begin", "Next hole", "Rematch")
    assert club.table.record().proof or not was_dealt_since
    stats = await club.slash(club.ann, "drinks stats")
    assert ("Games won are counted from" in stats) == (release == "ec50cdf")


async def test_stored_results_are_grouped_into_nights_and_scored(club):
    await upgraded_at(club, "4d826fe", next(iter(stored_by("4d826fe")["phases"])))
    [(nights,)] = club.rows("SELECT count(*) FROM nights")
    for number, title in enumerate(("Ann wins the night. 3 games", "Bob wins", "Ann wins"), 1):
        recap = await club.slash(club.ann, "drinks recap", ago=nights - number)
        assert title in recap and "Best hand" in recap
    assert "Ann (winner): nights won 2" in await club.slash(club.ann, "drinks champions")


@pytest.mark.parametrize(
    ("name", "ranked", "practice", "in_stats", "counted"),
    [
        ("braindamage between hands", True, 0, 4, [4, 2]),
        ("braindamage between hands", True, 5, 1, [1, 0]),
        ("braindamage between hands", True, 3, 1, [1, 2]),
        ("braindamage between hands", False, 6, 0, [0, 0]),
        ("braindamage over", True, 5, 1, [4, 2]),
    ],
)
async def test_practice_before_the_upgrade_counts_only_in_a_finished_game(
    club, name, ranked, practice, in_stats, counted
):
    def four_hands_to_two_against_a_computer():
        [(snapshot,)] = club.rows("SELECT snapshot FROM tables")
        table = json.loads(snapshot)
        play = table["play"]
        play |= {"wins": {"0": 4, "1": 2}, "ranked": ranked, "practice_wins": practice}
        [computer] = [each for each in table["players"] if each["id"] == play["seating"][1]]
        computer["id"] = play["seating"][1] = -1
        table["host"] = play["seating"][0]
        club.rows("UPDATE tables SET snapshot = ?", json.dumps(table))
        club.rows("DELETE FROM feats")
        club.rows(
            "INSERT INTO feats VALUES (?, ?, 'braindamage', 0, 'wins', ?, ?, ?)",
            *(table["guild_id"], play["seating"][0], in_stats, table["id"], play["number"]),
        )

    await upgraded_at(club, "4d826fe", name, four_hands_to_two_against_a_computer)
    if not ranked:
        await club.slash(club.cy, "table join")
    assert [club.table.play.tally(seat).score for seat in (0, 1)] == counted


@pytest.mark.parametrize("release", WAYS_ON)
async def test_a_score_starts_from_the_hands_won_so_far(club, release):
    await upgraded_at(club, release, "braindamage showdown")
    play = club.table.play
    assert [play.tally(seat).score for seat in (0, 1)] == [seat.wins for seat in play.state.seats]


@pytest.mark.parametrize("release", WAYS_ON)
async def test_a_match_that_is_open_at_an_upgrade_keeps_its_awards(club, release):
    await upgraded_at(club, release, "golf between holes")
    club.stack("KS QS JS 10S  KH QH JH 10H  KD  QD")
    await club.tap(club.bob, "Next hole")
    await club.finish_hole(club.ann, club.bob)
    sql = "SELECT figures FROM results WHERE table_id = ? AND user_id = ?"
    [(figures,)] = club.rows(sql, club.table.id, club.ann.id)
    assert json.loads(figures)["best_hand"] == 17


async def test_a_ride_that_is_under_way_at_an_upgrade_keeps_its_badges(club):
    await upgraded_at(club, "13322f0", "bus ride", lambda: club.rows("DELETE FROM badges"))
    await club.play_out(club.bob)
    badges = club.rows("SELECT badge FROM badges WHERE user_id = ?", club.ann.id)
    assert {"psychic", "smooth_talker"} <= {badge for (badge,) in badges}

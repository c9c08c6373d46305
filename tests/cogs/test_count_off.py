"""The count-off, and the way from a reveal to the next hole or the scorecard."""

import re
from itertools import pairwise

import pytest

from tests.cogs.club import DEAL, play_to_reveal


def count_on(club):
    shown = re.search(r"The count is (?:paused )?at (\d+)", club.board.text)
    return shown and int(shown[1])


async def watch(club, seconds):
    """Each count that the board showed, with the second at which it came."""
    shown = {}
    for tenth in range(seconds * 10):
        await club.wait(0.1)
        shown.setdefault(count_on(club), (tenth + 1) / 10)
    return shown


async def test_each_number_is_shown_and_the_count_ends_on_a_closing_line(golf):
    await play_to_reveal(golf)
    assert "winner does the counting" in await golf.press(golf.bob, "count")
    await golf.press(golf.ann, "count")
    shown = await watch(golf, 12)
    assert list(shown) == [0, 6, 12, 17, None]
    assert all(later - sooner > 0.89 for sooner, later in pairwise(shown.values()))
    assert "The count is over. Glasses down" in golf.board.text
    assert (golf.tab(golf.ann), golf.tab(golf.bob)) == ((17, 0), (20, 0))


async def test_it_starts_by_itself_and_stops_at_the_last_person_who_is_drinking(golf):
    await golf.slash(golf.bob, "drinks sober", on=True)
    await play_to_reveal(golf)
    await golf.wait(23)
    assert count_on(golf) == 6
    await golf.wait(6.5)
    assert "The count is over" in golf.board.text


async def test_the_winner_sets_the_pace(golf):
    await play_to_reveal(golf)
    await golf.press(golf.ann, "count")
    await golf.tap(golf.ann, "Slower")
    calls = len(golf.env.http_requests)
    await golf.wait(9)
    assert (count_on(golf), len(golf.env.http_requests) - calls) == (9, 3)


@pytest.mark.parametrize("by_command", [False, True])
async def test_it_can_be_paused(golf, by_command):
    await play_to_reveal(golf)
    await golf.wait(24)
    await (
        golf.slash(golf.ann, "table pause") if by_command else golf.press(golf.bob, "pause-count")
    )
    await golf.wait(300)
    await golf.restart()
    assert count_on(golf) == 6
    await (
        golf.slash(golf.ann, "table resume") if by_command else golf.press(golf.bob, "resume-count")
    )
    await golf.wait(3)
    assert count_on(golf) == 12


async def test_nothing_cuts_it_off_by_accident(golf):
    await play_to_reveal(golf)
    await golf.wait(2)
    assert not {"again", "switch", "finish"} & set(golf.board.verbs)
    assert "count-off is still on" in await golf.refused(golf.bob, "table next")
    # A board from before the upgrade still has these.
    place = golf.board.id_of("skip").split(":", 3)[3]
    for verb in ("again:", "switch:braindamage", "finish:"):
        await golf.at_once((golf.bob, golf.board, f"nh:{verb}:{place}"))
        assert golf.table.match.count_off
    await golf.press(golf.bob, "skip")
    assert "again" in golf.board.verbs
    assert golf.tab(golf.bob) == (20, 0)


async def two_holes(club, **options):
    club.stack(DEAL, DEAL)
    await club.start("golf", points_only=True, **options)
    await play_to_reveal(club)
    await club.press(club.bob, "again")
    await club.finish_hole(club.bob, club.ann)


async def test_the_last_hole_is_revealed_even_when_nobody_is_drinking(club):
    await two_holes(club, holes=2)
    assert "Hole 2" in club.board.text and "K♠" in club.board.everything
    await club.wait(12)
    assert "wins the match" in club.board.text
    assert [len(message.stored.attachments) for message in club.messages()] == [1, 1, 1]


@pytest.mark.parametrize("verbs", [("finish", "again"), ("again", "finish")])
async def test_two_ways_on_tapped_at_once_never_wipe_the_match(club, verbs):
    await two_holes(club)
    board = club.board
    await club.at_once(
        *(
            (who, board, board.id_of(verb))
            for who, verb in zip((club.ann, club.bob), verbs, strict=True)
        )
    )
    assert len(club.table.match.scores) == 2
    assert ("wins the match" if verbs[0] == "finish" else "Hole 3") in club.board.text


async def test_a_scorecard_is_shown_even_if_the_rematch_is_dealt_before_it_is_drawn(club):
    await two_holes(club)
    board = club.board
    table, game, step = board.id_of("again").split(":")[3:]
    rematch = f"nh:again::{table}:{game}:{int(step) + 1}"
    await club.at_once((club.ann, board, board.id_of("finish")), (club.bob, board, rematch))
    assert club.table.match.scores == ()
    assert club.sees(club.spectator, "wins the match")
    assert "Hole 2" in club.messages()[1].text


async def test_the_callers_double_is_on_the_scorecard(club):
    club.stack(DEAL)
    await club.start("golf", caller_doubles=True, counts_per_sip=10)
    await club.move(club.ann, "call")
    await club.move(club.bob, "draw")
    await club.move(club.bob, "discard")
    assert club.table.match.scores == ({club.ann.id: 52, club.bob.id: 24},)
    assert (club.table.match.count_off.top, club.tab(club.ann)) == (52, (6, 0))


async def test_who_owes_what_stays_put_whoever_stops(golf):
    def owed():
        return re.findall(r"(?m)^\*\*\d.*", golf.board.text)

    await play_to_reveal(golf)
    assert owed() == ["**17 sips:** Ann", "**20 sips:** Bob"]
    await golf.press(golf.ann, "count")
    await golf.wait(3)
    await golf.slash(golf.ann, "table away")
    assert owed() == ["**17 sips:** ~~Ann~~", "**20 sips:** Bob"]

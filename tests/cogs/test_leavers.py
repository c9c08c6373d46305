"""People who leave, come late or ask to be forgotten, and results that stay true to the stats."""

import re

import pytest

from cogs.screens import result_layout
from tests.cogs.club import DEAL, play_to_reveal

CUT = "7S 4S 2S"


def feats(club, who, name):
    sql = "SELECT total(value) FROM feats WHERE user_id = ? AND name = ?"
    return club.rows(sql, who.id, name)[0][0]


def summary(club):
    return {row.name: row for row in result_layout.picture(club.table).rows}


async def walk_out(club, who):
    await club.slash(who, "table leave")
    await club.press(who, "walk-out")


@pytest.fixture
async def three(club):
    """Ann deals first, then Bob, then Cy, two hands each."""
    club.stack(CUT)
    await club.start("braindamage", club.ann, club.bob, club.cy, hands_per_dealer=2)
    return club


async def test_the_last_to_leave_may_be_a_latecomer(golf):
    await play_to_reveal(golf)
    await golf.slash(golf.cy, "table join")
    for who in (golf.ann, golf.bob, golf.cy):
        await golf.slash(who, "table leave")
    assert golf.table is None
    assert [message.verbs for message in golf.messages()] == [[], []], (
        "the closed board and the recap"
    )


@pytest.mark.parametrize("wanders_off", [False, True])
async def test_someone_who_has_dealt_leaves_at_the_end_of_their_hand(three, wanders_off):
    ann, everyone = three.ann, (three.ann, three.bob, three.cy)

    def in_her_hand(table):
        return table.play.state.duel and table.play.state.duel.player == 0

    await three.play_out(*everyone, until=in_her_hand)
    assert "when this hand ends" in await three.slash(ann, "table leave")
    before = three.tab(ann)
    if wanders_off:
        await three.press(ann, "away")
    await three.play_out(*everyone[wanders_off:], until=lambda table: not in_her_hand(table))
    assert three.table.find(ann.id).gone
    assert not three.table.play.state.seats[0].playing
    assert (feats(three, ann, "walkouts"), three.tab(ann)[0]) == (0, before[0])
    assert feats(three, ann, "wins") == three.table.play.state.seats[0].wins


async def test_a_walkout_counts_once_and_not_for_someone_who_is_back_in_time(three):
    bob = three.bob
    for _ in range(2):
        await walk_out(three, bob)
        assert feats(three, bob, "walkouts") == 1
        await three.slash(bob, "table join")
        assert feats(three, bob, "walkouts") == 0
    await three.move(three.ann, "deal")
    for _ in range(2):
        await walk_out(three, bob)
        await three.wait(2)
        await three.slash(bob, "table join")
        assert feats(three, bob, "walkouts") == 1


async def test_someone_who_has_dealt_and_joined_again_is_no_walkout(three):
    ann = three.ann
    await three.play_out(ann, three.bob, three.cy, until=lambda table: table.play.state.deals_done)
    for command in ("table leave", "table join"):
        await three.slash(ann, command)
    await three.slash(ann, "table leave")
    assert three.table.find(ann.id).gone
    assert feats(three, ann, "walkouts") == 0


async def test_the_computers_wins_for_a_leaver_take_no_trophy(club):
    club.stack(CUT, "10S 2D 2C 3C 4C", "2D 10S")
    await club.start("braindamage", hands_per_dealer=1)
    await walk_out(club, club.bob)
    await club.play_out(club.ann)
    assert club.table.play.state.seats[1].wins == 2
    assert (summary(club)["Bob"].cells[0], summary(club)["Bob"].winner) == ("0", False)
    assert "Ann wins with a score of −2" in club.board.text
    assert "Bob left before the end, and so cannot win" in club.board.text


async def test_a_leaver_is_marked_and_not_crowned_on_the_scorecard(club):
    club.stack(DEAL, "KS KH KD KC  AS AH AD AC")
    await club.start("golf", holes=2, points_only=True)
    await play_to_reveal(club)
    await club.slash(club.ann, "table next")
    await club.slash(club.ann, "table leave")
    await club.finish_hole(club.bob)
    await club.wait(12)
    assert "Bob wins the match" in club.board.text
    assert [(row.name, row.note) for row in summary(club).values()] == [
        ("Bob", ""),
        ("Ann", "left"),
    ]


async def test_hands_from_before_a_friend_came_are_explained(club):
    club.stack(CUT)
    await club.start("braindamage", club.ann, computers=1, hands_per_dealer=2)
    await club.play_out(club.ann, until=lambda table: table.play.state.deals_done)
    await club.slash(club.bob, "table join")
    await club.play_out(club.ann, club.bob)
    assert "before a second person came does not count" in club.board.text
    assert club.table.play.hands == 4, "of the six that were played"


async def test_one_players_forget_does_not_unrank_the_others_game(golf):
    await golf.slash(golf.bob, "drinks forget")
    await golf.press(golf.bob, "forget")
    await golf.finish_hole(golf.ann)
    assert feats(golf, golf.ann, "games") == 1
    assert "Ann" in await golf.slash(golf.ann, "drinks leaderboard")


async def test_a_long_list_of_leavers_pushes_nobody_out_of_the_summary(club):
    club.stack(CUT)
    await club.start("braindamage", hands_per_dealer=1)
    guests = [club.member(f"Guest {number}") for number in range(15)]
    everyone = (club.ann, club.bob, *guests)
    for dealt, guest in enumerate(guests, 3):
        await club.slash(guest, "table join")
        await club.play_out(
            *everyone, until=lambda table, n=dealt: table.play.state.deals_done == n - 1
        )
        if dealt > 3:
            await club.slash(guests[dealt - 4], "table leave")
    await club.play_out(*everyone)
    assert {"Ann", "Bob", "Guest 14"} <= summary(club).keys()
    assert len(set(re.findall(r"Guest \d+", club.board.everything))) == 13
    assert "And 2 more" in club.board.text


async def test_a_winner_who_left_after_the_last_hole_is_crowned_like_any_other(club):
    club.stack(DEAL)
    await club.start("golf", points_only=True)
    await play_to_reveal(club)
    club.stack("KS KH KD KC  AS AH AD AC  QS  QH")
    await club.tap(club.ann, "Next hole")
    await club.finish_hole(club.bob, club.ann)
    await club.slash(club.ann, "table leave")
    await club.tap(club.bob, "Final scorecard")
    assert [(name, row.note, row.winner) for name, row in summary(club).items()] == [
        ("Ann", "", True),
        ("Bob", "", False),
    ]


@pytest.mark.parametrize("hands_over", [True, False])
async def test_the_last_person_can_go_in_mid_hand_and_gets_the_recap(club, hands_over):
    club.stack("7S 2S", "2D 3C", "3C 2D")
    await club.start("braindamage", hands_per_dealer=1)
    await club.play_out(club.ann, club.bob)
    await club.tap(club.ann, "More")
    await club.tap(club.ann, "Add computer")
    await club.slash(club.bob, "table leave")
    club.stack("7S 2S", "2D 3C", "3C 2D")
    await club.tap(club.ann, "Rematch")
    await club.play_out(club.ann, until=lambda t: t.play.state.deals_done and t.play.state.duel)
    await club.slash(club.ann, "table leave")
    if hands_over:
        await club.tap(club.ann, "Let the computer finish it")
    await club.wait(300)
    assert club.table is None
    assert "Ann wins the night" in club.messages()[-1].text


async def test_someone_who_was_kicked_and_is_back_is_not_told_to_join(club):
    await club.start("golf", club.ann, club.bob, club.cy, timer=0)
    await club.wait(16 * 60)
    await club.slash(club.ann, "table kick", member=club.cy)
    await club.tap(club.cy, "Join")
    await club.wait(15)
    assert not club.table.find(club.cy.id).gone and not club.sees(club.cy, "taken off")

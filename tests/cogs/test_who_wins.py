"""To win you stay and play, and nothing that happens later hands the win to someone else."""

import pytest

from tests.cogs.test_winning import HOUR, WALKOVER, standings, walkover

CUT = "7S 4S 2S"


async def forget(club, who):
    await club.slash(who, "drinks forget")
    await club.press(who, "forget")


def winners(club):
    return [name for name, _place, _score, won in standings(club) if won]


@pytest.mark.parametrize("how", ["table away", "table leave", "kicked"])
async def test_the_lowest_seat_takes_the_hole_but_its_absent_owner_wins_nothing(club, how):
    club.stack("KS KH KD KC  AS AH AD AC  QS  QH JS")
    await club.start("golf", holes=1, points_only=True)
    if how == "kicked":
        await club.slash(club.ann, "table kick", member=club.bob)
    else:
        await club.slash(club.bob, how)
    await club.move(club.ann, "call")
    await club.wait(10)
    assert "Bob's seat wins with 4" in club.board.text
    assert winners(club) == ["Ann"]
    assert club.rows("SELECT * FROM badges WHERE user_id = ?", club.bob.id) == []
    assert "Holes won" not in await club.slash(club.bob, "drinks stats")
    recap = await club.slash(club.cy, "drinks recap")
    assert "Ann leads" in recap and "Best hand" not in recap


async def test_the_stand_in_wins_no_game_of_brain_damage(club):
    club.stack(CUT, "10S 2D 2C 3C 4C", "2D 10S")
    await club.start("braindamage", hands_per_dealer=1, points_only=True)
    await club.slash(club.bob, "table away")
    while club.table.turn is not None:
        await (club.move(club.ann, *club.cautious_move()) if club.table.turn == 0 else club.wait(2))
    assert club.table.play.state.seats[1].wins == 2
    assert standings(club) == [("Ann", 1, -2, 1), ("Bob", 2, 0, 0)]
    assert "The computer made most of Bob's moves" in club.board.text
    assert "Bob" not in await club.slash(club.ann, "drinks leaderboard", by="wins")


async def test_half_of_ones_own_moves_is_enough(club):
    club.stack("AS AH AD AC  KS KH KD KC  QS  QH JS JH JD QD")
    await club.start("golf", holes=1, points_only=True)
    await club.wait(93)  # The computer draws and discards for Ann.
    for who, verb in ("bob", "call"), ("ann", "draw"), ("ann", "discard"):
        await club.move(getattr(club, who), verb)
    assert winners(club) == ["Ann"]
    assert "Ann's seat wins" in club.board.text and "moved for Ann" in club.board.text
    assert "Holes won" not in await club.slash(club.ann, "drinks stats")


async def test_a_game_that_ends_for_want_of_an_opponent_has_no_winner(club):
    club.stack(CUT, "2D 10S")
    await club.start("braindamage", hands_per_dealer=1, points_only=True)
    await club.play_out(club.ann, club.bob, until=lambda table: table.play.state.deals_done)
    assert club.table.play.state.seats[0].wins == 1
    await club.slash(club.ann, "table leave")
    assert "No winner" in club.board.text and "Nobody was left to play against" in club.board.text
    assert standings(club) == []


async def test_leaving_and_joining_gives_no_second_deal(club):
    everyone = club.ann, club.bob, club.cy
    club.stack(CUT)
    await club.start("braindamage", *everyone, hands_per_dealer=1)
    await club.play_out(*everyone, until=lambda table: table.play.state.deals_done)
    await club.slash(club.ann, "table leave")
    assert "from the next deal" in await club.slash(club.ann, "table join")
    await club.play_out(*everyone)
    assert len(club.table.play.state.order) == 3
    assert "Ann" not in winners(club)
    await club.tap(club.bob, "Rematch")
    assert club.ann.id in club.table.play.seating


async def test_hands_against_the_computer_win_no_game_that_counts(club):
    club.stack("7S 4S", "2D 10S 2C 10C", "10S 2D 10C 2C", "10S 2D 10C 2C")
    await club.start("braindamage", club.ann, computers=1, hands_per_dealer=2)
    await club.play_out(club.ann, until=lambda table: table.play.state.deals_done)
    assert club.table.play.state.seats[0].wins == 2
    await club.slash(club.bob, "table join")
    await club.play_out(club.ann, club.bob)
    scores = {name: score for name, _place, score, _won in standings(club)}
    ann = club.table.play.state.seats[0]
    assert scores["Ann"] == ann.wins - 2 - ann.sips


@pytest.mark.parametrize("holes", [{"holes": 3}, {}])
@pytest.mark.parametrize("how", ["leaves", "is forgotten"])
async def test_practice_after_the_winner_went_home_changes_no_result(club, how, holes):
    club.stack("KS KH KD KC  AS AH AD AC  QS  QH", WALKOVER)
    await club.start("golf", points_only=True, **holes)
    await walkover(club, club.bob, club.ann)
    await (club.slash(club.bob, "table leave") if how == "leaves" else forget(club, club.bob))
    stored = club.rows("SELECT * FROM results"), club.rows("SELECT * FROM feats")
    for label in ("More", "Add computer", "Next hole"):
        await club.tap(club.ann, label)
    await club.finish_hole(club.ann)
    assert "Practice" in club.board.text
    await club.slash(club.ann, "table end")
    assert (club.rows("SELECT * FROM results"), club.rows("SELECT * FROM feats")) == stored
    assert not club.sees(club.ann, "Ann wins the night")


async def test_outlasting_the_leader_is_no_comeback(club):
    club.stack(WALKOVER, WALKOVER)
    await club.start("golf", holes=2, points_only=True)
    await walkover(club, club.ann, club.bob)
    await club.tap(club.ann, "Next hole")
    await club.slash(club.ann, "table leave")
    await club.finish_hole(club.bob)
    await club.wait(20)
    assert "Bob wins the match" in club.board.text
    assert "Comeback" not in club.board.text + await club.slash(club.bob, "drinks recap")


@pytest.mark.parametrize("how", ["remove", "forget"])
async def test_a_title_and_an_award_stay_with_a_former_player(club, how):
    club.stack("AS AH AD AC  2S 2H 2D 2C  QS  QH")
    await club.start("golf", holes=1, points_only=True)
    await walkover(club, club.ann, club.bob)
    await club.slash(club.ann, "table end")
    await club.wait(7 * HOUR)
    if how == "remove":
        await club.slash(club.member("Admin", manage_guild=True), "drinks remove", member=club.ann)
    else:
        await forget(club, club.ann)
    recap = await club.slash(club.bob, "drinks recap")
    assert (
        "Former player wins the night" in recap
        and "Best hand: Former player, with a total of 4" in recap
    )
    champions = await club.slash(club.bob, "drinks champions")
    assert "Night 1: Former player" in champions
    assert "Ann" not in recap + champions and "Bob" not in champions
    assert "night won" not in await club.slash(club.bob, "drinks stats")


async def test_two_people_with_one_name_keep_their_labels(club):
    first, second = club.member("Alex"), club.member("Alex")
    club.stack(WALKOVER)
    await club.start("golf", second, first, holes=1, points_only=True)
    await walkover(club, second, first)
    assert "Alex (2) wins with 4" in club.board.text
    assert "Alex (2) leads the night" in await club.slash(first, "drinks recap")
    assert "Alex (2) (#2): sips or points 4" in await club.slash(first, "drinks leaderboard")


async def test_the_worst_call_is_as_bad_as_the_board_said(club):
    club.stack("KS KH KD KC  AS AH AD AC  QS  QH")
    await club.start("golf", holes=1, caller_doubles=True, points_only=True)
    await walkover(club, club.ann, club.bob)
    assert "Worst call: Ann, called and lost by 76" in await club.slash(club.cy, "drinks recap")

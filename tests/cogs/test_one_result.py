"""Whose a hand, a feat and a night are, and what Brain Damage's score makes of each hand."""

import pytest

from tests.cogs.test_bus import DEAL, QUESTIONS, everyone_taps, give
from tests.cogs.test_winning import HOUR, WALKOVER, standings, walkover

CUT = "7S 4S 2S"


def badges_of(club, who):
    return {key for (key,) in club.rows("SELECT badge FROM badges WHERE user_id = ?", who.id)}


def scores(club):
    return [club.table.play.tally(seat).score for seat in (0, 1)]


async def hand(club, bet):
    """Ann deals, and both stand on one card."""
    for who, *move in ((club.ann, "deal"), (club.bob, "bet", bet), (club.bob, "stand")):
        await club.move(who, *move)
    await club.move(club.ann, "stand")


async def test_the_winner_of_a_hand_scores_its_bet_and_the_loser_loses_it(club):
    club.stack(CUT, "7H 2H  2D 7D")
    await club.start("braindamage")
    await hand(club, 2)
    assert scores(club) == [-2, 2]
    assert "Bob +2, Ann −2" in club.board.text and "Bob leads with a score of +2" in club.board.text
    await hand(club, 1)
    assert scores(club) == [-1, 1]


async def test_the_traps_deck_scores_its_dealer_nothing_and_a_false_lay_costs_no_score(club):
    club.stack(CUT, "", "2D 7D  7H 2H")
    await club.start("braindamage", points_only=True, timer=0)
    for left, verb in ((12, "lay"), (6, "deal")):
        await club.play_out(
            club.ann,
            club.bob,
            until=lambda t, n=left: (
                t.play.state.phase == "deal" and len(t.play.state.deal.deck) <= n
            ),
        )
        ann, bob = scores(club)
        await club.move(club.ann, verb)
        assert scores(club) == [ann, bob]
    await hand(club, 2)
    assert scores(club) == [ann, bob - 2]
    assert "Ann scores nothing, since this deck is a penalty" in club.board.text
    await hand(club, 1)
    assert scores(club) == [ann - 1, bob - 1]


async def test_a_hand_that_the_computer_played_can_be_lost_but_not_won(club):
    club.stack(CUT, "7H 6H  7D 7C  7S 6S")
    await club.start("braindamage", bet_limit=1)
    for expected in ([-1, 0], [0, -1]):
        await club.move(club.ann, "deal")
        await club.wait(93)
        await club.move(club.ann, "stand")
        assert scores(club) == expected
        await club.tap(club.bob, "More")
    await hand(club, 1)
    assert scores(club) == [-1, 0]
    assert "Hands won: 1" in await club.slash(club.bob, "drinks stats")


async def test_psychic_is_for_ones_own_guesses_whatever_comes_later(club):
    club.stack("AS AH AD AC  3H QD 8D 5D  2H KD 7S 9C")
    await club.start("bus", club.cy, club.ann, club.bob)
    await club.slash(club.bob, "table away")
    for label in QUESTIONS:
        await everyone_taps(club, label, club.ann, club.cy)
    state = club.table.play.state
    assert [sum(guess.is_right for guess in seat.guesses) for seat in state.seats[1:]] == [4, 4]
    await club.tap(club.bob, "More")
    everyone = club.ann, club.bob, club.cy
    await club.play_out(*everyone, until=lambda table: table.play.state.number == 9)
    await everyone_taps(club, "Hold", club.bob, club.cy)
    await club.wait(40)  # Ann is late for the last card.
    await club.play_out(club.cy)
    assert "psychic" in badges_of(club, club.ann) - badges_of(club, club.bob)


@pytest.mark.parametrize("is_there", [True, False])
async def test_a_bluff_counts_only_against_a_seat_that_could_doubt(club, is_there):
    club.stack(DEAL)
    await club.start("bus", club.ann, club.bob, club.cy)
    for label in QUESTIONS:
        await everyone_taps(club, label)
    if not is_there:
        await club.slash(club.cy, "table away")
    people = [club.bob, club.cy] if is_there else [club.bob]
    for card in ("2♥", "5♣"):
        await give(club, club.ann, card, "Cy")
        await everyone_taps(club, "Hold", *people)
        await (club.move(club.cy, "believe") if is_there else club.wait(5))
    while club.table.turn is not None:
        await club.play_out(club.ann, *people, until=lambda table: not table.thinking)
        await club.wait(2)
    assert ("smooth_talker" in badges_of(club, club.ann)) == is_there
    assert ("Bluffs believed: 2" in await club.slash(club.ann, "drinks stats")) == is_there


@pytest.mark.parametrize("is_dealt_at_night", [False, True])
async def test_a_hole_on_the_next_day_starts_a_new_match(club, is_dealt_at_night):
    club.stack(WALKOVER, "6S 6H 6D 6C  7S 7H 7D 7C  KS  KH")
    await club.start("golf", points_only=True, timer=0)
    await walkover(club, club.ann, club.bob)
    last_night = club.rows("SELECT * FROM results")
    if is_dealt_at_night:
        await club.tap(club.bob, "Next hole")
    await club.wait(7 * HOUR)
    if not is_dealt_at_night:
        await club.tap(club.bob, "Next hole")
    await walkover(club, club.bob, club.ann)
    assert club.rows("SELECT * FROM results")[:2] == last_night
    assert standings(club)[2:] == [("Bob", 1, 24, 1), ("Ann", 2, 28, 0)]


async def test_a_scorecard_on_the_next_day_leaves_the_result_in_its_night(club):
    club.stack(WALKOVER, WALKOVER)
    await club.start("golf", holes=2, counts_per_sip=10)
    await walkover(club, club.ann, club.bob)
    await club.slash(club.ann, "table next")
    await walkover(club, club.bob, club.ann)
    await club.slash(club.ann, "table pause")
    stored = club.rows("SELECT * FROM results"), club.rows("SELECT * FROM nights")
    await club.wait(7 * HOUR)
    for label in ("End count", "Final scorecard"):
        await club.tap(club.ann, label)
    assert (
        stored[0]
        and (club.rows("SELECT * FROM results"), club.rows("SELECT * FROM nights")) == stored
    )


async def test_head_to_head_leaves_out_a_match_that_nobody_could_win(club):
    await club.hole(points_only=True)
    assert "you **1**, Bob **0**" in await club.slash(club.ann, "drinks stats", member=club.bob)
    club.rows("UPDATE results SET won = 0")  # As an earlier release stored such a match.
    assert "haven't finished ahead" in await club.slash(club.ann, "drinks stats", member=club.bob)


async def test_those_who_cannot_win_share_the_last_place(club):
    await club.start("golf", club.ann, club.bob, club.cy, holes=1, points_only=True)
    for who in (club.bob, club.cy):
        await club.slash(who, "table away")
    await club.finish_hole(club.ann)
    assert [place for _name, place, _score, _won in standings(club)] == [1, 3, 3]


async def test_the_export_awards_no_night_that_is_still_being_played(club):
    await club.hole(points_only=True)
    assert b"first place" not in await club.download(club.ann, "drinks export", index=1)
    await club.slash(club.ann, "table end")
    assert b"first place" in await club.download(club.ann, "drinks export", index=1)


async def test_a_typed_move_that_just_misses_its_round_is_refused(club):
    club.stack(DEAL)
    await club.start("bus", club.ann, club.bob, club.cy)
    for label in QUESTIONS:
        await everyone_taps(club, label)
    await everyone_taps(club, "Hold", club.bob, club.cy)
    while club.table.play.state.number == 0:
        await club.wait(1)
    assert "Time ran out" in await club.slash(club.ann, "bus play", slot=2, seat=2)
    assert club.table.play.moves[-1].verb == "hold"
    await club.wait(2)
    await club.slash(club.ann, "bus play", slot=2, seat=2)
    assert club.table.play.moves[-1].verb == "give"

"""Ride the Bus's secrets and honours. The sample records hold it to its rules."""

import random
from dataclasses import replace

import pytest

from bot.games.bus import BUS
from bot.games.bus.guesses import is_right
from bot.games.bus.state import Pending
from bot.games.events import Feat, Move
from tests.cogs.club import stacked
from tests.games.playing import random_game
from tests.games.test_every_game import shown_to


@pytest.mark.parametrize(
    ("earlier", "card", "right"),
    [
        ("KS", "AH", {"higher"}),
        ("3S", "2H", {"lower"}),
        ("9S", "9H", set()),
        ("QS 4D", "5H", {"inside"}),
        ("QS 4D", "AH", {"outside"}),
        ("QS 4D", "4H", set()),
        ("7S 7D", "8H", {"outside"}),
    ],
)
def test_aces_are_high_and_an_equal_rank_is_wrong_either_way(earlier, card, right):
    words = ("inside", "outside") if " " in earlier else ("higher", "lower")
    assert {word for word in words if is_right(word, card, tuple(earlier.split()))} == right


@pytest.mark.parametrize("players", [2, 6, 10])
def test_until_a_round_closes_others_learn_only_who_has_finished(players):
    rng, changed = random.Random(0), 0
    for step in random_game(BUS, {}, players, seed=players):
        state, viewer = step.state, rng.choice([None, *range(players)])
        seats = tuple(
            replace(seat, pending=Pending(is_final=seat.pending.is_final))
            if seat.pending and at != viewer
            else seat
            for at, seat in enumerate(state.seats)
        )
        twin = replace(state, seats=seats)
        changed += twin != state
        assert shown_to(BUS, twin, viewer) == shown_to(BUS, state, viewer)
        if viewer is not None:
            assert BUS.best_move(twin, viewer) == BUS.best_move(state, viewer)
        if step.move and step.before.round == state.round:
            assert step.events == []
    assert changed > 10 * (players - 1)


def test_bluffs_earn_badges_for_whoever_got_the_better_of_them():
    shuffle = stacked("2H 9S 5C KD  3S 4S QH 7D  AH AC AD AS", "2S 3S 4S 5S 6S")
    state, _ = BUS.start(BUS.rules_from({}), 2, shuffle)
    moves = [(seat, word) for word in ("red", "higher", "inside", "diamonds") for seat in (0, 1)]
    for slot in (1, 2):
        moves += [(0, "play", slot), (0, "give", 1), (1, "play", 1), (1, "give", 0)]
        moves += [(0, "doubt", 1), (1, "believe")]
    for move in moves + [(0, "hold"), (1, "hold")] * 8 + [(1, "higher")] * 4:
        state, _ = BUS.apply(state, Move(*move), shuffle)
    assert set(BUS.honours(state)) == {
        Feat(0, "psychic", rests_on=((0, 0), (0, 1), (0, 2), (0, 3))),
        Feat(0, "bluffs_believed", rests_on=((1, 5),)),
        Feat(0, "bluffs_believed", rests_on=((1, 7),)),
        Feat(0, "smooth_talker", rests_on=((1, 5), (1, 7))),
        Feat(0, "bluffs_caught", 2, rests_on=()),
        Feat(0, "inspector", rests_on=()),
        Feat(1, "express", rests_on=((1, 16), (1, 17), (1, 18), (1, 19))),
    }


@pytest.mark.parametrize("own", ["3S 4S 8H 7D", "2S 5S 8C JD", "KS KH 6C 7C", "3H 3C 4C 5D"])
def test_the_computer_believes_a_card_that_it_has_seen_go_back_to_the_giver(own):
    shuffle = stacked(f"2H 9S 5C QH  {own}  AH QC")
    state, _ = BUS.start(BUS.rules_from({}), 2, shuffle)
    moves = [(seat, word) for word in ("red", "higher", "inside", "diamonds") for seat in (0, 1)]
    gives_the_queen = [(0, "play", 4), (0, "give", 1), (1, "hold")]
    for move in (*moves, *gives_the_queen, (1, "doubt", 0), *gives_the_queen):
        state, _ = BUS.apply(state, Move(*move), shuffle)
    assert BUS.best_move(state, 1) == Move(1, "believe")

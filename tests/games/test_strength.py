"""Floors well under what ``python -m benchmarks.strength`` measures, to catch a broken player."""

import pytest

from benchmarks import bus
from benchmarks.evening import pour
from benchmarks.strength import brain_damage_win_rate, golf_win_rate, springs_the_trap
from bot.games.brain_damage import BRAIN_DAMAGE
from bot.games.golf import GOLF

pytestmark = pytest.mark.thorough


def test_the_golf_computer_holds_its_own_against_a_sensible_player():
    assert golf_win_rate(2, 200) > 0.42


def test_the_brain_damage_computer_beats_betting_one_and_standing_on_five():
    assert brain_damage_win_rate(BRAIN_DAMAGE.best_move, 2, 200) > 0.56


def test_springing_the_trap_on_purpose_does_not_pay():
    assert brain_damage_win_rate(springs_the_trap, 6, 100) < 1 / 6


@pytest.mark.parametrize("rival", bus.RIVALS)
def test_the_bus_computer_beats_honest_and_random_players(rival):
    assert bus.share_of_wins(bus.computer, bus.RIVALS[rival], 100) > 0.53


def test_the_bus_computer_bluffs_and_doubts_but_not_as_a_rule():
    assert bus.rates(15) == pytest.approx((0.4, 0.4), abs=0.12)


@pytest.mark.parametrize("game", [GOLF, BRAIN_DAMAGE], ids=lambda game: game.key)
def test_two_people_who_bet_the_limit_are_poured_a_beer_in_half_an_hour_at_most(game):
    assert pour(game, 2, 1) == (12, 36, pytest.approx(16, abs=1))
